//! What a step reads of a collider: one cache line, and its bounds.

use crate::math::{Bounds, Rotation4, Vec3x4, tolerance};
use crate::shape::{Cuboid, Form, Placed, Rod, Shape, Sphere};
use glam::{DQuat, DVec3, Quat, Vec3, Vec3A, Vec4};
use wide::f32x4;

/// Which exact test a collider needs. The sum of two is how many boxes a pair has, or more than 2 if it has no closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Sphere = 0,
    Box = 1,
    /// Any other bounded shape. Its proxy is a box round it.
    Bounded = 3,
    /// Only the tolerance of its proxy means anything.
    Unbounded = 4,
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
        let centre_and_radius = transform.position.extend(0.0);
        let mut proxy =
            Self { centre_and_radius, rotation: transform.rotation, half: Vec3A::ZERO, tolerance: Vec3A::ZERO };
        match placed.shape {
            Shape::Sphere { radius } => {
                proxy.size_as_sphere(radius, transform.scale);
                Some((proxy, Class::Sphere))
            }
            Shape::Box { size } => {
                proxy.size_as_box(size, transform.scale);
                Some((proxy, Class::Box))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn size_as_sphere(&mut self, radius: f32, scale: Vec3) {
        self.centre_and_radius.w = radius * Vec3A::from(scale).abs().max_element();
    }

    #[inline]
    pub fn size_as_box(&mut self, size: Vec3, scale: Vec3) {
        self.half = Vec3A::from(size) * Vec3A::from(scale).abs() * 0.5;
    }

    pub fn general(placed: &Placed) -> (Self, Class) {
        let (centre, radius, rotation, half, class) = match placed.form() {
            Form::Sphere(Sphere { centre, radius }) => (centre, radius, DQuat::IDENTITY, DVec3::ZERO, Class::Sphere),
            Form::Cuboid(Cuboid { centre, rotation, half, .. }) => (centre, 0.0, rotation, half, Class::Box),
            Form::Hull(instance) | Form::Mesh(instance) => {
                let (centre, half) = instance.enclosure();
                (centre, 0.0, DQuat::IDENTITY, half, Class::Bounded)
            }
            Form::Rod(Rod { centre, axis, half, radius, has_round_ends: true }) => {
                (centre, 0.0, DQuat::IDENTITY, axis.abs() * half + radius, Class::Bounded)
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

    /// Moves a plain shape, and returns the bounds of its radius alone. A box is left for [`Self::fit`].
    #[inline(always)]
    pub fn move_to(&mut self, position: Vec3) -> Bounds {
        let radius = self.centre_and_radius.w;
        self.centre_and_radius = position.extend(radius);
        self.fit_round(position.into(), Vec3A::splat(radius), Vec3A::splat(radius * tolerance::LEVER), Vec3A::ZERO)
    }

    /// Raises the tolerances of the proxies in four places to what their sizes and positions call for, and writes their
    /// bounds to the same places.
    #[inline(never)]
    pub fn fit(proxies: &mut [Self], bounds: &mut [Bounds], places: [u32; 4]) {
        let [a, b, c, d] = places.map(|place| place as usize);
        let lanes = Lanes::load([&proxies[a], &proxies[b], &proxies[c], &proxies[d]]);
        let reach = (lanes.rotation.abs().apply(lanes.half) + lanes.radius).rows();
        let lever = (lanes.rotation.lever_tolerance(lanes.half) + lanes.radius * tolerance::LEVER).rows();
        for (lane, at) in [a, b, c, d].into_iter().enumerate() {
            let proxy = &mut proxies[at];
            let centre = Vec3A::from_vec4(proxy.centre_and_radius);
            bounds[at] = proxy.fit_round(centre, reach[lane], lever[lane], proxy.tolerance);
        }
    }

    #[inline(always)]
    fn fit_round(&mut self, centre: Vec3A, reach: Vec3A, lever: Vec3A, least: Vec3A) -> Bounds {
        self.tolerance = (centre.abs() * tolerance::POSITION + lever + tolerance::LEAST).max(least);
        Bounds::around(centre, reach + self.tolerance * tolerance::BOUNDS_MARGIN)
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
