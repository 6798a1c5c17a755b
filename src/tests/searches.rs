//! Searches inside a mesh. Each must find all that brute force finds, and visit little that is not near its shape.

use super::exact::{CONVEX, Exact, Kind};
use super::random::Random;
use crate::collide::{self, Body, CompositeBody, ConvexBody, Piece, Placed, Region};
use crate::query::{Cast, single};
use crate::shape::{PartId, Ray, RayRules, RaySpace};
use crate::{Collider, Shape};
use glam::{DQuat, DVec3};

/// Long thin triangles in a square 100 wide. Each angle adds a layer of `count` planks.
fn planks(count: usize, angles: &[f64]) -> Shape {
    let mut vertices = Vec::new();
    for (&angle, plank) in angles.iter().flat_map(|angle| (0..count).map(move |plank| (angle, plank))) {
        let at = |(side, z): (usize, f64)| DVec3::new(100.0 * (plank + side) as f64 / count as f64 - 50.0, 0.0, z);
        let corners = [(0, -50.0), (0, 50.0), (1, 50.0), (0, -50.0), (1, 50.0), (1, -50.0)];
        vertices.extend(corners.map(|corner| (DQuat::from_rotation_y(angle) * at(corner)).as_vec3().to_array()));
    }
    Shape::mesh_with_winding(&vertices, None, false).unwrap()
}

fn fan(count: usize) -> Shape {
    let rim = |at: usize| {
        (DQuat::from_rotation_y(std::f64::consts::TAU * at as f64 / count as f64) * DVec3::X * 50.0).as_vec3()
    };
    let vertices: Vec<_> = (0..count).flat_map(|at| [[0.0; 3], rim(at).into(), rim(at + 1).into()]).collect();
    Shape::mesh_with_winding(&vertices, None, false).unwrap()
}

/// It rises by 1 in 2 along x.
fn hillside(samples: usize) -> Shape {
    let heights: Vec<_> =
        (0..samples * samples).map(|at| 50.0 * ((at % samples) as f32 / (samples - 1) as f32 - 0.5)).collect();
    Shape::heightfield(&heights, samples as u32, [100.0, 1.0, 100.0]).unwrap()
}

fn surface_of(placed: &Placed) -> CompositeBody<'_> {
    let Body::Composite(surface) = placed.get().body() else { panic!("it is not a mesh") };
    surface
}

fn parts<'a>(surface: &'a CompositeBody) -> impl Iterator<Item = ConvexBody<'a>> {
    let mesh = surface.shape.as_triangles().unwrap();
    (0..mesh.instance.geometry.triangles.len() as u32).map(|index| surface.part(PartId::new(index)))
}

fn visited(mesh: &Placed, region: &Region, cutoff: f64) -> Vec<Option<PartId>> {
    let mut visited = Vec::new();
    mesh.get().body().search(&region.query(), cutoff, &mut |piece| {
        visited.push(piece.part());
        cutoff
    });
    visited
}

