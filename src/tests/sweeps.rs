//! Where a shape on a sweep comes within its skin of a triangle, against parry.

use super::oracle::to_parry;
use super::random::Random;
use crate::collide::{Body, ConvexBody, Piece, Sweep, general_separation};
use crate::math::Aabb;
use crate::math::tolerance::SKIN_SLOP;
use crate::shape::{CapsuleOrCylinder, Convex, Triangle};
use glam::{DVec3, Vec3A};
use parry3d_f64::math::Pose;
use parry3d_f64::query;
use parry3d_f64::shape::SharedShape;

const SKIN: f64 = 0.01;

fn body(shape: Convex) -> ConvexBody {
    let (min, max) = shape.corners();
    let aabb = Aabb::of_points(&[min, max], Vec3A::splat(1e-6));
    ConvexBody { shape, aabb, tolerance: DVec3::splat(1e-9), part: None }
}

#[test]
fn the_separation_of_a_cylinder_from_a_triangle_is_that_of_gjk() {
    let (mut random, mut apart) = (Random(12), 0);
    for _ in 0..20_000 {
        let (size, middle) = (random.pick(&[0.03, 0.5, 8.0]), random.vector(-1.0, 1.0));
        let mut corners = [(); 3].map(|()| middle + random.vector(-size, size));
        let axis = random.rotation() * DVec3::Y;
        match random.below(4) {
            0 => corners[1] = corners[0] + axis * size,
            1 => corners = corners.map(|corner| middle + (corner - middle).reject_from(axis)),
            _ => {}
        }
        let shape = CapsuleOrCylinder { centre: DVec3::ZERO, axis, half: 0.6, radius: 0.3, is_capsule: false };
        let (cylinder, triangle) = (body(Convex::CapsuleOrCylinder(shape)), body(Convex::Triangle(Triangle(corners))));
        let found = Sweep::new(&cylinder, DVec3::ZERO, DVec3::ZERO, SKIN)
            .separation_from(Piece::Convex(&triangle), DVec3::ZERO);
        let expected = general_separation(&triangle.shape, &cylinder.shape);
        assert!((found.distance - expected.distance).abs() < 1e-7, "{found:?} {expected:?}");
        if expected.distance > 1e-3 {
            assert!(found.normal.distance(expected.normal) < 2e-3, "{found:?} {expected:?}");
            assert!(triangle.shape.closest_point(found.on_a(), false).distance(found.on_a()) < 1e-5);
            apart += 1;
        }
    }
    assert!(apart > 10_000, "{apart} apart");
}

#[test]
fn a_capsule_stops_at_its_skin_from_a_triangle_and_misses_none() {
    let (mut random, mut stops) = (Random(11), 0);
    for _ in 0..5000 {
        let mut corners = [(); 3].map(|()| random.vector(-2.0, 2.0));
        let (centre, axis) = (random.direction() * 5.0, random.rotation() * DVec3::Y);
        if random.chance(0.3) {
            corners[1] = corners[0] + axis;
        }
        let (half, radius) = (random.pick(&[0.0, 0.5]), random.pick(&[0.0, 0.3]));
        let path = (random.vector(-1.0, 1.0) - centre) * random.between(0.7, 2.0);
        let distance_after = |travel: f64| {
            let [a, b, c] = corners.map(to_parry);
            let [start, end] = [-half, half].map(|arm| to_parry(centre + axis * arm + path.normalize() * travel));
            // Parry's distance is accurate only to 1e-5 for round shapes, so it gets the core and the
            // radius is subtracted.
            let (triangle, core) = (SharedShape::triangle(a, b, c), SharedShape::segment(start, end));
            query::distance(&Pose::IDENTITY, &*triangle, &Pose::IDENTITY, &*core).unwrap().distance - radius
        };

        let (capsule, mut stop) =
            (body(Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half, radius, is_capsule: true })), None);
        let sweep = Sweep::new(&capsule, DVec3::ZERO, path, SKIN);
        sweep.time_of_impact(&Body::Convex(body(Convex::Triangle(Triangle(corners)))), &mut |_, impact| {
            stop = Some(impact.travel)
        });
        let clear = stop.unwrap_or(sweep.length);
        assert!((0..=16).all(|at| distance_after(clear * f64::from(at) / 16.0) > SKIN * (1.0 - 2.0 * SKIN_SLOP)));
        if let Some(travel) = stop {
            assert!((distance_after(travel) - SKIN).abs() < 1e-6, "{corners:?} {centre} {path}");
            stops += 1;
        }
    }
    assert!(stops > 500, "{stops} stops");
}
