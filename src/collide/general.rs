//! Exact tests for pairs with no closed form. A bounded shape takes part through its support points alone.

use super::Body;
use crate::gjk;
use crate::math::Bounds;
use crate::math::tolerance::BOUNDS_MARGIN;
use crate::shape::{Form, Line, Plane, are_parallel};
use glam::DVec3;

pub fn touch(a: &Body, b: &Body) -> bool {
    let tolerance = a.tolerance() + b.tolerance();
    let (a_form, b_form) = (a.form(), b.form());
    match (&a_form, &b_form) {
        (Form::Plane(plane), other) | (other, Form::Plane(plane)) => plane_touches(plane, other, tolerance),
        _ if a_form.is_bounded() && b_form.is_bounded() => {
            a.bounds.overlaps(b.bounds) && convex_touch(&a_form, &b_form, tolerance)
        }
        (Form::Line(line), other) if other.is_bounded() => line_touches(line, a, other, b),
        (other, Form::Line(line)) if other.is_bounded() => line_touches(line, b, other, a),
        (Form::Line(a), Form::Line(b)) => a.meets(b, tolerance).is_some(),
        _ => unreachable!("every unbounded form is a plane or a line"),
    }
}

/// False only if an unbounded form, with this tolerance, touches no collider whose bounds lie within `bounds`.
pub fn may_touch(form: &Form, tolerance: DVec3, bounds: &Bounds) -> bool {
    let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
    match form {
        Form::Plane(plane) => {
            let (centre, extent) = (min.midpoint(max), (max - min) / 2.0);
            let doubt = plane.height_tolerance(centre, tolerance) + plane.tilt.dot(extent);
            plane.height(centre).abs() <= plane.normal.abs().dot(extent) + f64::from(BOUNDS_MARGIN) * doubt
        }
        Form::Line(line) => line.clipped(bounds, tolerance).is_some(),
        _ => true,
    }
}

fn convex_touch(a: &Form, b: &Form, tolerance: DVec3) -> bool {
    let difference = |towards: DVec3| a.support(towards) - b.support(-towards) + tolerance.copysign(towards);
    gjk::reaches_origin(&difference, a.radius() + b.radius())
}

fn line_touches(line: &Line, line_body: &Body, convex: &Form, convex_body: &Body) -> bool {
    line.clipped(convex_body.bounds, line_body.tolerance())
        .is_some_and(|(part, tolerance)| convex_touch(&Form::Line(part), convex, tolerance + convex_body.tolerance()))
}

fn plane_touches(plane: &Plane, other: &Form, tolerance: DVec3) -> bool {
    let holds = |point: DVec3| plane.height(point).abs() <= plane.height_tolerance(point, tolerance);
    match other {
        Form::Plane(other) => holds(other.anchor) || !are_parallel(plane.normal, plane.tilt, other.normal, other.tilt),
        Form::Line(line) if !other.is_bounded() => {
            let approaches = line.start < 0.0 || plane.height(line.origin) * plane.normal.dot(line.direction) < 0.0;
            holds(line.origin) || (approaches && !plane.runs_along(line.direction, line.drift))
        }
        convex => [1.0, -1.0].into_iter().all(|side| {
            let farthest = convex.support(plane.normal * side);
            plane.height(farthest) * side + convex.radius() + plane.height_tolerance(farthest, tolerance) >= 0.0
        }),
    }
}
