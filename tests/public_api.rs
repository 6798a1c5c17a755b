//! The crate as a program outside it sees it. Each item is named here, so removing one fails the build.

use sweepcast::{Collider, ColliderId, Contact, Error, ErrorKind, Filter, Hit, Impact, Move, MoveOptions};
use sweepcast::{Moves, Shape, Skin, State, Step, World};

type Outcome = Result<(), Error>;

const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
const UP: [f64; 3] = [0.0, 1.0, 0.0];
const FAR: f64 = f64::INFINITY;

fn ball_at(position: [f32; 3]) -> Collider {
    Collider::new(Shape::sphere(0.5)).position(position)
}

fn with_floor() -> Result<(World, ColliderId), Error> {
    let mut world = World::default();
    let floor = world.add(Collider::new(Shape::half_space([0.0, 1.0, 0.0], 0.0)).fixed(true))?;
    Ok((world, floor))
}

fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn a_ray_finds_the_top_of_every_shape() -> Outcome {
    let roof = [[-1.0, 1.0, -1.0], [0.0, 1.0, 2.0], [1.0, 1.0, -1.0], [0.0; 3]];
    let shapes = [
        (Shape::sphere(1.0), None),
        (Shape::cuboid([1.0, 2.0, 3.0]), None),
        (Shape::aabb([-1.0; 3], [1.0; 3]), None),
        (Shape::capsule(0.25, 1.5), None),
        (Shape::cylinder(0.5, 2.0), None),
        (Shape::plane([0.0, 1.0, 0.0], 1.0), None),
        (Shape::half_space([0.0, 1.0, 0.0], 1.0), None),
        (Shape::segment([-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]), None),
        (Shape::ray([-1.0, 1.0, 0.0], [1.0, 0.0, 0.0]), None),
        (Shape::convex(&roof)?, None),
        (Shape::mesh(&roof, &[[0, 1, 3], [0, 1, 2]])?, Some(1)),
        (Shape::heightfield(&[0.5; 4], 2, [4.0, 2.0, 4.0])?, Some(0)),
    ];
    for (shape, expected) in shapes {
        let mut world = World::new();
        let added = world.add(Collider::new(shape))?;
        let Hit { id, distance, point, normal, triangle, .. } =
            world.raycast([0.0, 5.0, 0.0], DOWN, FAR, Filter::default())?.unwrap();
        assert_eq!((id, triangle), (added, expected));
        [(distance, 4.0), (point[1], 1.0), (normal[1], 1.0)].into_iter().for_each(|(a, b)| assert_near(a, b));
        assert!(!world.debug_lines(Filter::default())?.is_empty());
    }
    Ok(())
}

#[test]
fn a_shape_is_offset_then_scaled_then_turned() -> Outcome {
    let (mut world, quarter_turn) = (World::new(), [0.0, 0.0, 1.0, 1.0]);
    let id = world.add(ball_at([0.0, 1.0, 0.0]).offset([1.0, 0.0, 0.0]).scale([2.0; 3]).rotation(quarter_turn))?;
    assert_near(world.nearest([0.0, 9.0, 0.0], FAR, Filter::default())?.unwrap().distance, 5.0);
    world.set_pose(id, [0.0; 3], [0.0, 0.0, 0.0, 1.0])?;
    assert_near(world.nearest([9.0, 0.0, 0.0], FAR, Filter::default())?.unwrap().distance, 6.0);
    Ok(())
}

#[test]
fn pairs_begin_end_and_roll_back() -> Outcome {
    let (mut world, floor) = with_floor()?;
    let ball = world.add(ball_at([0.0, 0.25, 0.0]))?;
    world.add(ball_at([0.0; 3]).mask(2))?;
    let Step { pairs, began, ended, .. } = world.step()?;
    assert!(pairs == [[floor, ball]] && began == pairs && ended.is_empty());
    let Contact { normal, depth, point_a, point_b, .. } = world.contact(floor, ball)?.unwrap();
    assert_eq!((normal, depth, point_a[1], point_b[1]), (UP, 0.25, 0.0, -0.25));

    let state: State = world.save()?;
    assert!(world.remove(ball) && !world.has(ball));
    assert_eq!(world.step()?.ended, [[floor, ball]]);
    let mut other = World::new();
    assert!(other.is_empty());
    other.load(&state)?;
    assert_eq!((other.len(), other.position(ball)?), (3, [0.0, 0.25, 0.0]));
    other.set_enabled(ball, false)?;
    assert_eq!(other.step()?.ended, [[floor, ball]]);
    Ok(())
}

#[test]
fn filters_choose_what_a_query_sees() -> Outcome {
    let mut world = World::new();
    let ball = || ball_at([0.0; 3]);
    for collider in [ball(), ball().layers(2), ball().owner(7), ball().sensor(true)] {
        world.add(collider)?;
    }
    let all = Filter::default();
    assert_eq!(world.overlap(ball(), all)?, [1, 2, 3]);
    assert_eq!(world.overlap(ball(), all.mask(2))?, [2]);
    assert_eq!(world.overlap(ball(), all.exclude(&[1]).exclude_owner(7).sensors(true))?, [2, 4]);
    assert_eq!(world.raycast_all(UP, DOWN, FAR, all)?.len(), 3);
    assert_eq!(world.raycast(UP, DOWN, 0.4, all)?, None);
    assert_near(world.shapecast(ball_at([0.0, 5.0, 0.0]), DOWN, FAR, all)?.unwrap().distance, 4.0);
    Ok(())
}