#[test]
fn no_search_misses_a_triangle_under_any_transform() {
    let (meshes, mut found) = ([planks(100, &[0.7]), planks(60, &[0.4, 1.3]), fan(300), hillside(17)], 0);
    for seed in 0..600 {
        let random = &mut Random(seed);
        let centre = random.direction() * random.pick(&[0.0, 1e4]);
        let mut place = Exact::random(random, Kind::Mesh, 1.0, centre);
        place.scale[random.below(3)] *= random.pick(&[1.0, 1.0, 1.0, 30.0, 0.0]);
        let mesh = place.collider().shape(meshes[seed as usize % 4].clone()).placed().unwrap();
        let (surface, spot) =
            (surface_of(&mesh), place.to_world().transform_point3(random.vector(-30.0, 30.0).with_y(0.0)));
        let kind = random.pick(&CONVEX);
        let mut shape = Exact::random(random, kind, 1.0, spot);
        shape.vector *= DVec3::ONE + random.pick(&[DVec3::ZERO, DVec3::Y, DVec3::ONE]) * 30.0;
        let (shape, margin, direction) = (shape.body(), random.pick(&[0.0, 2.0]), random.direction());
        let body = shape.get().moving_body().unwrap();

        let near = visited(&mesh, &Region::around(&body, margin), 0.0);
        let ahead = visited(&mesh, &Region::along(&body, (DVec3::ZERO, body.aabb), (direction, 9.0), 0.0), 9.0);
        for part in parts(&surface) {
            let is_near = collide::pieces_within(Piece::Convex(&part), Piece::Convex(&body), margin);
            assert!(!is_near || near.contains(&part.part), "seed {seed}");
            let is_hit = || collide::cast(&body, direction, Piece::Convex(&part), 9.0).is_some_and(|hit| hit.0 <= 9.0);
            assert!(ahead.contains(&part.part) || !is_hit(), "seed {seed}");
            found += u32::from(is_near);
        }

        let origin = spot - direction * random.pick(&[3.0, 1e4]);
        let nearest = parts(&surface)
            .map(|part| part.shape.closest_point(origin, false).distance(origin))
            .fold(f64::MAX, f64::min);
        assert!(
            single::closest_point(&mesh, origin, false).distance(origin) < nearest * (1.0 + 1e-9) + 1e-9,
            "seed {seed}"
        );
        let (ray, triangles) = (Ray { origin, direction }, surface.shape.as_triangles().unwrap());
        let distances =
            parts(&surface).filter_map(|part| RaySpace::new(triangles, &ray).project(part.part?.index()).distance());
        let rules = RayRules { max_distance: f64::INFINITY, hit_inside: true, backfaces: true };
        let first = distances.fold(f64::INFINITY, f64::min);
        assert!(single::raycast(&mesh, &Cast::new(ray, rules)).distance <= first * (1.0 + 1e-9), "seed {seed}");
    }
    assert!(found > 10_000, "{found}");
}

#[test]
fn a_large_shape_just_clear_of_a_hillside_visits_few_of_its_triangles() {
    let (hill, up) = (Collider::new(hillside(201)).placed().unwrap(), DVec3::new(-1.0, 2.0, 0.0).normalize());
    let along_slope = DQuat::from_rotation_arc(DVec3::Y, DVec3::new(2.0, 1.0, 2.0).normalize());
    let beam = DVec3::new(0.2, 120.0, 0.2);
    for (kind, size) in [
        (Kind::Capsule, beam),
        (Kind::Box, beam),
        (Kind::Sphere, DVec3::splat(40.0)),
        (Kind::Cylinder, DVec3::splat(60.0)),
    ] {
        let shape = Exact { rotation: along_slope, ..Exact::new(kind, DVec3::ZERO, size) };
        let shape = shape.moved(up * (1.0 - shape.farthest(-up).dot(up))).body();
        let body = shape.get().moving_body().unwrap();
        assert!(visited(&hill, &Region::around(&body, 0.0), 0.0).len() < 200, "{kind:?}");
        assert!(
            visited(&hill, &Region::along(&body, (DVec3::ZERO, body.aabb), (DVec3::Z, 20.0), 0.0), 20.0).len() < 200,
            "{kind:?}"
        );
    }
}

#[test]
fn a_small_shape_on_thin_triangles_at_an_angle_visits_few_more_than_it_touches() {
    let turned = Collider::new(planks(1000, &[0.0])).rotation(DQuat::from_rotation_y(0.8).as_quat().into());
    let meshes = [planks(1000, &[0.8]), planks(1000, &[0.4, 1.3]), fan(4000)].map(Collider::new);
    for (at, mesh) in meshes.into_iter().chain([turned]).enumerate() {
        let (mesh, body) = (mesh.placed().unwrap(), ConvexBody::ball(DVec3::new(10.0, 0.0, 17.0), 0.3));
        let surface = surface_of(&mesh);
        let touched = parts(&surface)
            .filter(|part| collide::pieces_within(Piece::Convex(part), Piece::Convex(&body), 0.0))
            .count();
        assert!(touched > 10 && visited(&mesh, &Region::around(&body, 0.0), 0.0).len() < 4 * touched, "mesh {at}");
    }
}
