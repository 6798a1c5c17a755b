//! The targets of the fuzzers in `fuzz/`. Each takes any bytes, and panics if an invariant is broken.
//!
//! They are in the crate because they need its private items. `cargo test` runs each on seeded bytes.

mod building;
mod bytes;
mod calls;
mod convex;
mod input;

pub use building::building;
pub use bytes::{geometry_bytes, state_bytes};
pub use calls::calls;
pub use convex::convex;

use crate::query::Hit;
use glam::DVec3;

#[track_caller]
fn check_normal(normal: DVec3) {
    assert!((normal.length() - 1.0).abs() < 1e-6, "the normal is {normal}");
}

#[track_caller]
fn check_hit(hit: &Hit) {
    assert!(hit.distance.is_finite() && hit.distance >= 0.0 && hit.point.is_finite(), "{hit:?}");
    check_normal(hit.normal);
}

#[cfg(test)]
mod tests {
    use crate::tests::Random;

    fn run(target: fn(&[u8]), length: usize, count: u64) {
        for seed in 0..count {
            let random = &mut Random(seed);
            let bytes: Vec<u8> = (0..length).map(|_| random.below(256) as u8).collect();
            assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "seed {seed}");
        }
    }

    #[test]
    fn hulls_and_meshes_of_any_numbers_agree_with_brute_force() {
        run(super::building, 2000, 3000);
    }

    #[test]
    fn two_shapes_of_any_numbers_have_sound_contacts_and_casts() {
        run(super::convex, 400, 50_000);
    }

    #[test]
    fn geometries_open_from_their_bytes_and_damaged_ones_do_no_harm() {
        run(super::geometry_bytes, 2000, 3000);
    }

    #[test]
    fn states_open_from_their_bytes_and_damaged_ones_do_no_harm() {
        run(super::state_bytes, 3000, 1000);
    }

    #[test]
    fn any_calls_agree_with_brute_force() {
        run(super::calls, 3000, 500);
    }
}
