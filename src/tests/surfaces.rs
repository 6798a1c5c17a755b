//! Contacts with the whole surface of a mesh. They must not depend on how the surface is cut into triangles.

use super::exact::{Exact, Kind, touch};
use super::oracle::from_parry;
use super::random::Random;
use crate::{Collider, Contact, Filter, Shape, World};
use glam::{DQuat, DVec3};

const SOLIDS: [Kind; 5] = [Kind::Sphere, Kind::Box, Kind::Capsule, Kind::Cylinder, Kind::Hull];

/// A parallelogram: a corner and two sides. Its front is anticlockwise from the first side to the second.
type Quad = [DVec3; 3];

const fn quad(corner: [f64; 3], u: [f64; 3], v: [f64; 3]) -> Quad {
    [DVec3::from_array(corner), DVec3::from_array(u), DVec3::from_array(v)]
}

const FLOOR: Quad = quad([-4.0, 0.0, -4.0], [0.0, 0.0, 8.0], [8.0, 0.0, 0.0]);

fn wall_at(x: f64) -> Quad {
    quad([x, 0.0, -4.0], [0.0, 8.0, 0.0], [0.0, 0.0, 8.0])
}

fn faces_of_cube(half: f64) -> Vec<Quad> {
    let face = |axis: usize, sign: f64| {
        let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * half);
        [normal * sign - u * sign - v, u * (2.0 * sign), v * 2.0]
    };
    (0..3).flat_map(|axis| [face(axis, 1.0), face(axis, -1.0)]).collect()
}

/// Unwelded triangles. Each quad has its own number of cells, so the seams between them have T-junctions.
fn mesh_of(quads: &[Quad], cells: usize) -> Shape {
    let mut vertices = Vec::new();
    for (count, &[corner, u, v]) in (cells..).zip(quads) {
        for (i, j) in (0..count).flat_map(|i| (0..count).map(move |j| (i, j))) {
            let at = |(di, dj): (usize, usize)| corner + (u * (i + di) as f64 + v * (j + dj) as f64) / count as f64;
            vertices.extend([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|step| at(step).as_vec3().to_array()));
        }
    }
    Shape::mesh_with_winding(&vertices, None, false).unwrap()
}

fn contact(surface: Collider, shape: &Exact) -> Option<Contact> {
    let mut world = World::new();
    let (a, b) = (world.add(surface).unwrap(), world.add(shape.collider()).unwrap());
    world.contact(a, b).unwrap()
}

fn push_of(contact: Contact) -> DVec3 {
    DVec3::from(contact.normal) * contact.depth
}

fn ball(radius: f64, centre: [f64; 3]) -> Exact {
    Exact::new(Kind::Sphere, DVec3::ZERO, DVec3::splat(radius)).moved(centre.into())
}

/// A solid that is centred on the origin, and at most about 1 across.
fn any_solid(random: &mut Random) -> Exact {
    let kind = random.pick(&SOLIDS);
    let mut shape = Exact::random(random, kind, 0.3, DVec3::ZERO);
    shape.vertices.extend(shape.vertices.clone().into_iter().map(|vertex| -vertex));
    Exact { position: DVec3::ZERO, offset: DVec3::ZERO, ..shape }
}

/// Moves a shape along a normal until it is `share` of the way to its centre behind the plane through `point`.
fn sunk(shape: &Exact, point: DVec3, normal: DVec3, share: f64) -> (Exact, f64) {
    let reach = (shape.position - shape.farthest(-normal)).dot(normal);
    let height = (shape.position - point).dot(normal);
    (shape.moved(normal * (reach * (1.0 - share) - height)), reach * share)
}

#[track_caller]
fn check_push(quads: &[Quad], shape: &Exact, expected: [f64; 3]) {
    for cells in [1, 7, 60] {
        let push = push_of(contact(Collider::new(mesh_of(quads, cells)), shape).unwrap());
        assert!(push.distance(expected.into()) < 1e-4, "{push} with {cells} cells");
    }
}

#[test]
fn a_flat_floor_is_left_straight_by_the_side_of_the_centre_at_any_depth_and_cell_size() {
    for cells in [1, 5, 40, 150] {
        let floor = mesh_of(&[FLOOR], cells);
        for seed in 0..400 {
            let random = &mut Random(seed);
            let (rotation, side) = (random.rotation(), random.pick(&[-1.0, 1.0]));
            let (up, spot) =
                (rotation * DVec3::Y * side, rotation * (random.vector(-2.0, 2.0).with_y(0.0) * 2.0).round() / 2.0);
            let (shape, depth) =
                sunk(&any_solid(random).moved(spot), DVec3::ZERO, up, random.pick(&[0.0, 0.01, 0.5, 0.99]));
            let found = contact(Collider::new(floor.clone()).rotation(rotation.as_quat().into()), &shape).unwrap();
            let is_right = up.distance(found.normal.into()) < 1e-5 && (found.depth - depth).abs() < 1e-5;
            assert!(
                is_right && up.dot(found.point_a.into()).abs() < 1e-5,
                "{cells} cells, seed {seed}: {found:?} {shape:?}"
            );
        }
    }
}

