use super::{Ray, SurfaceHit};
use crate::math::axes_of;
use glam::{DMat3, DQuat, DVec3};

/// An oriented box.
#[derive(Clone, Debug)]
pub struct Cuboid {
    pub centre: DVec3,
    pub half: DVec3,
    pub axes: DMat3,
}

impl Cuboid {
    #[inline]
    pub fn new(centre: DVec3, rotation: DQuat, half: DVec3) -> Self {
        Self { centre, half, axes: axes_of(rotation) }
    }

    /// The vectors from the centre to the middles of three faces.
    pub fn half_axes(&self) -> [DVec3; 3] {
        [self.axes.x_axis * self.half.x, self.axes.y_axis * self.half.y, self.axes.z_axis * self.half.z]
    }

    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.centre + self.axes * self.half.copysign(self.axes.transpose_mul_vec3(direction))
    }

    /// Whether a triangle lies more than `gap` outside one of the faces.
    pub fn is_clear_of(&self, corners: &[DVec3; 3], gap: f64) -> bool {
        let local = |corner: usize| self.axes.transpose_mul_vec3(corners[corner] - self.centre);
        let (a, b, c, limit) = (local(0), local(1), local(2), self.half + gap);
        (a.cmpgt(limit) & b.cmpgt(limit) & c.cmpgt(limit) | a.cmplt(-limit) & b.cmplt(-limit) & c.cmplt(-limit)).any()
    }

    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        let local = self.axes.transpose_mul_vec3(point - self.centre);
        let mut clamped = local.clamp(-self.half, self.half);
        if clamped == local {
            if !surface {
                return point;
            }
            let axis = (self.half - local.abs()).min_position();
            clamped[axis] = self.half[axis].copysign(local[axis]);
        }
        self.centre + self.axes * clamped
    }

    pub fn cast(&self, ray: &Ray) -> Option<SurfaceHit> {
        let (axes, half) = (&self.axes, self.half);
        ray.enter_slabs(self.centre, &[(axes.x_axis, half.x), (axes.y_axis, half.y), (axes.z_axis, half.z)])
    }
}
