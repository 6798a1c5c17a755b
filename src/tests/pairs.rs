//! Every pair of shapes that parry can represent, against parry.

use super::exact::{BOUNDED, Exact, Kind, random_setting, touch};
use super::random::Random;
use glam::{DQuat, DVec3};
use std::f64::consts::{FRAC_PI_4, SQRT_2};

const CASES: u64 = 1500;

fn for_random_pairs(mut check: impl FnMut(&Exact, &Exact, f64, f64)) {
    for a_kind in BOUNDED.into_iter().chain([Kind::Ray, Kind::HalfSpace]) {
        for b_kind in BOUNDED {
            for seed in 0..CASES {
                let random = &mut Random(seed);
                let (size, centre, margin) = random_setting(random);
                check(
                    &Exact::random(random, a_kind, size, centre),
                    &Exact::random(random, b_kind, size, centre),
                    size,
                    margin,
                );
            }
        }
    }
}

#[test]
fn overlap_agrees_with_parry() {
    let (mut touching, mut apart) = (0, 0);
    for_random_pairs(|a, b, size, margin| {
        let gap = a.gap_to(b, size).length();
        if gap == 0.0 || gap > margin {
            assert_eq!(touch(a, b), gap == 0.0, "parry finds a gap of {gap}: {a:?} {b:?}");
            *(if gap == 0.0 { &mut touching } else { &mut apart }) += 1;
        }
    });
    assert!(touching > 4000 && apart > 4000, "{touching} touch and {apart} do not");
}

#[test]
fn shapes_touch_once_the_gap_is_closed_and_not_just_before() {
    for_random_pairs(|a, b, size, margin| {
        let gap = a.gap_to(b, size);
        if gap.length() > margin {
            assert!(touch(a, &b.moved(-gap)), "closed by {gap}: {a:?} {b:?}");
            assert!(!touch(a, &b.moved(gap.normalize() * margin - gap)), "nearly closed by {gap}: {a:?} {b:?}");
        }
    });
}

#[test]
fn boxes_with_parallel_edges_overlap() {
    for seed in 0..20_000 {
        let random = &mut Random(seed);
        let mut a = Exact::new(Kind::Box, DVec3::ZERO, DVec3::ONE * random.pick(&[1e-3, 1.0, 1e3]));
        a.rotation = random.rotation();
        // The inscribed spheres of the two cubes overlap.
        let mut b = a.moved(random.direction() * a.vector.x * random.between(0.5, 0.99));
        b.rotation *= DQuat::from_axis_angle(random.pick(&DVec3::AXES), random.between(0.0, 6.3));
        assert!(touch(&a, &b), "seed {seed}");
    }
}

#[test]
fn nearly_parallel_edges_tell_a_small_gap() {
    for seed in 0..5000 {
        let random = &mut Random(seed);
        // Two cubes edge to edge along y, the upper one twisted a little about it.
        let (on_edge, orientation) = (DQuat::from_rotation_z(FRAC_PI_4), random.rotation());
        let twist = DQuat::from_rotation_y(10_f64.powf(random.between(-7.0, -1.0)));
        let cube = |rotation: DQuat| Exact {
            rotation: orientation * rotation,
            ..Exact::new(Kind::Box, DVec3::ZERO, DVec3::ONE)
        };
        let above = |gap: f64| cube(twist * on_edge).moved(orientation * DVec3::Y * (SQRT_2 + gap));
        assert!(touch(&cube(on_edge), &above(0.0)) && !touch(&cube(on_edge), &above(1e-5)), "seed {seed}");
    }
}
