use super::{Ray, SurfaceHit};
use crate::math::Aabb;
use crate::math::tolerance::F64_ROUNDING;
use glam::{DVec3, Vec3Swizzles};

/// A segment, a ray or a whole line: the points origin + t · direction, for t from `start` to `end`.
#[derive(Clone, Debug)]
pub struct Line {
    pub origin: DVec3,
    pub direction: DVec3,
    pub start: f64,
    pub end: f64,
    /// The tolerance added per unit of t. It is zero for a segment, whose own tolerance covers its whole length.
    pub direction_tolerance: DVec3,
}

impl Line {
    pub fn segment(from: DVec3, to: DVec3) -> Self {
        Self { origin: from, direction: to - from, start: 0.0, end: 1.0, direction_tolerance: DVec3::ZERO }
    }

    pub fn along(&Ray { origin, direction }: &Ray) -> Self {
        Self { origin, direction, start: 0.0, end: f64::INFINITY, direction_tolerance: DVec3::ZERO }
    }

    pub fn at(&self, t: f64) -> DVec3 {
        self.origin + self.direction * t
    }

    pub fn corners(&self) -> (DVec3, DVec3) {
        let at = |t: f64| DVec3::select(self.direction.cmpeq(DVec3::ZERO), self.origin, self.at(t));
        (at(self.start).min(at(self.end)), at(self.start).max(at(self.end)))
    }

    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.at(if self.direction.dot(direction) > 0.0 { self.end } else { self.start })
    }

    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        self.at(self.nearest_to(point))
    }

    pub fn cast(&self, ray: &Ray, tolerance: DVec3) -> Option<SurfaceHit> {
        let distance = Self::along(ray).first_touch(self, tolerance)?;
        let facing = self.direction.cross(self.direction.cross(ray.direction));
        let head_on = facing.length() <= F64_ROUNDING * self.direction.length_squared();
        Some(SurfaceHit { distance, normal: if head_on { -ray.direction } else { facing.normalize() } })
    }

    /// Clips the line to an AABB. Returns the part that may touch it, and the tolerance at that part's far end.
    pub fn clipped(&self, bounds: &Aabb, tolerance: DVec3) -> Option<(Self, DVec3)> {
        let (min, max) = (bounds.min.as_dvec3() - self.origin, bounds.max.as_dvec3() - self.origin);
        let margin = tolerance + self.direction_tolerance * min.abs().max(max.abs()).length();
        let (min, max) = (min - margin, max + margin);
        let (mut start, mut end) = (self.start, self.end);
        for axis in 0..3 {
            let rate = self.direction[axis];
            if rate != 0.0 {
                let (a, b) = (min[axis] / rate, max[axis] / rate);
                (start, end) = (start.max(a.min(b)), end.min(a.max(b)));
            } else if min[axis] > 0.0 || max[axis] < 0.0 {
                return None;
            }
        }
        (start <= end)
            .then(|| (Self { start, end, ..*self }, tolerance + self.direction_tolerance * start.abs().max(end.abs())))
    }

    /// The part of an unbounded line within `half_length` of its closest point to `point`.
    pub fn around(&self, point: DVec3, half_length: f64) -> Self {
        let middle = self.nearest_to(point);
        Self { start: self.limit(middle - half_length), end: self.limit(middle + half_length), ..*self }
    }

    /// The t at which this line first comes within the tolerance of another.
    pub fn first_touch(&self, other: &Self, tolerance: DVec3) -> Option<f64> {
        let parallel =
            are_parallel(self.direction, self.direction_tolerance, other.direction, other.direction_tolerance);
        let (s, t) = self.approach(other, if parallel { 0.0 } else { self.closest_t_unclamped(other) });
        let noise =
            F64_ROUNDING * ((self.direction * s).abs() + (other.direction * t).abs() + self.origin.abs()).element_sum();
        let tolerance = tolerance + self.direction_tolerance * s.abs() + other.direction_tolerance * t.abs() + noise;
        // In units of the tolerance, which differs by axis, the lines touch where their distance is at most 1.
        let (a, b) = (self.in_units_of(tolerance), other.in_units_of(tolerance));
        let meet_near = |guess: f64| {
            let (s, t) = a.approach(&b, guess);
            (a.at(s).distance_squared(b.at(t)) <= 1.0).then_some(s)
        };
        meet_near(0.0).or_else(|| if parallel { None } else { meet_near(a.closest_t_unclamped(&b)) })
    }

    fn nearest_to(&self, point: DVec3) -> f64 {
        let length_squared = self.direction.length_squared();
        if length_squared == 0.0 { 0.0 } else { self.limit((point - self.origin).dot(self.direction) / length_squared) }
    }

    fn limit(&self, t: f64) -> f64 {
        t.max(self.start).min(self.end)
    }

    /// The t of the closest point to another line, treating both as infinite.
    fn closest_t_unclamped(&self, other: &Self) -> f64 {
        let normal = self.direction.cross(other.direction);
        (other.origin - self.origin).cross(other.direction).dot(normal) / normal.length_squared()
    }

    /// Projects the point at `guess` on to the other line and back, and returns the t on each line. Starting from
    /// [`Self::closest_t_unclamped`], this gives the closest points.
    fn approach(&self, other: &Self, guess: f64) -> (f64, f64) {
        let t = other.nearest_to(self.at(self.limit(guess)));
        (self.nearest_to(other.at(t)), t)
    }

    fn in_units_of(&self, units: DVec3) -> Self {
        Self { origin: self.origin / units, direction: self.direction / units, ..*self }
    }
}

/// Whether two directions may be parallel, given the tolerance of each of their components.
pub fn are_parallel(a: DVec3, a_tolerance: DVec3, b: DVec3, b_tolerance: DVec3) -> bool {
    let largest_cross = |p: DVec3, q: DVec3| p.yzx() * q.zxy() + p.zxy() * q.yzx();
    let error = largest_cross(a_tolerance, b.abs()) + largest_cross(b_tolerance, a.abs());
    a.cross(b).abs().cmple(error + F64_ROUNDING * a.length() * b.length()).all()
}
