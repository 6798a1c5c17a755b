//! Finding the ground, and snapping down to it.

use super::Stance;
use super::slide::slide;
use super::step::step_top;
use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::{Blockers, Stop};
use super::walk::Journey;
use crate::collide::{Impact, Piece};
use crate::math::tolerance::GRAZING_SINE;
use crate::math::{Constraints, fast_max, unit};
use crate::store::Surface;
use glam::DVec3;

/// How many steep surfaces a snap may slide down.
const MAX_WALLS: usize = 3;
/// A snap slides no more than this far for each unit that it descends.
const MAX_SLANT: f64 = 2.0;

/// Applies the part of the fall that a slide held back, and descends up to `snap` more if that reaches the ground.
pub fn come_down(
    around: &mut Surroundings,
    stance: &mut Stance,
    (held_back, snap): (f64, f64),
    blockers: Blockers,
    journey: &mut Journey,
) {
    snap_down(around, stance, (held_back, snap), blockers);
    if held_back <= 0.0 {
        return;
    }
    if stance.ground.is_none() {
        slide(around, stance, (DVec3::ZERO, -held_back), blockers, journey);
    }
    if stance.ground.is_none() {
        snap_down(around, stance, (0.0, 0.0), blockers);
    }
    stance.ground.as_ref().inspect(|ground| journey.report(ground));
}

/// Moves down on to the ground if it is within `fall + snap`. Otherwise the character stays where it is, in the air.
pub fn snap_down(around: &mut Surroundings, stance: &mut Stance, (fall, snap): (f64, f64), blockers: Blockers) {
    let me = around.me;
    // A round shape that has slid over an edge is already below its ground, which counts against the snap distance.
    let sunk = stance
        .ground
        .as_ref()
        .map_or(0.0, |ground| fast_max(-me.gap_from(ground.point, ground.normal, stance.shift), 0.0));
    let (near, far) = (fall + me.slack, fall + me.slack + fast_max(snap - sunk, 0.0));
    // A short sweep meets far fewer triangles, and usually finds the ground.
    let mut landing = sweep_down(around, stance.shift, -me.up, near, blockers);
    if landing.is_none() && far > near {
        landing = sweep_down(around, stance.shift, -me.up, far, blockers);
    }
    let (mut trial, mut way, mut walls) = (*stance, -me.up, Constraints::default());
    stance.ground = None;
    for _ in 0..MAX_WALLS {
        let Some(Stop { surface, travel }) = landing else { return };
        trial.shift += way * travel;
        let is_flat = is_floor(around, &trial, &surface, blockers);
        let mut ground = if is_flat { Some(surface) } else { step_top(around, &trial, &surface, blockers) };
        if ground.is_none() {
            walls.add(surface.normal, 0.0);
            way = walls.nearest(-me.up);
            ground = wedge(around, &walls, way, &surface);
        }
        if ground.is_some() {
            (stance.shift, stance.ground) = (trial.shift, ground);
            return;
        }
        // A wall that leans back gets in the way of the snap, which goes on down along it.
        let Some(along_wall) = unit(way) else { return };
        let left = far - me.height(stance.shift - trial.shift);
        way = along_wall;
        landing = sweep_down(around, trial.shift, way, left / fast_max(-me.height(way), 1.0 / MAX_SLANT), blockers);
    }
}

/// The first surface within `length` along a unit vector. If the character rests on a floor and also touches the foot of a
/// cliff, the floor wins.
fn sweep_down(around: &mut Surroundings, from: DVec3, way: DVec3, length: f64, blockers: Blockers) -> Option<Stop> {
    let me = around.me;
    let path = way * (length + me.probe_distance / 8.0);
    let first = around.first_stop(from, path, blockers).filter(|stop| stop.travel <= length)?;
    if me.is_walkable(first.surface.normal) {
        return Some(first);
    }
    // An edge inside a surface can have a flatter normal than the surface, so the floor must be off the cliff's plane.
    let is_floor = &|obstacle: &Obstacle, piece: Piece, impact: &Impact| {
        me.is_walkable(impact.separation.normal)
            && first.surface.height_of(impact.separation.on_a()) > me.slack
            && (blockers.impact)(obstacle, piece, impact)
    };
    let path = way * (first.travel + me.slack + me.probe_distance / 8.0);
    let floor = around.first_stop(from, path, Blockers { impact: is_floor, ..blockers });
    Some(
        floor
            .filter(|floor| floor.travel <= first.travel + me.slack)
            .map_or(first, |floor| Stop { travel: first.travel, ..floor }),
    )
}

/// A character that is wedged between slopes that are each too steep cannot fall, so it gets a ground with a combined
/// normal. `slip` is how it would slide down them.
fn wedge(around: &Surroundings, walls: &Constraints, slip: DVec3, hit: &Surface) -> Option<Surface> {
    let me = around.me;
    let is_held = walls.normals().all(|normal| !me.is_walkable(normal));
    let normal = unit(me.up + slip).filter(|&normal| is_held && me.is_walkable(normal))?;
    Some(Surface { normal, is_wedge: true, ..*hit })
}

/// Whether a hit is walkable ground. The edge of a ledge is not, even if a large sphere meets it with a flat normal.
pub fn is_floor(around: &mut Surroundings, stance: &Stance, hit: &Surface, blockers: Blockers) -> bool {
    let me = around.me;
    if !me.is_walkable(hit.normal) {
        return false;
    }
    if stance.ground.as_ref().is_none_or(|ground| ground.height_of(hit.point) <= me.skin + me.slack) {
        return true;
    }
    let Some(outwards) = unit(me.horizontal(hit.normal)).filter(|_| me.height(hit.normal) < 1.0 - GRAZING_SINE) else {
        return true;
    };
    let height = me.height(hit.point);
    let lowest = height - me.probe_distance / me.min_ground_cos;
    around
        .probe_down(hit.point + outwards * me.probe_distance, height + me.probe_distance, lowest, blockers)
        .is_some_and(|near| me.is_walkable(near.normal) && me.height(near.point) >= lowest)
}

/// A body with a flat sole can land on any ledge that is wider than the skin. If the ledge is narrower than a step must be,
/// this moves the character off it, so that a wall cannot be climbed by jumps.
pub fn step_off_narrow_ledge(around: &mut Surroundings, stance: &mut Stance, blockers: Blockers) -> Option<()> {
    let (me, ground) = (around.me, stance.ground?);
    let arm = me.horizontal(ground.point - me.centre - stance.shift);
    let towards = unit(arm).filter(|_| arm.length() > me.width / 2.0 - me.min_step_width - me.skin)?;
    let wall = around.first_stop(stance.shift, towards * (2.0 * me.min_step_width), blockers)?.surface;
    let outwards = unit(me.horizontal(wall.normal)).filter(|_| me.is_wall(wall.normal))?;
    let gap = me.gap_from(wall.point, outwards, stance.shift);
    let is_at_wall = ground.height_of(wall.point) > me.slack
        && outwards.dot(ground.point - wall.point) < me.min_step_width
        && gap < me.min_step_width;
    let (mut shift, away) = (stance.shift, outwards * (me.min_step_width + me.skin - me.slack - gap));
    let is_narrow = is_at_wall
        && around.advance(&mut shift, away, blockers).is_none()
        && sweep_down(around, shift, -me.up, me.probe_distance + away.length() / me.min_ground_cos, blockers)
            .is_none_or(|below| ground.height_of(below.surface.point) < -me.slack);
    is_narrow.then(|| (stance.shift, stance.ground) = (shift, None))
}
