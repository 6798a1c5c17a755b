//! The frustum behind a rectangle of the screen.

use super::Camera;
use crate::error::Result;
use crate::math::tolerance::F64_ROUNDING;
use crate::shape::Ray;
use glam::{DMat4, DVec2, DVec3, DVec4};

pub struct Frustum {
    /// The left, the right, the bottom, the top, the near and the far.
    pub sides: [Side; 6],
    /// A ray from each corner of the near plane, and its distance to the far plane.
    pub edges: [(Ray, f64); 4],
    /// In homogeneous coordinates, since an orthographic camera's eye is at infinity.
    eye: DVec4,
}

#[derive(Clone, Copy, Default)]
pub struct Side {
    /// A unit normal, or zero for a far plane at infinity.
    pub inwards: DVec3,
    offset: f64,
}

impl Side {
    pub fn new(inwards: DVec3, offset: f64) -> Self {
        Self { inwards, offset }
    }

    /// The signed distance of a point inside this plane.
    pub fn height(&self, point: DVec3) -> f64 {
        self.inwards.dot(point) + self.offset
    }

    /// The same plane, moved outwards.
    pub fn widened(self, by: f64) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    /// The signed distance of a point inside this plane, plus the point's tolerance.
    pub fn depth(&self, point: DVec3, tolerance: DVec3) -> f64 {
        self.inwards.dot(point) + self.offset + self.inwards.abs().dot(tolerance) + F64_ROUNDING * self.offset.abs()
    }
}

impl Frustum {
    /// A vector from a point back along its line of sight.
    pub fn towards_eye(&self, point: DVec3) -> DVec3 {
        self.eye.truncate() - point * self.eye.w
    }

    /// The corners of the frustum, with the edges from the near plane cut off at `length`.
    pub fn corners(&self, length: f64) -> [DVec3; 8] {
        let mut corners = [DVec3::ZERO; 8];
        for (ends, (ray, far)) in corners.as_chunks_mut().0.iter_mut().zip(&self.edges) {
            *ends = [ray.origin, ray.at(far.min(length))];
        }
        corners
    }
}

impl Camera {
    /// Takes two opposite corners in any order, and clips the rectangle to the viewport. None if nothing is left.
    pub fn frustum(&self, a: DVec2, b: DVec2) -> Result<Option<Frustum>> {
        let viewport = &self.viewport;
        let (low, high) = (a.min(b).max(viewport.corner), a.max(b).min(viewport.corner + viewport.size));
        if !low.cmple(high).all() || viewport.size.min_element() <= 0.0 {
            return self.inverse().map(|_| None);
        }
        let to_world = self.inverse()?;
        let mut edges = [self.ray_by(&to_world, low)?; 4];
        for (edge, corner) in edges[1..].iter_mut().zip([high, low.with_x(high.x), high.with_x(low.x)]) {
            *edge = self.ray_by(&to_world, corner)?;
        }
        // Each pair of sides limits one coordinate of clip space, between two multiples of w.
        let (top_left, bottom_right) = (viewport.device_point(low), viewport.device_point(high));
        let limits = [top_left.x, bottom_right.x, bottom_right.y, top_left.y, self.clip_range()[0], 1.0];
        let mut sides = [Side::default(); 6];
        for (at, side) in sides.iter_mut().enumerate() {
            let in_clip = (DVec4::AXES[at / 2] - DVec4::W * limits[at]) * if at % 2 == 0 { 1.0 } else { -1.0 };
            let plane = transform_plane(&self.view, transform_plane(&self.projection, in_clip));
            let length = plane.truncate().length();
            if length > 0.0 {
                *side = Side { inwards: plane.truncate() / length, offset: plane.w / length };
            } else {
                side.offset = f64::MAX;
            }
        }
        if self.clip_depths[0] > self.clip_depths[1] {
            sides.swap(4, 5);
        }
        let [near, far] = self.clip_depths.map(|depth| to_world(DVec2::ZERO, depth));
        Ok(Some(Frustum { sides, edges, eye: (near - far) * near.w.signum() }))
    }
}

/// Transforms a plane from a matrix's output space to its input space.
fn transform_plane(matrix: &DMat4, plane: DVec4) -> DVec4 {
    matrix.transpose() * plane
}
