//! What a step reads of a collider: one cache line, and its bounds.

use crate::math::{Bounds, Rotation4, Vec3x4, tolerance};
use crate::shape::{Cuboid, Form, Placed, Shape, Sphere};
use glam::{DQuat, DVec3, Quat, Vec3, Vec3A, Vec4};
use wide::f32x4;

/// Which exact test a collider needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Sphere,
    Box,
    /// Any other bounded shape. Its proxy is a box round it.
    Bounded,
    /// Only the tolerance of its proxy means anything.
    Unbounded,
}

/// A box with a radius round it. A sphere has no `half`, and a box no radius.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Proxy {
    pub centre_and_radius: Vec4,
    pub rotation: Quat,
    pub half: Vec3A,
    pub tolerance: Vec3A,
}

impl Proxy {
    /// The proxy of a plain shape: a sphere or box whose centre and rotation are simply those of its transform.
    ///
    /// Its tolerance is left for [`Self::fit`].
    pub fn plain(placed: &Placed) -> Option<(Self, Class)> {
        let transform = &placed.transform;
        if placed.offset != Vec3::ZERO || placed.offset_rotation != Quat::IDENTITY || transform.shear.is_some() {
            return None;
        }
        let scale = Vec3A::from(transform.scale).abs();
        let (half, radius, class) = match placed.shape {
            Shape::Sphere { radius } => (Vec3A::ZERO, radius * scale.max_element(), Class::Sphere),
            Shape::Box { size } => (Vec3A::from(size) * scale * 0.5, 0.0, Class::Box),
            _ => return None,
        };
        let centre_and_radius = transform.position.extend(radius);
        Some((Self { centre_and_radius, rotation: transform.rotation, half, tolerance: Vec3A::ZERO }, class))
    }

    pub fn general(placed: &Placed) -> (Self, Class) {
        let (centre, radius, rotation, half, class) = match placed.form() {
            Form::Sphere(Sphere { centre, radius }) => (centre, radius, DQuat::IDENTITY, DVec3::ZERO, Class::Sphere),
            Form::Cuboid(Cuboid { centre, rotation, half, .. }) => (centre, 0.0, rotation, half, Class::Box),
            Form::Hull(instance) | Form::Mesh(instance) if !instance.geometry.is_scanned() => {
                let (centre, half) = instance.enclosure();
                (centre, 0.0, DQuat::IDENTITY, half, Class::Bounded)
            }
            form if form.is_bounded() => {
                let (min, max) = form.corners();
                (min.midpoint(max), 0.0, DQuat::IDENTITY, (max - min) / 2.0, Class::Bounded)
            }
            _ => (DVec3::ZERO, 0.0, DQuat::IDENTITY, DVec3::ZERO, Class::Unbounded),
        };
        let centre_and_radius = centre.extend(radius).as_vec4();
        let (rotation, half) = (rotation.as_quat(), half.as_vec3a());
        (Self { centre_and_radius, rotation, half, tolerance: placed.tolerance() }, class)
    }

    pub fn centre(&self) -> Vec3 {
        self.centre_and_radius.truncate()
    }

    /// Moves a plain shape. Its tolerance is left for [`Self::fit`].
    #[inline]
    pub fn move_to(&mut self, position: Vec3) {
        self.centre_and_radius = position.extend(self.centre_and_radius.w);
        self.tolerance = Vec3A::ZERO;
    }

    /// The tolerances of four proxies, none less than it is already, and their bounds.
    #[inline]
    pub fn fit(proxies: [&Self; 4]) -> ([Vec3A; 4], [Bounds; 4]) {
        let lanes = Lanes::load(proxies);
        let reach = (lanes.rotation.abs().apply(lanes.half) + lanes.radius).rows();
        let lever = (lanes.rotation.lever_tolerance(lanes.half) + lanes.radius * tolerance::LEVER).rows();
        let mut fitted = ([Vec3A::ZERO; 4], [Bounds::EMPTY; 4]);
        for (lane, proxy) in proxies.into_iter().enumerate() {
            let centre = Vec3A::from_vec4(proxy.centre_and_radius);
            let tolerance = (centre.abs() * tolerance::POSITION + lever[lane] + tolerance::LEAST).max(proxy.tolerance);
            fitted.0[lane] = tolerance;
            fitted.1[lane] = Bounds::around(centre, reach[lane] + tolerance * tolerance::BOUNDS_MARGIN);
        }
        fitted
    }
}

/// Four proxies side by side.
pub struct Lanes {
    pub centre: Vec3x4,
    pub radius: f32x4,
    pub rotation: Rotation4,
    pub half: Vec3x4,
    pub tolerance: Vec3x4,
}

impl Lanes {
    /// Always inlined, so that a kernel pays only for the fields it uses.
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
