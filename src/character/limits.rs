//! The displacement nearest to a wish that keeps in front of some planes.

use crate::math::tolerance::GLANCING;
use glam::DVec3;

/// Allows the displacements whose product with `normal` is at least `least`.
#[derive(Clone, Copy)]
struct Limit {
    normal: DVec3,
    least: f64,
}

/// Where they contradict one another, the later prevails.
#[derive(Default)]
pub struct Limits(Vec<Limit>);

impl Limits {
    #[inline(never)]
    pub fn add(&mut self, normal: DVec3, least: f64) {
        self.0.push(Limit { normal, least });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().map(|limit| limit.normal)
    }

    pub fn nearest(&self, wish: DVec3) -> DVec3 {
        nearest_among(&self.0, wish, &[DVec3::ZERO; 2], 0)
    }
}

/// The answer lies on the last plane that the answer for those before it would cross (Seidel, 1991). Being exact, it
/// leaves nothing to jitter in a corner. `wish` may not move along the first `count` of the `fixed` directions.
#[inline(never)]
fn nearest_among(limits: &[Limit], wish: DVec3, fixed: &[DVec3; 2], count: usize) -> DVec3 {
    let mut best = wish;
    for (at, &Limit { normal, least }) in limits.iter().enumerate() {
        if normal.dot(best) >= least - GLANCING / 2.0 * best.length() {
            continue;
        }
        let free = fixed.iter().fold(normal, |free, &fixed| free.reject_from_normalized(fixed));
        let length = free.length();
        if length > GLANCING / 4.0 {
            let free = free / length;
            best = wish + free * ((least - normal.dot(wish)) / length);
            if count < 2 {
                best = nearest_among(&limits[..at], best, &[free, fixed[0]], count + 1);
            }
        }
    }
    best
}
