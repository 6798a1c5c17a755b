//! Shapes that are made of convex parts. Code outside `shape/` reaches the parts only through [`Composite`], and never
//! asks which kind of composite it has.

use super::{Convex, Instance, Mesh, Ray, RayRules, ShearedBox, Sides, Source};
use crate::bvh::BvhQuery;
use crate::math::Aabb;
use glam::{DAffine3, DVec3, Vec3A};
use std::num::NonZeroU32;

/// Names one part of a composite, such as a triangle of a mesh. Parts are ordered by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// The index plus one, so that an `Option<PartId>` takes four bytes.
pub struct PartId(NonZeroU32);

impl PartId {
    pub fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    pub fn index(self) -> u32 {
        self.0.get() - 1
    }
}

pub enum Composite<'a> {
    /// A triangle mesh, a heightfield or a skin.
    Mesh(Mesh<'a>),
}

/// The hit of a ray on a composite.
pub struct PartHit {
    pub part: PartId,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

/// What a ray needs to know of the parts of one composite.
pub struct PartRules<'a> {
    /// The ray's origin touches no part that is farther than this on any axis.
    pub margin: f32,
    /// Whether the ray starts on a part. The caller supplies the test, since it defines touching.
    pub starts_on: &'a dyn Fn(PartId) -> bool,
    pub sides: &'a Sides<'a>,
}

impl PartRules<'_> {
    /// For a ray that meets both sides of every part, and is known to start on none.
    pub fn from_outside(margin: f32) -> Self {
        Self { margin, starts_on: &|_| false, sides: &Sides::BOTH }
    }
}

impl Composite<'_> {
    /// A part in world space, its AABB, and a tolerance that depends only on that part and not on the
    /// whole shape's size.
    #[inline]
    pub fn part(&self, part: PartId) -> (Convex<'_>, Aabb, DVec3) {
        match self {
            Self::Mesh(mesh) => {
                let (triangle, tolerance) = mesh.triangle(part.index());
                let aabb = Aabb::of_points(&triangle.0, Vec3A::ZERO);
                (Convex::Triangle(triangle), aabb, tolerance)
            }
        }
    }

    /// Visits the parts whose AABBs, grown by `margin`, are within `cutoff` of a query. Each visit
    /// returns the new cutoff.
    pub fn search(&self, query: &BvhQuery, margin: Vec3A, cutoff: f64, mut visit: impl FnMut(PartId) -> f64) {
        match self {
            Self::Mesh(mesh) => mesh.search(query, margin, cutoff, &mut |index, _| visit(PartId::new(index))),
        }
    }

    /// The part nearest to a point. A tie goes to the lower index. Parts beyond `cutoff` may be left out.
    pub fn nearest_part(&self, point: DVec3, margin: Vec3A, cutoff: f64) -> Option<PartId> {
        match self {
            Self::Mesh(mesh) => mesh.nearest_triangle(point, margin, cutoff).map(PartId::new),
        }
    }

    /// The first part that a ray hits. A tie goes to the lower index. Hits beyond `cutoff` may be left out.
    #[inline]
    pub fn cast(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<PartHit> {
        match self {
            Self::Mesh(mesh) => mesh.cast(ray, rules, parts, cutoff),
        }
    }

    /// Whether all that is behind the surface counts as the inside of it, for a character that it passes.
    pub fn is_terrain(&self) -> bool {
        match self {
            Self::Mesh(mesh) => matches!(mesh.instance.geometry.source, Source::Heightfield { .. }),
        }
    }

    /// The corners of a part in the shape's own space, in either winding. It is much cheaper than [`Self::part`].
    #[inline(always)]
    pub fn own_corners(&self, part: PartId) -> [[f32; 3]; 3] {
        match self {
            Self::Mesh(mesh) => mesh.instance.geometry.stored_corners(part.index()),
        }
    }

    /// The float32 point of the shape's own space that is nearest to a point of the world, within the shape's AABB.
    pub fn own_point_near(&self, point: DVec3) -> Vec3A {
        match self {
            Self::Mesh(mesh) => {
                let Instance { geometry, frame } = &mesh.instance;
                let own = (frame.matrix3.inverse() * (point - frame.translation)).as_vec3a();
                // A flattened shape has no inverse, and any point will do for it.
                Vec3A::select(own.is_finite_mask(), own, Vec3A::ZERO).clamp(geometry.bounds.min, geometry.bounds.max)
            }
        }
    }

    /// On a skin, the bone with the most weight at a point of a part.
    pub fn bone_at(&self, part: PartId, point: DVec3) -> Option<u32> {
        match self {
            Self::Mesh(mesh) => mesh.bone_at(part.index(), point),
        }
    }

    /// If a part is a triangle, the weights of its corners at a point of it, in the order of the shape's indices.
    pub fn barycentric(&self, part: PartId, point: DVec3) -> Option<DVec3> {
        match self {
            Self::Mesh(mesh) => Some(mesh.barycentric(part.index(), point)),
        }
    }

    /// The transform from the shape's own space.
    pub fn to_world(&self) -> &DAffine3 {
        match self {
            Self::Mesh(mesh) => &mesh.instance.frame,
        }
    }

    /// A box that holds every part.
    pub fn bounding_box(&self) -> ShearedBox {
        match self {
            Self::Mesh(mesh) => mesh.instance.bounding_box(),
        }
    }

    /// The support point of the whole shape.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Mesh(mesh) => mesh.instance.support(direction),
        }
    }

    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        match self.nearest_part(point, Vec3A::ZERO, f64::INFINITY) {
            Some(part) => self.part(part).0.closest_point(point, false),
            // A composite with no parts is a point, which is its support in every direction.
            None => self.support(DVec3::X),
        }
    }
}
