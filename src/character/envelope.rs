use crate::math::{Vec3x4, axes_of};
use crate::proxy::Proxy;
use crate::shape::{CapsuleOrCylinder, Convex, Cuboid, Sphere};
use glam::{DMat3, DVec3, Vec3A};
use wide::f32x4;

/// The sum of a box, a disc across the y axis, and a ball. It is exactly a box, a cylinder, a capsule or a sphere, so one
/// formula gives the reach of them all.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub half: Vec3A,
    pub disc: f32,
    pub radius: f32,
}

impl Envelope {
    /// An envelope that contains a shape, with its centre and its axes.
    #[inline]
    pub fn of(shape: &Convex, proxy: &Proxy) -> (DVec3, DMat3, Self) {
        if let Convex::Sphere(Sphere { centre, radius }) = *shape {
            (centre, DMat3::IDENTITY, Self::ball(radius))
        } else if let Convex::Cuboid(Cuboid { centre, half, axes }) = *shape {
            (centre, axes, Self { half: half.as_vec3a(), disc: 0.0, radius: 0.0 })
        } else if let Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half, radius, is_capsule }) = *shape {
            let ((x, z), radius) = (axis.any_orthonormal_pair(), radius as f32);
            let (disc, radius) = if is_capsule { (0.0, radius) } else { (radius, 0.0) };
            (centre, DMat3::from_cols(x, axis, z), Self { half: Vec3A::Y * half as f32, disc, radius })
        } else {
            let envelope = Self { half: proxy.half, disc: 0.0, radius: proxy.centre_and_radius.w };
            (proxy.centre().into(), axes_of(proxy.rotation.as_dquat()), envelope)
        }
    }

    pub fn ball(radius: f64) -> Self {
        Self { half: Vec3A::ZERO, disc: 0.0, radius: radius as f32 }
    }

    pub fn least_width(&self) -> f64 {
        (2.0 * self.extents().min_element()).into()
    }

    /// Half its size along each axis.
    #[inline]
    pub fn extents(&self) -> Vec3A {
        self.half + Vec3A::new(self.disc, 0.0, self.disc) + self.radius
    }

    /// How far it reaches along four vectors that are no longer than 1.
    #[inline(always)]
    pub fn reach_along(&self, normal: Vec3x4) -> f32x4 {
        let across = (normal.x * normal.x + normal.z * normal.z).sqrt();
        normal.abs().dot(Vec3x4::splat(self.half)) + across * self.disc + self.radius
    }
}
