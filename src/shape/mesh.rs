//! A shape of triangles in world space, with BVH queries, closest points and raycasts.

use super::frame::Frame;
use super::ray_space::RaySpace;
use super::triangle_bvh::visit_leaf;
use super::{Geometry, Instance, LocalShape, PartHit, PartId, PartRules, Ray, RayRules, Source, SurfaceHit, Triangle};
use crate::bvh::{BvhQuery, BvhRay, Distance, Placement, STOP, Visit};
use crate::math::tolerance::{self, LEVER, MIN_DETERMINANT, MIN_TOLERANCE, POSITION, TRANSFORM_ERROR};
use crate::math::{Aabb, Pose, column_lengths, fast_min};
use glam::{Affine3A, DAffine3, DMat3, DVec3, Mat3A, Quat, Vec3, Vec3A};

/// A hull counts as flat if the sphere inside it has less than this fraction of its size.
const FLAT: f32 = 1e-4;

#[derive(Clone)]
pub struct Mesh<'a> {
    pub instance: Instance<'a>,
    /// Whether the fronts of the triangles are clockwise in the world.
    pub(super) is_clockwise: bool,
    /// See [`Instance::max_abs`].
    pub(super) max_abs: Vec3A,
    /// The lengths of the transform's columns.
    pub(super) scale: DVec3,
    /// The tolerance of a vertex at the mesh's own origin.
    pub(super) origin_tolerance: DVec3,
    pub(super) is_solid: bool,
}

impl<'a> Mesh<'a> {
    pub(super) fn placed(geometry: &'a Geometry, local: &LocalShape, pose: &Pose) -> Self {
        let offset_rotation = local.offset_rotation();
        let frame = Frame::new(pose, local.offset(), offset_rotation);
        let instance = Instance { geometry, frame: frame.to_affine() };
        let scale = if offset_rotation == Quat::IDENTITY {
            pose.scale().abs().into()
        } else {
            column_lengths(&instance.frame.matrix3)
        };
        let is_mirrored = pose.scale().is_negative_bitmask().count_ones() % 2 == 1;
        Self::new(instance, is_mirrored, scale, frame.origin_tolerance(), local.is_solid())
    }

    /// The same as [`Self::placed`], for a pose that is only a position.
    #[inline(always)]
    pub(super) fn translated(geometry: &'a Geometry, position: Vec3, is_solid: bool) -> Self {
        let instance = Instance { geometry, frame: DAffine3::from_translation(position.into()) };
        let origin_tolerance = position.as_dvec3().abs() * f64::from(POSITION) + f64::from(MIN_TOLERANCE);
        Self {
            max_abs: geometry.bounds_if(is_solid).max_abs(),
            is_clockwise: geometry.is_clockwise(),
            instance,
            scale: DVec3::ONE,
            origin_tolerance,
            is_solid,
        }
    }

    #[inline]
    pub(super) fn new(
        instance: Instance<'a>,
        is_mirrored: bool,
        scale: DVec3,
        origin_tolerance: DVec3,
        is_solid: bool,
    ) -> Self {
        let is_clockwise = is_mirrored != instance.geometry.is_clockwise();
        Self { max_abs: instance.max_abs(is_solid), instance, is_clockwise, scale, origin_tolerance, is_solid }
    }

    /// A triangle in world space, wound so that its normal faces the front, and its tolerance.
    pub fn triangle(&self, index: u32) -> (Triangle, DVec3) {
        let [a, b, c] = self.instance.geometry.corners(index);
        let (a, b) = if self.is_clockwise { (b, a) } else { (a, b) };
        let size = DVec3::new(a.abs().element_sum(), b.abs().element_sum(), c.abs().element_sum()).max_element();
        let corners = [self.instance.to_world(a), self.instance.to_world(b), self.instance.to_world(c)];
        (Triangle(corners), self.origin_tolerance + 2.0 * f64::from(LEVER) * self.scale.element_sum() * size)
    }

    /// The corners of a triangle in the shape's own space, in either winding. It is much cheaper than [`Self::triangle`].
    #[inline(always)]
    pub fn own_corners(&self, part: PartId) -> [[f32; 3]; 3] {
        self.instance.geometry.stored_corners(part.index())
    }

    /// The float32 point of the shape's own space that is nearest to a point of the world, within the shape's AABB.
    pub fn own_point_near(&self, point: DVec3) -> Vec3A {
        let Instance { geometry, frame } = &self.instance;
        let own = (frame.matrix3.inverse() * (point - frame.translation)).as_vec3a();
        // A flattened shape has no inverse, and any point will do for it.
        Vec3A::select(own.is_finite_mask(), own, Vec3A::ZERO).clamp(geometry.bounds.min, geometry.bounds.max)
    }

