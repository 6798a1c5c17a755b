//! Many convex shapes and meshes under one transform.

mod members;

pub use members::{MAX_MEMBERS, Members};

use super::closure::Closure;
use super::frame::Frame;
use super::outline::Pen;
use super::world_shape::convex_in;
use super::{Convex, Geometry, Instance, Mesh, PartHit, PartId, PartRules, Ray, RayRules, Sides, SurfaceHit};
use crate::bvh::{BvhQuery, Distance, STOP};
use crate::math::tolerance::{self, LEVER, TRANSFORM_ERROR};
use crate::math::{Aabb, Pose, column_lengths, fast_min, unit};
use glam::{DVec3, Vec3A};
use members::Member;

/// A compound in world space.
pub struct Compound<'a> {
    /// The compound's own geometry, placed as a mesh is. Searching it gives the indices of the members.
    pub(super) whole: Mesh<'a>,
    members: &'a Members,
    /// How far the members may reach outside the BVH's boxes.
    pub(super) swell: f32,
}

impl<'a> Compound<'a> {
    pub(super) fn new(whole: Mesh<'a>, members: &'a Members, pose: &Pose) -> Self {
        Self { whole, members, swell: members.radius * pose.swelling() * pose.scale().abs().max_element() }
    }

    pub(super) fn has_convex(&self) -> bool {
        self.members.has_convex
    }

    pub(super) fn may_enclose(&self) -> bool {
        self.whole.is_solid || self.members.has_solid_mesh
    }

    /// A part in world space, and its tolerance.
    pub(super) fn part(&self, part: PartId) -> (Convex<'a>, DVec3) {
        let (member, triangle) = self.members.locate(part);
        let member = &self.members.list[member as usize];
        match member.mesh().zip(triangle) {
            Some((geometry, index)) => {
                let (triangle, tolerance) = self.mesh(member, geometry).triangle(index);
                (Convex::Triangle(triangle), tolerance)
            }
            None => (self.convex(member), self.tolerance_of(member)),
        }
    }

    pub(super) fn barycentric(&self, member: u32, triangle: u32, point: DVec3) -> Option<DVec3> {
        let member = &self.members.list[member as usize];
        Some(self.mesh(member, member.mesh()?).barycentric(triangle, point))
    }

    pub(super) fn search(
        &self,
        query: &BvhQuery,
        margin: Vec3A,
        mut cutoff: f64,
        visit: &mut dyn FnMut(PartId) -> f64,
    ) {
        self.each_member(query, margin, cutoff, &mut |member, _| {
            match member.mesh() {
                Some(geometry) => self.mesh(member, geometry).search(query, margin, cutoff, &mut |index, _| {
                    cutoff = visit(PartId::new(member.first + 1 + index));
                    cutoff
                }),
                None => cutoff = visit(PartId::new(member.first)),
            }
            cutoff
        });
    }

