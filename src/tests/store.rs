//! The store's chunks and id table against plain maps, through saves and loads.

use super::random::Random;
use crate::{Collider, ColliderId, Filter, Shape, State, World};
use std::collections::BTreeMap;

type Positions = BTreeMap<ColliderId, [f32; 3]>;

/// Moves some colliders in one batch, in order or shuffled, with repeats and skipped rows.
fn move_some(random: &mut Random, world: &mut World, expected: &mut Positions) {
    let fraction = random.pick(&[0.02, 0.9, 1.0]);
    let mut ids: Vec<_> = expected.keys().copied().filter(|_| random.chance(fraction)).collect();
    for _ in 0..random.pick(&[0, 0, 5, 500]).min(ids.len()) {
        let (at, other) = (random.below(ids.len()), ids[random.below(ids.len())]);
        ids[at] = random.pick(&[0, other, other]);
    }
    let positions: Vec<_> = ids.iter().map(|_| random.vector(-99.0, 99.0).as_vec3().to_array()).collect();
    if random.chance(0.5) {
        world.set_transforms(&ids, &positions, None, None).unwrap();
    } else {
        let matrix = |&position: &[f32; 3]| glam::Mat4::from_translation(position.into()).to_cols_array();
        world.set_matrices(&ids, &positions.iter().map(matrix).collect::<Vec<_>>()).unwrap();
    }
    expected.extend(ids.into_iter().zip(positions).filter(|&(id, _)| id != 0));
}

#[test]
fn every_state_keeps_its_own_colliders_whatever_is_done_to_the_others() {
    let (random, mut world, mut expected) = (&mut Random(3), World::new(), Positions::new());
    let mut states: Vec<(State, Positions)> = Vec::new();
    for _ in 0..60 {
        for _ in 0..random.pick(&[0, 3, 3, 2500]) {
            let position = random.vector(-99.0, 99.0).as_vec3().to_array();
            let collider = Collider::new(Shape::sphere(0.1)).position(position).fixed(random.chance(0.5));
            expected.insert(world.add(collider).unwrap(), position);
        }
        let fraction = random.pick(&[0.0, 0.01, 0.3]);
        let removed: Vec<_> = expected.keys().copied().filter(|_| random.chance(fraction)).collect();
        assert!(removed.iter().all(|id| world.remove(*id) && expected.remove(id).is_some() && !world.has(*id)));
        move_some(random, &mut world, &mut expected);
        states.push((world.save().unwrap(), expected.clone()));
        if random.chance(0.4) {
            let (state, positions) = &states[states.len() - 1 - random.below(states.len().min(8))];
            world.load(state).unwrap();
            expected = positions.clone();
        }

        assert!(world.ids().unwrap().iter().eq(expected.keys()));
        for (&id, &position) in &expected {
            assert_eq!(world.position(id).unwrap(), position);
            if random.chance(0.05) {
                let point = Collider::new(Shape::sphere(0.0)).position(position);
                assert!(world.overlap(point, Filter::default()).unwrap().contains(&id));
            }
        }
    }
    assert!(states.iter().any(|(_, positions)| positions.len() > 4096), "a world should fill more than one page");
}
