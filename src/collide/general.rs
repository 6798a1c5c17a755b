//! Exact tests for pairs with no closed form. A bounded shape takes part through its support points alone, and a mesh
//! through its triangles.

use super::Part;
use crate::gjk::Pair;
use crate::shape::{Form, Line, Plane, are_parallel};
use glam::{DVec3, Vec3A};

/// Whether two parts come within `margin` of each other, which is not negative.
#[inline(never)]
pub fn within(a: &Part, b: &Part, margin: f64) -> bool {
    let tolerance = a.tolerance + b.tolerance;
    match (&a.form, &b.form) {
        (Form::Mesh(_), _) => a.any_near(b, margin, &mut |triangle| within(triangle, b, margin)),
        (_, Form::Mesh(_)) => within(b, a, margin),
        (Form::Plane(plane), other) | (other, Form::Plane(plane)) => plane_touches(plane, other, tolerance, margin),
        _ if a.form.is_bounded() && b.form.is_bounded() => {
            a.bounds.grown(Vec3A::splat(margin as f32)).overlaps(&b.bounds)
                && convex_touch(&a.form, &b.form, tolerance, margin, (b.bounds.centre() - a.bounds.centre()).as_dvec3())
        }
        (Form::Line(line), other) if other.is_bounded() => line_touches(line, a.tolerance, b, margin),
        (other, Form::Line(line)) if other.is_bounded() => line_touches(line, b.tolerance, a, margin),
        (Form::Line(a), Form::Line(b)) => a.meets(b, tolerance + margin).is_some(),
        // Every unbounded form is a plane or a line.
        _ => unreachable!(),
    }
}

#[inline(never)]
fn convex_touch(a: &Form, b: &Form, tolerance: DVec3, margin: f64, towards_b: DVec3) -> bool {
    let grown = |towards: DVec3| a.support(towards) + tolerance.copysign(towards);
    Pair::new(&grown, &|towards| b.support(towards), [a.radius() + margin, b.radius()]).meets(towards_b)
}

fn line_touches(line: &Line, tolerance: DVec3, convex: &Part, margin: f64) -> bool {
    line.clipped(&convex.bounds.grown(Vec3A::splat(margin as f32)), tolerance).is_some_and(|(part, tolerance)| {
        convex_touch(&Form::Line(part), &convex.form, tolerance + convex.tolerance, margin, DVec3::ONE)
    })
}

fn plane_touches(plane: &Plane, other: &Form, tolerance: DVec3, margin: f64) -> bool {
    let holds =
        |plane: &Plane, point: DVec3| plane.clearance(point) <= plane.height_tolerance(point, tolerance) + margin;
    match other {
        Form::Plane(other) => {
            holds(plane, other.anchor)
                || (other.is_solid && holds(other, plane.anchor))
                || !are_parallel(plane.normal, plane.tilt, other.normal, other.tilt)
        }
        Form::Line(line) if !other.is_bounded() => {
            let approaches = line.start < 0.0 || plane.height(line.origin) * plane.normal.dot(line.direction) < 0.0;
            holds(plane, line.origin) || (approaches && !plane.runs_along(line.direction, line.drift))
        }
        convex => plane.sides().iter().all(|&side| {
            let lowest = convex.support(plane.normal * -side);
            plane.height(lowest) * side - convex.radius() <= plane.height_tolerance(lowest, tolerance) + margin
        }),
    }
}
