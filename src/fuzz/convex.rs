//! GJK and EPA: any two shapes get answers that are finite, and that two convex ones' support points bear out.

use super::input::{Input, body_of};
use super::{check_hit, check_normal};
use crate::check;
use crate::collide::{self, OwnedBody, Part};
use crate::error::Result;
use crate::math::tolerance::NOISE;
use crate::query::single;
use arbitrary::Unstructured;
use glam::DVec3;

/// Finds the contact of two shapes, casts one at the other, and tries a point and a ray on the first.
pub fn convex(bytes: &[u8]) {
    _ = two_shapes(&mut Input(Unstructured::new(bytes)));
}

fn two_shapes(input: &mut Input) -> Result<()> {
    let (a, b) = (body_of(&input.placed()?)?, body_of(&input.placed()?)?);
    if a.placed.has_vanished() || b.placed.has_vanished() {
        return Ok(());
    }
    let (one, other) = (a.body().part(), b.body().part());
    let touch = single::intersects(&a, &b);
    if touch && collide::has_depth(&one, &other) && !other.form.is_mesh() {
        let (_, gap) = collide::deepest(&one, &other).expect("shapes that touch have a contact");
        assert!(gap.distance.is_finite() && gap.on_b.is_finite(), "{gap:?}");
        check_normal(gap.normal);
    }
    if is_convex(&one) && is_convex(&other) {
        check_gap(&one, &other, touch);
    }
    let direction = check::axis(input.query(), "direction")?;
    if is_convex(&one) && !other.form.is_mesh() {
        check_cast(&one, direction, &other);
    }
    check_point(&a, check::point(input.query(), "point")?, input.any());
    input.cast()?.and_then(|cast| single::raycast(&a, &cast).found()).inspect(check_hit);
    Ok(())
}

fn is_convex(part: &Part) -> bool {
    part.form.is_bounded() && !part.form.is_mesh()
}

fn slack(a: &Part, b: &Part) -> f64 {
    8.0 * (a.tolerance + b.tolerance).element_sum()
}

/// The gap between two shapes' extremes along a direction. No direction has a wider one than their distance.
fn gap_along(a: &Part, b: &Part, normal: DVec3) -> f64 {
    b.form.height_over(a.form.support(normal), normal) - a.form.radius()
}

fn check_gap(a: &Part, b: &Part, touch: bool) {
    let (gap, slack) = (collide::gap(a, b), slack(a, b));
    check_normal(gap.normal);
    assert!((gap_along(a, b, gap.normal) - gap.distance).abs() <= slack, "the push does not part them: {gap:?}");
    assert!(if touch { gap.distance <= slack } else { gap.distance >= -slack }, "touch is {touch}, but {gap:?}");
    for axis in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        assert!(gap_along(a, b, axis) <= gap.distance + 0.01 * gap.depth() + slack, "{axis} is better than {gap:?}");
    }
}

fn check_cast(moving: &Part, direction: DVec3, target: &Part) {
    let Some((travel, gap)) = collide::cast(moving, direction, target, f64::INFINITY) else { return };
    assert!(travel.is_finite() && travel >= 0.0 && gap.on_b.is_finite(), "{travel} {gap:?}");
    check_normal(gap.normal);
    if travel > 0.0 && is_convex(target) {
        let left = gap_along(moving, target, gap.normal) - travel * direction.dot(gap.normal);
        assert!(left.abs() <= slack(moving, target), "a cast ends {left} from its target");
    }
}

fn check_point(body: &OwnedBody, point: DVec3, surface: bool) {
    let closest = single::closest_point(body, point, surface);
    assert!(closest.is_finite());
    assert!(is_a_needle(body) || single::contains(body, closest), "the closest point {closest} is not contained");
}

/// Whether float64's rounding along a shape exceeds the tolerance across it.
fn is_a_needle(body: &OwnedBody) -> bool {
    let Part { form, bounds, tolerance, .. } = body.body().part();
    form.is_bounded() && 1024.0 * NOISE * bounds.span() > tolerance.min_element() && bounds.span() > 1e4
}
