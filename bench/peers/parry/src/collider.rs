//! The kinds of collider. Each calls parry's routines for its shapes directly, without the dispatcher's virtual calls.
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::query::{details, Ray, RayCast, RayIntersection};
use parry3d::shape::{Ball, Capsule, ConvexPolyhedron, Cuboid};

/// A world is compiled for one kind of collider, so that no kind pays for another's size or branches.
pub trait Collider {
    fn place(&mut self, pose: Pose);
    fn aabb(&self) -> Aabb;
    fn touches(&self, other: &Self) -> bool;
    fn cast(&self, ray: &Ray, reach: f32) -> Option<RayIntersection>;
}

pub struct Posed<S> {
    pose: Pose,
    shape: S,
}

impl<S> Posed<S> {
    pub fn new(shape: S) -> Self {
        Self { pose: Pose::IDENTITY, shape }
    }
}

pub enum Primitive {
    Ball(Ball),
    Cuboid(Cuboid),
}

impl Collider for Posed<Primitive> {
    fn place(&mut self, pose: Pose) {
        self.pose = pose;
    }

    fn aabb(&self) -> Aabb {
        match &self.shape {
            Primitive::Ball(s) => s.aabb(&self.pose),
            Primitive::Cuboid(s) => s.aabb(&self.pose),
        }
    }

    fn touches(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Primitive::Ball(a), Primitive::Ball(b)) => {
                details::intersection_test_ball_ball(other.pose.translation - self.pose.translation, a, b)
            }
            (Primitive::Cuboid(a), Primitive::Cuboid(b)) => {
                details::intersection_test_cuboid_cuboid(&self.pose.inv_mul(&other.pose), a, b)
            }
            (Primitive::Cuboid(a), Primitive::Ball(b)) => {
                details::intersection_test_point_query_ball(&self.pose.inv_mul(&other.pose), a, b).intersecting
            }
            (Primitive::Ball(a), Primitive::Cuboid(b)) => {
                details::intersection_test_point_query_ball(&other.pose.inv_mul(&self.pose), b, a).intersecting
            }
        }
    }

    fn cast(&self, ray: &Ray, reach: f32) -> Option<RayIntersection> {
        match &self.shape {
            Primitive::Ball(s) => {
                s.cast_local_ray_and_get_normal(&Ray::new(ray.origin - self.pose.translation, ray.dir), reach, true)
            }
            Primitive::Cuboid(s) => s.cast_ray_and_get_normal(&self.pose, ray, reach, true),
        }
    }
}

/// The capsule is moved to world space once a frame, so that a pair or a ray needs no transform.
pub struct PlacedCapsule {
    local: Capsule,
    world: Capsule,
}

impl PlacedCapsule {
    pub fn new(local: Capsule) -> Self {
        Self { local, world: local }
    }
}

impl Collider for PlacedCapsule {
    fn place(&mut self, pose: Pose) {
        self.world = self.local.transform_by(&pose);
    }

    fn aabb(&self) -> Aabb {
        self.world.local_aabb()
    }

    /// `query::intersection_test` would run GJK, but the distance between two segments has a closed form.
    fn touches(&self, other: &Self) -> bool {
        let (a, b) = (&self.world.segment, &other.world.segment);
        let (on_a, on_b) = details::closest_points_segment_segment_with_locations_nD((&a.a, &a.b), (&b.a, &b.b));
        a.point_at(&on_a).distance_squared(b.point_at(&on_b)) <= (self.world.radius + other.world.radius).powi(2)
    }

    fn cast(&self, ray: &Ray, reach: f32) -> Option<RayIntersection> {
        self.world.cast_local_ray_and_get_normal(ray, reach, true)
    }
}

/// Any number of colliders may share a hull.
pub type Hull = &'static ConvexPolyhedron;

impl Collider for Posed<Hull> {
    fn place(&mut self, pose: Pose) {
        self.pose = pose;
    }

    fn aabb(&self) -> Aabb {
        self.shape.aabb(&self.pose)
    }

    fn touches(&self, other: &Self) -> bool {
        details::intersection_test_support_map_support_map(&self.pose.inv_mul(&other.pose), self.shape, other.shape)
    }

    fn cast(&self, ray: &Ray, reach: f32) -> Option<RayIntersection> {
        self.shape.cast_ray_and_get_normal(&self.pose, ray, reach, true)
    }
}
