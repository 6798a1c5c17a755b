//! The parts of the public API that the npm package is built on: edits, matrices, batches, cameras, the clock and
//! threads.

use std::thread;
use sweepcast::{Bounds, Camera, ClipDepth, Collider, ColliderInfo, Error, ErrorKind, Filter, MoveOptions};
use sweepcast::{RayHits, Rays, RectMode, ScreenRay, Shape, ShapeView, State, Stats, Viewport, World};

type Outcome = Result<(), Error>;

const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
const FAR: f64 = f64::INFINITY;

fn ball_at(position: [f32; 3]) -> Collider {
    Collider::new(Shape::sphere(0.5)).position(position)
}

fn translation([x, y, z]: [f32; 3]) -> [f32; 16] {
    [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, z, 1.0]
}

/// Balls at x = 0, 2, 4 and so on, whose ids are 1, 2, 3 and so on.
fn row_of_balls(count: u16) -> Result<World, Error> {
    let mut world = World::new();
    (0..count).try_for_each(|at| world.add(ball_at([2.0 * f32::from(at), 0.0, 0.0])).map(drop))?;
    Ok(world)
}

/// An orthographic camera that looks along −z at 20 by 20 units round the origin, on a screen of 200 by 200 pixels.
fn camera() -> Camera {
    let projection = [0.1, 0.0, 0.0, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.0, -0.125, 0.0, 0.0, 0.0, -1.0, 1.0];
    Camera::new(translation([0.0, 0.0, -8.0]).map(f64::from), projection, Viewport::new(200.0, 200.0))
}

#[test]
fn set_changes_what_is_given_and_get_reads_it_back() -> Outcome {
    let mut world = World::new();
    let id = world.add(ball_at([1.0, 2.0, 3.0]).owner(7).offset([0.0, 1.0, 0.0]))?;
    world.set(id, Collider::changes().shape(Shape::cuboid([2.0; 3])).layers(4))?;
    let info: ColliderInfo = world.get(id)?;
    assert!(matches!(info.shape.view(), ShapeView::Cuboid { size: [2.0, 2.0, 2.0], .. }));
    assert_eq!((info.position, info.owner, info.layers, info.matrix), ([1.0, 2.0, 3.0], 7, 4, None));

    let copy = world.add(info.into())?;
    assert_eq!(world.bounds(copy)?, Bounds { min: [0.0, 2.0, 2.0], max: [2.0, 4.0, 4.0] });
    assert_eq!(world.ids()?, [id, copy]);
    world.clear();
    assert!(world.is_empty());
    Ok(())
}

#[test]
fn a_matrix_keeps_its_shear() -> Outcome {
    let (mut world, mut matrix) = (World::new(), translation([0.0, 5.0, 0.0]));
    matrix[4] = 1.0;
    let id = world.add(Collider::new(Shape::cuboid([2.0; 3])))?;
    world.set_matrix(id, &matrix)?;
    assert_eq!(world.get(id)?.matrix, Some(matrix));
    assert_eq!(world.bounds(id)?, Bounds { min: [-2.0, 4.0, -1.0], max: [2.0, 6.0, 1.0] });
    Ok(())
}

#[test]
fn a_batch_moves_all_of_its_rows_or_none() -> Outcome {
    let mut world = row_of_balls(3)?;
    world.set_transforms(&[2, 0], &[[0.5, 0.0, 0.0], [f32::NAN; 3]], None, Some(&[[1.0; 3]; 2]))?;
    assert_eq!(world.step()?.began, [[1, 2]]);

    let matrices = [translation([4.5, 0.0, 0.0]); 2];
    let error = world.set_matrices(&[2, 9], &matrices).unwrap_err();
    assert_eq!((error.kind(), world.position(2)?), (ErrorKind::UnknownCollider, [0.5, 0.0, 0.0]));
    world.set_matrices(&[2], &matrices)?;
    let step = world.step()?;
    assert!(step.began == [[2, 3]] && step.ended == [[1, 2]]);
    let pairs = [world.last_step().began, world.last_step().ended].concat();
    let depths: Vec<_> = world.contacts(&pairs)?.map(|contact| contact.map(|found| found.depth)).collect();
    assert_eq!(depths, [Some(0.5), None]);
    assert!(world.was_paired(3) && !world.was_paired(1));
    assert!(matches!(world.stats()?, Stats { axis: 0, candidates: 1.., .. }));
    Ok(())
}

