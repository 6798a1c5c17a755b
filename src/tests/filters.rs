//! The float32 filters and the closed-form contacts, against parry and against the general tests.

use super::exact::{Exact, Kind, random_setting, touch};
use super::random::Random;
use crate::collide::{self, Body, Placed, Verdicts, capsules, convex_filter};
use crate::proxy::Class;
use glam::{DQuat, DVec3};

const FILTERED: [Kind; 5] = [Kind::Sphere, Kind::Box, Kind::Capsule, Kind::Cylinder, Kind::Hull];

/// A pair that lies anywhere, or at some distance from just touching. Some have parallel axes, as in a crowd.
fn random_pair(random: &mut Random, a_kind: Kind, b_kind: Kind) -> (Exact, Exact, f64, f64) {
    let (size, centre, margin) = random_setting(random);
    let (a, mut b) = (Exact::random(random, a_kind, size, centre), Exact::random(random, b_kind, size, centre));
    if random.chance(0.3) {
        b.rotation = a.rotation * DQuat::from_rotation_x(random.pick(&[0.0, 1e-7, 1e-4]));
    }
    let gap = a.gap_to(&b, size);
    let spare = random.pick(&[0.0, 1e-6, 1e-4, 1e-2, 0.1, 0.3]) * random.pick(&[-size, size]);
    let b = if random.chance(0.5) { b.moved(gap.normalize_or_zero() * spare - gap) } else { b };
    (a, b, size, margin)
}

/// None if the pair has no filter.
fn verdicts(a: &Placed, b: &Placed) -> Option<Verdicts> {
    let (one, other) = ([a.get().proxy; 4], [b.get().proxy; 4]);
    let is_round = |class| matches!(class, Class::Sphere | Class::Capsule);
    match (a.get().class, b.get().class) {
        (Class::General, _) | (_, Class::General) => None,
        (Class::Box, Class::Capsule) => Some(capsules::box_and_capsule(one, other)),
        (first, second) if is_round(first) && is_round(second) => Some(capsules::capsules(one, other)),
        _ => Some(convex_filter::verdicts([[0, 1]; 4], |side| [a, b][side as usize].get(), convex_filter::THOROUGH)),
    }
}

#[test]
fn a_filter_is_never_wrong_and_decides_nearly_all_clear_cases() {
    for (a_kind, b_kind) in FILTERED.into_iter().flat_map(|a| FILTERED.map(|b| (a, b))) {
        let (mut clear, mut undecided, mut found_touching) = (0, 0, 0);
        for seed in 0..3000 {
            let (a, b, size, margin) = random_pair(&mut Random(seed), a_kind, b_kind);
            let Some(Verdicts { touching, apart }) = verdicts(&a.body(), &b.body()) else { continue };
            let gap = a.gap_to(&b, size).length();
            assert!(touching == 0 || (touch(&a, &b) && gap < margin), "seed {seed}: {a:?} {b:?}");
            assert!(apart == 0 || (!touch(&a, &b) && gap > 0.0), "seed {seed}: {a:?} {b:?}");
            found_touching += u32::from(touching != 0);
            if gap > 0.05 * size {
                (clear, undecided) = (clear + 1, undecided + u32::from(apart == 0));
            }
        }
        assert!(undecided < clear / 50, "{a_kind:?} and {b_kind:?}: {undecided} of {clear} gaps are undecided");
        assert!(found_touching > 200, "{a_kind:?} and {b_kind:?}: only {found_touching} are found to touch");
    }
}

#[test]
fn a_closed_form_gives_the_separation_that_gjk_and_epa_give() {
    let (kinds, mut compared) = ([Kind::Sphere, Kind::Box, Kind::Aabb, Kind::Capsule], 0);
    for (a_kind, b_kind) in kinds.into_iter().flat_map(|a| kinds.map(|b| (a, b))) {
        for seed in 0..2000 {
            let (a, b, size, _) = random_pair(&mut Random(seed), a_kind, b_kind);
            let (a, b) = (a.body(), b.body());
            let (Body::Convex(a), Body::Convex(b)) = (a.get().body(), b.get().body()) else { unreachable!() };
            let Some(closed) = collide::primitives::separation(&a.shape, &b.shape) else { continue };
            let margin = 1e-6 * size + 1e-8 * closed.on_b.distance(DVec3::ZERO);
            let general = collide::general_separation(&a.shape, &b.shape);
            assert!((closed.distance - general.distance).abs() < margin, "seed {seed}: {closed:?} {general:?}");
            for (body, point) in [(&a, closed.on_a()), (&b, closed.on_b)] {
                assert!(
                    body.shape.closest_point(point, true).distance(point) < 100.0 * margin,
                    "seed {seed}: {closed:?}"
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 10_000, "{compared}");
}
