use super::{Class, NO_TRIANGLE, Part, Proxy};
use crate::math::{Bounds, tolerance};
use crate::shape::{Cuboid, Form, Instance, Placed, Sphere};
use glam::{DVec3, Quat, Vec3A};
use std::rc::Rc;
use std::slice::from_mut;

/// All that the exact tests see of a collider.
pub struct Body<'a> {
    pub class: Class,
    pub proxy: &'a Proxy,
    /// Grown by the tolerance. Meaningless for an unbounded body.
    pub bounds: &'a Bounds,
    /// None for a plain shape, whose proxy says everything.
    pub placed: Option<&'a Placed>,
}

impl<'a> Body<'a> {
    #[inline(never)]
    pub fn form(&self) -> Form<'a> {
        let Proxy { centre_and_radius, rotation, half, .. } = self.proxy;
        let centre = self.proxy.centre().as_dvec3();
        match (self.placed, self.class) {
            (Some(placed), _) => placed.form(),
            (None, Class::Sphere) => Form::Sphere(Sphere { centre, radius: centre_and_radius.w.into() }),
            (None, _) => Form::Cuboid(Cuboid::new(centre, rotation.as_dquat(), half.as_dvec3())),
        }
    }

    /// Its triangles, if it has any. This is much quicker than making its form.
    #[inline(always)]
    pub fn mesh(&self) -> Option<&'a Instance> {
        self.placed?.instance.as_deref().filter(|instance| !instance.geometry.is_hull())
    }

    #[inline(never)]
    pub fn part(&self) -> Part<'a> {
        Part {
            form: self.form(),
            bounds: *self.bounds,
            tolerance: self.proxy.tolerance.as_dvec3(),
            triangle: NO_TRIANGLE,
        }
    }
}

/// A body with all its parts, before a world stores them apart or for a test without a world.
pub struct OwnedBody {
    pub placed: Rc<Placed>,
    pub is_plain: bool,
    pub class: Class,
    pub proxy: Proxy,
    pub bounds: Bounds,
}

impl OwnedBody {
    #[inline(never)]
    pub fn new(placed: Rc<Placed>) -> Self {
        let plain = Proxy::plain(&placed);
        let (mut proxy, class) = plain.unwrap_or_else(|| Proxy::general(&placed));
        let mut bounds = Bounds::EMPTY;
        Proxy::fit(from_mut(&mut proxy), from_mut(&mut bounds), [0; 4]);
        Self { placed, is_plain: plain.is_some(), class, proxy, bounds }
    }

    pub fn body(&self) -> Body<'_> {
        let placed = (!self.is_plain).then_some(&*self.placed);
        Body { class: self.class, proxy: &self.proxy, bounds: &self.bounds, placed }
    }
}

/// The point of a query, with the tolerance that a sphere of no radius would have there.
pub struct Point {
    proxy: Proxy,
    pub bounds: Bounds,
}

impl Point {
    #[inline(never)]
    pub fn new(point: DVec3) -> Self {
        let (centre, tolerance) = (point.as_vec3a(), Self::tolerance(point));
        let proxy =
            Proxy { centre_and_radius: centre.extend(0.0), rotation: Quat::IDENTITY, half: Vec3A::ZERO, tolerance };
        Self { proxy, bounds: Self::bounds_of(point) }
    }

    #[inline(always)]
    pub fn bounds_of(point: DVec3) -> Bounds {
        Bounds::around(point.as_vec3a(), Self::tolerance(point) * tolerance::BOUNDS_MARGIN)
    }

    fn tolerance(point: DVec3) -> Vec3A {
        point.as_vec3a().abs() * tolerance::POSITION + tolerance::LEAST
    }

    pub fn body(&self) -> Body<'_> {
        Body { class: Class::Sphere, proxy: &self.proxy, bounds: &self.bounds, placed: None }
    }
}
