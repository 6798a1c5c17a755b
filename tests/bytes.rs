//! The samples in `tests/bytes/`, which JavaScript wrote. `tests/node/bytes.test.mjs` reads them too.

use sweepcast::{Collider, Error, Filter, Shape, State, World};

const STATE: &[u8] = include_bytes!("bytes/state-1.bin");
const GEOMETRY: &[u8] = include_bytes!("bytes/geometry-1.bin");

#[test]
fn rust_reads_what_javascript_wrote_and_writes_the_same() -> Result<(), Error> {
    let (state, mut world) = (State::from_bytes(STATE, &[])?, World::new());
    assert_eq!(state.hash()?, 0x838f_6d4d_9e87_9709);
    assert_eq!(state.to_bytes(&[])?.len(), STATE.len());
    world.load(&state)?;
    assert_eq!((world.tick(), world.ids()?), (12, state.ids()?));
    assert_eq!(Shape::from_bytes(GEOMETRY)?.to_bytes()?, GEOMETRY);
    Ok(())
}

#[test]
fn a_ray_is_asked_between_two_ticks() -> Result<(), Error> {
    let mut world = World::new();
    world.set_history(2)?;
    let ball = world.add(Collider::new(Shape::sphere(1.0)))?;
    for x in [10.0, 20.0] {
        world.set_position(ball, [x, 0.0, 0.0])?;
        world.step()?;
    }
    let hit = world.raycast([0.0; 3], [1.0, 0.0, 0.0], f64::INFINITY, Filter::default().at(1.5))?;
    assert_eq!((world.history(), hit.map(|hit| hit.distance)), (2, Some(14.0)));
    Ok(())
}
