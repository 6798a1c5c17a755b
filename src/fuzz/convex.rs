//! Fuzzes GJK and EPA. Every result must be finite, and must agree with the support points if both shapes are convex.

use super::input::Input;
use super::{check_hit, check_normal};
use crate::bvh::{BvhQuery, Distance};
use crate::check;
use crate::collide::{self, Body, ConvexBody, Piece, Placed};
use crate::error::Result;
use crate::math::tolerance::F64_ROUNDING;
use crate::query::single;
use crate::shape::BodyKind;
use arbitrary::Unstructured;
use glam::DVec3;

/// Finds the contact of two shapes, casts one at the other, and tries a point and a ray on the first.
pub fn convex(bytes: &[u8]) {
    _ = two_shapes(&mut Input(Unstructured::new(bytes)));
}

fn two_shapes(input: &mut Input) -> Result<()> {
    let (a, b) = (input.collider()?.placed()?, input.collider()?.placed()?);
    if a.has_vanished() || b.has_vanished() {
        return Ok(());
    }
    let (one, other) = (a.get().body(), b.get().body());
    let touch = single::intersects(&a, &b);
    if touch && collide::has_depth(&one, &other) {
        let separation = collide::contact(&one, &other).expect("shapes that touch have a contact");
        assert!(separation.distance.is_finite() && separation.on_b.is_finite(), "{separation:?}");
        check_normal(separation.normal);
    }
    if let (Body::Convex(one), Body::Convex(other)) = (&one, &other) {
        check_separation(one, other, touch);
    }
    let direction = check::axis(input.query(), "direction")?;
    if let Some(moving) = a.get().moving_body() {
        other.search(&BvhQuery::new(Distance::Zero), 0.0, &mut |piece| {
            check_cast(&moving, direction, piece);
            0.0
        });
    }
    check_point(&a, check::point(input.query(), "point")?, input.any());
    input.cast()?.and_then(|cast| single::raycast(&a, &cast).found()).inspect(check_hit);
    Ok(())
}

fn slack(a: &ConvexBody, b: &ConvexBody) -> f64 {
    8.0 * (a.tolerance + b.tolerance).element_sum()
}

/// The separation of two shapes along a direction. It never exceeds their signed distance.
fn separation_along(a: &ConvexBody, b: &ConvexBody, normal: DVec3) -> f64 {
    b.shape.height_over(a.shape.support(normal), normal) - a.shape.radius()
}

fn check_separation(a: &ConvexBody, b: &ConvexBody, touch: bool) {
    let (separation, slack) = (collide::separation(Piece::Convex(a), b), slack(a, b));
    check_normal(separation.normal);
    assert!(
        (separation_along(a, b, separation.normal) - separation.distance).abs() <= slack,
        "the push does not part them: {separation:?}"
    );
    assert!(
        if touch { separation.distance <= slack } else { separation.distance >= -slack },
        "touch is {touch}, but {separation:?}"
    );
    for axis in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        assert!(
            separation_along(a, b, axis) <= separation.distance + 0.01 * separation.depth() + slack,
            "{axis} is better than {separation:?}"
        );
    }
}

fn check_cast(moving: &ConvexBody, direction: DVec3, target: Piece) {
    let Some((travel, separation)) = collide::cast(moving, direction, target, f64::INFINITY) else { return };
    assert!(travel.is_finite() && travel >= 0.0 && separation.on_b.is_finite(), "{travel} {separation:?}");
    check_normal(separation.normal);
    if travel > 0.0
        && let Piece::Convex(target) = target
    {
        let left = separation_along(moving, target, separation.normal) - travel * direction.dot(separation.normal);
        assert!(left.abs() <= slack(moving, target), "a cast ends {left} from its target");
    }
}

fn check_point(body: &Placed, point: DVec3, surface: bool) {
    let closest = single::closest_point(body, point, surface);
    assert!(closest.is_finite());
    assert!(is_a_needle(body) || single::contains(body, closest), "the closest point {closest} is not contained");
}

/// Whether the float64 rounding error along a shape exceeds the tolerance across it.
fn is_a_needle(body: &Placed) -> bool {
    let (span, tolerance) = (body.get().aabb.size_sum(), body.get().proxy.tolerance.as_dvec3());
    body.local.shape().kind() != BodyKind::Unbounded
        && 1024.0 * F64_ROUNDING * span > tolerance.min_element()
        && span > 1e4
}
