//! The separation of a cylinder from a triangle. GJK converges slowly on a cylinder's rim, and takes several times as long.

use crate::gjk::Separation;
use crate::math::tolerance::MIN_SEPARATION;
use crate::math::{fast_max, unit};
use crate::shape::{CapsuleOrCylinder, Triangle};
use glam::DVec3;

const MAX_ITERATIONS: usize = 24;

/// None if they touch, or if the result could not be proved by a separating plane.
pub fn separation(triangle: &Triangle, cylinder: &CapsuleOrCylinder) -> Option<Separation> {
    let Triangle(corners) = triangle;
    let precision = MIN_SEPARATION * (cylinder.radius + cylinder.half);
    let towards = |point: DVec3| vector_to(cylinder, point);
    // If no point of the triangle is nearer along a direction than the points that gave it, it is the best.
    let proved = |on_triangle: DVec3, apart: DVec3, normal: DVec3| {
        let lowest = cylinder.support(-normal);
        let distance = -corners.iter().map(|&corner| normal.dot(corner - lowest)).fold(f64::MIN, fast_max);
        (distance > precision && distance >= apart.length() - precision).then(|| Separation {
            normal,
            distance,
            on_b: on_triangle + normal * distance,
        })
    };
    let from_corners = [towards(corners[0]), towards(corners[1]), towards(corners[2])];
    for (at, next) in [(0, 1), (1, 2), (2, 0)] {
        let (corner, edge) = (corners[at], corners[next] - corners[at]);
        let slopes = [from_corners[at].dot(edge), from_corners[next].dot(edge)];
        let found = if slopes[0] <= 0.0 {
            unit(from_corners[at]).and_then(|normal| proved(corner, from_corners[at], normal))
        } else if slopes[1] < 0.0 {
            let close_enough = 1024.0 * precision * edge.length();
            let point = corner + edge * root(|along| towards(corner + edge * along).dot(edge), slopes, close_enough);
            let apart = towards(point);
            unit(apart.reject_from(edge)).and_then(|normal| proved(point, apart, normal))
        } else {
            None
        };
        if found.is_some() {
            return found;
        }
    }
    let front = triangle.normal()?;
    let normal = front * front.dot(cylinder.centre - corners[0]).signum();
    let lowest = cylinder.support(-normal);
    let on_triangle = triangle.closest_point(lowest);
    proved(on_triangle, lowest - on_triangle, normal)
}

/// The shortest vector from a point to a solid cylinder.
#[inline]
fn vector_to(cylinder: &CapsuleOrCylinder, point: DVec3) -> DVec3 {
    let to_centre = cylinder.centre - point;
    let height = to_centre.dot(cylinder.axis);
    let across = to_centre - cylinder.axis * height;
    across * fast_max(1.0 - cylinder.radius / across.length(), 0.0)
        + cylinder.axis * fast_max(height.abs() - cylinder.half, 0.0).copysign(height)
}

/// Where a falling function crosses zero between 0 and 1, given its values at those, by the Illinois method.
fn root(function: impl Fn(f64) -> f64, [first, last]: [f64; 2], close_enough: f64) -> f64 {
    let (mut kept, mut latest) = ((0.0, first), (1.0, last));
    for _ in 0..MAX_ITERATIONS {
        let at = (kept.0 * latest.1 - latest.0 * kept.1) / (latest.1 - kept.1);
        let value = function(at);
        if value.abs() <= close_enough {
            return at;
        }
        if value * latest.1 < 0.0 {
            kept = latest;
        } else {
            kept.1 /= 2.0;
        }
        latest = (at, value);
    }
    latest.0
}
