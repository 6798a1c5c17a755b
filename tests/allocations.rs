//! Counts what moving colliders allocates. That this file can install an allocator also shows that the crate has none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use sweepcast::{Collider, Error, Filter, Shape, World};

thread_local! {
    static ALLOCATED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_allocated_by(work: impl FnOnce() -> Result<(), Error>) -> Result<usize, Error> {
    let before = ALLOCATED_BYTES.get();
    work()?;
    Ok(ALLOCATED_BYTES.get() - before)
}

/// Every bounded shape, in turn with no offset, an offset, and an offset rotation.
fn mixed_world(count: usize) -> Result<World, Error> {
    let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let shapes = [
        Shape::sphere(0.5),
        Shape::cuboid([1.0; 3]),
        Shape::aabb([0.0; 3], [1.0; 3]),
        Shape::capsule(0.25, 0.5),
        Shape::cylinder(0.25, 0.5),
        Shape::convex(&points)?,
        Shape::mesh(&points, &[[0, 1, 2]])?,
    ];
    let mut world = World::new();
    for (at, shape) in shapes.iter().cycle().take(count).enumerate() {
        let collider = Collider::new(shape.clone()).position([3.0 * at as f32, 0.0, 0.0]);
        world.add(match at % 3 {
            0 => collider,
            1 => collider.offset([0.1, 0.2, 0.3]),
            _ => collider.offset_rotation([0.5; 4]),
        })?;
    }
    Ok(world)
}

#[test]
fn moving_any_collider_in_any_way_allocates_nothing() -> Result<(), Error> {
    let mut world = mixed_world(500)?;
    let ids = world.ids()?;
    let positions: Vec<_> = ids.iter().map(|&id| [3.0 * id as f32, 1.0, 0.0]).collect();
    let (rotations, scales) = (vec![[0.6, 0.0, 0.0, 0.8]; ids.len()], vec![[1.0, 2.0, 0.5]; ids.len()]);
    let sheared = |&[x, y, z]: &[f32; 3]| [1.0, 0.0, 0.0, 0.0, 0.5, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, z, 1.0];
    let matrices: Vec<_> = positions.iter().map(sheared).collect();
    // A query makes the world refit what has moved.
    let refit = |world: &World| world.raycast([0.0, 99.0, 0.0], [0.0, 1.0, 0.0], 1.0, Filter::default()).map(drop);
    let mut frame = || {
        world.set_transforms(&ids, &positions, Some(&rotations), Some(&scales))?;
        refit(&world)?;
        world.set_matrices(&ids, &matrices)?;
        refit(&world)?;
        ids.iter().zip(&positions).try_for_each(|(&id, &position)| world.set_pose(id, position, [0.5; 4]))?;
        refit(&world)
    };
    // The first frame sizes the scratch space.
    frame()?;
    assert_eq!(bytes_allocated_by(frame)?, 0);
    Ok(())
}

#[test]
fn a_save_and_a_move_copy_only_the_chunks_that_change() -> Result<(), Error> {
    let (mut world, mut states) = (mixed_world(50_000)?, Vec::with_capacity(1));
    let bytes = bytes_allocated_by(|| {
        states.push(world.save()?);
        world.set_position(25_000, [0.0; 3])
    })?;
    assert!(bytes < 16_000, "{bytes} bytes, where the poses alone take over 2,000,000");
    Ok(())
}
