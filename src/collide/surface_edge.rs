//! Decides whether a convex body leaves one place on a surface by the face there, or over a convex edge.
//!
//! Whether an edge is convex is read from the parts that meet there, and not from shared vertices. So unwelded
//! triangles, T-junctions and overlapping faces make no false edges.

use super::contact::convex_separation;
use super::surface_plane::{Choice, SurfacePlane, face_plane, reach_of};
use super::{CompositeBody, ConvexBody, Piece};
use crate::bvh::{BvhQuery, Distance};
use crate::gjk::Separation;
use crate::math::tolerance::{CAST_SLOP, FLAT_SINE};
use crate::math::{Aabb, clamped_ratio, fast_max};
use crate::shape::{Convex, PartId, Swept, Triangle};
use glam::{DVec3, Vec3A};

/// The most parts that are gathered round one edge or corner. Each may come from farther away than the last.
const MAX_GATHERED: usize = 24;
/// However small a part is, a plane at more than this angle to it, in radians, is not that of its face.
const MAX_FACE_ANGLE: f64 = 0.02;

/// The plane for a part that the body touches. It is the part's face, unless a convex edge gives a shorter way out.
/// `push` is what the `known` planes ask for.
pub(super) fn plane_for(
    surface: &CompositeBody,
    part: &ConvexBody,
    body: &ConvexBody,
    viewpoint: DVec3,
    (known, push): (&[SurfacePlane], DVec3),
) -> SurfacePlane {
    let place = Place::new(surface, part, body, viewpoint, known);
    let Some(triangle) = Piece::Convex(part).as_triangle() else { return place.face };
    // Deep in a surface, an edge may be a way out only together with the other planes, as the last hilltop is.
    let after_push = || {
        let plane = Place::new(surface, part, &body.pushed(push), viewpoint, known).certain_plane(triangle)?;
        Some(plane.before_push(push))
    };
    place
        .grazing_plane(part)
        .or_else(|| place.certain_plane(triangle))
        .or_else(|| if push == DVec3::ZERO { None } else { after_push() })
        .unwrap_or(place.face)
}

/// The surface round one touched face.
struct Place<'a> {
    surface: &'a CompositeBody<'a>,
    body: &'a ConvexBody<'a>,
    /// The way out is on the side of this point.
    viewpoint: DVec3,
    known: &'a [SurfacePlane],
    face: SurfacePlane,
    /// How far rounding may have moved the surface and the body.
    tolerance: f64,
    /// A part that passes this near to a point counts as meeting it.
    reach: f64,
}

impl<'a> Place<'a> {
    fn new(
        surface: &'a CompositeBody<'a>,
        part: &ConvexBody,
        body: &'a ConvexBody<'a>,
        viewpoint: DVec3,
        known: &'a [SurfacePlane],
    ) -> Self {
        let tolerance = (part.tolerance + body.tolerance).element_sum();
        let reach = reach_of(part, body);
        Self { surface, body, viewpoint, known, face: face_plane(part, body, viewpoint), tolerance, reach }
    }

    /// A plane at which the body would really touch the surface. None if the search finds no such plane.
    fn certain_plane(&self, triangle: &Triangle) -> Option<SurfacePlane> {
        let face = self.face.separation;
        // The end of a sphere's or a capsule's core is nearer to the face under it than to any edge.
        let is_core_clear = face.depth() <= self.body.shape.radius() + self.face.slack;
        if is_core_clear && triangle.closest_point(face.on_a()).distance(face.on_a()) <= self.face.slack {
            return Some(self.face);
        }
        let towards_viewpoint = self.viewpoint - triangle.closest_point(self.viewpoint);
        let outwards =
            if towards_viewpoint.length() > self.reach { towards_viewpoint.normalize() } else { face.normal };
        // A thin body that clips a ridge, or a wide one among hills, has its centre behind the plane that frees it.
        let by_face = || {
            (outwards.distance(face.normal) > FLAT_SINE).then(|| self.edge_plane(triangle.0.to_vec(), face.normal))?
        };
        self.edge_plane(triangle.0.to_vec(), outwards).or_else(by_face)
    }

