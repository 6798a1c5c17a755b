//! Two convex sets, known by their support points alone: whether they meet, how far apart or how deep in each other
//! they are, and when one that moves reaches the other.

mod distance;
mod edges;
mod polytope;
mod simplex;

use crate::math::tolerance::{GLANCING, NOISE, STANDOFF};
use glam::DVec3;
use simplex::Corner;

const MAX_ADVANCES: usize = 48;
const MAX_MENDS: usize = 32;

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
    pub fn meets(&self, towards_b: DVec3) -> bool {
        self.search(Some(self.radius()), towards_b).least <= self.radius()
    }

    pub fn gap(&self) -> Separation {
        self.gap_and_standoff().0
    }

    /// The normal and distance of the gap. None as soon as the sets are known to overlap by more than `depth`.
    pub fn unless_deeper(&self, depth: f64) -> Option<(DVec3, f64)> {
        let found = self.search(None, DVec3::ONE);
        let (normal, distance) = found.apart().or_else(|| self.expand(found.size, depth - self.radius()))?;
        Some((normal, distance - self.radius()))
    }

    /// How far `a` travels in a direction of length 1 before it reaches `b`, and the gap just as it does.
    ///
    /// Each step goes to the plane that parts them, as in Newton's method. It stops a little short of it, where the
    /// gap still has a direction.
    pub fn cast(mut self, direction: DVec3, reach: f64) -> Option<(f64, Separation)> {
        let mut travel = 0.0;
        for advance in 1.. {
            let (gap, standoff) = self.gap_and_standoff();
            let rate = gap.normal.dot(direction);
            let short = (standoff - self.radius()).max(0.0);
            if gap.distance <= short + standoff / 64.0 || advance == MAX_ADVANCES {
                if advance == 1 && rate <= GLANCING {
                    break;
                }
                // At a graze, the plane says nothing of where the sets meet.
                let rest = if rate > STANDOFF.sqrt() { gap.distance / rate } else { 0.0 };
                return Some(((travel + rest).max(0.0), gap));
            }
            let step = (gap.distance - short) / rate;
            travel += step;
            if rate <= NOISE || travel > reach {
                break;
            }
            self.shift += direction * step;
        }
        None
    }

    fn gap_and_standoff(&self) -> (Separation, f64) {
        let found = self.search(None, DVec3::ONE);
        let standoff = STANDOFF * found.size;
        let mut gap = match found.apart() {
            Some((normal, distance)) => Separation { normal, distance, on_b: found.simplex.on_b() },
            None => self.overlap_of_cores(found.size),
        };
        gap.distance -= self.radius();
        gap.on_b -= gap.normal * self.radii[1];
        (gap, standoff)
    }

    fn overlap_of_cores(&self, size: f64) -> Separation {
        let (normal, distance) = self.expand(size, f64::INFINITY).unwrap_or((DVec3::Y, 0.0));
        let mut gap = Separation { normal, distance, on_b: DVec3::ZERO };
        for _ in 0..MAX_MENDS {
            // Once the cores are drawn apart along the normal, their nearest points are those that were deepest.
            let apart = gap.normal * (gap.distance - 1024.0 * STANDOFF * size);
            let found = Self { shift: self.shift + apart, ..*self }.search(None, DVec3::ONE);
            gap.on_b = found.simplex.on_b();
            // Round a cylinder's axis every direction ties, and the polytope runs out of faces. This mends its answer.
            let mended = found.apart().map(|(normal, distance)| (normal, distance + apart.dot(normal)));
            let Some(mended) = mended.filter(|mended| mended.1 > gap.distance + STANDOFF * size) else { break };
            (gap.normal, gap.distance) = mended;
        }
        gap
    }

    fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    /// The farthest point of the cores' difference, which holds the origin if they meet.
    fn corner(&self, direction: DVec3) -> Corner {
        let on_b = (self.b)(-direction);
        Corner { point: (self.a)(direction) + self.shift - on_b, on_b }
    }
}
