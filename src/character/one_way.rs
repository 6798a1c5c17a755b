//! Colliders that stop a character only from one side.

use super::Character;
use super::crossings::Crossings;
use super::surroundings::Obstacle;
use crate::collide::{Body, Impact, Piece, Sweep};
use crate::math::tolerance::FLAT_SINE;
use crate::math::unit;
use crate::shape::Ray;
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// The direction, in the world, that the solid side of a one-way collider faces. None for any other collider.
pub fn direction_of(me: &Character, obstacle: &Obstacle) -> Option<DVec3> {
    let (store, slot) = (me.scope.store, obstacle.slot);
    let local = store.one_way(slot)?;
    unit(store.shape(slot).linear_at(&store.pose(slot)) * local.as_dvec3())
}

/// Whether an impact counts. It always does on an ordinary collider.
#[inline]
pub fn stops(me: &Character, obstacle: &Obstacle, piece: Piece, sweep: &Sweep, impact: &Impact) -> bool {
    direction_of(me, obstacle).is_none_or(|facing| is_on_solid_side(me, obstacle, piece, sweep, impact, facing))
}

fn is_on_solid_side(
    me: &Character,
    obstacle: &Obstacle,
    piece: Piece,
    sweep: &Sweep,
    impact: &Impact,
    facing: DVec3,
) -> bool {
    let (normal, point) = (impact.separation.normal, impact.separation.on_a());
    if impact.separation.distance < -me.slack || normal.dot(facing) <= FLAT_SINE {
        return false;
    }
    // The edges within the side of a mesh have normals that face the solid side, although the side does not.
    let turns_away = |face: DVec3| face.dot(facing).abs() <= FLAT_SINE;
    if piece.as_triangle().and_then(|triangle| triangle.normal()).is_some_and(turns_away) {
        return false;
    }
    // A round body that comes from the side meets an edge with a normal that tilts towards the solid side.
    let came_from_front = || sweep.body.shape.height_over(point - sweep.from, facing) >= -me.slack;
    (normal.dot(facing) >= FRAC_1_SQRT_2 || came_from_front() || is_on_face(me, piece, point, normal))
        && !is_inner_side(me, obstacle, piece, point + normal * me.slack, facing)
}

fn is_on_face(me: &Character, piece: Piece, point: DVec3, normal: DVec3) -> bool {
    let Piece::Convex(body) = piece else { return true };
    let ray = Ray { origin: point + normal * me.probe_distance, direction: -normal };
    let face = match piece.as_triangle() {
        Some(triangle) => triangle.normal(),
        None => body.shape.cast(&ray, body.tolerance).map(|hit| hit.normal),
    };
    face.is_some_and(|face| face.cross(normal).length() <= FLAT_SINE)
}

/// Whether a hit is on the far side of a closed mesh, from within. A lone sheet stops a character whichever way it is wound.
fn is_inner_side(me: &Character, obstacle: &Obstacle, piece: Piece, point: DVec3, facing: DVec3) -> bool {
    let (Body::Composite(surface), Some(triangle)) = (&obstacle.body, piece.as_triangle()) else { return false };
    let next_face = || Crossings::new(surface, point, facing, f64::INFINITY, me.slack).next();
    triangle.normal().is_none_or(|front| front.dot(facing) <= FLAT_SINE) && next_face().is_some_and(|face| face.is_exit)
}
