//! How deep two colliders are in each other, and along which direction.

use super::{NO_TRIANGLE, Part, general};
use crate::gjk::{Gap, Pair};
use crate::math::tolerance;
use crate::shape::{Form, Plane, Rod};
use glam::DVec3;

/// Two unbounded shapes have none, nor have two made of triangles.
pub fn has_depth(a: &Part, b: &Part) -> bool {
    (a.form.is_bounded() || b.form.is_bounded()) && !(a.form.is_mesh() && b.form.is_mesh())
}

/// For two parts that touch and have a depth, of which `b` is no mesh. Of a mesh, it is the deepest triangle's, whose
/// number comes with it. A tie goes to the lower.
#[inline(never)]
pub fn deepest(a: &Part, b: &Part) -> Option<(i32, Gap)> {
    let mut best: Option<(f64, i32, Gap)> = None;
    a.any_near(b, 0.0, &mut |part| {
        if part.triangle == NO_TRIANGLE || general::within(part, b, 0.0) {
            let gap = gap(part, b);
            let distance = tolerance::denoised(gap.distance);
            if best.is_none_or(|(least, triangle, _)| (distance, part.triangle) < (least, triangle)) {
                best = Some((distance, part.triangle, gap));
            }
        }
        false
    });
    best.map(|(_, triangle, gap)| (triangle, gap))
}

/// Neither part is a mesh, and one at least is bounded.
#[inline(never)]
pub fn gap(a: &Part, b: &Part) -> Gap {
    match &a.form {
        _ if !b.form.is_bounded() => gap(b, a).flipped(),
        Form::Plane(plane) => plane_gap(plane, &b.form),
        _ => {
            let near = near_part(&a.form, b, 4.0 * b.bounds.span());
            let gap = convex_gap(&near, &b.form);
            Gap { normal: resting_normal(a, b, gap.distance).unwrap_or(gap.normal), ..gap }
        }
    }
}

/// Round a cylinder's axis every way out nearly ties, and the search gives up before it has the best. A capsule of the
/// same size has those ways exactly, and no shorter ones. So a deep cylinder is tried as a capsule too.
fn convex_gap(a: &Form, b: &Form) -> Gap {
    let mut best = searched_gap(a, b);
    let (round_a, round_b) = (capsule_if_deep(a, &best), capsule_if_deep(b, &best));
    for (one, other) in [(round_a.as_ref(), Some(b)), (Some(a), round_b.as_ref()), (round_a.as_ref(), round_b.as_ref())]
    {
        if let (Some(one), Some(other)) = (one, other) {
            let gap = searched_gap(one, other);
            if gap.distance > best.distance {
                best = gap;
            }
        }
    }
    best
}

#[inline(never)]
fn capsule_if_deep(form: &Form, gap: &Gap) -> Option<Form<'static>> {
    let Form::Rod(rod @ Rod { has_round_ends: false, .. }) = form else { return None };
    (2.0 * gap.distance < -rod.radius).then_some(Form::Rod(Rod { has_round_ends: true, ..*rod }))
}

#[inline(never)]
fn searched_gap(a: &Form, b: &Form) -> Gap {
    Pair::new(&|towards| a.support(towards), &|towards| b.support(towards), [a.radius(), b.radius()]).gap()
}

/// The face of a triangle that a shape just rests on, the front for choice. Where the shape touches only an edge, any
/// direction away from that edge parts them as well, and would show as a wall in a flat floor.
fn resting_normal(a: &Part, b: &Part, distance: f64) -> Option<DVec3> {
    let Form::Triangle(triangle) = &a.form else { return None };
    let front = triangle.normal()?;
    let slack = front.abs().dot(a.tolerance + b.tolerance);
    [front, -front].into_iter().find(|&normal| distance <= slack && b.form.height_over(triangle.0[0], normal) >= -slack)
}

/// An endless line cut down to what lies within `reach` of a bounded part; any other form as it is.
#[inline(never)]
pub(super) fn near_part<'a>(form: &Form<'a>, bounded: &Part, reach: f64) -> Form<'a> {
    match form {
        Form::Line(line) if !form.is_bounded() => Form::Line(line.around(bounded.bounds.centre().as_dvec3(), reach)),
        _ => form.clone(),
    }
}

/// From a thin plane, a shape leaves by the nearer side.
#[inline(never)]
fn plane_gap(plane: &Plane, convex: &Form) -> Gap {
    let mut widest = Gap { normal: DVec3::ZERO, distance: f64::NEG_INFINITY, on_b: DVec3::ZERO };
    for &side in plane.sides() {
        let normal = plane.normal * side;
        let on_b = convex.support(-normal) - normal * convex.radius();
        if plane.height(on_b) * side > widest.distance {
            widest = Gap { normal, distance: plane.height(on_b) * side, on_b };
        }
    }
    widest
}
