//! Closest points, containment, bounds and raycasts, against parry and against constructed answers.

use super::exact::{BOUNDED, Exact, KINDS, Kind, random_setting};
use super::oracle::{from_parry, to_parry};
use super::random::Random;
use crate::query::{Cast, Hit, single};
use crate::shape::{Ray, RayRules};
use glam::DVec3;
use parry3d_f64::shape::{Shape, TriMesh};

const SOLIDS: [Kind; 6] = [Kind::Sphere, Kind::Box, Kind::Aabb, Kind::Capsule, Kind::Cylinder, Kind::Hull];

fn for_random_shapes(kinds: &[Kind], mut check: impl FnMut(&mut Random, &Exact, f64, f64)) {
    for seed in 0..16_000 {
        let random = &mut Random(seed);
        let ((size, centre, margin), kind) = (random_setting(random), random.pick(kinds));
        let shape = Exact::random(random, kind, size, centre);
        check(random, &shape, size, margin);
    }
}

fn cast(shape: &Exact, origin: DVec3, direction: DVec3) -> Option<Hit> {
    let rules = RayRules { max_distance: f64::INFINITY, hit_inside: true, backfaces: true };
    single::raycast(&shape.body(), &Cast::new(Ray { origin, direction: direction.normalize() }, rules)).found()
}

#[test]
fn closest_points_agree_with_parry() {
    for_random_shapes(&[&BOUNDED[..], &[Kind::HalfSpace, Kind::Ray]].concat(), |random, shape, size, margin| {
        let (pose, in_parry) = shape.in_parry(shape.position, size);
        let local = random.vector(-2.0, 2.0);
        let point = shape.position + local * size;
        let expected = shape.position + from_parry(in_parry.project_point(&pose, to_parry(local), true).point) * size;
        let actual = single::closest_point(&shape.body(), point, false);
        assert!(actual.distance(expected) < margin, "{actual} against {expected}: {shape:?}");
        let gap = point.distance(expected);
        if gap < 1e-9 * size || gap > margin {
            assert_eq!(single::contains(&shape.body(), point), gap < margin, "{point} in {shape:?}");
        }
    });
}

#[test]
fn surface_points_from_inside_agree_with_parry() {
    for_random_shapes(&SOLIDS, |random, shape, size, margin| {
        let (pose, in_parry) = shape.in_parry(shape.position, size);
        let (corners, _) = shape.corners();
        let middle = corners[0].midpoint(corners[corners.len() - 1]);
        let point = middle.lerp(shape.farthest(random.direction()), random.unit());
        let local = to_parry((point - shape.position) / size);
        let depth_in = |shape: &dyn Shape| shape.project_point(&pose, local, false).point.distance(local) * size;
        // From inside a hull, parry sometimes returns the point itself. Its triangles are reliable.
        let depth = match in_parry.as_convex_polyhedron().map(|hull| hull.to_trimesh()) {
            Some((vertices, indices)) => depth_in(&TriMesh::new(vertices, indices).unwrap()),
            None => depth_in(&*in_parry),
        };
        let actual = single::closest_point(&shape.body(), point, true);
        assert!((actual.distance(point) - depth).abs() < margin, "{actual} from {point}, {depth} deep in {shape:?}");
    });
}

#[test]
fn a_closest_point_on_a_plane_is_the_projection() {
    for_random_shapes(&[Kind::Plane], |random, plane, size, margin| {
        let ((anchor, normal), point) =
            (plane.anchor_and_direction(), plane.position + random.vector(-2.0, 2.0) * size);
        let expected = point - normal * normal.dot(point - anchor);
        assert!(single::closest_point(&plane.body(), point, false).distance(expected) < margin, "{plane:?}");
    });
}

#[test]
fn bounds_just_hold_the_corners() {
    for_random_shapes(&BOUNDED, |_, shape, _, margin| {
        let (min, max) = shape.body().get().shape().corners();
        for axis in DVec3::AXES {
            assert!((shape.farthest(-axis) - min).dot(axis).abs() < margin, "{min} {shape:?}");
            assert!((shape.farthest(axis) - max).dot(axis).abs() < margin, "{max} {shape:?}");
        }
    });
}

