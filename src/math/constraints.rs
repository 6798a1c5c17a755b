//! Finds the displacement closest to a desired one that stays in front of a set of planes.

use super::fast_max;
use super::tolerance::GRAZING_SINE;
use glam::DVec3;

/// Allows the displacements whose dot product with `normal` is at least `offset`.
#[derive(Clone, Copy)]
struct Constraint {
    normal: DVec3,
    offset: f64,
}

/// If two constraints conflict, the later one wins.
#[derive(Default)]
pub struct Constraints(Vec<Constraint>);

impl Constraints {
    pub fn add(&mut self, normal: DVec3, offset: f64) {
        self.0.push(Constraint { normal, offset });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().map(|constraint| constraint.normal)
    }

    /// How far a displacement is behind the plane that it is farthest behind.
    pub fn violation(&self, displacement: DVec3) -> f64 {
        self.0.iter().map(|&Constraint { normal, offset }| offset - normal.dot(displacement)).fold(0.0, fast_max)
    }

    pub fn nearest(&self, desired: DVec3) -> DVec3 {
        nearest_among(&self.0, desired, &[DVec3::ZERO; 2], 0)
    }
}

/// Seidel's incremental method (1991): if the best point so far violates a plane, the new best lies on that plane. The
/// result is exact, so a character does not jitter in a corner. `desired` may not be moved along the first `count` of
/// the `fixed` directions.
fn nearest_among(constraints: &[Constraint], desired: DVec3, fixed: &[DVec3; 2], count: usize) -> DVec3 {
    let mut best = desired;
    for (at, &Constraint { normal, offset }) in constraints.iter().enumerate() {
        if normal.dot(best) >= offset - GRAZING_SINE / 2.0 * best.length() {
            continue;
        }
        let free = fixed.iter().fold(normal, |free, &fixed| free.reject_from_normalized(fixed));
        let length = free.length();
        if length > GRAZING_SINE / 4.0 {
            let free = free / length;
            best = desired + free * ((offset - normal.dot(desired)) / length);
            if count < 2 {
                best = nearest_among(&constraints[..at], best, &[free, fixed[0]], count + 1);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Random;

    /// Dykstra's projection algorithm, which converges slowly to the same point.
    fn by_iteration(constraints: &[Constraint], mut point: DVec3) -> DVec3 {
        let mut pushes = vec![0.0; constraints.len()];
        for _ in 0..5000 {
            for (Constraint { normal, offset }, push) in constraints.iter().zip(&mut pushes) {
                let more = (offset - normal.dot(point)).max(-*push);
                (point, *push) = (point + *normal * more, *push + more);
            }
        }
        point
    }

    #[test]
    fn it_finds_the_nearest_allowed_displacement() {
        let mut random = Random(5);
        for _ in 0..300 {
            let (mut constraints, allowed, desired) =
                (Constraints::default(), random.vector(-1.0, 1.0), random.vector(-3.0, 3.0));
            for _ in 0..random.below(7) {
                let normal = random.rotation() * DVec3::Y;
                constraints.add(normal, normal.dot(allowed) - random.between(0.1, 0.5));
            }
            assert!(constraints.nearest(desired).distance(by_iteration(&constraints.0, desired)) < 1e-5);
        }
    }
}
