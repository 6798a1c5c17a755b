use super::{Class, Proxy};
use crate::math::Bounds;
use crate::shape::{Cuboid, Form, Placed, Sphere};
use glam::DVec3;

/// All that the exact tests see of a collider.
pub struct Body<'a> {
    pub class: Class,
    pub proxy: &'a Proxy,
    /// Grown by the tolerance. Meaningless for an unbounded body.
    pub bounds: &'a Bounds,
    /// None for a plain shape, whose proxy says everything.
    pub placed: Option<&'a Placed>,
}

impl Body<'_> {
    pub fn form(&self) -> Form {
        let Proxy { centre_and_radius, rotation, half, .. } = self.proxy;
        let centre = self.proxy.centre().as_dvec3();
        match (self.placed, self.class) {
            (Some(placed), _) => placed.form(),
            (None, Class::Sphere) => Form::Sphere(Sphere { centre, radius: centre_and_radius.w.into() }),
            (None, _) => Form::Cuboid(Cuboid::new(centre, rotation.as_dquat(), half.as_dvec3())),
        }
    }

    pub fn tolerance(&self) -> DVec3 {
        self.proxy.tolerance.as_dvec3()
    }
}

/// A body with all its parts, before a world stores them apart or for a test without a world.
pub struct OwnedBody {
    pub placed: Placed,
    pub is_plain: bool,
    pub class: Class,
    pub proxy: Proxy,
    pub bounds: Bounds,
}

impl OwnedBody {
    pub fn new(placed: Placed) -> Self {
        let plain = Proxy::plain(&placed);
        let (mut proxy, class) = plain.unwrap_or_else(|| Proxy::general(&placed));
        let ([tolerance, ..], [bounds, ..]) = Proxy::fit([&proxy; 4]);
        proxy.tolerance = tolerance;
        Self { placed, is_plain: plain.is_some(), class, proxy, bounds }
    }

    pub fn point(point: DVec3) -> Self {
        let mut placed = Placed::ORIGIN;
        placed.transform.position = point.as_vec3();
        Self::new(placed)
    }

    pub fn body(&self) -> Body<'_> {
        let placed = (!self.is_plain).then_some(&self.placed);
        Body { class: self.class, proxy: &self.proxy, bounds: &self.bounds, placed }
    }
}