    /// The part that stands for the first solid mesh that has a point inside it.
    pub(super) fn part_around(&self, point: DVec3) -> Option<PartId> {
        let (within, mut first) = (Aabb::of_points(&[point], Vec3A::ZERO), u32::MAX);
        let query = BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) };
        self.each_member(&query, Vec3A::ZERO, if self.may_enclose() { 0.0 } else { STOP }, &mut |member, _| {
            if member.first < first && member.mesh().is_some_and(|mesh| self.mesh(member, mesh).encloses(point)) {
                first = member.first;
            }
            0.0
        });
        (first < u32::MAX).then(|| PartId::new(first))
    }

    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
        let direction = unit(direction).unwrap_or(DVec3::X);
        let (mut farthest, mut most) = (self.whole.instance.frame.translation, f64::NEG_INFINITY);
        let query = BvhQuery::new(Distance::MinDot(-direction.as_vec3a()));
        self.each_member(&query, Vec3A::ZERO, f64::INFINITY, &mut |member, _| {
            let point = match member.mesh() {
                Some(geometry) => self.mesh(member, geometry).instance.support(direction),
                None => {
                    let convex = self.convex(member);
                    convex.support(direction) + direction * convex.radius()
                }
            };
            if point.dot(direction) > most {
                (farthest, most) = (point, point.dot(direction));
            }
            most.abs() * f64::from(TRANSFORM_ERROR) - most
        });
        farthest
    }

    /// Each member is hit as it would be if it were a collider of its own.
    pub(super) fn cast(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, mut cutoff: f64) -> Option<PartHit> {
        let start = Aabb::of_points(&[ray.origin], ray.origin.as_vec3a().abs() * TRANSFORM_ERROR + parts.margin);
        let (query, mut first) = (BvhQuery::new(Distance::Cast(&start, ray.direction.as_vec3a())), None::<PartHit>);
        self.each_member(&query, Vec3A::ZERO, cutoff, &mut |member, aabb_distance| {
            let hit = match member.mesh() {
                Some(geometry) => {
                    let in_compound = |part: PartId| PartId::new(member.first + 1 + part.index());
                    let (starts_on, usual) = (&|part| (parts.starts_on)(in_compound(part)), parts.sides.usual);
                    let renamed = |hit: &PartHit| PartHit {
                        part: Some(hit.part.map_or(PartId::new(member.first), in_compound)),
                        ..*hit
                    };
                    let accept = |hit: &PartHit| parts.accepts(&renamed(hit));
                    let (sides, accept) = (&Sides { usual, ranges: &[] }, parts.accept.map(|_| &accept as _));
                    let hit = self.mesh(member, geometry).cast(
                        ray,
                        rules,
                        &PartRules { starts_on, sides, accept, ..*parts },
                        cutoff,
                    );
                    hit.as_ref().map(renamed)
                }
                None if parts.is_surface_only => None,
                None => {
                    let is_inside = aabb_distance == 0.0 && (parts.starts_on)(PartId::new(member.first));
                    self.cast_at_convex(member, ray, rules, is_inside)
                        .filter(|hit| hit.distance <= cutoff && parts.accepts(hit))
                }
            };
            if let Some(hit) = hit.filter(|hit| hit.is_before(&first)) {
                (cutoff, first) = (fast_min(hit.distance, cutoff), Some(hit));
            }
            cutoff
        });
        first
    }

    pub(super) fn outline(&self, pen: Pen) {
        self.each_member(&BvhQuery::new(Distance::Zero), Vec3A::ZERO, 0.0, &mut |member, _| {
            match member.mesh() {
                Some(geometry) => self.mesh(member, geometry).instance.outline(pen),
                None => self.convex(member).outline(pen),
            }
            0.0
        });
    }

    fn cast_at_convex(&self, member: &Member, ray: &Ray, rules: &RayRules, is_inside: bool) -> Option<PartHit> {
        let (convex, tolerance) = (self.convex(member), self.tolerance_of(member));
        let hit = if is_inside {
            rules.hit_inside.then_some(SurfaceHit { distance: 0.0, normal: -ray.direction })?
        } else {
            convex.cast(ray, tolerance)?
        };
        let distance = tolerance::within_limit(hit.distance, rules.max_distance)?;
        let (part, point) = (Some(PartId::new(member.first)), convex.point_of_hit(ray, &hit, tolerance));
        Some(PartHit { part, distance, point, normal: hit.normal })
    }

    fn each_member(&self, query: &BvhQuery, margin: Vec3A, cutoff: f64, visit: &mut dyn FnMut(&'a Member, f32) -> f64) {
        let list = &self.members.list;
        self.whole.search(query, margin + self.swell, cutoff, &mut |at, distance| visit(&list[at as usize], distance));
    }

    fn frame_of(&self, Member { local, pose, .. }: &Member) -> Frame {
        Frame::of_affine(&(self.whole.instance.frame * *pose), local.offset(), local.offset_rotation())
    }

    fn tolerance_of(&self, member: &Member) -> DVec3 {
        self.whole.origin_tolerance + 2.0 * f64::from(LEVER) * self.whole.scale.element_sum() * member.reach
    }

    fn convex(&self, member: &'a Member) -> Convex<'a> {
        convex_in(member.local.shape(), &self.frame_of(member))
    }

    fn mesh(&self, member: &Member, geometry: &'a Geometry) -> Mesh<'a> {
        let frame = self.frame_of(member).to_affine();
        let is_closed = || geometry.known_closure().is_some_and(|closure| closure != Closure::Open);
        let is_solid = member.solid.unwrap_or_else(|| self.whole.is_solid && is_closed());
        let (is_mirrored, scale) = (frame.matrix3.determinant() < 0.0, column_lengths(&frame.matrix3));
        Mesh::new(Instance { geometry, frame }, is_mirrored, scale, self.tolerance_of(member), is_solid)
    }
}
