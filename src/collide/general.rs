//! The overlap test for pairs with no closed form. A convex body takes part through GJK, and a composite
//! through its parts.

use super::capsule_triangle::Capsule;
use super::enclosure::enclosed_point;
use super::{Body, CompositeBody, ConvexBody, Piece, mesh_pair};
use crate::gjk::ConvexPair;
use crate::math::tolerance::AABB_MARGIN;
use crate::shape::{Convex, Line, Plane, Triangle, Unbounded, are_parallel};
use glam::{DVec3, Vec3A};

/// Whether two bodies come within `margin` of each other. The margin is not negative.
pub fn within(a: &Body, b: &Body, margin: f64) -> bool {
    any_pieces_within(a, b, margin) || enclosed_point(a, b).is_some()
}

fn any_pieces_within(a: &Body, b: &Body, margin: f64) -> bool {
    match (a, b) {
        (Body::Convex(a), Body::Convex(b)) => pieces_within(Piece::Convex(a), Piece::Convex(b), margin),
        (Body::Unbounded(a), Body::Unbounded(b)) => pieces_within(Piece::Unbounded(a), Piece::Unbounded(b), margin),
        (Body::Convex(convex), Body::Unbounded(other)) | (Body::Unbounded(other), Body::Convex(convex)) => {
            pieces_within(Piece::Convex(convex), Piece::Unbounded(other), margin)
        }
        (Body::Composite(composite), Body::Convex(other)) | (Body::Convex(other), Body::Composite(composite)) => {
            composite_within(composite, Piece::Convex(other), margin)
        }
        (Body::Composite(composite), Body::Unbounded(other)) | (Body::Unbounded(other), Body::Composite(composite)) => {
            composite_within(composite, Piece::Unbounded(other), margin)
        }
        (Body::Composite(a), Body::Composite(b)) => mesh_pair::within(a, b, margin),
    }
}

fn composite_within(composite: &CompositeBody, other: Piece, margin: f64) -> bool {
    let capsule = if let Piece::Convex(body) = other { Capsule::of(&body.shape) } else { None };
    composite.any_part_near(other, margin, &mut |part| {
        let verdict = match (&part.shape, other) {
            (Convex::Triangle(triangle), Piece::Convex(body)) => {
                let doubt = f64::from(AABB_MARGIN) * (part.tolerance + body.tolerance).element_sum();
                clear_verdict(triangle, &body.shape, capsule.as_ref(), margin, doubt)
            }
            _ => None,
        };
        verdict.unwrap_or_else(|| pieces_within(Piece::Convex(part), other, margin))
    })
}

/// Whether a shape is within `margin` of a triangle, if that is quick to tell with more than `doubt` to spare.
fn clear_verdict(
    triangle: &Triangle,
    shape: &Convex,
    capsule: Option<&Capsule>,
    margin: f64,
    doubt: f64,
) -> Option<bool> {
    if let Some(capsule) = capsule {
        let separation = capsule.separation_from(&triangle.0, DVec3::ZERO)?;
        // The closest points of a sliver may be rough, so a gap counts only if their direction proves it.
        let gap = || capsule.gap_from(&triangle.0, separation.normal);
        return if separation.distance < margin - doubt {
            Some(true)
        } else {
            (gap() > margin + doubt).then_some(false)
        };
    }
    if matches!(shape, Convex::Cuboid(cuboid) if cuboid.is_clear_of(&triangle.0, margin + doubt)) {
        return Some(false);
    }
    let (corner, normal) = (triangle.0[0], triangle.normal()?);
    let towards_shape = normal * normal.dot(shape.centre() - corner).signum();
    (shape.height_over(Convex::Points(&triangle.0).support(towards_shape), towards_shape) > margin + doubt)
        .then_some(false)
}

pub fn pieces_within(a: Piece, b: Piece, margin: f64) -> bool {
    let tolerance = a.tolerance() + b.tolerance();
    match (a, b) {
        (Piece::Convex(a), Piece::Convex(b)) => {
            a.aabb.grown(Vec3A::splat(margin as f32)).overlaps(&b.aabb)
                && convex_within(&a.shape, &b.shape, tolerance, margin, (b.aabb.centre() - a.aabb.centre()).as_dvec3())
        }
        (Piece::Convex(convex), Piece::Unbounded(other)) | (Piece::Unbounded(other), Piece::Convex(convex)) => {
            match &other.shape {
                Unbounded::Plane(plane) => plane_within(plane, &convex.shape, tolerance, margin),
                Unbounded::Line(line) => line_within(line, other.tolerance, convex, margin),
            }
        }
        (Piece::Unbounded(a), Piece::Unbounded(b)) => unbounded_within(&a.shape, &b.shape, tolerance, margin),
    }
}

fn convex_within(a: &Convex, b: &Convex, tolerance: DVec3, margin: f64, towards_b: DVec3) -> bool {
    let grown = |towards: DVec3| a.support(towards) + tolerance.copysign(towards);
    ConvexPair::new(&grown, &|towards| b.support(towards), [a.radius() + margin, b.radius()]).intersects(towards_b)
}

fn line_within(line: &Line, tolerance: DVec3, convex: &ConvexBody, margin: f64) -> bool {
    line.clipped(&convex.aabb.grown(Vec3A::splat(margin as f32)), tolerance).is_some_and(|(segment, tolerance)| {
        convex_within(&Convex::Segment(segment), &convex.shape, tolerance + convex.tolerance, margin, DVec3::ONE)
    })
}

fn plane_within(plane: &Plane, convex: &Convex, tolerance: DVec3, margin: f64) -> bool {
    plane.sides().iter().all(|&side| {
        let lowest = convex.support(plane.normal * -side);
        plane.height(lowest) * side - convex.radius() <= plane.height_tolerance(lowest, tolerance) + margin
    })
}

fn unbounded_within(a: &Unbounded, b: &Unbounded, tolerance: DVec3, margin: f64) -> bool {
    let holds =
        |plane: &Plane, point: DVec3| plane.clearance(point) <= plane.height_tolerance(point, tolerance) + margin;
    match (a, b) {
        (Unbounded::Plane(a), Unbounded::Plane(b)) => {
            holds(a, b.anchor)
                || (b.is_solid && holds(b, a.anchor))
                || !are_parallel(a.normal, a.normal_tolerance, b.normal, b.normal_tolerance)
        }
        (Unbounded::Plane(plane), Unbounded::Line(line)) | (Unbounded::Line(line), Unbounded::Plane(plane)) => {
            let approaches = line.start < 0.0 || plane.height(line.origin) * plane.normal.dot(line.direction) < 0.0;
            holds(plane, line.origin) || (approaches && !plane.is_parallel_to(line.direction, line.direction_tolerance))
        }
        (Unbounded::Line(a), Unbounded::Line(b)) => a.first_touch(b, tolerance + margin).is_some(),
    }
}
