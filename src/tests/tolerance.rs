//! Shapes that touch before rounding still touch after it, and a small gap beside a huge shape is still resolved.

use super::exact::{BOUNDED, Exact, KINDS, Kind, touch};
use super::random::Random;
use crate::query::single;
use glam::{DQuat, DVec3};

/// Moves a bounded shape so that it rests at `point` on a surface whose normal is `up`.
fn resting_on(shape: &Exact, point: DVec3, up: DVec3) -> Exact {
    shape.moved(point - shape.farthest(-up))
}

#[test]
fn a_shape_resting_anywhere_on_a_box_of_any_proportions_touches_it() {
    for seed in 0..60_000 {
        let random = &mut Random(seed);
        let mut base = Exact::random(random, Kind::Box, 1.0, DVec3::ZERO);
        base.vector = random.vector(-2.0, 4.0).map(|exponent| 10_f64.powf(exponent));
        base.position *= random.pick(&[0.0, 1.0, 1e5]);
        // A rotation about a horizontal axis keeps one edge horizontal, so the box's extent hides that
        // edge's rounding error.
        if random.chance(0.3) {
            base.rotation =
                DQuat::from_rotation_y(random.between(0.0, 6.3)) * DQuat::from_rotation_x(random.between(0.0, 6.3));
        }
        let (axis, to_world) = (random.below(3), base.to_world());
        let mut local = random.vector(-0.6, 0.6).clamp(DVec3::splat(-0.5), DVec3::splat(0.5));
        local[axis] = 0.5;
        let up = (to_world.matrix3.inverse().transpose() * DVec3::AXES[axis]).normalize();
        let (kind, size) = (random.pick(&BOUNDED), random.pick(&[1e-2, 1.0, 100.0]));
        let shape = resting_on(
            &Exact::random(random, kind, size, DVec3::ZERO),
            to_world.transform_point3(local * base.vector),
            up,
        );
        assert!(touch(&base, &shape), "seed {seed}: {base:?} {shape:?}");
    }
}

#[test]
fn a_level_floor_a_million_wide_tells_a_gap_of_a_hundredth() {
    for seed in 0..20_000 {
        let random = &mut Random(seed);
        let yaw = DQuat::from_rotation_y(random.pick(&[0.0, 1.0]) * random.between(0.0, 6.3));
        let mut floor = Exact::new(Kind::Box, DVec3::ZERO, DVec3::new(1e6, 2.0, 1e6));
        (floor.position, floor.rotation) = (DVec3::NEG_Y, yaw);
        let on_its_back = DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
        match random.below(9) {
            0 => (floor.vector, floor.rotation) = (DVec3::new(1e6, 1e6, 2.0), yaw * on_its_back),
            1 => floor = Exact::new(Kind::Aabb, DVec3::new(-5e5, -2.0, -5e5), DVec3::new(1e6, 2.0, 1e6)),
            2 => floor = Exact { rotation: yaw, ..Exact::new(Kind::Plane, DVec3::ZERO, DVec3::Y) },
            3 => floor = Exact { rotation: yaw * on_its_back, ..Exact::new(Kind::Plane, DVec3::ZERO, DVec3::Z) },
            4 => floor = Exact { rotation: yaw * on_its_back, ..Exact::new(Kind::HalfSpace, DVec3::ZERO, DVec3::Z) },
            5 => floor.kind = Kind::Cylinder,
            6 => {
                (floor.kind, floor.vertices) =
                    (Kind::Hull, Exact::new(Kind::Box, DVec3::ZERO, floor.vector).corners().0)
            }
            7 => {
                let corners = [(-5e5, -5e5), (5e5, -5e5), (-5e5, 5e5), (5e5, 5e5)];
                (floor.kind, floor.vertices) = (Kind::Mesh, corners.map(|(x, z)| DVec3::new(x, 1.0, z)).to_vec());
            }
            _ => {}
        }
        let point = random.vector(-1.0, 1.0).with_y(0.0) * random.pick(&[1.0, 3e5]);
        let kind = random.pick(&BOUNDED);
        let shape = resting_on(&Exact::random(random, kind, 1.0, DVec3::ZERO), point, DVec3::Y);
        assert!(touch(&floor, &shape), "seed {seed}");
        assert!(!touch(&floor, &shape.moved(DVec3::Y * 0.01)), "seed {seed}");
    }
}

#[test]
fn every_shape_contains_its_closest_points() {
    for seed in 0..60_000 {
        let random = &mut Random(seed);
        let (kind, size) = (random.pick(&KINDS), random.pick(&[0.0, 1e-3, 1.0, 1e4]));
        let centre = random.direction() * random.pick(&[0.0, 1e5]);
        let mut shape = Exact::random(random, kind, size, centre);
        if matches!(kind, Kind::Plane | Kind::HalfSpace | Kind::Ray) {
            shape.vector = if random.chance(0.5) { random.pick(&DVec3::AXES) } else { random.direction() };
        }
        for _ in 0..random.pick(&[0, 0, 1, 2]) {
            shape.scale[random.below(3)] = 0.0;
        }
        let (body, point) = (shape.body(), centre + random.direction() * random.pick(&[0.0, size, 1e6]));
        if body.has_vanished() {
            continue;
        }
        for surface in [false, true] {
            let closest = single::closest_point(&body, point, surface);
            assert!(single::contains(&body, closest), "seed {seed}: {closest} of {shape:?}");
        }
    }
}
