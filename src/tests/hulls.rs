//! Hulls of many points, and of awkward ones, against brute force and parry.

use super::oracle::{from_parry, to_parry};
use super::random::Random;
use crate::{Collider, Filter, Shape};
use glam::{DQuat, DVec3};
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::ConvexPolyhedron;

/// A point, given its index and the number of points.
type Cloud = fn(&mut Random, usize, usize) -> DVec3;

fn on_circle(at: usize, count: usize) -> DVec3 {
    DQuat::from_rotation_y(std::f64::consts::TAU * at as f64 / count as f64) * DVec3::X
}

const CLOUDS: [(&str, Cloud); 8] = [
    ("a sphere", |random, _, _| random.direction()),
    ("a ball", |random, _, _| random.vector(-1.0, 1.0)),
    ("a lattice", |random, _, _| (random.vector(-1.0, 1.0) * 3.0).round()),
    ("a cylinder", |_, at, count| on_circle(at / 2, count / 2) + DVec3::Y * (at % 2) as f64),
    ("a cone", |_, at, count| if at == 0 { DVec3::Y } else { on_circle(at, count) }),
    ("a disc", |_, at, count| on_circle(at, count)),
    ("a needle", |random, _, _| random.direction() * DVec3::new(1e4, 0.1, 0.1)),
    ("clumps", |random, at, _| on_circle(at % 5, 5) + DVec3::Y * (at % 2) as f64 + random.direction() * 2e-7),
];

/// Half of the clouds are rotated before they are rounded, which leaves their coplanar points only nearly so.
fn for_each_cloud(check: impl Fn(&str, &[DVec3], &Collider, &mut Random)) {
    for ((name, cloud), count) in CLOUDS.into_iter().flat_map(|cloud| [6, 33, 200, 3000].map(|count| (cloud, count))) {
        for seed in 0..4 {
            let random = &mut Random(seed);
            let (rotation, shift) = if seed % 2 == 0 { (DQuat::IDENTITY, 0.0) } else { (random.rotation(), 3.0) };
            let points: Vec<_> = (0..count).map(|at| (rotation * cloud(random, at, count) + shift).as_vec3()).collect();
            let shape = Shape::convex(&points.iter().map(|point| point.to_array()).collect::<Vec<_>>()).unwrap();
            check(
                name,
                &points.iter().map(|point| point.as_dvec3()).collect::<Vec<_>>(),
                &Collider::new(shape),
                random,
            );
        }
    }
}

#[test]
fn the_support_point_is_the_farthest_of_all_the_points() {
    for_each_cloud(|name, points, collider, random| {
        let placed = collider.placed().unwrap();
        let (hull, size) = (placed.get().moving_body().unwrap().shape, placed.get().aabb.size_sum());
        for _ in 0..300 {
            let direction = if random.chance(0.3) { random.vector(-1.4, 1.4).round() } else { random.direction() };
            let most = points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max);
            assert!((hull.support(direction).dot(direction) - most).abs() < 1e-10 * size, "{name}: {direction}");
        }
    });
}

#[test]
fn inner_points_are_dropped_and_still_read_back() {
    let points: Vec<_> = (0..1000).map(|at| [at % 10, at / 10 % 10, at / 100].map(|place| place as f32)).collect();
    let shape = Shape::convex(&points).unwrap();
    assert_eq!(shape.0.geometry().unwrap().vertices.len(), 8);
    assert_eq!(shape.view(), crate::ShapeView::Convex { points: &points, rounding: 0.0 });
}

#[test]
fn a_ray_enters_a_hull_where_parry_says() {
    for_each_cloud(|name, points, collider, random| {
        // Parry's own hull loses such fine detail.
        if matches!(name, "a disc" | "a needle" | "clumps") || points.len() > 200 {
            return;
        }
        let oracle =
            ConvexPolyhedron::from_convex_hull(&points.iter().copied().map(to_parry).collect::<Vec<_>>()).unwrap();
        for _ in 0..100 {
            let target =
                points.iter().sum::<DVec3>() / points.len() as f64 + (random.pick(points) - random.pick(points)) * 0.05;
            let direction = random.direction();
            let origin = target - direction * 20.0;
            let theirs =
                oracle.cast_local_ray_and_get_normal(&Ray::new(to_parry(origin), to_parry(direction)), 99.0, true);
            let ours = crate::raycast(collider, origin.into(), direction.into(), 99.0, Filter::default()).unwrap();
            assert_eq!(ours.is_some(), theirs.is_some(), "{name}");
            if let Some((ours, theirs)) = ours.zip(theirs) {
                let (normal, point) = (DVec3::from(ours.normal), DVec3::from(ours.point));
                assert!(
                    ((ours.distance - theirs.time_of_impact) * from_parry(theirs.normal).dot(direction)).abs() < 1e-4,
                    "{name}"
                );
                assert!(
                    points.iter().all(|&other| (other - point).dot(normal) < 1e-9),
                    "{name}: the normal is no face's"
                );
            }
        }
    });
}
