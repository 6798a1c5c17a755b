//! A shape at a pose, with the proxy that was fitted to it. Exact tests start from here.

use super::{Body, CompositeBody, ConvexBody, UnboundedBody};
use crate::math::{Aabb, Pose, Pose4, tolerance};
use crate::proxy::{Class, LocalProxy, LocalProxy4, Proxy, refit};
use crate::shape::{Composite, Convex, Cuboid, LocalShape, Sphere, WorldShape};
use glam::{DVec3, Quat, Vec3A};

/// A collider of a world, or a [`Placed`]. It is cheap to make, and enough for the closed-form tests.
pub struct PlacedRef<'a> {
    pub class: Class,
    pub proxy: &'a Proxy,
    pub aabb: &'a Aabb,
    /// The shape, and the poses and lane that place it. None if the proxy is exact, which saves reading those.
    pub source: Option<(&'a LocalShape, &'a Pose4, usize)>,
}

impl<'a> PlacedRef<'a> {
    #[inline]
    pub fn shape(&self) -> WorldShape<'a> {
        match self.source {
            Some((local, poses, lane)) => local.at(&poses.get(lane)),
            None => WorldShape::Convex(self.exact_shape()),
        }
    }

    /// The proxy as a shape.
    #[inline(always)]
    fn exact_shape(&self) -> Convex<'a> {
        let Proxy { centre_and_radius, rotation, half, .. } = self.proxy;
        let centre = self.proxy.centre().as_dvec3();
        if self.class == Class::Sphere {
            Convex::Sphere(Sphere { centre, radius: centre_and_radius.w.into() })
        } else {
            Convex::Cuboid(Cuboid::new(centre, rotation.as_dquat(), half.as_dvec3()))
        }
    }

    #[inline(always)]
    pub fn with_composite<T>(&self, use_it: impl FnOnce(Composite<'a>) -> T) -> Option<T> {
        let (local, poses, lane) = self.source.filter(|_| self.class == Class::General)?;
        local.with_composite(poses, lane, use_it)
    }

    pub fn body(&self) -> Body<'a> {
        let (aabb, tolerance) = (*self.aabb, self.proxy.tolerance.as_dvec3());
        if self.source.is_none() {
            return Body::Convex(ConvexBody { shape: self.exact_shape(), aabb, tolerance, part: None });
        }
        if let Some(body) = self.with_composite(|shape| Body::Composite(CompositeBody { shape, aabb, tolerance })) {
            return body;
        }
        match self.shape() {
            WorldShape::Convex(shape) => Body::Convex(ConvexBody { shape, aabb, tolerance, part: None }),
            WorldShape::Composite(shape) => Body::Composite(CompositeBody { shape, aabb, tolerance }),
            WorldShape::Unbounded(shape) => Body::Unbounded(UnboundedBody { shape, tolerance }),
        }
    }

    /// The body for a cast, a sweep or a character move, with a tight AABB. None unless the shape is
    /// bounded and convex.
    pub fn moving_body(&self) -> Option<ConvexBody<'a>> {
        match self.body() {
            Body::Convex(body) if self.class != Class::Unbounded => {
                Some(ConvexBody { aabb: body.tight_aabb(), ..body })
            }
            Body::Convex(_) | Body::Composite(_) | Body::Unbounded(_) => None,
        }
    }
}

/// A placed shape that is in no world, such as that of a query.
pub struct Placed {
    pub local: LocalShape,
    /// The shape's pose is in the first lane.
    poses: Pose4,
    proxy: Proxy,
    aabb: Aabb,
    class: Class,
    is_exact: bool,
}

impl Placed {
    pub fn new(local: LocalShape, pose: Pose) -> Self {
        let (mut local_proxies, poses, mut proxies) = (LocalProxy4::default(), Pose4::splat(&pose), Default::default());
        local_proxies.set(0, &LocalProxy::of(&local));
        let fitted = refit(&local_proxies, &poses, std::slice::from_ref(&local), &mut proxies);
        let (aabb, class, is_exact) = (fitted.aabbs[0], fitted.classes[0], fitted.are_exact[0]);
        Self { local, poses, proxy: proxies[0], aabb, class, is_exact }
    }

    pub fn pose(&self) -> Pose {
        self.poses.get(0)
    }

    pub fn has_vanished(&self) -> bool {
        self.local.vanishes_at(&self.pose())
    }

    pub fn get(&self) -> PlacedRef<'_> {
        let source = (!self.is_exact).then_some((&self.local, &self.poses, 0));
        PlacedRef { class: self.class, proxy: &self.proxy, aabb: &self.aabb, source }
    }
}

/// The point of a query, with the tolerance that a sphere of no radius would have there.
pub struct Point {
    proxy: Proxy,
    pub aabb: Aabb,
}

impl Point {
    pub fn new(point: DVec3) -> Self {
        let (centre, tolerance) = (point.as_vec3a(), Self::tolerance(point));
        let proxy =
            Proxy { centre_and_radius: centre.extend(0.0), rotation: Quat::IDENTITY, half: Vec3A::ZERO, tolerance };
        Self { proxy, aabb: Self::aabb_of(point) }
    }

    #[inline(always)]
    pub fn aabb_of(point: DVec3) -> Aabb {
        Aabb::around(point.as_vec3a(), Self::tolerance(point) * tolerance::AABB_MARGIN)
    }

    fn tolerance(point: DVec3) -> Vec3A {
        point.as_vec3a().abs() * tolerance::POSITION + tolerance::MIN_TOLERANCE
    }

    pub fn get(&self) -> PlacedRef<'_> {
        PlacedRef { class: Class::Sphere, proxy: &self.proxy, aabb: &self.aabb, source: None }
    }

    pub fn body(&self) -> ConvexBody<'static> {
        let shape = Convex::Sphere(Sphere { centre: self.proxy.centre().as_dvec3(), radius: 0.0 });
        ConvexBody { shape, aabb: self.aabb, tolerance: self.proxy.tolerance.as_dvec3(), part: None }
    }
}
