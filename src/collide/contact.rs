//! Contacts: the penetration depth of two bodies, and its normal.

use super::compound_exit::composite_contact;
use super::surface::{blend, surface_planes};
use super::{Body, CompositeBody, ConvexBody, Piece, PlacedRef, UnboundedBody, primitives, touch};
use crate::gjk::{ConvexPair, Separation, Support};
use crate::math::{Aabb, tolerance};
use crate::shape::{CapsuleOrCylinder, Convex, Line, Plane, Unbounded};
use glam::DVec3;

/// Penetration depth is not defined for two unbounded bodies or for two that have only triangles.
pub fn has_depth(a: &Body, b: &Body) -> bool {
    if let (Body::Composite(a), Body::Composite(b)) = (a, b) {
        return a.shape.has_convex() || b.shape.has_convex();
    }
    !matches!((a, b), (Body::Unbounded(_), Body::Unbounded(_)))
}

/// The separation from `a` to `b`. None if the bodies have no depth, or if one is a composite and they do not touch.
pub fn contact(a: &Body, b: &Body) -> Option<Separation> {
    match (a, b) {
        (Body::Convex(a), Body::Convex(b)) => Some(convex_separation(&a.shape, &b.shape)),
        (Body::Unbounded(a), Body::Convex(b)) => Some(separation(Piece::Unbounded(a), b)),
        (Body::Composite(a), Body::Convex(b)) => blend(&surface_planes(a, b)),
        (Body::Unbounded(a), Body::Composite(b)) => unbounded_and_surface(a, b),
        (Body::Convex(_), Body::Unbounded(_) | Body::Composite(_)) | (Body::Composite(_), Body::Unbounded(_)) => {
            contact(b, a).map(|separation| separation.flipped())
        }
        (Body::Composite(one), Body::Composite(other)) => has_depth(a, b).then(|| composite_contact(one, other))?,
        (Body::Unbounded(_), Body::Unbounded(_)) => None,
    }
}

/// The contact of two colliders, given their bodies. None unless they touch.
#[inline]
pub fn contact_if_touching([first, second]: [&PlacedRef; 2], a: &Body, b: &Body) -> Option<Separation> {
    // A closed form that shows a clear overlap costs no more than the test of touching, and saves it.
    if let (Body::Convex(a), Body::Convex(b)) = (a, b)
        && let Some(separation) = primitives::separation(&a.shape, &b.shape)
    {
        let is_clear = -separation.distance > (a.tolerance + b.tolerance).element_sum();
        return (is_clear || touch(first, second)).then_some(separation);
    }
    touch(first, second).then(|| contact(a, b))?
}

/// Whether two bodies that touch overlap by more than `depth`, beyond their tolerances. None if they have no depth.
pub fn is_deeper_than(a: &Body, b: &Body, depth: f64) -> Option<bool> {
    let Separation { distance, normal, .. } = contact(a, b)?;
    Some(-distance > depth + normal.abs().dot(a.tolerance() + b.tolerance()))
}

fn unbounded_and_surface(unbounded: &UnboundedBody, surface: &CompositeBody) -> Option<Separation> {
    match &unbounded.shape {
        Unbounded::Plane(plane) => Some(plane_separation(plane, &|direction| surface.shape.support(direction), 0.0)),
        Unbounded::Line(line) => {
            // The middle of this segment lies beyond the surface, so a ray leaves by being pushed forwards.
            let centre = surface.aabb.centre().as_dvec3();
            let segment = line.around(centre, 4.0 * (surface.aabb.size_sum() + centre.distance(line.origin)));
            let tolerance = unbounded.tolerance + line.direction_tolerance * segment.end / 4.0;
            let margin = tolerance.as_vec3a() * tolerance::AABB_MARGIN;
            let aabb = Aabb::of_points(&<[DVec3; 2]>::from(segment.corners()), margin);
            let body = ConvexBody { shape: Convex::Segment(segment), aabb, tolerance, part: None };
            blend(&surface_planes(surface, &body)).map(|separation| separation.flipped())
        }
    }
}

