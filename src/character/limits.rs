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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Random;

    /// Dykstra's projections, which creep towards the same point.
    fn by_iteration(limits: &[Limit], mut point: DVec3) -> DVec3 {
        let mut pushes = vec![0.0; limits.len()];
        for _ in 0..5000 {
            for (Limit { normal, least }, push) in limits.iter().zip(&mut pushes) {
                let more = (least - normal.dot(point)).max(-*push);
                (point, *push) = (point + *normal * more, *push + more);
            }
        }
        point
    }

    #[test]
    fn it_finds_the_nearest_allowed_displacement() {
        let mut random = Random(5);
        for _ in 0..300 {
            let (mut limits, allowed, wish) = (Limits::default(), random.vector(-1.0, 1.0), random.vector(-3.0, 3.0));
            for _ in 0..random.below(7) {
                let normal = random.rotation() * DVec3::Y;
                limits.add(normal, normal.dot(allowed) - random.between(0.1, 0.5));
            }
            assert!(limits.nearest(wish).distance(by_iteration(&limits.0, wish)) < 1e-5);
        }
    }
}
