//! Contacts: the penetration depth of two bodies, and its normal.

use super::{Body, ConvexBody, Piece, pieces_within};
use crate::gjk::{ConvexPair, Separation};
use crate::math::tolerance;
use crate::shape::{CapsuleOrCylinder, Convex, Line, PartId, Plane, Unbounded};
use glam::DVec3;

/// One piece from each of two bodies. At least one is convex, so their separation is defined.
struct PiecePair<'a> {
    piece: Piece<'a>,
    convex: &'a ConvexBody<'a>,
    /// Whether `convex` belongs to the first body.
    is_swapped: bool,
}

impl PiecePair<'_> {
    fn part(&self) -> Option<PartId> {
        self.piece.part().or(self.convex.part)
    }

    /// From the first body to the second.
    fn separation(&self) -> Separation {
        let separation = separation(self.piece, self.convex);
        if self.is_swapped { separation.flipped() } else { separation }
    }
}

/// Whether any pair of pieces that may touch passes a test. None for two unbounded bodies or two composites, which have
/// no penetration depth.
fn any_pair(a: &Body, b: &Body, test: &mut dyn FnMut(PiecePair) -> bool) -> Option<bool> {
    let mut test = |piece: Piece, convex: &ConvexBody, is_swapped| test(PiecePair { piece, convex, is_swapped });
    let first_is_convex = matches!(a, Body::Convex(_));
    Some(match (a, b) {
        (Body::Convex(a), Body::Convex(b)) => test(Piece::Convex(a), b, false),
        (Body::Unbounded(other), Body::Convex(convex)) | (Body::Convex(convex), Body::Unbounded(other)) => {
            test(Piece::Unbounded(other), convex, first_is_convex)
        }
        (Body::Composite(composite), Body::Convex(convex)) | (Body::Convex(convex), Body::Composite(composite)) => {
            composite.any_part_near(Piece::Convex(convex), 0.0, &mut |part| {
                test(Piece::Convex(part), convex, first_is_convex)
            })
        }
        (Body::Composite(composite), Body::Unbounded(other)) | (Body::Unbounded(other), Body::Composite(composite)) => {
            let other = Piece::Unbounded(other);
            composite.any_part_near(other, 0.0, &mut |part| test(other, part, matches!(a, Body::Composite(_))))
        }
        (Body::Unbounded(_), Body::Unbounded(_)) | (Body::Composite(_), Body::Composite(_)) => return None,
    })
}

/// Penetration depth is not defined for two unbounded bodies or for two composites.
pub fn has_depth(a: &Body, b: &Body) -> bool {
    !matches!((a, b), (Body::Unbounded(_), Body::Unbounded(_)) | (Body::Composite(_), Body::Composite(_)))
}

/// The separation from `a` to `b`. With a composite it is that of the deepest part that touches, and a tie goes to the
/// lower index. None if no part touches, or if the bodies have no depth.
pub fn deepest(a: &Body, b: &Body) -> Option<(Option<PartId>, Separation)> {
    let mut best: Option<(f64, Option<PartId>, Separation)> = None;
    any_pair(a, b, &mut |pair| {
        let part = pair.part();
        if part.is_none() || pieces_within(pair.piece, Piece::Convex(pair.convex), 0.0) {
            let separation = pair.separation();
            let distance = tolerance::round_for_ties(separation.distance);
            if best.is_none_or(|(least, best_part, _)| (distance, part) < (least, best_part)) {
                best = Some((distance, part, separation));
            }
        }
        false
    });
    best.map(|(_, part, separation)| (part, separation))
}

/// Whether two bodies overlap by more than `depth`, beyond their tolerances. None if they have no depth.
pub fn is_deeper_than(a: &Body, b: &Body, depth: f64) -> Option<bool> {
    any_pair(a, b, &mut |pair| {
        let Separation { distance, normal, .. } = pair.separation();
        -distance > depth + normal.abs().dot(pair.piece.tolerance() + pair.convex.tolerance)
    })
}

/// The separation from a piece to a convex body, whether they overlap or not.
pub fn separation(a: Piece, b: &ConvexBody) -> Separation {
    match a {
        Piece::Convex(convex) => {
            let separation = convex_separation(&convex.shape, &b.shape);
            Separation { normal: resting_normal(a, b, separation.distance).unwrap_or(separation.normal), ..separation }
        }
        Piece::Unbounded(unbounded) => match &unbounded.shape {
            Unbounded::Plane(plane) => plane_separation(plane, &b.shape),
            Unbounded::Line(line) => convex_separation(&segment_near(line, b, 4.0 * b.aabb.size_sum()), &b.shape),
        },
    }
}

/// Near a cylinder's axis all radial directions nearly tie, and EPA runs out of iterations before it finds the best. A
/// capsule of the same size gives the radial direction exactly and never underestimates the depth, so a deeply
/// penetrating cylinder is also tested as a capsule.
fn convex_separation(a: &Convex, b: &Convex) -> Separation {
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
fn plane_separation(plane: &Plane, convex: &Convex) -> Separation {
    let mut widest = Separation { normal: DVec3::ZERO, distance: f64::NEG_INFINITY, on_b: DVec3::ZERO };
    for &side in plane.sides() {
        let normal = plane.normal * side;
        let on_b = convex.support(-normal) - normal * convex.radius();
        if plane.height(on_b) * side > widest.distance {
            widest = Separation { normal, distance: plane.height(on_b) * side, on_b };
        }
    }
    widest
}