#[test]
fn each_ray_of_a_batch_has_its_own_limit() -> Outcome {
    let (world, mut hits) = (row_of_balls(2)?, RayHits::default());
    let mut rays = Rays::new(&[[0.0, 3.0, 0.0, 0.0, -1.0, 0.0], [2.0, 3.0, 0.0, 0.0, -1.0, 0.0]]);
    rays.max_distances = Some(&[1.0, 9.0]);
    world.raycast_many(rays, FAR, Filter::default(), &mut hits)?;
    assert_eq!((&hits.ids[..], &hits.distances[..], hits.normals[1]), (&[0, 2][..], &[FAR, 2.5][..], [0.0, 1.0, 0.0]));

    let nearest = world.nearest_many([1.5, 0.0, 0.0], 5, FAR, Filter::default())?;
    assert_eq!(nearest.iter().map(|hit| (hit.id, hit.distance)).collect::<Vec<_>>(), [(2, 0.0), (1, 1.0)]);
    assert_eq!(world.overlap_within(ball_at([0.0, 2.0, 0.0]), 1.25, Filter::default())?, [1]);
    Ok(())
}

#[test]
fn a_camera_picks_projects_and_selects() -> Outcome {
    let (world, mut camera, all) = (row_of_balls(3)?, camera(), Filter::default());
    assert_eq!(world.pick([120.0, 100.0], &camera, FAR, all)?.map(|hit| (hit.id, hit.distance)), Some((2, 7.5)));
    assert!(world.pick_all([110.0, 100.0], &camera, FAR, all)?.is_empty());
    let corners = [[90.0, 90.0], [120.0, 110.0]];
    assert_eq!(world.pick_rect(corners, &camera, RectMode::Touch, all)?, [1, 2]);
    assert_eq!(world.pick_rect(corners, &camera, RectMode::Contain, all)?, [1]);

    assert_eq!(camera.project([5.0, 5.0, 0.0])?, [150.0, 50.0, 0.5]);
    assert_eq!(camera.unproject([150.0, 50.0, 0.5])?, [5.0, 5.0, 0.0]);
    camera.depth = ClipDepth::ZeroToOne;
    let ScreenRay { origin, direction, .. } = camera.screen_ray([100.0, 100.0])?;
    assert_eq!((origin, direction), ([0.0; 3], [0.0, 0.0, -1.0]));
    Ok(())
}

#[test]
fn update_steps_when_a_tick_is_due_and_a_load_restores_the_clock() -> Outcome {
    let (mut world, mut state) = (row_of_balls(1)?, State::default());
    world.set_tick_rate(4.0)?;
    assert!(world.update(0.125)?.is_none());
    world.save_into(&mut state)?;
    for _ in 0..2 {
        assert!(world.update(0.125)?.is_some());
        world.load(&state)?;
    }
    assert_eq!(world.tick_rate(), 4.0);
    Ok(())
}

#[test]
fn shapes_can_be_tested_without_a_world() -> Outcome {
    let ball = ball_at([0.0; 3]);
    assert!(sweepcast::contains(&ball, [0.5, 0.0, 0.0])? && !sweepcast::intersects(&ball, &ball_at([1.5, 0.0, 0.0]))?);
    assert_eq!(sweepcast::closest_point(&ball, [0.25, 0.0, 0.0], true)?, [0.5, 0.0, 0.0]);
    assert_eq!(sweepcast::raycast(&ball, [0.0; 3], DOWN, FAR, Filter::default().hit_inside(false))?, None);

    let triangle = [[0.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0]];
    for is_clockwise in [false, true] {
        let mesh = Collider::new(Shape::mesh_with_winding(&triangle, None, is_clockwise)?);
        let hit = sweepcast::raycast(&mesh, [0.0, 1.0, 0.0], DOWN, FAR, Filter::default().backfaces(false))?;
        assert_eq!(hit.is_none(), is_clockwise);
    }
    Ok(())
}

#[test]
fn a_character_in_the_air_has_no_ground() -> Outcome {
    let mut world = row_of_balls(1)?;
    assert_eq!(world.move_and_slide(1, DOWN, &MoveOptions::default(), Filter::default())?.ground, None);
    Ok(())
}

#[test]
fn a_world_moves_to_another_thread_and_answers_many_at_once() -> Outcome {
    fn assert_shareable<T: Send + Sync + std::fmt::Debug>() {}
    let _ =
        [assert_shareable::<World>, assert_shareable::<State>, assert_shareable::<Shape>, assert_shareable::<Error>];

    let mut world = thread::spawn(|| row_of_balls(2000)).join().unwrap()?;
    let ids = world.ids()?;
    for frame in 1..20_u8 {
        // After each batch the index is out of date, so the threads race to update it.
        let positions: Vec<_> = ids.iter().map(|&id| [2.0 * id as f32, frame.into(), 0.0]).collect();
        world.set_transforms(&ids, &positions, None, None)?;
        let cast_at_each = || {
            for &id in &ids {
                let hit = world.raycast([2.0 * f64::from(id), 50.0, 0.0], DOWN, FAR, Filter::default()).unwrap();
                assert_eq!(hit.map(|hit| (hit.id, hit.distance)), Some((id, 49.5 - f64::from(frame))));
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(cast_at_each))));
    }
    Ok(())
}
