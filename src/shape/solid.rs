//! The inside of a shape that is given by its surface: a closed mesh, a heightfield or voxels.

use super::closure::{Closure, SKEW};
use super::ray_space::RaySpace;
use super::{Mesh, PartHit, PartId, PartRules, PickSide, Ray, RayRules, Source};
use crate::bvh::{BvhQuery, Distance};
use crate::math::Aabb;
use crate::math::tolerance::{TRANSFORM_ERROR, within_limit};
use glam::{DVec3, Vec3A};

impl Mesh<'_> {
    /// Whether the shape is solid and has a point inside it. Either answer may be given for a point on the surface.
    #[inline]
    pub(super) fn encloses(&self, point: DVec3) -> bool {
        self.is_solid && self.to_local(point).is_some_and(|local| self.has_inside(point, local))
    }

    /// For voxels, a triangle of the block that a point is in.
    pub(super) fn part_around(&self, point: DVec3) -> Option<PartId> {
        let Source::Voxels(voxels) = &self.instance.geometry.source else { return None };
        voxels.triangle_around(self.to_local(point)?).map(PartId::new)
    }

    /// A ray meets a solid as it does a convex shape. But terrain and voxels go on beyond the place that a ray starts in,
    /// so a ray that ignores that place still hits them where it next enters.
    #[inline(never)]
    pub(super) fn cast_at_solid(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<PartHit> {
        let source = &self.instance.geometry.source;
        if parts.sides.usual == PickSide::Back {
            return self.cast_at_surface(ray, rules, parts, cutoff);
        }
        if parts.accept.is_some() && matches!(source, Source::Voxels(_)) {
            return self.cast_block_by_block(ray, rules, parts, cutoff);
        }
        if !rules.hit_inside && matches!(source, Source::Heightfield(_) | Source::Voxels(_)) {
            let hit = self.cast_at_surface(ray, &RayRules { backfaces: false, ..*rules }, parts, cutoff);
            let inner = self.cast_at_inner_faces(ray, rules, parts.margin);
            return hit.into_iter().chain(inner).min_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        if self.encloses(ray.origin) {
            let hit = PartHit {
                part: self.part_around(ray.origin),
                distance: 0.0,
                point: ray.origin,
                normal: -ray.direction,
            };
            if !rules.hit_inside || parts.accepts(&hit) {
                return rules.hit_inside.then_some(hit);
            }
        }
        // A ray that starts on the surface starts in the solid.
        let accept = |hit: &PartHit| (hit.distance == 0.0 && !rules.hit_inside) || parts.accepts(hit);
        let parts = PartRules {
            accept: parts.accept.map(|_| &accept as _),
            is_any_hit: parts.is_any_hit && rules.hit_inside,
            ..*parts
        };
        let hit =
            self.cast_at_surface(ray, &RayRules { backfaces: true, hit_inside: true, ..*rules }, &parts, cutoff)?;
        (rules.hit_inside || hit.distance > 0.0).then_some(hit)
    }

    /// A block that is rejected, such as one of glass, uncovers the face of the next, which is not among the triangles.
    fn cast_block_by_block(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<PartHit> {
        let (mut travelled, mut hit_inside) = (0.0, rules.hit_inside);
        let mut each = PartRules { accept: None, is_any_hit: false, ..*parts };
        loop {
            let rest = RayRules { max_distance: rules.max_distance - travelled, hit_inside, ..*rules };
            let onwards = Ray { origin: ray.at(travelled), ..*ray };
            let hit = (rest.max_distance >= 0.0)
                .then(|| self.cast_at_solid(&onwards, &rest, &each, cutoff - travelled))??;
            let hit = PartHit { distance: hit.distance + travelled, ..hit };
            if parts.accepts(&hit) {
                return Some(hit);
            }
            (travelled, hit_inside, each.starts_on) = (hit.distance + f64::from(parts.margin), false, &|_| false);
        }
    }

    /// Where a ray that starts in a block enters the next.
    fn cast_at_inner_faces(&self, ray: &Ray, rules: &RayRules, margin: f32) -> Option<PartHit> {
        let Source::Voxels(voxels) = &self.instance.geometry.source else { return None };
        let (origin, margin) = (self.to_local(ray.origin)?, f64::from(margin) / self.scale);
        let (space, mut first) = (RaySpace::new(self, ray), (f64::INFINITY, 0));
        voxels.visit_neighbours(origin - margin, origin + margin, &mut |index| {
            if let Some(distance) = space.project(index).distance().filter(|&distance| distance < first.0) {
                first = (distance, index);
            }
        });
        let distance = within_limit(first.0.is_finite().then_some(first.0)?, rules.max_distance)?;
        Some(self.hit_on(first.1, ray, distance, false))
    }

    /// None if a zero scale has flattened the shape, which then has no inside.
    fn to_local(&self, point: DVec3) -> Option<DVec3> {
        let frame = &self.instance.frame;
        self.is_invertible().then(|| frame.matrix3.inverse() * (point - frame.translation))
    }

    fn has_inside(&self, point: DVec3, local: DVec3) -> bool {
        let geometry = self.instance.geometry;
        match &geometry.source {
            Source::Heightfield(field) => field.encloses(local),
            Source::Voxels(voxels) => voxels.triangle_around(local).is_some(),
            Source::Mesh { .. } | Source::Skin(_) => {
                geometry.bounds.contains(&Aabb::of_points(&[local], Vec3A::ZERO)) && {
                    let winding = self.winding_number(point);
                    if geometry.known_closure() == Some(Closure::Unwound) { winding % 2 != 0 } else { winding != 0 }
                }
            }
            Source::Hull(_) | Source::Compound(_) | Source::Thin(_) => false,
        }
    }

    /// The exits less the entries of a ray from a point.
    fn winding_number(&self, origin: DVec3) -> i32 {
        let (space, mut winding) = (RaySpace::new(self, &Ray { origin, direction: SKEW }), 0);
        let start =
            Aabb::of_points(&[origin], (origin.as_vec3a().abs() + self.max_abs.max_element()) * TRANSFORM_ERROR);
        let query = BvhQuery::new(Distance::Cast(&start, SKEW.as_vec3a()));
        self.search(&query, Vec3A::ZERO, f64::INFINITY, &mut |index, _| {
            let triangle = space.project(index);
            winding += triangle.distance().map_or(0, |_| if triangle.is_back() { 1 } else { -1 });
            f64::INFINITY
        });
        winding
    }
}
