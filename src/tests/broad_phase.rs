//! Sweep and prune against brute force, on layouts chosen to stress its grid and its 16-bit quantisation.

use super::random::Random;
use crate::candidates::Candidates;
use crate::math::{Aabb, radix};
use crate::sweep_and_prune::SweepAndPrune;
use glam::DVec3;

/// The centre and size of the box with a given index.
type Layout = fn(&mut Random, usize) -> (DVec3, DVec3);

fn swarm(random: &mut Random, _: usize) -> (DVec3, DVec3) {
    (random.vector(-15.0, 15.0), random.vector(0.5, 1.5))
}

/// On each layout, the number of candidates must stay close to the number of real pairs.
const LAYOUTS: [(&str, Layout); 17] = [
    ("a swarm", swarm),
    ("a flat world", |random, _| (random.vector(-40.0, 40.0).with_z(0.0), DVec3::ONE)),
    ("a line", |random, _| (DVec3::Y * random.between(0.0, 3000.0), DVec3::ONE)),
    ("points", |random, _| (random.vector(-15.0, 15.0).round(), DVec3::ZERO)),
    ("a lattice", |_, i| (DVec3::new((i % 14) as f64, (i / 14 % 14) as f64, (i / 196) as f64) * 64.0, DVec3::ONE)),
    ("a stray", |random, i| if i % 1000 == 0 { (DVec3::splat(1e8), DVec3::ONE) } else { swarm(random, i) }),
    (
        "strays at the limit",
        |random, i| if i % 50 == 0 { (random.vector(-1e9, 1e9), DVec3::ONE) } else { swarm(random, i) },
    ),
    ("far clusters", |random, i| (random.vector(-10.0, 10.0) + (i % 4) as f64 * 1e6, DVec3::ONE)),
    ("many far clusters", |random, i| (random.vector(-5.0, 5.0) + (i % 40) as f64 * 1e3, DVec3::ONE)),
    ("a dense line in a sparse one", |_, i| (DVec3::X * i as f64 * if i % 2 == 0 { 0.6 } else { 1e3 }, DVec3::ONE)),
    ("a line of every spacing", |_, i| (DVec3::X * 10_f64.powf(i as f64 / 400.0), DVec3::splat(2e-4))),
    ("a core in a halo", |random, i| (random.vector(-12.0, 12.0) * if i % 2 == 0 { 1.0 } else { 1e4 }, DVec3::ONE)),
    ("corridors", |random, i| {
        (random.vector(-2.0, 2.0) + DVec3::AXES[i % 3] * random.between(0.0, 1000.0), DVec3::ONE)
    }),
    (
        "a few giants",
        |random, i| if i % 400 == 7 { (DVec3::ZERO, DVec3::new(1e6, 1.0, 1e6)) } else { swarm(random, i) },
    ),
    ("long rods", |random, i| {
        (swarm(random, i).0 * 9.0, 1.0 + DVec3::AXES[i % 3] * if i % 20 == 0 { 5000.0 } else { 0.0 })
    }),
    ("triggers", |random, i| (random.vector(-50.0, 50.0), DVec3::splat(if i % 20 == 0 { 30.0 } else { 0.1 }))),
    ("every size", |random, _| {
        (random.vector(-1e4, 1e4), random.vector(-3.0, 4.3).map(|exponent| 10_f64.powf(exponent)))
    }),
];

fn crowd(layout: Layout, count: usize, seed: u64) -> Vec<Aabb> {
    let random = &mut Random(seed);
    let aabbs = |(centre, size): (DVec3, DVec3)| {
        // A collider's AABB always has some thickness.
        Aabb::around(centre.as_vec3a(), (size / 2.0 + centre.abs() * 4e-7 + 1e-12).as_vec3a())
    };
    (0..count).map(|index| aabbs(layout(random, index))).collect()
}

/// Checks that no overlap is missed. Returns how many there are, and how many candidates the sweep reported.
fn check(sweep: &mut SweepAndPrune, aabbs: &[Aabb], name: &str) -> (usize, usize) {
    let members: Vec<u32> = (0..aabbs.len() as u32).collect();
    let mut reported = Vec::new();
    let outcome = Candidates::stream(&mut |out| sweep.run(aabbs, &members, out), &mut |batch| {
        assert!(batch.iter().all(|[a, b]| a != b), "{name}");
        reported.extend(batch.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
        Ok(())
    });
    assert!(outcome.is_ok());
    reported.sort_unstable();
    let mut overlaps = 0;
    for (a, b) in members.iter().flat_map(|&b| (0..b).map(move |a| (a, b))) {
        if aabbs[a as usize].overlaps(&aabbs[b as usize]) {
            assert!(reported.binary_search(&[a, b]).is_ok(), "{name} of {}: missed {a} and {b}", aabbs.len());
            overlaps += 1;
        }
    }
    (overlaps, reported.len())
}

#[test]
fn the_sweep_misses_no_overlap_at_any_count() {
    let mut sweep = SweepAndPrune::default();
    for (name, layout) in LAYOUTS {
        for count in (0..40).chain([63, 64, 65, 511, 512, 513, 1000]) {
            check(&mut sweep, &crowd(layout, count, count as u64), name);
        }
    }
}

#[test]
fn candidates_grow_with_the_boxes_and_their_overlaps() {
    for ((name, layout), seed) in LAYOUTS.into_iter().flat_map(|layout| (0..8).map(move |seed| (layout, seed))) {
        let (overlaps, candidates) = check(&mut SweepAndPrune::default(), &crowd(layout, 3000, seed), name);
        assert!(candidates <= 2 * overlaps + 3000, "{name}: {candidates} candidates for {overlaps} overlaps");
    }
}

#[test]
fn boxes_all_in_one_place_all_meet() {
    let aabbs = crowd(|_, _| (DVec3::splat(3.0), DVec3::ONE), 600, 1);
    assert_eq!(check(&mut SweepAndPrune::default(), &aabbs, "a pool"), (600 * 599 / 2, 600 * 599 / 2));
}

#[test]
fn the_radix_sort_is_a_stable_sort() {
    for seed in 0..300 {
        let random = &mut Random(seed);
        let (bits, count) = (random.below(33) as u32, random.pick(&[0, 1, 32, 33, 100, 3000]));
        let mut items: Vec<_> =
            (0..count).map(|order| ((random.unit() * (1_u64 << bits) as f64) as u32, order)).collect();
        let mut expected = items.clone();
        expected.sort_unstable();
        radix::sort(&mut items, &mut Vec::new(), bits, |&(key, _)| key);
        assert_eq!(items, expected, "seed {seed}");
    }
}
