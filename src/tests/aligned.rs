//! Degenerate cases that random shapes never produce: flush faces, coincident axes and zero sizes, on a grid.

use super::contacts::{check_hit, check_is_least, check_witnesses, contact, overlap_along, shapecast};
use super::exact::{CONVEX, Exact, Kind};
use super::random::Random;
use glam::{DQuat, DVec3};
use std::f64::consts::FRAC_PI_2;

const MARGIN: f64 = 3e-5;

fn on_grid(random: &mut Random, orientation: DQuat) -> Exact {
    let kind = random.pick(&CONVEX);
    let mut shape = Exact::new(kind, DVec3::ZERO, random.vector(0.3, 2.5).round());
    if matches!(kind, Kind::Cylinder | Kind::Capsule) {
        shape.vector.y = shape.vector.y.max(1.0);
    }
    shape.vertices = (0..random.pick(&[1, 2, 3, 4, 12])).map(|_| random.vector(-1.5, 1.5).round()).collect();
    shape.position = orientation * random.vector(-2.5, 2.5).round() / 2.0;
    shape.rotation =
        orientation * DQuat::from_axis_angle(random.pick(&DVec3::AXES), random.pick(&[0.0, 0.0, FRAC_PI_2]));
    shape
}

/// Half of the grids are rotated, so that rounding disturbs them.
fn for_pairs_on_a_grid(mut check: impl FnMut(&mut Random, &Exact, &Exact, DQuat)) {
    for seed in 0..20_000 {
        let random = &mut Random(seed);
        let orientation = if random.chance(0.5) { random.rotation() } else { DQuat::IDENTITY };
        let (a, b) = (on_grid(random, orientation), on_grid(random, orientation));
        check(random, &a, &b, orientation);
    }
}

#[test]
fn a_contact_is_the_shortest_way_out() {
    let mut count = 0;
    for_pairs_on_a_grid(|_, a, b, _| {
        let Some(separation) = contact(a, b) else { return };
        check_witnesses(a, b, &separation, MARGIN);
        check_is_least(a, b, &separation, MARGIN);
        count += 1;
    });
    assert!(count > 4000, "{count} contacts");
}

#[test]
fn a_cast_stops_where_it_touches_and_misses_only_what_it_grazes() {
    let mut count = 0;
    for_pairs_on_a_grid(|random, a, target, orientation| {
        let direction = orientation * random.vector(-1.0, 1.0).round().normalize_or(DVec3::NEG_Y);
        let moving = a.moved(direction * -8.0);
        let hit = shapecast(&moving, direction, target);
        if let Some(hit) = &hit {
            check_hit(&moving, direction, target, hit, MARGIN);
            count += 1;
        }
        let before =
            hit.map_or_else(|| (20..44).map(|step| f64::from(step) / 4.0).collect(), |hit| vec![hit.distance - 0.01]);
        for travel in before {
            let separation = contact(&moving.moved(direction * travel), target);
            assert!(
                separation.is_none_or(|separation| -separation.distance < MARGIN),
                "{hit:?} along {direction}: {moving:?} {target:?}"
            );
        }
    });
    assert!(count > 4000, "{count} hits");
}

#[test]
fn a_shape_slides_over_a_box_that_is_flush_with_its_floor_and_is_stopped_by_one_a_little_higher() {
    for seed in 0..10_000 {
        let random = &mut Random(seed);
        let orientation = if random.chance(0.5) { random.rotation() } else { DQuat::IDENTITY };
        let (up, along) = (orientation * DVec3::Y, orientation * random.direction().with_y(0.0).normalize());
        let tile = Exact { rotation: orientation, ..Exact::new(Kind::Box, DVec3::ZERO, DVec3::new(6.0, 0.6, 6.0)) };
        let kind = random.pick(&[Kind::Sphere, Kind::Box, Kind::Capsule, Kind::Cylinder, Kind::Hull]);
        let mut shape = Exact::random(random, kind, 0.3, DVec3::ZERO);
        if random.chance(0.5) {
            shape.rotation = orientation;
        }
        let resting = shape.moved(up * overlap_along(&tile, &shape, up));
        for start in [0.0, -3.0, -8.0] {
            assert_eq!(shapecast(&resting.moved(along * start), along, &tile), None, "seed {seed}");
        }
        assert!(shapecast(&resting.moved(along * -8.0 - up * 1e-3), along, &tile).is_some(), "seed {seed}");
        assert_eq!(shapecast(&resting, (along + up * 1e-3).normalize(), &tile), None, "seed {seed}");
        let digging = shapecast(&resting, (along - up * 1e-3).normalize(), &tile);
        assert!(
            digging.is_some_and(|hit| hit.distance == 0.0 && hit.normal.distance(up) < 1e-4),
            "seed {seed}: {digging:?}"
        );
    }
}
