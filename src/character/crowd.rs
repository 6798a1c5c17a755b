//! Characters that overlap one another. They part sideways, a little in each move, so that none climbs on another.

use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::Blockers;
use super::walk::{Journey, walk};
use super::{Character, Stance};
use crate::collide::{Body, ConvexBody, Piece, primitives};
use crate::index::Slots;
use crate::math::{fast_min, unit};
use crate::proxy::Class;
use crate::store::{Cause, Id, Press, Slot, Surface};
use glam::{DVec3, Vec3A};

/// The most that a character moves aside in one move, as a fraction of its width.
pub const PARTING_SPEED: f64 = 0.25;
/// In a throng, a character that stopped just clear of one neighbour would be pushed back by the next, and the throng would
/// take seconds to settle. So it goes this much farther than it has to.
const OVERSHOOT: f64 = 1.5;
/// A character that is deep in this many others is in the thick of a throng, where no neighbour gets an exact test.
const THICK: usize = 3;
/// Only this many of the characters that overlap one hold back its own move.
const MAX_FENCES: usize = 6;

/// Another character that this one overlaps.
#[derive(Clone, Copy)]
pub struct Overlap {
    id: Id,
    /// A horizontal unit vector, away from the other.
    normal: DVec3,
    /// How far along it the two are a skin apart.
    depth: f64,
}

/// The body of an obstacle, if that is another character, and not the ground.
pub fn peer<'a>(me: &Character, obstacle: &'a Obstacle<'a>) -> Option<&'a ConvexBody<'a>> {
    let Body::Convex(body) = &obstacle.body else { return None };
    is_peer(me, obstacle.id, obstacle.slot).then_some(body)
}

/// Whether an obstacle is a character that will step aside in its own move.
pub fn gives_way(me: &Character, obstacle: &Obstacle) -> bool {
    me.recent_move_of(obstacle.slot).is_some() && peer(me, obstacle).is_some()
}

#[inline]
fn is_peer(me: &Character, id: Id, slot: Slot) -> bool {
    let is_ground = me.last.and_then(|last| last.ground.as_ref()).is_some_and(|ground| ground.id == id);
    let is_moving = || me.recent_move_of(slot).is_some() && !is_underfoot(me, slot);
    !is_ground && me.scope.store.one_way(slot).is_none() && (is_lookalike(me, slot) || is_moving())
}

/// Nothing marks a character before its first move, so a collider also counts as one if it has this one's shape, or has just
/// spawned on the same footing. One that the game is moving does not.
#[inline]
fn is_lookalike(me: &Character, slot: Slot) -> bool {
    let (store, options) = (me.scope.store, me.scope.store.options(slot));
    let has_moved = || store.unbroken_move(slot).is_some();
    let is_driven = || me.is_changed(slot) && !me.has_jumped(slot) && !has_moved();
    !options.is_static
        && !options.swept
        && (is_twin(me, slot) || has_spawned_beside(me, slot) || (is_alike(me, slot) && has_moved()))
        && !is_driven()
}

#[inline]
fn is_twin(me: &Character, slot: Slot) -> bool {
    let Slots { tags, proxies, .. } = &me.scope.index.slots;
    let sizes = |slot: Slot| proxies[slot as usize].half.extend(proxies[slot as usize].centre_and_radius.w);
    tags[slot as usize].class == tags[me.slot as usize].class
        && sizes(slot).abs_diff_eq(sizes(me.slot), me.width as f32 / 16.0)
}

fn has_spawned_beside(me: &Character, slot: Slot) -> bool {
    let (tallness, breadth) = size_of(me, slot);
    let sole = me.height(me.scope.index.slots.aabbs[slot as usize].centre().as_dvec3()) - tallness / 2.0;
    (me.last.is_none() || me.has_jumped(slot)) && (sole - me.sole).abs() <= me.slack && 3.0 * tallness > breadth
}

/// Whether a collider is something wide that the character has sunk into, such as a raft.
fn is_underfoot(me: &Character, slot: Slot) -> bool {
    me.height(me.scope.placed(slot).proxy.centre().into()) < me.sole && is_much_broader(me, slot)
}

pub fn is_much_broader(me: &Character, slot: Slot) -> bool {
    size_of(me, slot).1 > 2.0 * size_of(me, me.slot).1
}

/// The size of a collider's AABB along `up`, and its mean size across that.
#[inline]
pub fn size_of(me: &Character, slot: Slot) -> (f64, f64) {
    let size = me.scope.index.slots.aabbs[slot as usize].size().as_dvec3();
    let tallness = size.dot(me.up.abs());
    (tallness, (size.element_sum() - tallness) / 2.0)
}

#[inline]
pub fn is_alike(me: &Character, slot: Slot) -> bool {
    let (own, other) = (size_of(me, me.slot), size_of(me, slot));
    (own.0 <= 1.5 * other.0) & (other.0 <= 1.5 * own.0) & (own.1 <= 2.0 * other.1) & (other.1 <= 2.0 * own.1)
}

