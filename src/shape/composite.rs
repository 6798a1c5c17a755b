//! Shapes that are made of convex parts. Code outside `shape/` reaches the parts only through [`Composite`], and never
//! asks which kind of composite it has.

use super::{Compound, Convex, Core, Geometry, LocalShape, Mesh, Ray, RayRules, Sides, Source, Stretched};
use crate::bvh::{BvhQuery, Distance};
use crate::math::tolerance::{TRANSFORM_ERROR, round_for_ties};
use crate::math::{Aabb, Pose};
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
    /// All that is made of triangles: a mesh, a heightfield, voxels or a skin. Points and lines count too.
    Mesh(Mesh<'a>),
    Compound(Compound<'a>),
}

/// The hit of a ray on a composite.
pub struct PartHit {
    /// None inside a solid mesh or heightfield.
    pub part: Option<PartId>,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

impl PartHit {
    /// A tie goes to the lower index.
    pub(super) fn is_before(&self, other: &Option<Self>) -> bool {
        other.as_ref().is_none_or(|other| (self.distance, self.part) < (other.distance, other.part))
    }
}

/// What a ray needs to know of the parts of one composite.
pub struct PartRules<'a> {
    /// The ray's origin touches no part that is farther than this on any axis.
    pub margin: f32,
    /// That of the whole shape, within which the ray hits a point or a line.
    pub tolerance: Vec3A,
    /// Whether the ray starts on a part. The caller supplies the test, since it defines touching.
    pub starts_on: &'a dyn Fn(PartId) -> bool,
    pub sides: &'a Sides<'a>,
    /// If true, the ray meets only triangles, and takes no notice of what is solid.
    pub is_surface_only: bool,
    /// The last word on a hit. The ray goes on past one that it rejects.
    pub accept: Option<&'a dyn Fn(&PartHit) -> bool>,
    /// Whether any hit will do, rather than the first.
    pub is_any_hit: bool,
}

impl PartRules<'_> {
    /// For a ray that meets both sides of every triangle, and is known to start on none.
    pub fn from_outside(margin: f32) -> Self {
        Self {
            margin,
            tolerance: Vec3A::ZERO,
            starts_on: &|_| false,
            sides: &Sides::BOTH,
            is_surface_only: true,
            accept: None,
            is_any_hit: false,
        }
    }

    pub(super) fn accepts(&self, hit: &PartHit) -> bool {
        self.accept.is_none_or(|accept| accept(hit))
    }
}

impl<'a> Composite<'a> {
    /// `geometry` is that of `local`.
    pub(super) fn placed(geometry: &'a Geometry, local: &LocalShape, pose: &Pose) -> Self {
        let mesh = Mesh::placed(geometry, local, pose);
        match geometry.as_compound() {
            Some(members) => Self::Compound(Compound::new(mesh, members, pose)),
            None => Self::Mesh(mesh),
        }
    }

    /// A part in world space, its AABB, and a tolerance that depends only on that part and not on the
    /// whole shape's size.
    #[inline]
    pub fn part(&self, part: PartId) -> (Convex<'a>, Aabb, DVec3) {
        match self {
            Self::Mesh(mesh) if mesh.instance.geometry.is_thin() => {
                let (line, tolerance) = mesh.segment(part.index());
                let aabb = Aabb::of_points(&[line.origin, line.at(1.0)], Vec3A::ZERO);
                (Convex::Segment(line), aabb, tolerance)
            }
            Self::Mesh(mesh) => {
                let (triangle, tolerance) = mesh.triangle(part.index());
                let aabb = Aabb::of_points(&triangle.0, Vec3A::ZERO);
                (Convex::Triangle(triangle), aabb, tolerance)
            }
            Self::Compound(compound) => {
                let (convex, tolerance) = compound.part(part);
                let aabb = Aabb::of_points(&<[DVec3; 2]>::from(convex.corners()), Vec3A::ZERO);
                (convex, aabb, tolerance)
            }
        }
    }

    /// Visits the parts whose AABBs, grown by `margin`, are within `cutoff` of a query. Each visit
    /// returns the new cutoff.
    pub fn search(&self, query: &BvhQuery, margin: Vec3A, cutoff: f64, mut visit: impl FnMut(PartId) -> f64) {
        match self {
            Self::Mesh(mesh) => mesh.search(query, margin, cutoff, &mut |index, _| visit(PartId::new(index))),
            Self::Compound(compound) => compound.search(query, margin, cutoff, &mut visit),
        }
    }

    /// The part nearest to a point. A tie goes to the lower index. Parts beyond `cutoff` may be left out.
    pub fn nearest_part(&self, point: DVec3, margin: Vec3A, cutoff: f64) -> Option<PartId> {
        let mut best = (f64::INFINITY, None);
        let around = Aabb::of_points(&[point], point.as_vec3a().abs() * TRANSFORM_ERROR);
        self.search(&BvhQuery::new(Distance::Near(&around)), margin, cutoff, |part| {
            let distance = round_for_ties(self.part(part).0.closest_point(point, false).distance(point));
            if (distance, Some(part)) < best {
                best = (distance, Some(part));
            }
            best.0.min(cutoff)
        });
        best.1
    }

