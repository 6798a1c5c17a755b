//! Characters that overlap one another. They part sideways, a little in each move, so that none climbs on another.

use super::push_out::depth_in;
use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::Blockers;
use super::walk::{Journey, walk};
use super::{Character, Stance};
use crate::collide::{Body, ConvexBody, Piece, primitives};
use crate::math::{fast_max, fast_min, unit};
use crate::proxy::Class;
use crate::store::{Cause, Id, Press, Slot, Surface};
use glam::{DVec3, Vec3A};

/// The most that a character moves aside in one move, as a fraction of its width.
const PARTING_SPEED: f64 = 0.25;
/// In a throng, a character that stopped just clear of one neighbour would be pushed back by the next, and the throng would
/// take seconds to settle. So it goes this much farther than it has to.
const OVERSHOOT: f64 = 1.5;
/// Only this many of the characters that overlap one hold back its own move.
const MAX_FENCES: usize = 6;

/// The body of an obstacle, if that is another character, and not the ground.
pub fn peer<'a>(me: &Character, obstacle: &'a Obstacle<'a>) -> Option<&'a ConvexBody<'a>> {
    let Body::Convex(body) = &obstacle.body else { return None };
    is_peer(me, obstacle.id, obstacle.slot).then_some(body)
}

/// Whether an obstacle is a character that will step aside in its own move.
pub fn gives_way(me: &Character, obstacle: &Obstacle) -> bool {
    peer(me, obstacle).is_some() && me.recent_move_of(obstacle.slot).is_some()
}

/// Nothing marks a character before its first move, so a collider of about the same size counts as one too, unless the game
/// is moving it.
fn is_peer(me: &Character, id: Id, slot: Slot) -> bool {
    let (store, options) = (me.scope.store, me.scope.store.options(slot));
    let is_character = if me.recent_move_of(slot).is_some() {
        !is_underfoot(me, slot)
    } else {
        let is_driven = me.is_changed(slot) && !me.has_jumped(slot) && store.unbroken_move(slot).is_none();
        !options.is_static && !options.swept && !is_driven && is_alike(me, slot)
    };
    is_character
        && store.one_way(slot).is_none()
        && me.last.and_then(|last| last.ground.as_ref()).is_none_or(|ground| ground.id != id)
}

/// Whether a collider is something wide that the character has sunk into, such as a raft.
fn is_underfoot(me: &Character, slot: Slot) -> bool {
    me.height(me.scope.placed(slot).proxy.centre().into()) < me.sole
        && breadth_of(me, slot) > 2.0 * breadth_of(me, me.slot)
}

/// The size of a collider's AABB along `up`.
fn tallness_of(me: &Character, slot: Slot) -> f64 {
    me.height(me.scope.placed(slot).aabb.size().as_dvec3() * me.up.signum())
}

/// The mean horizontal size of a collider's AABB.
pub fn breadth_of(me: &Character, slot: Slot) -> f64 {
    (me.scope.placed(slot).aabb.size_sum() - tallness_of(me, slot)) / 2.0
}

pub fn is_alike(me: &Character, slot: Slot) -> bool {
    let is_close = |size: fn(&Character, Slot) -> f64, ratio: f64| {
        let (own, other) = (size(me, me.slot), size(me, slot));
        own <= ratio * other && other <= ratio * own
    };
    is_close(tallness_of, 1.5) && is_close(breadth_of, 2.0)
}

/// The radius of a sphere that fits inside a collider, round the centre of its proxy. It is 0 where that is not known.
fn inner_radius(me: &Character, slot: Slot) -> f64 {
    let placed = me.scope.placed(slot);
    match placed.class {
        Class::Sphere | Class::Box | Class::Capsule | Class::Cylinder => {
            (placed.proxy.half + Vec3A::splat(placed.proxy.centre_and_radius.w)).min_element().into()
        }
        Class::Hull => me.scope.store.shape(slot).inner_radius(&me.scope.store.pose(slot)),
        Class::General | Class::Unbounded => 0.0,
    }
}

/// Whether another character overlaps this one so far that no exact test is needed.
pub fn is_merged(me: &Character, shift: DVec3, slot: Slot) -> bool {
    let apart = me.centre + shift - me.scope.placed(slot).proxy.centre().as_dvec3();
    apart.length_squared() < me.width * me.width
        && apart.length() < inner_radius(me, me.slot) + inner_radius(me, slot)
        && is_alike(me, slot)
        && is_peer(me, me.scope.id(slot), slot)
}

pub fn plane_of_merged(me: &Character, shift: DVec3, slot: Slot) -> Surface {
    let (id, centre) = (me.scope.id(slot), me.scope.placed(slot).proxy.centre().as_dvec3() + me.carry_due_to(slot));
    let normal = away_from(me, shift, id, centre);
    Surface { id, part: None, point: centre + normal * inner_radius(me, slot), normal, is_wedge: false }
}

/// The vertical plane that separates two characters once they have parted.
pub fn plane_of(me: &Character, shift: DVec3, id: Id, other: &ConvexBody) -> Surface {
    let centre = other.shape.centre();
    let plane = |normal: DVec3| {
        let point = centre + normal * Piece::Convex(other).rise_over(centre, normal);
        Surface { id, part: None, point, normal, is_wedge: false }
    };
    let mut own = me.body.shape.clone();
    own.translate(shift);
    // Two boxes part soonest across a face, and not along the line between their centres.
    let shortest = primitives::separation(&other.shape, &own).filter(|separation| me.is_wall(separation.normal));
    let across_face = shortest.and_then(|separation| unit(me.horizontal(separation.normal)));
    plane(across_face.unwrap_or_else(|| away_from(me, shift, id, centre)))
}

/// A horizontal unit vector. For two characters at the same point it comes from their ids, and is opposite for each.
fn away_from(me: &Character, shift: DVec3, id: Id, centre: DVec3) -> DVec3 {
    let apart = me.horizontal(me.centre + shift - centre);
    unit(apart).filter(|_| apart.length() > me.slack).unwrap_or_else(|| {
        let hash = me.id.min(id).wrapping_mul(0x9e37_79b9).wrapping_add(me.id.max(id)).wrapping_mul(0x85eb_ca6b);
        let ((u, v), part) = (me.up.any_orthonormal_pair(), |bits: u32| f64::from(bits as i16) + 0.5);
        (u * part(hash >> 16) + v * part(hash)).normalize() * if me.id < id { 1.0 } else { -1.0 }
    })
}

/// Walks away from the planes of the characters that overlap this one. No character blocks that, or those in the middle of
/// a throng could never get out.
pub fn part(around: &mut Surroundings, stance: &mut Stance, mut planes: Vec<Surface>) {
    let (me, start) = (around.me, stance.shift);
    if planes.is_empty() {
        return;
    }
    let depth = |plane: &Surface| fast_max(depth_in(me, plane, start), 0.0);
    let push: DVec3 = planes.iter().map(|plane| plane.normal * depth(plane)).sum();
    let push = push * if planes.len() > 1 { OVERSHOOT } else { 1.0 };
    let push = push * fast_min(PARTING_SPEED * me.width / push.length(), 1.0);
    let blockers = Blockers { obstacle: &|obstacle| peer(me, obstacle).is_none(), ..Blockers::ALL };
    walk(around, stance, push, blockers, &mut Journey::default());

    planes.truncate(MAX_FENCES);
    around.fences.extend(planes.into_iter().map(|surface| Press { surface, cause: Cause::Character }));
}
