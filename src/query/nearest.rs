use super::hit::{Shortlist, limited};
use super::{Hit, Scope};
use crate::collide::{self, Body, Point};
use crate::colliders::Id;
use crate::math::unit;
use crate::shape::Form;
use crate::tree::Probe;
use glam::DVec3;

impl Scope<'_> {
    /// The `count` colliders nearest to a point, the nearest first.
    pub fn nearest(&mut self, point: DVec3, count: usize, max_distance: f64) -> Vec<Hit> {
        let (spot, mut nearest) = (Point::new(point), Shortlist::new(count));
        if count > 0 {
            self.walk(&Probe::Near(&spot.bounds), max_distance, &mut |id, body, reach| {
                let hit = measure(id, body, point, &spot, reach);
                let hit = hit.and_then(|hit| Some(Hit { distance: limited(hit.distance, max_distance)?, ..hit }));
                hit.map_or(reach, |hit| nearest.offer(hit))
            });
        }
        nearest.into_hits()
    }
}

/// What touches the point is at 0, and its normal is the shortest way out.
fn measure(id: Id, body: &Body, from: DVec3, spot: &Point, reach: f64) -> Option<Hit> {
    let mut part = body.part();
    if let Form::Mesh(mesh) = &part.form {
        part = part.triangle_of(mesh, mesh.nearest_triangle(from, part.margin(), reach)?);
    }
    let point = part.form.closest_point(from, false);
    let (distance, normal) = match unit(from - point) {
        Some(away) if !collide::touch(body, &spot.body()) => (from.distance(point), away),
        _ => (0.0, collide::gap(&part, &spot.body().part()).normal),
    };
    Some(Hit { id, distance, point, normal, triangle: part.triangle })
}
