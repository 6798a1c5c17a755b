//! Fuzzes the readers of bytes. It damages real bytes and mends their checksum, so that the damage reaches the reader.

use super::input::{Input, shown};
use crate::bytes::{hash, mend};
use crate::error::Result;
use crate::{Collider, Filter, MoveOptions, Shape, State, World};
use arbitrary::Unstructured;

/// Writes a shape, reads it back, and then reads it damaged.
pub fn geometry_bytes(bytes: &[u8]) {
    let input = &mut Input(Unstructured::new(bytes));
    let shape = if input.any() { input.surface(40) } else { input.shape() };
    let Ok(bytes) = shape.and_then(|shape| shown(shape).to_bytes()) else { return };
    let opened = Shape::from_bytes(&bytes).expect("real bytes are opened");
    assert_eq!(opened.to_bytes().unwrap().len(), bytes.len());
    for _ in 0..16 {
        if let Ok(shape) = Shape::from_bytes(&damaged(&bytes, input)) {
            let mut world = World::new();
            _ = world.add(Collider::new(shape).sensor(input.any()));
            _ = play(&mut world, input);
        }
    }
}

/// The same for the state of a world that has been played in.
pub fn state_bytes(bytes: &[u8]) {
    let (input, mut world) = (&mut Input(Unstructured::new(bytes)), World::new());
    world.add(Collider::new(Shape::cuboid([9.0, 1.0, 9.0])).position([0.0, -1.0, 0.0])).unwrap();
    for _ in 0..3 {
        _ = input.collider().and_then(|collider| world.add(collider.swept(input.below(4) == 0)));
        _ = world.add(Collider::new(Shape::capsule(0.3, 0.5)).swept(input.any()));
        _ = input.shape().and_then(|shape| world.set(2, Collider::new(shape)));
        _ = play(&mut world, input);
    }
    let state = world.save().unwrap();
    let bytes = state.to_bytes(&[]).unwrap();
    let opened = State::from_bytes(&bytes, &[]).expect("real bytes are opened");
    assert_eq!(opened.hash().unwrap(), state.hash().unwrap());
    for _ in 0..16 {
        if let Ok(state) = State::from_bytes(&damaged(&bytes, input), &[]) {
            world.load(&state).unwrap();
            _ = play(&mut world, input);
            world.save().unwrap().to_bytes(&[]).expect("it holds no NaN");
        }
    }
}

fn damaged(original: &[u8], input: &mut Input) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..=input.below(2) {
        let at = input.below(bytes.len());
        let word = match input.below(6) {
            0 => input.number().to_bits(),
            1 => input.below(8) as u32,
            2 => u32::MAX - input.below(2) as u32,
            _ => {
                bytes[at] ^= 1 << input.below(8);
                continue;
            }
        };
        bytes[at..].iter_mut().zip(word.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }
    bytes.truncate(input.one_in(16, |input| input.below(bytes.len())).unwrap_or(usize::MAX));
    rename_first_entry(original, &mut bytes);
    mend(&mut bytes);
    bytes
}

/// Damage to a geometry changes its identity, so that nothing would name it unless the names were mended too.
fn rename_first_entry(original: &[u8], bytes: &mut [u8]) -> Option<()> {
    // The content follows the header, a flag and its length.
    let content = 29..29 + u32::from_le_bytes(*original.get(25..)?.first_chunk()?) as usize;
    let (old, new) = (hash(original.get(content.clone())?).to_le_bytes(), hash(bytes.get(content)?).to_le_bytes());
    while let Some(at) = bytes.windows(8).position(|window| old != new && window == old) {
        bytes[at..at + 8].copy_from_slice(&new);
    }
    Some(())
}

fn play(world: &mut World, input: &mut Input) -> Result<()> {
    let filter = Filter::default().sensors(true);
    for id in world.ids()? {
        _ = world.move_and_slide(id, [0.1, -0.5, 0.0], &MoveOptions::default(), filter);
    }
    world.set_position(1, [input.number() % 2.0, -1.0, 0.0])?;
    world.step()?;
    world.debug_lines(filter)?;
    world.nearest([0.0; 3], f64::INFINITY, filter)?;
    world.raycast_all([0.1, 5.0, 0.1], [0.0, -1.0, 0.0], f64::INFINITY, filter).map(drop)
}
