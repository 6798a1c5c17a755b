//! Fuzzes hulls and meshes. A query on the whole shape must agree with brute force over its points or triangles.

use super::check_hit;
use super::input::{Input, shown};
use crate::check;
use crate::collide::Placed;
use crate::error::Result;
use crate::query::{Cast, single};
use crate::shape::{Composite, Mesh, PartId, RaySpace, Source, WorldShape};
use crate::{Collider, Shape};
use arbitrary::Unstructured;
use glam::{DVec3, Vec3};

/// Enough for a hull to have a BVH.
const MAX_POINTS: usize = 160;

/// Builds a hull, a mesh or a heightfield, and queries it.
pub fn building(bytes: &[u8]) {
    let input = &mut Input(Unstructured::new(bytes));
    _ = if input.any() { hull(input) } else { surface(input) };
}

fn hull(input: &mut Input) -> Result<()> {
    let (placement, direction) = (input.place(Collider::changes()), check::axis(input.query(), "direction")?);
    let points = shown(input.points(MAX_POINTS));
    let body = placed(Shape::convex(&points)?, &placement)?;
    let hull = body.get().moving_body().expect("a hull is convex");
    let (extent, slack) = (hull.shape.support(direction).dot(direction), hull.tolerance.element_sum());
    let frame = with_mesh(&placed(Shape::mesh(&[], &[])?, &placement)?, |mesh| mesh.instance.frame);
    for point in points.iter().map(|&point| frame.transform_point3(Vec3::from(point).into())) {
        assert!(point.dot(direction) <= extent + slack, "{point} lies beyond the support point");
        assert!(body.has_vanished() || single::contains(&body, point), "{point} lies outside its hull");
    }
    check_outline(&body);
    Ok(())
}

fn surface(input: &mut Input) -> Result<()> {
    let (placement, cast) = (input.place(Collider::changes()), input.cast()?);
    let (point, other) = (check::point(input.query(), "point")?, input.collider()?.placed()?);
    let whole = placed(shown(input.surface(MAX_POINTS / 4)?), &placement)?;
    let mut triangles = with_mesh(&whole, |mesh| {
        let alone = |index: u32| Shape::mesh(&mesh.own_corners(PartId::new(index)), &[[0, 1, 2]]);
        triangles_of(mesh).map(|index| placed(alone(index)?, &placement)).collect::<Result<Vec<_>>>()
    })?;
    triangles.retain(|triangle| !triangle.has_vanished());
    check_outline(&whole);

    let touches = |body: &Placed| single::intersects(body, &other);
    assert!(touches(&whole) || !triangles.iter().any(touches), "the tree hides a triangle from a shape");
    let slack = whole.get().body().tolerance().element_sum();
    let distance = |body: &Placed| single::closest_point(body, point, false).distance(point);
    check_is_least(distance(&whole), triangles.iter().map(distance), slack);
    if let Some(cast) = cast.filter(|cast| cast.rules.backfaces && cast.rules.hit_inside) {
        let hit = single::raycast(&whole, &cast);
        hit.found().inspect(check_hit);
        if !whole.has_vanished() {
            with_mesh(&whole, |mesh| check_is_least(hit.distance, hit_distances(mesh, &cast), slack));
        }
    }
    Ok(())
}

/// The distance to each triangle that a ray hits, leaving out hits that depend on the rounding tolerance.
fn hit_distances(mesh: &Mesh, Cast { ray, rules, .. }: &Cast) -> impl Iterator<Item = f64> {
    triangles_of(mesh).filter_map(move |number| {
        let (triangle, distance) = (mesh.triangle(number).0, RaySpace::new(mesh, ray).project(number).distance()?);
        let is_on_it = triangle.closest_point(ray.at(distance)).distance(ray.at(distance)) < 1e-13;
        (is_on_it && triangle.normal().is_some() && distance < rules.max_distance).then_some(distance)
    })
}

fn triangles_of(mesh: &Mesh) -> impl Iterator<Item = u32> {
    let geometry = mesh.instance.geometry;
    let field = if let Source::Heightfield(field) = &geometry.source { Some(field) } else { None };
    let count = field.map_or(geometry.triangles.len() as u32, |field| field.triangle_count());
    (0..count).filter(move |&index| !field.is_some_and(|field| field.is_in_hole(index)))
}

fn placed(shape: Shape, placement: &Collider) -> Result<Placed> {
    placement.clone().shape(shape).placed()
}

fn with_mesh<T>(body: &Placed, read: impl FnOnce(&Mesh) -> T) -> T {
    let WorldShape::Composite(Composite::Mesh(mesh)) = body.get().shape() else { panic!("it is not a mesh") };
    read(&mesh)
}

#[track_caller]
fn check_is_least(found: f64, all: impl Iterator<Item = f64>, slack: f64) {
    let least = all.fold(f64::INFINITY, f64::min);
    assert!(found <= least * (1.0 + 1e-9) + slack, "the tree finds {found}, and brute force {least}");
}

fn check_outline(body: &Placed) {
    let mut check = |from: DVec3, to: DVec3| assert!(from.is_finite() && to.is_finite());
    body.get().shape().outline(&mut check);
}
