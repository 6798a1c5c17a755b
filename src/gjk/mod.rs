//! Two convex sets, known by their support points alone: whether they meet, how far apart or how deep in each other
//! they are, and when one that moves reaches the other.

mod distance;
mod edges;
mod polytope;
mod simplex;

use crate::math::tolerance::{F64_ROUNDING, GRAZING_SINE, MIN_SEPARATION};
use glam::DVec3;
use simplex::Vertex;

const MAX_ADVANCES: usize = 48;
const MAX_REFINEMENTS: usize = 32;

/// Gives the point of a set that lies farthest in a direction.
pub type Support<'a> = &'a dyn Fn(DVec3) -> DVec3;

/// Each set is a core with a radius round it. The searches converge in a few steps on cores, which have corners.
#[derive(Clone, Copy)]
pub struct ConvexPair<'a> {
    a: Support<'a>,
    b: Support<'a>,
    radii: [f64; 2],
    /// How far `a` has been moved.
    shift: DVec3,
}

/// What lies between two sets, along the direction that parts them best.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Of length 1, from `a` to `b`.
    pub normal: DVec3,
    /// Negative where they overlap.
    pub distance: f64,
    pub on_b: DVec3,
}

impl Separation {
    pub fn depth(&self) -> f64 {
        (-self.distance).max(0.0)
    }

    pub fn on_a(&self) -> DVec3 {
        self.on_b - self.normal * self.distance
    }

    pub fn flipped(&self) -> Self {
        Self { normal: -self.normal, distance: self.distance, on_b: self.on_a() }
    }
}

impl<'a> ConvexPair<'a> {
    pub fn new(a: Support<'a>, b: Support<'a>, radii: [f64; 2]) -> Self {
        Self { a, b, radii, shift: DVec3::ZERO }
    }

    /// The answer is "no" only when a separating plane has been found. `towards_b` is a guess, which changes only the speed.
    pub fn intersects(&self, towards_b: DVec3) -> bool {
        self.gjk(Some(self.radius()), towards_b).lower_bound <= self.radius()
    }

    pub fn separation(&self) -> Separation {
        self.separation_and_minimum().0
    }

    /// The normal and distance of the gap. None as soon as the sets are known to overlap by more than `depth`.
    pub fn separation_unless_deeper(&self, depth: f64) -> Option<(DVec3, f64)> {
        let result = self.gjk(None, DVec3::ONE);
        let (normal, distance) = result.separation().or_else(|| self.epa(result.size, depth - self.radius()))?;
        Some((normal, distance - self.radius()))
    }

    /// How far `a` travels in a direction of length 1 before it reaches `b`, and the gap just as it does.
    ///
    /// Each step goes to the plane that parts them, as in Newton's method. It stops a little short of it, where the
    /// gap still has a direction.
    pub fn cast(mut self, direction: DVec3, max_distance: f64) -> Option<(f64, Separation)> {
        let mut travel = 0.0;
        for advance in 1.. {
            let (separation, minimum) = self.separation_and_minimum();
            let rate = separation.normal.dot(direction);
            let short = (minimum - self.radius()).max(0.0);
            if separation.distance <= short + minimum / 64.0 || advance == MAX_ADVANCES {
                if advance == 1 && rate <= GRAZING_SINE {
                    break;
                }
                // At a graze, the plane says nothing of where the sets meet.
                let rest = if rate > MIN_SEPARATION.sqrt() { separation.distance / rate } else { 0.0 };
                return Some(((travel + rest).max(0.0), separation));
            }
            let step = (separation.distance - short) / rate;
            travel += step;
            if rate <= F64_ROUNDING || travel > max_distance {
                break;
            }
            self.shift += direction * step;
        }
        None
    }

    fn separation_and_minimum(&self) -> (Separation, f64) {
        let result = self.gjk(None, DVec3::ONE);
        let minimum = MIN_SEPARATION * result.size;
        let mut separation = match result.separation() {
            Some((normal, distance)) => Separation { normal, distance, on_b: result.simplex.on_b() },
            None => self.core_penetration(result.size),
        };
        separation.distance -= self.radius();
        separation.on_b -= separation.normal * self.radii[1];
        (separation, minimum)
    }

    fn core_penetration(&self, size: f64) -> Separation {
        let (normal, distance) = self.epa(size, f64::INFINITY).unwrap_or((DVec3::Y, 0.0));
        let mut separation = Separation { normal, distance, on_b: DVec3::ZERO };
        for _ in 0..MAX_REFINEMENTS {
            // Once the cores are drawn apart along the normal, their nearest points are those that were deepest.
            let apart = separation.normal * (separation.distance - 1024.0 * MIN_SEPARATION * size);
            let result = Self { shift: self.shift + apart, ..*self }.gjk(None, DVec3::ONE);
            separation.on_b = result.simplex.on_b();
            // Round a cylinder's axis every direction ties, and the polytope runs out of faces. This mends its answer.
            let refined = result.separation().map(|(normal, distance)| (normal, distance + apart.dot(normal)));
            let Some(refined) = refined.filter(|refined| refined.1 > separation.distance + MIN_SEPARATION * size)
            else {
                break;
            };
            (separation.normal, separation.distance) = refined;
        }
        separation
    }

    fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    /// The farthest point of the cores' difference, which holds the origin if they meet.
    fn support(&self, direction: DVec3) -> Vertex {
        let on_b = (self.b)(-direction);
        Vertex { point: (self.a)(direction) + self.shift - on_b, on_b }
    }
}