#[test]
fn raycasts_agree_with_parry() {
    let mut hits = 0;
    let kinds = [&SOLIDS[..], &[Kind::Mesh, Kind::Heightfield, Kind::HalfSpace]].concat();
    for_random_shapes(&kinds, |random, shape, size, margin| {
        let (pose, in_parry) = shape.in_parry(shape.position, size);
        let origin = random.vector(-4.0, 4.0);
        let direction = (random.vector(-1.0, 1.0) - origin).normalize();
        let by_parry = |origin: DVec3| {
            let ray = parry3d_f64::query::Ray::new(to_parry(origin), to_parry(direction));
            in_parry
                .cast_ray_and_get_normal(&pose, &ray, f64::MAX, true)
                .map(|hit| (hit.time_of_impact * size, from_parry(hit.normal)))
        };
        let (expected, actual) = (by_parry(origin), cast(shape, shape.position + origin * size, direction));
        // A ray that grazes an edge has no one right answer.
        let nudges =
            DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|axis| by_parry(origin + axis * margin / size));
        if nudges.into_iter().any(|nudged| {
            nudged.is_some() != expected.is_some()
                || nudged.zip(expected).is_some_and(|(a, b)| a.1.distance(b.1) > 0.03)
        }) {
            return;
        }
        assert_eq!(actual.is_some(), expected.is_some(), "{origin} {direction} {shape:?}");
        let Some((hit, (distance, normal))) = actual.zip(expected) else { return };
        let normal = if distance == 0.0 { -direction } else { normal };
        assert!((hit.distance - distance).abs() * normal.dot(direction).abs() < margin, "{hit:?} against {distance}");
        assert!(hit.normal.distance(normal) < 0.01, "{hit:?} against {normal}: {shape:?}");
        hits += 1;
    });
    assert!(hits > 2000, "{hits} hits");
}

#[test]
fn a_ray_aimed_at_a_point_of_any_shape_hits_there_or_sooner() {
    for_random_shapes(&KINDS, |random, shape, size, margin| {
        let mut shape = shape.clone();
        let is_flattened = matches!(shape.kind, Kind::Box | Kind::Hull | Kind::Mesh) && random.chance(0.5);
        if is_flattened {
            shape.scale[random.below(3)] = 0.0;
        }
        let local = match shape.kind {
            Kind::Sphere | Kind::Box => shape.vector * random.vector(-0.1, 0.1) * f64::from(u8::from(is_flattened)),
            Kind::Capsule | Kind::Cylinder => DVec3::ZERO,
            Kind::Hull | Kind::Mesh => shape.vertices[..3].iter().sum::<DVec3>() / 3.0,
            Kind::Heightfield => (shape.vertices[0] + shape.vertices[1] + shape.vertices[3]) / 3.0,
            Kind::Plane | Kind::HalfSpace => shape.point,
            Kind::Aabb | Kind::Segment | Kind::Ray => shape.point + shape.vector * random.between(0.1, 0.9),
        };
        let (target, direction) = (shape.to_world().transform_point3(local), random.direction());
        let Some(hit) = cast(&shape, target - direction * 20.0 * size, direction) else {
            // Rounding may move a flat shape out of the way of a ray that hits it edge on.
            return assert!(is_flattened && margin > 1e-3 * size, "missed {shape:?}");
        };
        let rate = -hit.normal.dot(direction);
        assert!(rate > 0.0 && (hit.normal.length() - 1.0).abs() < 1e-9, "{hit:?} {shape:?}");
        let beyond = (hit.distance - 20.0 * size) * rate;
        assert!(
            beyond < margin
                && (SOLIDS.contains(&shape.kind)
                    || shape.is_surface()
                    || shape.kind == Kind::HalfSpace
                    || beyond > -margin),
            "{hit:?} {shape:?}"
        );
        assert!(single::contains(&shape.body(), hit.point), "{hit:?} {shape:?}");
    });
}

#[test]
fn a_ray_hits_the_near_end_of_a_segment_in_line_with_it_and_misses_one_beside_it() {
    for_random_shapes(&[Kind::Segment, Kind::Ray], |random, line, size, margin| {
        let (start, direction) = line.anchor_and_direction();
        let hit = cast(line, start - direction * size, direction).unwrap_or_else(|| panic!("missed {line:?}"));
        assert!((hit.distance - size).abs() < margin, "{hit:?} {line:?}");
        let side = direction.cross(random.direction()).normalize();
        assert_eq!(
            cast(line, start + direction * 0.1 * size + direction.cross(side) * margin - side * size, side),
            None
        );
    });
}