#[test]
fn a_corner_blends_its_faces() {
    let walls = [0, 1, 2].map(|axis| {
        let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3]);
        ([DVec3::ZERO, u * 4.0, v * 4.0], normal)
    });
    for cells in [1, 9, 50] {
        let room = mesh_of(&walls.map(|(quad, _)| quad), cells);
        for seed in 0..400 {
            let random = &mut Random(seed);
            let (mut shape, mut depths) = (any_solid(random), DVec3::ZERO);
            for (_, normal) in walls {
                let depth;
                (shape, depth) = sunk(&shape, DVec3::ZERO, normal, random.pick(&[-0.5, 0.05, 0.2, 0.4]));
                depths += normal * depth;
            }
            let is_touched = |(quad, _): (Quad, _)| contact(Collider::new(mesh_of(&[quad], 1)), &shape).is_some();
            let expected = DVec3::select(walls.map(is_touched).into(), depths, DVec3::ZERO);
            let push = contact(Collider::new(room.clone()), &shape).map_or(DVec3::ZERO, push_of);
            assert!(push.distance(expected) < 1e-4, "{cells} cells, seed {seed}: {push} for {expected}: {shape:?}");
        }
    }
}

#[test]
fn planes_that_oppose_one_another_give_the_deepest() {
    check_push(&[wall_at(-0.4), wall_at(0.3)], &ball(0.5, [0.0, 3.0, 0.1]), [-0.2, 0.0, 0.0]);
    check_push(&[wall_at(-0.4), wall_at(0.3), FLOOR], &ball(0.5, [0.0, 0.2, 0.1]), [0.0, 0.3, 0.0]);
}

#[test]
fn the_far_side_of_a_wall_and_the_face_below_an_edge_give_no_plane() {
    check_push(&[wall_at(0.1), wall_at(0.2)], &ball(0.5, [0.0, 3.0, 0.1]), [-0.4, 0.0, 0.0]);
    check_push(&faces_of_cube(1.0), &ball(0.5, [0.8, 1.05, 0.1]), [0.0, 0.45, 0.0]);
    let overhanging = Exact::new(Kind::Box, DVec3::ZERO, DVec3::ONE).moved(DVec3::new(0.6, 1.2, 0.1));
    check_push(&faces_of_cube(1.0), &overhanging, [0.0, 0.3, 0.0]);
}

#[test]
fn a_ball_in_a_gap_rests_on_its_two_edges() {
    let planks = [-4.3, 0.3].map(|x| quad([x, 0.0, -4.0], [0.0, 0.0, 8.0], [4.0, 0.0, 0.0]));
    // Each edge is 0.3√2 from the centre, at 45°.
    let depth = 0.5 - 0.3 * std::f64::consts::SQRT_2;
    check_push(&planks, &ball(0.5, [0.0, 0.3, 0.1]), [0.0, depth * std::f64::consts::SQRT_2, 0.0]);
}

