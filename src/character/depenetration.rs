//! Takes a character out of what came from no direction, by the shortest way, and restores its skin.

use super::intruders::{may_be_bullet, with_rounding};
use super::push_out::{Room, depth_in};
use super::surroundings::{Entry, Obstacle, Surroundings};
use super::sweeps::{Blockers, surface_of};
use super::{Character, crowd, one_way};
use crate::collide::{self, Body, Impact, Piece, SurfacePlane, surface_planes, within};
use crate::gjk::Separation;
use crate::math::{axes_of, fast_max, unit};
use crate::store::{Cause, Id, Press, Surface};
use glam::DVec3;

const MAX_PUSHES: usize = 12;
/// A character that was put inside a solid looks this many times its own height for a way out.
const HEIGHTS_IF_BURIED: f64 = 16.0;

/// Resolves the deepest overlap first, which usually resolves the others too. It stays in front of the planes that are
/// in `presses`, and adds those that it finds.
pub fn depenetrate(around: &mut Surroundings, shift: &mut DVec3, presses: &mut Vec<Press>) {
    let (me, start, known) = (around.me, *shift, presses.len());
    for _ in 0..MAX_PUSHES {
        let buried_in = buried_in(around, *shift).map(|obstacle| add_way_out(me, obstacle, *shift, presses));
        if buried_in.is_none() {
            let Some(entry) = first_to_leave(around, *shift) else { return };
            around.with_piece(entry, |obstacle, piece| add_planes(me, obstacle, piece, *shift, presses));
        }
        let is_wall = |obstacle: &Obstacle| {
            (buried_in != Some(obstacle.id) || obstacle.has_outward_faces()) && !crowd::gives_way(me, obstacle)
        };
        let blocks = |obstacle: &Obstacle, _: Piece, impact: &Impact| {
            impact.separation.distance > -me.slack || !presses.iter().any(|press| press.surface.id == obstacle.id)
        };
        if !Room::new(me, start, presses).enter(around, shift, Blockers { obstacle: &is_wall, impact: &blocks }) {
            break;
        }
    }
    let depth = presses.iter().map(|press| depth_in(me, &press.surface, start)).fold(0.0, fast_max);
    let is_stuck = presses.iter().any(|press| depth_in(me, &press.surface, *shift) > me.skin + me.slack);
    if is_stuck
        && known == 0
        && presses.iter().all(|press| press.cause == Cause::Unknown)
        && let Some(outside) = dig_out(around, start, depth)
    {
        *shift = outside;
        presses.clear();
    }
}

/// A solid mesh, terrain or voxels that the character's centre is inside. The inner side of its surface is no wall.
fn buried_in<'a>(around: &'a Surroundings, shift: DVec3) -> Option<&'a Obstacle<'a>> {
    let (me, centre) = (around.me, around.me.centre + shift);
    around
        .obstacles
        .iter()
        .find(|obstacle| obstacle.body.encloses(centre) && one_way::direction_of(me, obstacle).is_none())
}

/// For a character that is buried in an obstacle. Returns the obstacle's id.
fn add_way_out(me: &Character, obstacle: &Obstacle, shift: DVec3, presses: &mut Vec<Press>) -> Id {
    let Body::Composite(solid) = &obstacle.body else { return obstacle.id };
    for SurfacePlane { part, separation, .. } in surface_planes(solid, &me.body.pushed(shift)) {
        let surface = obstacle.body.with_piece(Some(part), |piece| {
            with_rounding(me, surface_of(obstacle, piece, &Impact { travel: 0.0, separation }), piece)
        });
        presses.push(Press { surface, cause: Cause::Unknown });
    }
    obstacle.id
}

/// The deepest piece within the skin. If the character itself has grown or turned, it is the piece that was nearest before.
fn first_to_leave(around: &mut Surroundings, shift: DVec3) -> Option<Entry> {
    let me = around.me;
    let (at_rest, mut first) = (me.sweep(shift, DVec3::ZERO), None::<(f64, Entry)>);
    around.each_near(shift, &mut |around, entry| {
        around.with_piece(entry, |obstacle, piece| {
            if around.is_ignored(obstacle, piece) || may_be_bullet(me, obstacle) || crowd::peer(me, obstacle).is_some()
            {
                return;
            }
            let Some(impact) = at_rest.impact(piece) else { return };
            let rank = before_growth(me, obstacle, piece, shift).unwrap_or(impact.separation).distance;
            if first.is_none_or(|(least, _)| rank < least) && one_way::stops(me, obstacle, piece, &at_rest, &impact) {
                first = Some((rank, entry));
            }
        });
    });
    first.map(|(_, entry)| entry)
}

