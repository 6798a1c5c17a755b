//! Hulls and meshes: what is built from any numbers answers as its points and triangles do, one by one.

use super::check_hit;
use super::input::{Input, body_of, shown};
use crate::check;
use crate::collide::OwnedBody;
use crate::error::Result;
use crate::query::{Cast, single};
use crate::shape::{Geometry, Placement, Shape};
use arbitrary::Unstructured;
use glam::{DVec3, Vec3};
use std::rc::Rc;

/// Enough for a hull to have a tree.
const MOST_POINTS: usize = 160;

/// Builds a hull, a mesh or a heightfield, and asks it questions.
pub fn building(bytes: &[u8]) {
    let input = &mut Input(Unstructured::new(bytes));
    _ = if input.any() { hull(input) } else { surface(input) };
}

fn hull(input: &mut Input) -> Result<()> {
    let (placement, direction) = (input.placement(None), check::axis(input.query(), "direction")?);
    let points = shown(input.points(MOST_POINTS));
    let body = placed(Geometry::hull(&points)?, &placement)?;
    let (part, frame) = (body.body().part(), body.placed.instance.as_ref().expect("a hull has one").frame);
    let (reach, slack) = (part.form.support(direction).dot(direction), part.tolerance.element_sum());
    for point in points.iter().map(|&point| frame.transform_point3(Vec3::from(point).into())) {
        assert!(point.dot(direction) <= reach + slack, "{point} lies beyond the support point");
        assert!(body.placed.has_vanished() || single::contains(&body, point), "{point} lies outside its hull");
    }
    check_outline(&body);
    Ok(())
}

fn surface(input: &mut Input) -> Result<()> {
    let (placement, cast) = (input.placement(None), input.cast()?);
    let (point, other) = (check::point(input.query(), "point")?, body_of(&input.placed()?)?);
    let geometry = Rc::new(shown(input.surface(MOST_POINTS / 4)?));
    let alone = |corners: &[u32; 3]| Geometry::mesh(&corners.map(|at| geometry.vertices[at as usize]), None, false);
    let triangles = geometry.triangles.iter().map(|corners| placed(alone(corners)?, &placement));
    let mut triangles = triangles.collect::<Result<Vec<_>>>()?;
    triangles.retain(|triangle| !triangle.placed.has_vanished());
    let whole = placed(geometry, &placement)?;
    check_outline(&whole);

    let touches = |body: &OwnedBody| single::intersects(body, &other);
    assert!(touches(&whole) || !triangles.iter().any(touches), "the tree hides a triangle from a shape");
    let slack = whole.body().part().tolerance.element_sum();
    let distance = |body: &OwnedBody| single::closest_point(body, point, false).distance(point);
    check_is_least(distance(&whole), triangles.iter().map(distance), slack);
    if let Some(cast) = cast.filter(|cast| cast.rules.backfaces && cast.rules.hit_inside) {
        let hit = single::raycast(&whole, &cast);
        hit.found().inspect(check_hit);
        check_is_least(hit.distance, crossings(&whole, &cast), slack);
    }
    Ok(())
}

/// The distances at which a ray meets each triangle. It leaves out those that only the allowance for rounding lets in.
fn crossings(body: &OwnedBody, Cast { ray, rules }: &Cast) -> impl Iterator<Item = f64> {
    let mesh = body.body().mesh().expect("it is one");
    let count = if body.placed.has_vanished() { 0 } else { mesh.geometry.triangles.len() as u32 };
    (0..count).filter_map(move |number| {
        let (triangle, distance) = (mesh.triangle(number).0, mesh.sighted(ray).see(number).distance()?);
        let is_on_it = triangle.closest_point(ray.at(distance)).distance(ray.at(distance)) < 1e-13;
        (is_on_it && triangle.normal().is_some() && distance < rules.max_distance).then_some(distance)
    })
}

fn placed(geometry: impl Into<Rc<Geometry>>, placement: &Placement) -> Result<OwnedBody> {
    body_of(&Placement { shape: Some(Shape::Geometry(geometry.into())), ..placement.clone() })
}

#[track_caller]
fn check_is_least(found: f64, all: impl Iterator<Item = f64>, slack: f64) {
    let least = all.fold(f64::INFINITY, f64::min);
    assert!(found <= least * (1.0 + 1e-9) + slack, "the tree finds {found}, and brute force {least}");
}

fn check_outline(body: &OwnedBody) {
    let mut check = |from: DVec3, to: DVec3| assert!(from.is_finite() && to.is_finite());
    body.body().form().outline(&mut check);
}
