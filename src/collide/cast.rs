//! Shape casts: where a convex body that moves in a straight line first hits another body.

use super::contact::{segment_near, separation};
use super::{ConvexBody, Piece, pieces_within};
use crate::gjk::{ConvexPair, Separation};
use crate::math::tolerance::{CAST_SLOP, GRAZING_SINE};
use crate::shape::{Convex, Line, Swept, Unbounded};
use glam::DVec3;

/// The distance travelled, and the separation from `moving` to `target` as they meet. Touching the target while moving
/// along it or away from it is a miss.
pub fn cast(moving: &ConvexBody, direction: DVec3, target: Piece, max_distance: f64) -> Option<(f64, Separation)> {
    let from_moving = || separation(target, moving).flipped();
    let at_start = || pieces_within(Piece::Convex(moving), target, 0.0).then(|| (0.0, from_moving()));
    let is_blocked = |shape: &Convex, length: f64| {
        is_in_the_way(moving, direction * 2.0 * length, shape, moving.tolerance + target.tolerance()).then_some(())
    };
    let hit = match target {
        Piece::Convex(target) => {
            is_blocked(&target.shape, moving.aabb.union(&target.aabb).size_sum())?;
            at_start().or_else(|| cast_by_gjk(&moving.shape, direction, &target.shape, max_distance))
        }
        Piece::Unbounded(target) => match &target.shape {
            Unbounded::Plane(_) => at_start().or_else(|| cast_at_plane(from_moving(), direction)),
            Unbounded::Line(line) => {
                // Far enough for the body to have passed the line, however shallow the angle between them.
                let apart = moving.aabb.centre().as_dvec3().distance(line.origin);
                let length =
                    (apart + moving.aabb.size_sum()) / line.direction.cross(direction).length().max(GRAZING_SINE);
                is_blocked(&segment_near(line, moving, length), length)?;
                at_start().or_else(|| cast_at_line(moving, direction, line, length, max_distance))
            }
        },
    };
    hit.filter(|(_, separation)| separation.normal.dot(direction) > GRAZING_SINE)
}

fn cast_by_gjk(moving: &Convex, direction: DVec3, target: &Convex, max_distance: f64) -> Option<(f64, Separation)> {
    let (a, b) = (|towards| moving.support(towards), |towards| target.support(towards));
    ConvexPair::new(&a, &b, [moving.radius(), target.radius()]).cast(direction, max_distance)
}

/// A line nearly parallel to the cast needs a very long segment, and GJK's minimum separation grows with that length.
/// So the cast is repeated with the shortest segment that contains the first hit.
fn cast_at_line(
    moving: &ConvexBody,
    direction: DVec3,
    line: &Line,
    length: f64,
    max_distance: f64,
) -> Option<(f64, Separation)> {
    let hit = cast_by_gjk(&moving.shape, direction, &segment_near(line, moving, length), max_distance)?;
    let enough = 2.0 * (hit.0 + moving.aabb.size_sum()) + length * GRAZING_SINE;
    if 2.0 * enough < length { cast_at_line(moving, direction, line, enough, max_distance) } else { Some(hit) }
}

fn cast_at_plane(start: Separation, direction: DVec3) -> Option<(f64, Separation)> {
    let travel = start.distance / start.normal.dot(direction);
    (travel >= 0.0).then(|| (travel, Separation { on_b: start.on_a() + direction * travel, ..start }))
}

/// Whether a body's swept volume penetrates a target by more than [`CAST_SLOP`] allows. Ignoring shallower overlaps
/// lets the body slide over the seam between two flush surfaces.
fn is_in_the_way(moving: &ConvexBody, path: DVec3, target: &Convex, tolerance: DVec3) -> bool {
    let (span, moving) = (moving.aabb.size_sum(), &moving.shape);
    let whole_path = Swept { shape: moving, from: DVec3::ZERO, path };
    let swept = |towards| whole_path.support(towards);
    let target_support = |towards| target.support(towards);
    let pair = ConvexPair::new(&swept, &target_support, [moving.radius(), target.radius()]);
    pair.separation_unless_deeper(tolerance.element_sum() + CAST_SLOP * span).is_none_or(|(normal, distance)| {
        let slack = normal.abs().dot(tolerance);
        // A shape with no width never penetrates deeply and would slip between two triangles, so any touch stops it.
        let width = moving.radius() - moving.height_over(moving.support(normal), normal);
        distance <= if width > 2.0 * slack { -slack - CAST_SLOP * width } else { slack }
    })
}