/// The radius of a sphere that fits inside a collider, round the centre of its proxy. It is 0 where that is not known.
#[inline]
fn inner_radius(me: &Character, slot: Slot) -> f64 {
    let (slots, store) = (&me.scope.index.slots, me.scope.store);
    let proxy = &slots.proxies[slot as usize];
    match slots.tags[slot as usize].class {
        Class::Sphere | Class::Box | Class::Capsule | Class::Cylinder => {
            (proxy.half + Vec3A::splat(proxy.centre_and_radius.w)).min_element().into()
        }
        Class::Hull => store.shape(slot).inner_radius(&store.pose(slot)),
        Class::General | Class::Unbounded => 0.0,
    }
}

/// If the character is in the thick of a throng at a shift, this takes the characters that it may overlap out of `near`,
/// and lists them in `throng`. Each counts as its inner sphere, which bounds the work for a hundred at one point.
pub fn take_throng(me: &Character, shift: DVec3, near: &mut Vec<(Id, Slot)>, throng: &mut Vec<Overlap>) {
    throng.clear();
    if near.len() < THICK {
        return;
    }
    let (slots, centre, radius) = (&me.scope.index.slots, me.centre + shift, inner_radius(me, me.slot));
    let is_peer = |id, slot| !is_much_broader(me, slot) && inner_radius(me, slot) > 0.0 && is_peer(me, id, slot);
    let apart = |slot: Slot| centre - slots.proxies[slot as usize].centre().as_dvec3() - me.carry_due_to(slot);
    let is_deep = |&&(id, slot): &&(Id, Slot)| {
        apart(slot).length_squared() < (radius + inner_radius(me, slot)).powi(2) && is_peer(id, slot)
    };
    if near.iter().filter(is_deep).nth(THICK - 1).is_none() {
        return;
    }
    near.retain(|&(id, slot)| {
        let apart = apart(slot);
        let is_in_throng = apart.length_squared() < 4.0 * me.width * me.width && is_peer(id, slot);
        let reach = radius + inner_radius(me, slot) + me.skin;
        if is_in_throng && apart.length_squared() < reach * reach {
            let normal = away_from(me, id, apart);
            throng.push(Overlap { id, normal, depth: reach - normal.dot(apart) });
        }
        !is_in_throng
    });
}

impl Overlap {
    pub fn new(me: &Character, shift: DVec3, id: Id, other: &ConvexBody) -> Self {
        let (centre, mut own) = (other.shape.centre(), me.body.shape.clone());
        own.translate(shift);
        // Two boxes part soonest across a face, and not along the line between their centres.
        let shortest = primitives::separation(&other.shape, &own).filter(|separation| me.is_wall(separation.normal));
        let across_face = shortest.and_then(|separation| unit(me.horizontal(separation.normal)));
        let normal = across_face.unwrap_or_else(|| away_from(me, id, me.centre + shift - centre));
        Self {
            id,
            normal,
            depth: me.skin + Piece::Convex(other).rise_over(centre, normal) - own.height_over(centre, normal),
        }
    }
}

/// A horizontal unit vector along `apart`. For two characters at the same point it comes from their ids, and is opposite
/// for each.
fn away_from(me: &Character, id: Id, apart: DVec3) -> DVec3 {
    let apart = me.horizontal(apart);
    let length = apart.length();
    if length > me.slack {
        return apart / length;
    }
    let hash = me.id.min(id).wrapping_mul(0x9e37_79b9).wrapping_add(me.id.max(id)).wrapping_mul(0x85eb_ca6b);
    let ((u, v), part) = (me.up.any_orthonormal_pair(), |bits: u32| f64::from(bits as i16) + 0.5);
    (u * part(hash >> 16) + v * part(hash)).normalize() * if me.id < id { 1.0 } else { -1.0 }
}

/// Walks away from the characters that overlap this one. No character blocks that, or those in the middle of a throng could
/// never get out.
pub fn part(around: &mut Surroundings, stance: &mut Stance, overlaps: &[Overlap]) {
    let me = around.me;
    let push: DVec3 = overlaps.iter().map(|overlap| overlap.normal * overlap.depth).sum();
    let push = push * if overlaps.len() > 1 { OVERSHOOT } else { 1.0 };
    let push = push * fast_min(PARTING_SPEED * me.width / push.length(), 1.0);
    let centre = me.centre + stance.shift;
    let blockers = Blockers { obstacle: &|obstacle| peer(me, obstacle).is_none(), ..Blockers::ALL };
    walk(around, stance, push, blockers, &mut Journey::default());

    around.fences.extend(overlaps.iter().take(MAX_FENCES).map(|&Overlap { id, normal, depth }| {
        let point = centre - normal * (me.reach(-normal) + me.skin - depth);
        Press { surface: Surface { id, part: None, point, normal, is_wedge: false }, cause: Cause::Character }
    }));
}
