//! Proxies: the float32 stand-ins for colliders that a step and a query read first.
//!
//! A proxy is an oriented box with a radius round it. It is exactly the shape of a sphere, a capsule or a box, and a
//! bound on any other shape. [`refit`] makes the proxies of all shapes in the same way, from a [`LocalProxy`] and a
//! pose.

mod bake;
mod local;
mod refit;

pub use local::{LocalProxy, LocalProxy4};
pub use refit::{Fitted, refit};

use crate::math::{Rotation4, Vec3x4, tolerance};
use glam::{Quat, Vec3, Vec3A, Vec4};
use wide::f32x4;

/// Which exact test a collider needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Sphere,
    Box,
    Capsule,
    /// A cylinder that just fits in the proxy's box, along its y axis.
    Cylinder,
    /// A hull whose own AABB is the proxy's box.
    Hull,
    /// Any other bounded shape, and any shape but a sphere that its pose has skewed.
    General,
    /// Only the tolerance of the proxy means anything.
    Unbounded,
}

/// It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Proxy {
    pub centre_and_radius: Vec4,
    pub rotation: Quat,
    pub half: Vec3A,
    /// How far rounding may have moved the shape along each world axis.
    pub tolerance: Vec3A,
}

impl Proxy {
    pub fn centre(&self) -> Vec3 {
        self.centre_and_radius.truncate()
    }
}

/// Four proxies in structure-of-arrays form.
pub struct Proxy4 {
    pub centre: Vec3x4,
    pub radius: f32x4,
    pub rotation: Rotation4,
    pub half: Vec3x4,
    pub tolerance: Vec3x4,
}

impl Proxy4 {
    /// How far from touching two shapes must be, or how deep in one another, for a float32 filter to be sure of it.
    #[inline(always)]
    pub fn doubt(&self, other: &Self) -> f32x4 {
        let sizes = (self.half + other.half + (other.centre - self.centre).abs()).sum() + self.radius + other.radius;
        sizes * tolerance::FILTER_ERROR + (self.tolerance + other.tolerance).sum() * tolerance::AABB_MARGIN
    }

    /// Always inlined, so that a kernel pays only for the fields that it uses.
    #[inline(always)]
    pub fn load([a, b, c, d]: [&Proxy; 4]) -> Self {
        let (centre, radius) =
            Vec3x4::split([a.centre_and_radius, b.centre_and_radius, c.centre_and_radius, d.centre_and_radius]);
        Self {
            centre,
            radius,
            rotation: Rotation4::new([a.rotation.into(), b.rotation.into(), c.rotation.into(), d.rotation.into()]),
            half: Vec3x4::from_rows([a.half, b.half, c.half, d.half]),
            tolerance: Vec3x4::from_rows([a.tolerance, b.tolerance, c.tolerance, d.tolerance]),
        }
    }
}
