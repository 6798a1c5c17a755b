//! Where a bounded convex shape that moves in a straight line is stopped by another.

use super::contact::{gap, near_part};
use super::{Part, within};
use crate::gjk::{Gap, Pair};
use crate::math::tolerance::{GLANCING, SCRAPE};
use crate::shape::{Form, Swept};
use glam::DVec3;

/// The travel, and the gap as they meet. `target` is no mesh. Touching it while moving along or away is a miss.
pub fn cast(moving: &Part, direction: DVec3, target: &Part, reach: f64) -> Option<(f64, Gap)> {
    let start = || within(moving, target, 0.0).then(|| (0.0, gap(target, moving).flipped()));
    let heads_in = |(_, gap): &(f64, Gap)| gap.normal.dot(direction) > GLANCING;
    if let Form::Plane(_) = &target.form {
        return start().or_else(|| cast_at_plane(gap(moving, target), direction)).filter(heads_in);
    }
    let length = path_length(moving, direction, target);
    let near = near_part(&target.form, moving, length);
    if !is_in_the_way(moving, direction * 2.0 * length, &near, moving.tolerance + target.tolerance) {
        return None;
    }
    start().or_else(|| advance(moving, direction, &target.form, length, reach)).filter(heads_in)
}

/// A ray that it runs nearly along is cut very long, and the cast then stops far short. A second cut is as short as may be.
#[inline(never)]
fn advance(moving: &Part, direction: DVec3, target: &Form, length: f64, reach: f64) -> Option<(f64, Gap)> {
    let near = near_part(target, moving, length);
    let (a, b) = (|towards| moving.form.support(towards), |towards| near.support(towards));
    let found = Pair::new(&a, &b, [moving.form.radius(), near.radius()]).cast(direction, reach)?;
    let enough = 2.0 * (found.0 + moving.bounds.span()) + length * GLANCING;
    if !target.is_bounded() && 2.0 * enough < length {
        advance(moving, direction, target, enough, reach)
    } else {
        Some(found)
    }
}

fn cast_at_plane(gap: Gap, direction: DVec3) -> Option<(f64, Gap)> {
    let travel = gap.distance / gap.normal.dot(direction);
    (travel >= 0.0).then(|| (travel, Gap { on_b: gap.on_a() + direction * travel, ..gap }))
}

/// Whether a shape's whole path goes deeper into a target than a scrape. So it slides over a flush seam.
fn is_in_the_way(moving: &Part, path: DVec3, target: &Form, tolerance: DVec3) -> bool {
    let (span, moving) = (moving.bounds.span(), &moving.form);
    let whole_path = Swept { form: moving, radius: moving.radius(), from: DVec3::ZERO, path };
    let swept = |towards| whole_path.support(towards);
    let target_support = |towards| target.support(towards);
    let pair = Pair::new(&swept, &target_support, [moving.radius(), target.radius()]);
    pair.unless_deeper(tolerance.element_sum() + SCRAPE * span).is_none_or(|(normal, distance)| {
        let slack = normal.abs().dot(tolerance);
        // What has no width cannot go deep, and would slip between two triangles.
        let width = moving.radius() - moving.height_over(moving.support(normal), normal);
        distance <= if width > 2.0 * slack { -slack - SCRAPE * width } else { slack }
    })
}

/// Far enough for the moving shape to have met all that it can of the target.
fn path_length(moving: &Part, direction: DVec3, target: &Part) -> f64 {
    match &target.form {
        Form::Line(line) if !target.form.is_bounded() => {
            let apart = moving.bounds.centre().as_dvec3().distance(line.origin);
            (apart + moving.bounds.span()) / line.direction.cross(direction).length().max(GLANCING)
        }
        _ => moving.bounds.union(&target.bounds).span(),
    }
}
