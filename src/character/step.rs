//! Stepping up.
//!
//! The contact normal at an edge depends on where a round shape touches it, and does not give the slopes of the faces
//! that meet there. Those are found by probing beside the edge with a small sphere.

use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::Blockers;
use super::walk::Journey;
use super::{Stance, crowd};
use crate::collide::{Impact, Piece};
use crate::math::{fast_max, unit};
use crate::store::Surface;
use glam::DVec3;

const MAX_PROBES: usize = 4;

/// If the obstacle is a step, raises the character to its top and returns the height gained.
pub fn step_up(
    around: &mut Surroundings,
    stance: &mut Stance,
    obstacle: &Surface,
    blockers: Blockers,
    journey: &mut Journey,
) -> Option<f64> {
    let me = around.me;
    stance.ground.as_ref()?;
    let top = step_top(around, stance, obstacle, blockers)?;
    let needed = me.height(top.point) - me.foot_height(stance.shift);
    // Rungs lie one above another, and are no stairs. So each further step is earned by going over the one before.
    let is_earned = journey.last_step.is_none_or(|(from, base): (DVec3, f64)| {
        me.horizontal(stance.shift - from).length() >= me.min_step_width - me.probe_distance
            || me.height(top.point) <= base + me.step_height + me.slack
    });
    if needed <= me.slack / 64.0 || !is_earned {
        return None;
    }
    let base = stance.ground.as_ref().map(|ground| me.height(ground.point))?;
    journey.last_step = journey
        .last_step
        .filter(|&(_, base)| me.height(top.point) <= base + me.step_height)
        .or(Some((stance.shift, base)));
    // With a skin of zero, a character exactly level with the top would still hit the step's side.
    let (before, needed) = (me.height(stance.shift), needed + me.probe_distance / 8.0);
    around.advance(&mut stance.shift, me.up * needed, blockers);
    stance.ground = Some(Surface { normal: me.up, ..top });
    let climbed = me.height(stance.shift) - before;
    journey.travelled += climbed;
    Some(climbed)
}

/// The top of the obstacle that was hit, if that is walkable, within the step height, and wide enough. Another character
/// of the same size is never a step.
pub fn step_top(around: &mut Surroundings, stance: &Stance, hit: &Surface, blockers: Blockers) -> Option<Surface> {
    let me = around.me;
    let (height, step, feet) = (me.height(hit.point), me.step_height + me.slack, me.foot_height(stance.shift));
    let highest = step + stance.ground.as_ref().map_or(feet, |ground| me.height(ground.point));
    let is_low = height <= highest || stance.ground.as_ref().is_some_and(|ground| ground.height_of(hit.point) <= step);
    if !is_low || height - feet > 2.0 * fast_max(me.step_height, me.snap) + me.slack {
        return None;
    }
    if around
        .obstacle(hit.id)
        .is_some_and(|obstacle| crowd::is_alike(me, obstacle.slot) && crowd::gives_way(me, obstacle))
    {
        return None;
    }
    let (top, mut point) = (fast_max(highest, height), hit.point);
    for _ in 0..MAX_PROBES {
        let surface = around.probe_down(point, top, height, blockers)?;
        let level = me.height(surface.point);
        if level < height - me.slack {
            break;
        }
        if !me.is_walkable(surface.normal) {
            // The top of a bevel or a rock is farther in. The next probe goes where this slope would be halfway up to `top`.
            let outwards = me.horizontal(surface.normal);
            point = surface.point
                - outwards * ((top - level) / 2.0 * me.height(surface.normal) / outwards.length_squared());
        } else if level > highest && !is_step_on_slope(around, stance, &surface, blockers) {
            break;
        } else if let Some(riser) = riser_behind(around, &surface, hit.normal, blockers) {
            // A narrow ledge is part of the riser, which may still be low enough as a whole.
            point = riser.point;
        } else {
            return Some(surface);
        }
    }
    None
}

/// What stands on a ledge within the least step width of its edge. `outwards` is the normal at which the edge was met.
fn riser_behind(around: &mut Surroundings, edge: &Surface, outwards: DVec3, blockers: Blockers) -> Option<Surface> {
    let me = around.me;
    let inwards = -unit(me.horizontal(outwards))?;
    let along_top = inwards - me.up * (edge.normal.dot(inwards) / me.height(edge.normal));
    // The probe stops at its radius and a skin from the riser, so it starts as far outside the edge.
    let radius = me.skin + me.slack;
    let start = edge.point - along_top * radius + me.up * (2.0 * me.probe_distance);
    let is_riser = &|obstacle: &Obstacle, piece: Piece, impact: &Impact| {
        !me.is_walkable(impact.separation.normal) && (blockers.impact)(obstacle, piece, impact)
    };
    let path = along_top * fast_max(me.min_step_width - me.slack, 0.0);
    around.probe(start, path, Blockers { impact: is_riser, ..blockers }).map(|stop| stop.surface)
}

/// Whether the top of a step is within the step height of the slope that the character stands on.
fn is_step_on_slope(around: &mut Surroundings, stance: &Stance, top: &Surface, blockers: Blockers) -> bool {
    let me = around.me;
    let under =
        |ground: &Surface| around.probe_down(ground.point, me.height(ground.point), me.height(ground.point), blockers);
    stance.ground.as_ref().and_then(under).is_some_and(|slope| {
        me.is_walkable(slope.normal)
            && slope.height_of(top.point) <= (me.step_height + me.slack) * me.height(slope.normal)
    })
}