    /// Finds the shortest way out of the hull of some corners. If the surface rises in front of that plane, the way led
    /// over an inner edge, so the hull takes in more of the surface and the search is made again.
    fn edge_plane(&self, mut corners: Vec<DVec3>, outwards: DVec3) -> Option<SurfacePlane> {
        let (face, first_size) = (self.face.separation, Aabb::of_points(&corners, Vec3A::ZERO).size_sum());
        // Across the first part, a plane that is closer than this to the face cannot be told from it.
        let face_angle = MAX_FACE_ANGLE.min(4.0 * self.least_rise(first_size) / first_size);
        let mut is_convex = true;
        for round in 0..MAX_GATHERED {
            // The hull is extended away from the viewpoint, so that no way out leads through the surface.
            let (hull, path) = (Convex::Points(&corners), outwards * -self.body.aabb.size_sum());
            let separation =
                convex_separation(&Convex::Swept(Swept { shape: &hull, from: DVec3::ZERO, path }), &self.body.shape);
            if separation.normal.distance(face.normal) <= face_angle {
                // A body that lies flat on the face may overhang with its support point, so EPA's point is used.
                if (separation.on_b - face.on_b).dot(face.normal) <= self.face.slack {
                    return Some(SurfacePlane {
                        separation: Separation { on_b: separation.on_b, ..face },
                        ..self.face
                    });
                }
                if self.is_on_surface(face.on_a()) {
                    return Some(self.face);
                }
            }
            if separation.distance <= face.distance + self.face.slack {
                return None;
            }
            let plane = self.plane_of(separation);
            let is_on_extension = separation.normal.dot(outwards) <= FLAT_SINE;
            let point =
                if is_on_extension { corners[self.nearest_corner_in(&plane, &corners)] } else { separation.on_a() };
            // A body may rest across a gap between convex parts, but the hull of a hollow is no surface.
            if !is_on_extension && !self.rises_at(point, &plane) && (is_convex || self.is_on_surface(point)) {
                return Some(plane);
            }
            // A ball, unlike an AABB, gathers the same parts however the pair is turned.
            let span = corners.iter().map(|corner| corner.distance(point)).fold(0.0, fast_max);
            let radius = self.reach + if round == 0 { 0.0 } else { 1.5 * span };
            let highest = self.surface.part(self.highest_part(&plane, point, radius)?);
            is_convex &= self.face.rise_of(&highest.shape) <= self.least_rise(highest.aabb.size_sum());
            corners.extend(Piece::Convex(&highest).as_triangle()?.0);
        }
        None
    }

    /// A body may only just touch the surface where no plane is found, as with a corner on a saddle. The face's plane
    /// would then push it far for nothing. None if the body is deeper in the part, or passes through the face.
    fn grazing_plane(&self, part: &ConvexBody) -> Option<SurfacePlane> {
        let (face, shape) = (self.face.separation, &self.body.shape);
        // The face is then no worse, or a round body's core is clear of it, and the search is certain to succeed.
        if face.depth() <= self.reach.max(shape.radius()) {
            return None;
        }
        let plane = self.plane_of(convex_separation(&part.shape, shape));
        let passes_through = || {
            let height = self.face.height_of(shape.centre());
            let crossing = shape.centre().lerp(face.on_b, clamped_ratio(height, height + face.depth()));
            height > -self.reach && self.is_on_surface(crossing)
        };
        let is_inner_edge = || self.rises_at(plane.separation.on_a(), &plane) && passes_through();
        (plane.separation.depth() <= self.reach && !is_inner_edge()).then_some(plane)
    }

    /// Both ends of an edge may lie in a plane, and neither rounding nor winding should choose between them.
    fn nearest_corner_in(&self, plane: &SurfacePlane, corners: &[DVec3]) -> usize {
        let distance = |index: usize| corners[index].distance(self.viewpoint);
        let in_plane = (0..corners.len()).filter(|&index| plane.height_of(corners[index]) >= -self.reach);
        in_plane.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    fn plane_of(&self, separation: Separation) -> SurfacePlane {
        SurfacePlane { separation, slack: self.tolerance + CAST_SLOP * separation.depth(), ..self.face }
    }

    fn rises_at(&self, point: DVec3, plane: &SurfacePlane) -> bool {
        let rises = |part: &ConvexBody| plane.rise_of(&part.shape) > self.least_rise(part.aabb.size_sum());
        any_part_at(self.surface, point, self.reach, &rises)
    }

    fn is_on_surface(&self, point: DVec3) -> bool {
        is_on_surface(self.surface, point, self.reach)
    }

    /// Of the parts within `radius` of a point, the one that rises farthest in front of a plane. Parts that a known
    /// plane hides are left out.
    fn highest_part(&self, plane: &SurfacePlane, point: DVec3, radius: f64) -> Option<PartId> {
        let (normal, slabs, within) = (plane.separation.normal, [plane.front()], around(point, radius));
        let query =
            BvhQuery { within: Some(&within), slabs: &slabs, ..BvhQuery::new(Distance::MinDot(-normal.as_vec3a())) };
        let (base, mut best) = (normal.dot(plane.separation.on_a()), Choice::below(-self.tolerance, self.tolerance));
        self.surface.search(&query, f64::INFINITY, &mut |part| {
            best.offer(part, -plane.rise_of(&part.shape), || {
                !self.known.iter().any(|known| known.hides(&part.shape)) && is_near(part, point, radius)
            });
            best.rank - base + self.reach
        });
        best.part
    }

    /// A part of this size that rises less far in front of a plane counts as lying in it.
    fn least_rise(&self, size: f64) -> f64 {
        self.tolerance + FLAT_SINE * size
    }
}

pub(super) fn is_on_surface(surface: &CompositeBody, point: DVec3, reach: f64) -> bool {
    any_part_at(surface, point, reach, &|_| true)
}

fn any_part_at(surface: &CompositeBody, point: DVec3, reach: f64, test: &dyn Fn(&ConvexBody) -> bool) -> bool {
    let within = around(point, reach);
    surface.any_part(&BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) }, 0.0, &mut |part| {
        test(part) && is_near(part, point, reach)
    })
}

pub(super) fn is_near(part: &ConvexBody, point: DVec3, radius: f64) -> bool {
    part.shape.closest_point(point, false).distance(point) <= radius
}

fn around(point: DVec3, radius: f64) -> Aabb {
    Aabb::of_points(&[point], Vec3A::splat(radius as f32))
}
