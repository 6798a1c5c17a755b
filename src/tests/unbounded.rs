//! Planes and rays, against answers worked out by construction.

use super::exact::{BOUNDED, Exact, Kind, random_setting, touch};
use super::random::Random;
use crate::query::single;
use glam::DVec3;

fn for_random_settings(mut check: impl FnMut(&mut Random, f64, DVec3, f64)) {
    for seed in 0..5000 {
        let random = &mut Random(seed);
        let (size, centre, margin) = random_setting(random);
        check(random, size, centre, 4.0 * margin);
    }
}

#[test]
fn a_plane_touches_what_has_corners_on_both_sides() {
    for_random_settings(|random, size, centre, margin| {
        let kind = random.pick(&BOUNDED);
        let (plane, shape) =
            (Exact::random(random, Kind::Plane, size, centre), Exact::random(random, kind, size, centre));
        let (anchor, normal) = plane.anchor_and_direction();
        for up in [normal, -normal] {
            let clearance = up.dot(shape.farthest(-up) - anchor);
            assert!(touch(&plane, &shape.moved(up * -clearance)), "{plane:?} {shape:?}");
            assert!(!touch(&plane, &shape.moved(up * (margin - clearance))), "{plane:?} {shape:?}");
        }
    });
}

#[test]
fn planes_meet_unless_they_are_parallel_and_apart() {
    for_random_settings(|random, size, centre, margin| {
        let plane = Exact::random(random, Kind::Plane, size, centre);
        let (anchor, normal) = plane.anchor_and_direction();
        let coplanar =
            Exact { position: anchor, ..Exact::new(Kind::Plane, DVec3::ZERO, normal * random.pick(&[-3.0, 1.0])) };
        assert!(touch(&plane, &coplanar), "{plane:?}");
        assert!(!touch(&plane, &coplanar.moved(normal * margin)), "{plane:?}");
        let tilted = Exact { vector: normal + normal.any_orthonormal_vector() * 1e-4, ..coplanar.moved(normal * size) };
        assert!(touch(&plane, &tilted), "{plane:?}");
    });
}

#[test]
fn a_ray_meets_a_plane_that_it_starts_on_or_heads_for() {
    for_random_settings(|random, size, centre, margin| {
        let plane = Exact::random(random, Kind::Plane, size, centre);
        let (anchor, normal) = plane.anchor_and_direction();
        let (up, along) = (normal * random.pick(&[-1.0, 1.0]), normal.cross(random.direction()).normalize());
        let ray = |height: f64, climb: f64| Exact::new(Kind::Ray, anchor + up * height, along + up * climb);
        assert!(touch(&plane, &ray(0.0, 1.0)) && touch(&plane, &ray(0.0, 0.0)), "{plane:?}");
        assert!(touch(&plane, &ray(size, -1e-4)), "{plane:?}");
        assert!(!touch(&plane, &ray(margin, 0.0)) && !touch(&plane, &ray(margin, 1.0)), "{plane:?}");
    });
}

#[test]
fn a_half_space_meets_every_unbounded_shape_but_one_that_stays_above_it() {
    for_random_settings(|random, size, centre, margin| {
        let floor = Exact::random(random, Kind::HalfSpace, size, centre);
        let (anchor, up) = floor.anchor_and_direction();
        let along = up.cross(random.direction()).normalize();
        let meets = |kind, height: f64, vector| {
            touch(&floor, &Exact::new(kind, DVec3::ZERO, vector).moved(anchor + up * height))
        };
        for (kind, level) in
            [(Kind::Plane, up), (Kind::Plane, -up), (Kind::HalfSpace, -up), (Kind::Ray, along), (Kind::Ray, up)]
        {
            assert!(meets(kind, 0.0, level) && meets(kind, -size, level), "{kind:?} {floor:?}");
            assert!(!meets(kind, margin, level), "{kind:?} {floor:?}");
        }
        assert!(meets(Kind::HalfSpace, size, up) && meets(Kind::HalfSpace, -size, up), "{floor:?}");
        assert!(
            meets(Kind::HalfSpace, size, along * 1e-4 - up) && meets(Kind::Ray, size, along - up * 1e-4),
            "{floor:?}"
        );
    });
}

#[test]
fn rays_meet_where_they_cross_or_run_into_each_other() {
    for_random_settings(|random, size, centre, margin| {
        let ray = Exact::random(random, Kind::Ray, size, centre);
        let (origin, direction) = ray.anchor_and_direction();
        let side = direction.cross(random.direction()).normalize();
        let (across, ahead) =
            (side + direction * random.between(-2.0, 2.0), origin + direction * size * random.between(0.1, 3.0));
        let meets = |origin: DVec3, direction: DVec3| touch(&ray, &Exact::new(Kind::Ray, origin, direction));
        assert!(meets(ahead - across * size, across), "{ray:?}");
        assert!(!meets(ahead - across * size + direction.cross(side) * margin, across), "skew: {ray:?}");
        assert!(!meets(ahead + across * size, across), "crossing behind: {ray:?}");
        assert!(meets(ahead, direction) && meets(ahead, -direction), "in line: {ray:?}");
        assert!(!meets(origin - direction * margin, -direction), "back to back: {ray:?}");
        assert!(!meets(ahead + side * margin, direction), "parallel: {ray:?}");
    });
}

#[test]
fn a_ray_leaving_a_huge_floor_does_not_touch_it() {
    let floor = Exact::new(Kind::Aabb, DVec3::new(-5e5, -2.0, -5e5), DVec3::new(1e6, 2.0, 1e6));
    let ray = |climb: f64| Exact::new(Kind::Ray, DVec3::Y * 0.01, DVec3::new(1.0, climb, 0.3));
    assert!(!touch(&floor, &ray(1.0)) && !touch(&floor, &ray(0.0)));
    assert!(touch(&floor, &ray(-1e-6)));
}

#[test]
fn a_zero_scale_leaves_a_line_or_a_point_of_a_plane() {
    let flattened = |scale: DVec3| Exact { scale, ..Exact::new(Kind::Plane, DVec3::Y, DVec3::Y) };
    let point = |x: f64, z: f64| Exact {
        position: DVec3::new(x, 1.0, z),
        ..Exact::new(Kind::Sphere, DVec3::ZERO, DVec3::ZERO)
    };
    let (line, dot) = (flattened(DVec3::new(0.0, 1.0, 1.0)), flattened(DVec3::Y));
    assert!(touch(&line, &point(0.0, -50.0)) && touch(&line, &point(0.0, 50.0)) && !touch(&line, &point(0.1, 0.0)));
    assert!(touch(&dot, &point(0.0, 0.0)) && !touch(&dot, &point(0.0, 0.1)));
}

#[test]
fn a_plane_or_ray_flattened_along_itself_does_not_reach_far_off() {
    for seed in 0..20_000 {
        let random = &mut Random(seed);
        // With whole numbers, the scale often cancels the direction and leaves only rounding error.
        let mut whole = || random.vector(-2.0, 2.0).round();
        let (vector, inner, scale) = (whole(), whole().extend(2.0), whole());
        if vector == DVec3::ZERO {
            continue;
        }
        let offset_rotation = glam::DQuat::from_vec4(inner).normalize();
        let shape = Exact::new(random.pick(&[Kind::Plane, Kind::Ray]), DVec3::ONE, vector);
        let body = Exact { scale, offset_rotation, rotation: random.rotation(), ..shape }.body();
        let point = random.vector(-20.0, 20.0);
        let distance = single::closest_point(&body, point, false).distance(point);
        assert!(distance < 1e-2 || !single::contains(&body, point), "seed {seed}");
    }
}