#[test]
fn a_convex_mesh_gives_the_contact_that_parry_finds_with_its_solid() {
    let (cube, mut compared) = (Exact::new(Kind::Box, DVec3::ZERO, DVec3::splat(1.5)), 0);
    for cells in [1, 4, 25] {
        let mesh = mesh_of(&faces_of_cube(0.75), cells);
        for seed in 0..1500 {
            let random = &mut Random(seed);
            let apart = any_solid(random).moved(random.direction() * 3.0);
            let gap = cube.gap_to(&apart, 1.0);
            let shape = apart.moved(-gap - gap.normalize() * random.pick(&[0.001, 0.01, 0.025]));
            let ((cube_pose, cube_shape), (pose, other)) =
                (cube.in_parry(DVec3::ZERO, 1.0), shape.in_parry(DVec3::ZERO, 1.0));
            let Some(theirs) = parry3d_f64::query::contact(&cube_pose, &*cube_shape, &pose, &*other, 0.0).unwrap()
            else {
                continue;
            };
            if shape.position.abs().max_element() > 0.75 {
                let ours = contact(Collider::new(mesh.clone()), &shape).unwrap();
                let shown = super::contacts::overlap_along(&cube, &shape, from_parry(theirs.normal1));
                assert!(ours.depth < shown + 1e-4, "{cells} cells, seed {seed}: {ours:?} {theirs:?} {shape:?}");
                let pushed = shape.moved(DVec3::from(ours.normal) * (ours.depth + 1e-4));
                assert!(!touch(&cube, &pushed), "{cells} cells, seed {seed}: {ours:?} {theirs:?} {shape:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 4000);
}

#[test]
fn a_thin_beam_that_clips_a_ridge_is_lifted_over_it_wherever_its_centre_is() {
    let roof = [-4.0, 4.0].map(|x| quad([0.0, 0.0, -4.0], [x, -3.0, 0.0], [0.0, 0.0, 8.0]));
    for (x, radius) in [(0.0, 0.2), (2.0, 0.2), (2.0, 0.05), (-3.0, 0.0)] {
        let mut beam = Exact::new(Kind::Capsule, DVec3::ZERO, DVec3::new(2.0 * radius, 10.0, 0.0));
        beam.rotation = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2);
        let height = if x == 0.0 { 0.1 } else { -0.1 };
        check_push(&roof, &beam.moved(DVec3::new(x, height, 0.1)), [0.0, radius - height, 0.0]);
    }
}

#[test]
fn a_segment_through_an_inner_edge_or_vertex_leaves_by_the_face() {
    for spot in [[0.0, -0.5, 0.0], [1.0, -0.5, 1.0], [0.3, -0.5, 0.0]] {
        check_push(&[FLOOR], &Exact::new(Kind::Segment, spot.into(), DVec3::Y * 2.0), [0.0, 0.5, 0.0]);
    }
}

fn terrain(samples: usize, size: f32, height: impl Fn(f32, f32) -> f32) -> Collider {
    let place = |sample: usize| size * (sample as f32 / (samples - 1) as f32 - 0.5);
    let heights: Vec<_> = (0..samples * samples).map(|at| height(place(at % samples), place(at / samples))).collect();
    Collider::new(Shape::heightfield(&heights, samples as u32, [size, 1.0, size]).unwrap())
}

#[test]
fn a_wide_shape_is_lifted_just_clear_of_the_hilltops() {
    let hills = terrain(129, 128.0, |x, z| 2.0 * (x * 0.21).sin() * (z * 0.17).cos());
    for kind in [Kind::Cylinder, Kind::Box] {
        let mut zone = Exact::new(kind, DVec3::ZERO, DVec3::new(100.0, 10.0, 100.0)).moved(DVec3::new(0.1, 1.0, 0.0));
        zone.rotation = DQuat::from_rotation_y(0.1);
        let push = push_of(contact(hills.clone(), &zone).unwrap());
        assert!(push.distance(DVec3::Y * 6.0) < 0.01, "{push}");
    }
}

#[test]
fn the_push_frees_a_shape_from_a_finely_divided_bowl() {
    let bowl = terrain(201, 2.0, |x, z| 0.4 * (x * x + z * z));
    for seed in 0..100 {
        let random = &mut Random(seed);
        let shape = ball(1.0, (random.vector(-0.05, 0.05) + DVec3::Y * 0.9).into());
        let push = push_of(contact(bowl.clone(), &shape).unwrap());
        let left = contact(bowl.clone(), &shape.moved(push)).map_or(0.0, |contact| contact.depth);
        assert!(push.y > 0.04 && push.length() < 0.25 && left < 1e-3, "seed {seed}: {push} leaves {left}");
    }
}

#[test]
fn a_shape_that_has_sunk_a_little_into_bumpy_ground_is_pushed_no_farther_than_that() {
    const SUNK: f64 = 0.01;
    let bumps = terrain(33, 16.0, |x, z| 0.3 * (x * x * 7.3 + z * z * 11.9 + x * z).sin());
    let is_touching = |shape: &Exact| contact(bumps.clone(), shape).is_some();
    for seed in 0..600 {
        let random = &mut Random(seed);
        let shape = any_solid(random).moved(random.vector(-6.0, 6.0).with_y(3.0));
        let mut world = World::new();
        world.add(bumps.clone()).unwrap();
        let fall = world.shapecast(shape.collider(), [0.0, -1.0, 0.0], 9.0, Filter::default()).unwrap().unwrap();
        let shape = shape.moved(DVec3::NEG_Y * (fall.distance + SUNK));
        let found = contact(bumps.clone(), &shape).unwrap();
        assert!(found.depth < 1.1 * SUNK, "seed {seed}: {found:?} {shape:?}");
        assert!(is_touching(&shape.moved(push_of(found) * 0.9)), "seed {seed}: {found:?} {shape:?}");
    }
}