    /// On a skin, the bone with the most weight at a point of a triangle.
    pub(super) fn bone_at(&self, index: u32, point: DVec3) -> Option<u32> {
        self.instance.geometry.as_skin()?.bone_at(index, self.barycentric(index, point))
    }

    pub(super) fn barycentric(&self, index: u32, point: DVec3) -> DVec3 {
        Triangle(self.instance.geometry.corners(index).map(|corner| self.instance.to_world(corner))).barycentric(point)
    }

    /// The faces of a hull. None if it is so flat that a ray in its plane would pass between them.
    pub(super) fn of_hull(instance: &Instance<'a>) -> Option<Self> {
        let (geometry, scale) = (instance.geometry, column_lengths(&instance.frame.matrix3));
        let is_solid = geometry.as_hull()?.inner_radius > FLAT * geometry.bounds.max_abs().max_element();
        Some(Self::new(instance.clone(), false, scale, DVec3::ZERO, false))
            .filter(|mesh| is_solid && mesh.is_invertible())
    }

    /// Where a ray first meets the surface, from either side.
    pub(super) fn enter(&self, ray: &Ray) -> Option<SurfaceHit> {
        let rules = RayRules { max_distance: f64::INFINITY, hit_inside: false, backfaces: true };
        let parts = PartRules::from_outside(self.max_abs.max_element() * TRANSFORM_ERROR);
        let PartHit { distance, normal, .. } = self.cast_at_surface(ray, &rules, &parts, f64::INFINITY)?;
        Some(SurfaceHit { distance, normal })
    }

    /// Visits the triangles whose boxes, grown by `margin`, are within `cutoff` of a query.
    pub(super) fn search(&self, query: &BvhQuery, margin: Vec3A, cutoff: f64, visit: Visit) {
        self.instance.geometry.search(query, &self.placement(margin), self.is_solid, cutoff, visit);
    }

    fn placement(&self, margin: Vec3A) -> Placement {
        let narrowed = |matrix: &DMat3| {
            Mat3A::from_cols(matrix.x_axis.as_vec3a(), matrix.y_axis.as_vec3a(), matrix.z_axis.as_vec3a())
        };
        let (matrix, translation) = (&self.instance.frame.matrix3, self.instance.frame.translation.as_vec3a());
        Placement {
            to_world: Affine3A { matrix3: narrowed(matrix), translation },
            to_local: if *matrix == DMat3::IDENTITY {
                Some(Mat3A::IDENTITY)
            } else {
                self.is_invertible().then(|| narrowed(&matrix.inverse()))
            },
            margin: margin + (self.max_abs + translation.abs()) * TRANSFORM_ERROR,
        }
    }

    pub(super) fn is_invertible(&self) -> bool {
        self.instance.frame.matrix3.determinant().abs() > MIN_DETERMINANT * self.scale.element_product()
            && self.scale.min_element() > MIN_TOLERANCE.into()
    }