/// The separation from a piece to the character as it was before the game resized or turned it, if those were apart.
fn before_growth(me: &Character, obstacle: &Obstacle, piece: Piece, shift: DVec3) -> Option<Separation> {
    let placed = me.as_it_was(me.slot).filter(|_| !me.has_jumped(obstacle.slot))?;
    let mut before = placed.get().moving_body()?;
    before.translate(shift);
    Some(collide::separation(piece, &before)).filter(|separation| separation.distance > 0.0)
}

fn add_planes(me: &Character, obstacle: &Obstacle, piece: Piece, shift: DVec3, presses: &mut Vec<Press>) {
    let mut add = |separation, part, cause| {
        let surface = Surface { part, ..surface_of(obstacle, piece, &Impact { travel: 0.0, separation }) };
        presses.push(Press { surface: with_rounding(me, surface, piece), cause });
    };
    let separation = me.sweep(shift, DVec3::ZERO).separation_from(piece, shift);
    let is_new_block = obstacle.has_outward_faces() && me.is_reshaped(obstacle.slot);
    let has_come = me.is_changed(obstacle.slot) && !me.has_jumped(obstacle.slot) && !is_new_block;
    let cause = if has_come { Cause::Obstacle } else { Cause::Unknown };
    if separation.distance > -me.slack {
        add(separation, piece.part(), Cause::Character);
    } else if let Some(before) = before_growth(me, obstacle, piece, shift) {
        add(before, piece.part(), Cause::Character);
    } else if let Body::Composite(surface) = &obstacle.body {
        // The shortest way out of one triangle may lead into the next.
        let mut body = me.body.clone();
        body.translate(shift);
        surface_planes(surface, &body).iter().for_each(|plane| add(plane.separation, Some(plane.part), cause));
    } else {
        add(separation, None, cause);
    }
}

/// For a character whose shortest way out is blocked, as among tiles: the nearest free place above it or beside it. It
/// must be buried in a solid or stand knee-deep in several, so that it never leaves through a ceiling or a wall.
fn dig_out(around: &mut Surroundings, start: DVec3, depth: f64) -> Option<DVec3> {
    let (me, centre) = (around.me, around.me.centre + start);
    let mut buried_in = buried_in(around, start).map(|obstacle| obstacle.slot);
    let (mut count, mut is_knee_deep) = (0, buried_in.is_none());
    around.each_near(start, &mut |around, entry| {
        around.with_piece(entry, |obstacle, piece| {
            if !around.is_ignored(obstacle, piece) && is_deep_in(me, piece, start) {
                (count, is_knee_deep) = (count + 1, is_knee_deep && piece.rise_over(centre, me.up) < 0.0);
                buried_in = buried_in.or((piece.closest_point(centre) == centre).then_some(obstacle.slot));
            }
        });
    });
    let sides = buried_in.into_iter().flat_map(|slot| {
        let axes = axes_of(me.scope.placed(slot).proxy.rotation.as_dquat());
        [axes.x_axis, axes.y_axis, axes.z_axis]
            .into_iter()
            .filter(|&axis| me.is_wall(axis))
            .flat_map(|axis| [axis, -axis])
    });
    let upwards = (buried_in.is_some() || (is_knee_deep && count > 1)).then_some(me.up);
    let reach = match me.last {
        Some(_) => fast_max(2.0 * depth, f64::from(is_knee_deep) * me.tallness()),
        None => HEIGHTS_IF_BURIED * me.tallness(),
    };
    let ways = upwards.into_iter().chain(sides.filter_map(|side| unit(me.horizontal(side))));
    let exits = ways.filter_map(|way| exit_along(around, start, way * (reach + me.probe_distance)));
    exits.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)))
}

fn is_deep_in(me: &Character, piece: Piece, shift: DVec3) -> bool {
    me.sweep(shift, DVec3::ZERO).impact(piece).is_some_and(|impact| impact.separation.distance < -me.slack)
}

/// Goes along a path through what the character overlaps, and then back until it touches that.
fn exit_along(around: &mut Surroundings, start: DVec3, path: DVec3) -> Option<DVec3> {
    let (me, mut shift, mut is_free) = (around.me, start, true);
    let body = Body::Convex(me.body.pushed(start));
    let is_solid_around = |obstacle: &Obstacle| {
        matches!(&obstacle.body, Body::Composite(solid) if solid.shape.may_enclose())
            && within(&obstacle.body, &body, 0.0)
    };
    let is_outside = Blockers {
        obstacle: &|obstacle| obstacle.has_outward_faces() || !is_solid_around(obstacle),
        impact: &|_, _, impact| impact.separation.distance > -me.slack,
    };
    around.advance_outwards(&mut shift, path, is_outside);
    around.each_near(shift, &mut |around, entry| {
        is_free &= around
            .with_piece(entry, |obstacle, piece| around.is_ignored(obstacle, piece) || !is_deep_in(me, piece, shift));
    });
    let back = start - shift;
    (is_free && buried_in(around, shift).is_none()).then(|| {
        around.advance(&mut shift, back, Blockers::ALL);
        shift
    })
}
