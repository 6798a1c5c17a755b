use super::Line;
use crate::math::tolerance::F64_ROUNDING;
use crate::math::{Vec3x4, unit};
use glam::{DVec3, Vec3A};

/// Two edges at an angle with a greater squared sine than this span an area, whatever float32 has rounded.
const CLEAR_SINE_SQUARED: f32 = 1e-8;
/// A product below this may have lost digits in float32.
const UNDERFLOW: f32 = 1e-30;

/// One triangle of a mesh. A zero scale may leave it without area.
#[derive(Clone)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// False if the area is within rounding error of zero.
    #[inline]
    pub fn has_area(&self) -> bool {
        let [a, b, c] = self.0;
        let (u, v) = (b - a, c - a);
        u.cross(v).length_squared() > F64_ROUNDING * F64_ROUNDING * u.length_squared() * v.length_squared()
    }

    /// [`Self::has_area`] for float32 corners. It needs float64 only for a sliver.
    #[inline(always)]
    pub fn has_area_at([a, b, c]: [Vec3A; 3]) -> bool {
        let (u, v) = (b - a, c - a);
        u.cross(v).length_squared() > CLEAR_SINE_SQUARED * u.length_squared() * v.length_squared() + UNDERFLOW
            || Self([a.as_dvec3(), b.as_dvec3(), c.as_dvec3()]).has_area()
    }

    /// Whether float32 is enough to show that each of four triangles has an area.
    #[inline(always)]
    pub fn all_clearly_have_area([a, b, c]: [Vec3x4; 3]) -> bool {
        let (u, v) = (b - a, c - a);
        let normal = u.cross(v);
        normal.dot(normal).simd_gt(u.dot(u) * v.dot(v) * CLEAR_SINE_SQUARED + UNDERFLOW).all()
    }

    /// The weights of the corners at the projection of a point. They are equal if the triangle has no area.
    pub fn barycentric(&self, point: DVec3) -> DVec3 {
        let ([a, b, c], Some(normal)) = (self.0.map(|corner| corner - point), self.normal()) else {
            return DVec3::splat(1.0 / 3.0);
        };
        let areas = DVec3::new(b.cross(c).dot(normal), c.cross(a).dot(normal), a.cross(b).dot(normal));
        areas / areas.element_sum()
    }

    /// None if the triangle has no area.
    pub fn normal(&self) -> Option<DVec3> {
        let [a, b, c] = self.0;
        if self.has_area() { unit((b - a).cross(c - a)) } else { None }
    }

    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let normal = self.normal();
        let mut nearest: Option<DVec3> = None;
        for corner in 0..3 {
            let edge = Line::segment(self.0[corner], self.0[(corner + 1) % 3]);
            if normal.is_none_or(|normal| edge.direction.cross(point - edge.origin).dot(normal) < 0.0) {
                let on_edge = edge.closest_point(point);
                nearest = nearest.filter(|&best| !is_nearer(on_edge, best, point)).or(Some(on_edge));
            }
        }
        let normal = normal.unwrap_or_default();
        // The second projection removes the rounding that a distant point leaves in the first.
        let project = |point: DVec3| point - normal * normal.dot(point - self.0[0]);
        // A point in line with a sliver can pass all three edge tests, so the result is clamped to the triangle's AABB.
        let [a, b, c] = self.0;
        nearest.unwrap_or_else(|| project(project(point)).max(a.min(b).min(c)).min(a.max(b).max(c)))
    }
}

/// Whether `a` is nearer to a point than `b` is, in a form that does not cancel for a distant point.
fn is_nearer(a: DVec3, b: DVec3, point: DVec3) -> bool {
    (a - b).dot(a + b - 2.0 * point) < 0.0
}