    #[inline]
    pub(super) fn cast(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<PartHit> {
        if self.instance.geometry.is_thin() {
            return (!parts.is_surface_only).then(|| self.cast_at_thin(ray, rules, parts, cutoff))?;
        }
        if self.is_solid && !parts.is_surface_only {
            return self.cast_at_solid(ray, rules, parts, cutoff);
        }
        self.cast_at_surface(ray, rules, parts, cutoff)
    }

    pub(super) fn cast_at_surface(
        &self,
        ray: &Ray,
        rules: &RayRules,
        parts: &PartRules,
        cutoff: f64,
    ) -> Option<PartHit> {
        let (distance, index, starts_on_it) = self.first_triangle(ray, rules, parts, cutoff)?;
        Some(self.hit_on(index, ray, distance, starts_on_it))
    }

    #[inline(always)]
    pub(super) fn hit_on(&self, index: u32, ray: &Ray, distance: f64, starts_on_it: bool) -> PartHit {
        let ((corner, normal), against) = (self.plane_of(index), -ray.direction);
        let (point, facing) = (ray.at(distance), normal.dot(against));
        // A triangle that a zero scale has left without area has no plane.
        let (point, normal) = if starts_on_it || facing == 0.0 {
            (self.triangle(index).0.closest_point(point), against)
        } else {
            (point - normal * normal.dot(point - corner), normal * 1_f64.copysign(facing))
        };
        PartHit { part: Some(PartId::new(index)), distance, point, normal }
    }

    /// The distance and index of the first triangle that a ray hits, and whether the ray starts on that triangle.
    fn first_triangle(&self, ray: &Ray, rules: &RayRules, parts: &PartRules, cutoff: f64) -> Option<(f64, u32, bool)> {
        let (mut space, mut first) = (None, (f64::INFINITY, 0, false));
        self.search_along(ray, parts.margin, cutoff, |index, aabb_distance| {
            let triangle = space.get_or_insert_with(|| RaySpace::new(self, ray)).project(index);
            if !rules.backfaces && triangle.is_back() {
                return fast_min(first.0, cutoff);
            }
            let starts_on_it = aabb_distance == 0.0
                && triangle.may_contain_origin(parts.margin)
                && (parts.starts_on)(PartId::new(index));
            let distance = if starts_on_it { rules.hit_inside.then_some(0.0) } else { triangle.distance() };
            if let Some(distance) = distance.and_then(|distance| tolerance::within_limit(distance, rules.max_distance))
                && (distance, index) < (first.0, first.1)
                && parts.sides.sees(PartId::new(index), triangle.is_back())
                && parts.accept.is_none_or(|accept| self.is_accepted(accept, ray, (distance, index, starts_on_it)))
            {
                first = (distance, index, starts_on_it);
                if parts.is_any_hit {
                    return STOP;
                }
            }
            fast_min(first.0, cutoff)
        });
        first.0.is_finite().then_some(first)
    }

    #[cold]
    fn is_accepted(
        &self,
        accept: &dyn Fn(&PartHit) -> bool,
        ray: &Ray,
        (distance, index, starts_on_it): (f64, u32, bool),
    ) -> bool {
        accept(&self.hit_on(index, ray, distance, starts_on_it))
    }

    /// Visits the triangles whose AABBs a ray enters, allowing its origin to be off by `margin` on any axis.
    #[inline(always)]
    fn search_along(&self, ray: &Ray, margin: f32, mut cutoff: f64, mut visit: impl FnMut(u32, f32) -> f64) {
        let around = |origin: DVec3, margin: f32| {
            Aabb::around(origin.as_vec3a(), origin.as_vec3a().abs() * TRANSFORM_ERROR + (margin + MIN_TOLERANCE))
        };
        let Instance { geometry, frame } = &self.instance;
        let (origin, matrix) = (ray.origin - frame.translation, &frame.matrix3);
        // Level geometry is seldom rotated or scaled, and inverting its matrix would take a tenth of each ray's time.
        let local = if *matrix == DMat3::IDENTITY {
            Some((origin, ray.direction, margin))
        } else if self.is_invertible() {
            let inverse = matrix.inverse();
            Some((
                inverse * origin,
                inverse * ray.direction,
                margin * (inverse.abs() * DVec3::ONE).max_element() as f32,
            ))
        } else {
            None
        };
        let in_world = |search: &mut dyn FnMut(&BvhQuery, &Placement)| {
            let start = around(ray.origin, margin);
            search(&BvhQuery::new(Distance::Cast(&start, ray.direction.as_vec3a())), &self.placement(Vec3A::ZERO));
        };
        let Some((origin, direction, margin)) = local else {
            return in_world(&mut |query, placement| {
                geometry.search(query, placement, self.is_solid, cutoff, &mut visit)
            });
        };
        let bvh_ray = BvhRay::new(&around(origin, margin), direction.as_vec3a());
        match &geometry.source {
            Source::Skin(skin) => return skin.traverse(&bvh_ray, cutoff, &mut visit),
            Source::Heightfield(field) => return field.traverse(&bvh_ray, self.is_solid, cutoff, &mut visit),
            Source::Voxels(voxels) => return voxels.traverse(&bvh_ray, cutoff, &mut visit),
            Source::Hull(_) | Source::Mesh { .. } | Source::Compound(_) | Source::Thin(_) => {}
        }
        geometry.bvh.main.traverse(&bvh_ray, None, cutoff, &mut |index, distance| {
            match geometry.bvh.crowd(index) {
                Some(crowd) => {
                    in_world(&mut |query, placement| cutoff = crowd.traverse(query, placement, cutoff, &mut visit))
                }
                None => cutoff = visit_leaf(index, |index| visit(index, distance)),
            }
            cutoff
        });
    }

    /// A corner of a triangle, and its normal, which is zero if the triangle has no area.
    fn plane_of(&self, index: u32) -> (DVec3, DVec3) {
        let Instance { geometry, frame } = &self.instance;
        let [a, b, c] = geometry.corners(index);
        let across = (frame.matrix3 * (b - a)).cross(frame.matrix3 * (c - a));
        let length = across.length();
        (frame.transform_point3(a), if length > 0.0 { across / length } else { DVec3::ZERO })
    }
}
