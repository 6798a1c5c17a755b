//! GJK and EPA on two convex shapes given by support functions: overlap, distance, penetration depth and shape casts.

mod distance;
mod edges;
mod polytope;
mod simplex;

use crate::math::clamped_ratio;
use crate::math::tolerance::{F64_ROUNDING, GRAZING_SINE, MIN_SEPARATION};
use glam::DVec3;
use simplex::Vertex;

const MAX_ADVANCES: usize = 48;
const MAX_REFINEMENTS: usize = 32;

/// A support function, which returns the point of a shape that lies farthest in a direction.
pub type Support<'a> = &'a dyn Fn(DVec3) -> DVec3;

/// Each shape is a core plus a radius. GJK runs on the cores, where it converges much faster than on round surfaces.
#[derive(Clone, Copy)]
pub struct ConvexPair<'a> {
    a: Support<'a>,
    b: Support<'a>,
    radii: [f64; 2],
    /// A translation applied to `a`.
    shift: DVec3,
}

/// The signed distance between two shapes, along the direction that separates them most.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// A unit vector from `a` to `b`.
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

    /// Returns false only if it finds a separating plane. `towards_b` is an initial guess, which affects
    /// only the speed.
    pub fn intersects(&self, towards_b: DVec3) -> bool {
        self.gjk(Some(self.radius()), towards_b).lower_bound <= self.radius()
    }

    pub fn separation(&self) -> Separation {
        self.separation_and_minimum().0
    }

    /// For shapes that touch, a point that is in both.
    pub fn common_point(&self) -> DVec3 {
        let simplex = self.gjk(None, DVec3::ONE).simplex;
        simplex
            .inside_b()
            .unwrap_or_else(|| simplex.on_b() + simplex.nearest * clamped_ratio(self.radii[1], self.radius()))
    }

    /// The direction from `a` to `b` along which they are farthest apart. None if they touch.
    pub fn separating_axis(&self) -> Option<DVec3> {
        self.gjk(None, DVec3::ONE)
            .separation()
            .filter(|&(_, distance)| distance > self.radius())
            .map(|(normal, _)| normal)
    }

    /// The normal and signed distance. Returns None as soon as the penetration is known to exceed `depth`.
    pub fn separation_unless_deeper(&self, depth: f64) -> Option<(DVec3, f64)> {
        let result = self.gjk(None, DVec3::ONE);
        let (normal, distance) = result.separation().or_else(|| self.epa(result.size, depth - self.radius()))?;
        Some((normal, distance - self.radius()))
    }

    /// How far `a` travels along a unit direction before it hits `b`, and their separation at that point.
    ///
    /// This is conservative advancement. Each step moves `a` almost to the separating plane, stopping just short so
    /// that the normal stays reliable.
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
                // At a grazing angle, the distance to the plane does not predict where the shapes touch.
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
            // With the cores moved apart along the normal, their closest points are the points that were deepest.
            let apart = separation.normal * (separation.distance - 1024.0 * MIN_SEPARATION * size);
            let result = Self { shift: self.shift + apart, ..*self }.gjk(None, DVec3::ONE);
            separation.on_b = result.simplex.on_b();
            // Around a cylinder's axis all directions tie, so EPA hits its iteration limit. GJK's normal
            // refines the result.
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

    /// The support point of the cores' Minkowski difference, which contains the origin if the cores overlap.
    fn support(&self, direction: DVec3) -> Vertex {
        let on_b = (self.b)(-direction);
        Vertex { point: (self.a)(direction) + self.shift - on_b, on_b }
    }
}