    /// The first part that a ray hits. A tie goes to the lower index. Hits beyond `cutoff` may be left out.
    #[inline]
    pub fn cast(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<PartHit> {
        match self {
            Self::Mesh(mesh) => mesh.cast(ray, rules, parts, cutoff),
            Self::Compound(compound) => compound.cast(ray, rules, parts, cutoff),
        }
    }

    /// Whether [`Self::encloses`] can be true.
    #[inline]
    pub fn may_enclose(&self) -> bool {
        match self {
            Self::Mesh(mesh) => mesh.is_solid,
            Self::Compound(compound) => compound.may_enclose(),
        }
    }

    /// Whether a point is inside a solid whose parts are only its surface. Either answer may be given on that surface.
    #[inline]
    pub fn encloses(&self, point: DVec3) -> bool {
        match self {
            Self::Mesh(mesh) => mesh.encloses(point),
            Self::Compound(compound) => compound.part_around(point).is_some(),
        }
    }

    /// What a hit reports for an enclosed point. It is only a name, so it must not be passed to [`Self::part`].
    pub fn part_around(&self, point: DVec3) -> Option<PartId> {
        match self {
            Self::Mesh(mesh) => mesh.part_around(point),
            Self::Compound(compound) => compound.part_around(point),
        }
    }

    /// Whether it is a compound in which some part is not a triangle.
    pub fn has_convex(&self) -> bool {
        match self {
            Self::Mesh(_) => false,
            Self::Compound(compound) => compound.has_convex(),
        }
    }

    /// The shape, if all its parts are triangles in one space.
    pub fn as_triangles(&self) -> Option<&Mesh<'a>> {
        match self {
            Self::Mesh(mesh) => Some(mesh),
            Self::Compound(_) => None,
        }
    }

    /// Whether all that is behind the surface counts as the inside of it, for a character that it passes.
    pub fn is_terrain(&self) -> bool {
        matches!(self.whole().instance.geometry.source, Source::Heightfield(_))
    }

    /// Whether it is solid behind every triangle and open in front, so that only a triangle's front can be in the way.
    pub fn has_outward_faces(&self) -> bool {
        matches!(self.whole().instance.geometry.source, Source::Voxels(_))
    }

    /// The same shape without its inside, and so without the walls of solid terrain.
    pub fn hollow(&self) -> Option<Self> {
        self.as_triangles().map(|mesh| Self::Mesh(Mesh { is_solid: false, ..mesh.clone() }))
    }

    /// On a skin, the bone with the most weight at a point of a part.
    pub fn bone_at(&self, part: PartId, point: DVec3) -> Option<u32> {
        self.as_triangles()?.bone_at(part.index(), point)
    }

    /// The weights of a triangle's corners at a point of it, in the order of the shape's indices. The triangle is given as
    /// a hit names it.
    pub fn barycentric(&self, (member, triangle): (Option<u32>, u32), point: DVec3) -> Option<DVec3> {
        match self {
            Self::Mesh(mesh) => Some(mesh.barycentric(triangle, point)),
            Self::Compound(compound) => compound.barycentric(member?, triangle, point),
        }
    }

    /// The transform from the shape's own space.
    pub fn to_world(&self) -> &DAffine3 {
        &self.whole().instance.frame
    }

    /// A shape that holds every part.
    pub fn bounding_shape(&self) -> Convex<'static> {
        let sheared = self.whole().instance.bounding_box(self.whole().is_solid);
        match self {
            Self::Mesh(_) => Convex::ShearedBox(sheared),
            Self::Compound(compound) => {
                let [x, y, z] = sheared.half_axes;
                let frame = DAffine3::from_cols(x, y, z, sheared.centre);
                Convex::Stretched(Stretched { core: Core::Cube, frame, radius: compound.swell.into() })
            }
        }
    }

    /// The support point of the whole shape. For solid terrain, it is that of the surface.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Mesh(mesh) => mesh.instance.support(direction),
            Self::Compound(compound) => compound.support(direction),
        }
    }

    /// An enclosed point is returned unchanged, unless `surface` asks for the closest point of a part.
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        if !surface && self.encloses(point) {
            return point;
        }
        match self.nearest_part(point, Vec3A::ZERO, f64::INFINITY) {
            Some(part) => self.part(part).0.closest_point(point, false),
            // A composite with no parts is a point, which is its support in every direction.
            None => self.support(DVec3::X),
        }
    }

    fn whole(&self) -> &Mesh<'a> {
        match self {
            Self::Mesh(mesh) => mesh,
            Self::Compound(compound) => &compound.whole,
        }
    }
}
