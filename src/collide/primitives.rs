//! The separations of spheres, capsules and boxes in closed form, which is many times faster than GJK and EPA.

use super::capsule_triangle::Capsule;
use crate::gjk::{ConvexPair, Separation};
use crate::math::tolerance::{F64_ROUNDING, MIN_SEPARATION};
use crate::math::{closest_fractions, unit};
use crate::shape::{Convex, Cuboid, Sphere};
use glam::{DVec3, Vec3Swizzles};

/// Two edges count as parallel below this squared sine. The face axes then cover their cross product.
const PARALLEL: f64 = 1e-12;

/// None if the pair has no closed form, or is in a position that its closed form leaves to GJK.
#[inline]
pub fn separation(a: &Convex, b: &Convex) -> Option<Separation> {
    match (a, b) {
        (Convex::Cuboid(a), Convex::Cuboid(b)) => boxes(a, b),
        (Convex::Cuboid(cuboid), Convex::Sphere(sphere)) => Some(box_and_sphere(cuboid, sphere)),
        (Convex::Sphere(sphere), Convex::Cuboid(cuboid)) => Some(box_and_sphere(cuboid, sphere).flipped()),
        _ => capsules(&Capsule::of(a)?, &Capsule::of(b)?),
    }
}

/// None if the two axes cross.
fn capsules(a: &Capsule, b: &Capsule) -> Option<Separation> {
    let (on_a, on_b) = closest_fractions(a.start - b.start, a.along, b.along);
    let (on_a, on_b) = (a.start + a.along * on_a, b.start + b.along * on_b);
    let length = on_a.distance(on_b);
    let normal = (on_b - on_a) / length;
    let separation = Separation { normal, distance: length - a.radius - b.radius, on_b: on_b - normal * b.radius };
    (length > MIN_SEPARATION * (on_b.abs() + a.along.abs() + b.along.abs()).element_sum()).then_some(separation)
}

fn box_and_sphere(cuboid: &Cuboid, &Sphere { centre, radius }: &Sphere) -> Separation {
    let local = cuboid.axes.transpose_mul_vec3(centre - cuboid.centre);
    let gaps = local.abs() - cuboid.half;
    let outside = gaps.max(DVec3::ZERO);
    let direction = unit(outside).unwrap_or_else(|| DVec3::AXES[gaps.max_position()]);
    let normal = cuboid.axes * direction.copysign(local);
    Separation { normal, distance: gaps.dot(direction) - radius, on_b: centre - normal * radius }
}

/// The separating axis test, in the first box's frame. None unless the boxes overlap, because the distance between
/// boxes that are apart may lie along none of its axes.
fn boxes(a: &Cuboid, b: &Cuboid) -> Option<Separation> {
    let (b_in_a, apart) = (a.axes.transpose() * b.axes, a.axes.transpose_mul_vec3(b.centre - a.centre));
    let cosines = b_in_a.abs();
    let on_a_faces = a.half + cosines * b.half - apart.abs();
    let on_b_faces = b.half + cosines.transpose_mul_vec3(a.half) - b_in_a.transpose_mul_vec3(apart).abs();
    let (a_face, b_face) = (on_a_faces.min_position(), on_b_faces.min_position());
    let (mut depth, mut axis, mut feature) = if on_a_faces[a_face] <= on_b_faces[b_face] {
        (on_a_faces[a_face], DVec3::AXES[a_face], Feature::FaceOfA)
    } else {
        (on_b_faces[b_face], b_in_a.col(b_face), Feature::FaceOfB)
    };
    let noise = 1024.0 * F64_ROUNDING * (a.half + b.half).element_sum();
    for b_edge in 0..3 {
        // One edge of b against all three of a.
        let (edge, size, next, last) = (b_in_a.col(b_edge), cosines.col(b_edge), (b_edge + 1) % 3, (b_edge + 2) % 3);
        let radii = a.half.yzx() * size.zxy()
            + a.half.zxy() * size.yzx()
            + cosines.col(last) * b.half[next]
            + cosines.col(next) * b.half[last];
        let (overlaps, squared_sines) = (radii - apart.cross(edge).abs(), (edge * edge).yzx() + (edge * edge).zxy());
        for a_edge in 0..3 {
            let (overlap, limit) = (overlaps[a_edge] + noise, depth * depth.abs() * squared_sines[a_edge]);
            if (overlap * overlap.abs() < limit) & (squared_sines[a_edge] > PARALLEL) {
                let sine = squared_sines[a_edge].sqrt();
                (depth, axis) = (overlaps[a_edge] / sine, DVec3::AXES[a_edge].cross(edge) / sine);
                feature = Feature::Edges(a_edge, b_edge);
            }
        }
    }
    let normal = a.axes * (axis * axis.dot(apart).signum());
    (depth >= 0.0).then(|| Separation {
        normal,
        distance: -depth,
        on_b: deepest_point(a, b, normal * depth, normal, feature),
    })
}

/// What gave the axis of least overlap.
enum Feature {
    FaceOfA,
    FaceOfB,
    /// The axes along which the edge of each box runs.
    Edges(usize, usize),
}

/// The point of `b` that touches `a` once `b` has been pushed clear.
fn deepest_point(a: &Cuboid, b: &Cuboid, push: DVec3, normal: DVec3, feature: Feature) -> DVec3 {
    let (a_corner, b_corner) = (a.support(normal), b.support(-normal));
    let edge_from = |cuboid: &Cuboid, corner: DVec3, axis: usize| {
        let direction = cuboid.axes.col(axis);
        direction * (2.0 * direction.dot(cuboid.centre - corner))
    };
    let on_b = match feature {
        Feature::FaceOfA => b_corner,
        Feature::FaceOfB => a_corner - push,
        Feature::Edges(a_axis, b_axis) => {
            let (a_edge, b_edge) = (edge_from(a, a_corner, a_axis), edge_from(b, b_corner, b_axis));
            b_corner + b_edge * closest_fractions(a_corner - b_corner, a_edge, b_edge).1
        }
    };
    let gap = MIN_SEPARATION * (on_b.abs() + a.half + b.half).element_sum();
    let holds = |cuboid: &Cuboid, point: DVec3| {
        cuboid.axes.transpose_mul_vec3(point - cuboid.centre).abs().cmple(cuboid.half + gap).all()
    };
    if holds(a, on_b + push) && holds(b, on_b) {
        return on_b;
    }
    // Where two faces lie flat together, the corner that was chosen may overhang.
    let moved_clear = |towards| a.support(towards) - push - normal * (1024.0 * gap);
    ConvexPair::new(&moved_clear, &|towards| b.support(towards), [0.0; 2]).separation().on_b
}