/// The separation from a piece to a convex body, whether they overlap or not.
pub fn separation(a: Piece, b: &ConvexBody) -> Separation {
    match a {
        Piece::Convex(convex) => {
            let separation = convex_separation(&convex.shape, &b.shape);
            Separation { normal: resting_normal(a, b, separation.distance).unwrap_or(separation.normal), ..separation }
        }
        Piece::Unbounded(unbounded) => match &unbounded.shape {
            Unbounded::Plane(plane) => plane_separation(plane, &|towards| b.shape.support(towards), b.shape.radius()),
            Unbounded::Line(line) => convex_separation(&segment_near(line, b, 4.0 * b.aabb.size_sum()), &b.shape),
        },
    }
}

#[inline]
pub(super) fn convex_separation(a: &Convex, b: &Convex) -> Separation {
    primitives::separation(a, b).unwrap_or_else(|| general_separation(a, b))
}

/// Near a cylinder's axis all radial directions nearly tie, and EPA runs out of iterations before it finds the best. A
/// capsule of the same size gives the radial direction exactly and never underestimates the depth, so a deeply
/// penetrating cylinder is also tested as a capsule.
pub fn general_separation(a: &Convex, b: &Convex) -> Separation {
    let mut best = separation_by_gjk(a, b);
    let (round_a, round_b) = (capsule_if_deep(a, &best), capsule_if_deep(b, &best));
    for (one, other) in [(round_a.as_ref(), Some(b)), (Some(a), round_b.as_ref()), (round_a.as_ref(), round_b.as_ref())]
    {
        if let (Some(one), Some(other)) = (one, other) {
            let separation = separation_by_gjk(one, other);
            if separation.distance > best.distance {
                best = separation;
            }
        }
    }
    best
}

fn capsule_if_deep(shape: &Convex, separation: &Separation) -> Option<Convex<'static>> {
    let Convex::CapsuleOrCylinder(cylinder @ CapsuleOrCylinder { is_capsule: false, .. }) = shape else { return None };
    (2.0 * separation.distance < -cylinder.radius)
        .then_some(Convex::CapsuleOrCylinder(CapsuleOrCylinder { is_capsule: true, ..*cylinder }))
}

fn separation_by_gjk(a: &Convex, b: &Convex) -> Separation {
    ConvexPair::new(&|towards| a.support(towards), &|towards| b.support(towards), [a.radius(), b.radius()]).separation()
}

/// The face normal of a triangle that a body rests on, preferring the front. A contact on an edge has many valid
/// normals, and any but the face normal would act as a wall in a flat floor.
fn resting_normal(a: Piece, b: &ConvexBody, distance: f64) -> Option<DVec3> {
    let triangle = a.as_triangle()?;
    let front = triangle.normal()?;
    let slack = front.abs().dot(a.tolerance() + b.tolerance);
    [front, -front]
        .into_iter()
        .find(|&normal| distance <= slack && b.shape.height_over(triangle.0[0], normal) >= -slack)
}

/// The segment of an unbounded line within `half_length` of its closest point to a body.
pub(super) fn segment_near(line: &Line, body: &ConvexBody, half_length: f64) -> Convex<'static> {
    Convex::Segment(line.around(body.aabb.centre().as_dvec3(), half_length))
}

/// For a thin plane, the separation is measured on the side that the shape can leave by sooner.
fn plane_separation(plane: &Plane, support: Support, radius: f64) -> Separation {
    let mut widest = Separation { normal: DVec3::ZERO, distance: f64::NEG_INFINITY, on_b: DVec3::ZERO };
    for &side in plane.sides() {
        let normal = plane.normal * side;
        let on_b = support(-normal) - normal * radius;
        if plane.height(on_b) * side > widest.distance {
            widest = Separation { normal, distance: plane.height(on_b) * side, on_b };
        }
    }
    widest
}
