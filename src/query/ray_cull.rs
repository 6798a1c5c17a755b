//! A fast float32 test that rejects most of the colliders that a ray misses, before the exact test.

use crate::math::tolerance::{AABB_MARGIN, CULL_ERROR, MIN_TOLERANCE};
use crate::proxy::Proxy;
use crate::shape::Ray;
use glam::Vec3A;

pub struct RayCull {
    origin: Vec3A,
    direction: Vec3A,
    /// Covers the origin's own tolerance, and its rounding.
    margin: Vec3A,
}

impl RayCull {
    #[inline(always)]
    pub fn new(ray: &Ray) -> Self {
        let origin = ray.origin.as_vec3a();
        Self {
            origin,
            direction: ray.direction.as_vec3a(),
            margin: origin.abs() * CULL_ERROR + AABB_MARGIN * MIN_TOLERANCE,
        }
    }

    /// True only if the ray misses the proxy's bounding sphere, or misses its oriented box within `cutoff`.
    #[inline(always)]
    pub fn misses(&self, proxy: &Proxy, cutoff: f64) -> bool {
        let (start, radius) = (self.origin - Vec3A::from_vec4(proxy.centre_and_radius), proxy.centre_and_radius.w);
        let error = (start.abs() + proxy.half + radius) * CULL_ERROR + proxy.tolerance * AABB_MARGIN + self.margin;
        let radius = radius + error.element_sum();
        let ball = radius + proxy.half.length();
        let passes_ball = start.cross(self.direction).length_squared() > ball * ball;

        let into_box = proxy.rotation.conjugate();
        let (start, inverse) = (into_box * start, (into_box * self.direction).recip());
        let half = (proxy.half + radius).copysign(inverse);
        let (enter, leave) = (((-half - start) * inverse).max_element(), ((half - start) * inverse).min_element());
        passes_ball | (enter > leave) | (leave < 0.0) | (f64::from(enter) > cutoff)
    }
}