#[test]
fn a_bullet_hits_what_it_passes_unless_it_is_teleported() -> Outcome {
    let mut world = World::new();
    let (target, bullet) = (world.add(ball_at([0.0; 3]))?, world.add(ball_at([0.0, 5.0, 0.0]).swept(true))?);
    world.set_position(bullet, [0.0, -5.0, 0.0])?;
    world.step()?;
    let Impact { time, point, normal, .. } = world.impact(target, bullet).unwrap();
    [(time, 0.4), (point[1], 0.5), (normal[1], 1.0)].into_iter().for_each(|(a, b)| assert_near(a, b));
    world.teleport(bullet, [0.0, 5.0, 0.0])?;
    assert!(world.step()?.pairs.is_empty());
    Ok(())
}

#[test]
fn a_character_lands_and_slides() -> Outcome {
    let (mut world, floor) = with_floor()?;
    let (hero, mut options) = (world.add(ball_at([0.0, 2.0, 0.0]))?, MoveOptions::default());
    assert!(options.up == UP && options.carry && options.max_slope > options.step_height + options.snap_to_ground);
    options.skin = 0.1;
    let Move { position, ground, hits, .. } =
        world.move_and_slide(hero, [3.0, -5.0, 0.0], &options, Filter::default())?;
    [(position[0], 3.0), (position[1], 0.6)].into_iter().for_each(|(a, b)| assert_near(a.into(), b));
    assert_eq!((ground.map(|hit| hit.id), hits[0].id), (Some(floor), floor));
    Ok(())
}

#[test]
fn a_crowd_lands_on_a_one_way_floor_and_the_origin_shifts() -> Outcome {
    let (mut world, mut moves) = (World::new(), Moves::default());
    let floor = world.add(Collider::new(Shape::cuboid([20.0, 1.0, 20.0])).one_way(Some([0.0, 1.0, 0.0])))?;
    let ids = [world.add(ball_at([0.0, 3.0, 0.0]))?, world.add(ball_at([5.0, -3.0, 0.0]))?];
    let displacements = [[0.0, -6.0, 0.0], [0.0, 6.0, 0.0]];
    world.move_many(&ids, &displacements, &MoveOptions::default(), Filter::default(), &mut moves)?;
    assert_eq!((moves.grounds, moves.positions[1]), (vec![floor, 0], [5.0, 3.0, 0.0]));
    world.shift_origin([5.0, 0.0, 0.0])?;
    assert_eq!(world.position(ids[1])?, [0.0, 3.0, 0.0]);
    Ok(())
}

#[test]
fn a_ray_finds_a_posed_skin_and_a_refitted_mesh() -> Outcome {
    let at_height = |y: f32| [[-1.0, y, -1.0], [0.0, y, 1.0], [1.0, y, -1.0]];
    let (mut world, rest, lifts) = (World::new(), at_height(0.0), [[0.0, 1.0, 0.0]; 3]);
    let mut skin = Skin::new(&rest);
    skin.joints = Some(&[[1, 0, 0, 0]; 3]);
    skin.weights = Some(&[[1.0, 0.0, 0.0, 0.0]; 3]);
    skin.morphs = &lifts;
    let id = world.add(Collider::new(Shape::skin(skin)?))?;
    let raised = |y: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, y, 0.0, 1.0];
    world.set_skin_pose(id, Some(&[raised(0.0), raised(2.0)]), Some(&[0.5]))?;
    let top = |world: &World| world.raycast([0.0, 9.0, 0.0], DOWN, f64::INFINITY, Filter::default());
    assert_eq!(top(&world)?.map(|hit| (hit.point[1], hit.bone)), Some((2.5, Some(1))));

    let refitted = Shape::mesh(&rest, &[[0, 1, 2]])?.with_vertices(&at_height(4.0))?;
    world.set(id, Collider::changes().shape(refitted))?;
    assert_eq!(top(&world)?.map(|hit| (hit.point[1], hit.bone)), Some((4.0, None)));
    Ok(())
}

#[test]
fn bad_input_is_named_and_changes_nothing() -> Outcome {
    use ErrorKind::{InvalidArgument, LimitExceeded, UnknownCollider, Unsupported};
    let mut world = World::with_max_pairs(0);
    let plane = || Collider::new(Shape::plane([0.0, 1.0, 0.0], 0.0));
    let (a, b) = (world.add(plane())?, world.add(plane())?);
    let refusals = [
        (world.add(Collider::new(Shape::sphere(-1.0))).err(), InvalidArgument, "radius must not be negative"),
        (world.set_position(a, [f32::NAN; 3]).err(), InvalidArgument, "position must be finite"),
        (world.raycast(UP, DOWN, -1.0, Filter::default()).err(), InvalidArgument, "max_distance must"),
        (world.position(9).err(), UnknownCollider, "id is 9, and this world has no such collider"),
        (world.step().err(), LimitExceeded, "the step found more than max_pairs (0) pairs"),
        (world.contact(a, b).err(), Unsupported, "contact has no depth"),
        (Shape::convex(&[]).err(), InvalidArgument, "points must not have a length of zero"),
        (Shape::mesh(&[[0.0; 3]], &[[0, 0, 1]]).err(), InvalidArgument, "indices at index 2 must be less"),
        (Shape::heightfield(&[0.0; 5], 2, [1.0; 3]).err(), InvalidArgument, "heights must fill"),
        (Shape::heightfield(&[], 0, [1.0; 3]).err(), InvalidArgument, "heights must fill"),
    ];
    for (error, kind, message) in refusals {
        let error = error.expect(message);
        assert!(error.kind() == kind && error.to_string().starts_with(message), "{error}");
    }
    assert_eq!((world.len(), world.position(a)?), (2, [0.0; 3]));
    Ok(())
}
