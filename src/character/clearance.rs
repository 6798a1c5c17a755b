//! The second stage of a move: the character gets clear of what has come into it.

use super::depenetration::depenetrate;
use super::intruders::Intruders;
use super::push_out::{Room, depth_in};
use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::Blockers;
use super::walk::{Journey, walk};
use super::{Stance, crowd};
use crate::collide::{Impact, Piece};
use crate::store::{Cause, Press};
use glam::DVec3;

#[derive(Default)]
pub struct Clearance {
    /// How far moving things pushed the character.
    pub pushed: DVec3,
    /// What the character is left overlapping, for lack of room.
    pub presses: Vec<Press>,
    /// Whether anything was in the character's way.
    pub is_disturbed: bool,
    /// Whether it overlapped other characters.
    pub is_parting: bool,
}

/// `start` is where the last move ended. Afterwards, the surroundings have fences for all that the character still overlaps.
pub fn get_clear(around: &mut Surroundings, start: DVec3, stance: &mut Stance, journey: &mut Journey) -> Clearance {
    let me = around.me;
    let Intruders { mut presses, has_others, crowd, passed } = Intruders::find(around, start, stance.shift);
    around.passed = passed;
    if !has_others && presses.is_empty() && crowd.is_empty() {
        return Clearance::default();
    }
    let before = stance.shift;
    if !presses.is_empty() {
        presses.iter().filter(|press| press.cause == Cause::Obstacle).for_each(|press| journey.report(&press.surface));
        yield_to(around, stance, &presses);
    }
    let pushed = stance.shift - before;
    let is_deep = |press: &Press, shift| depth_in(me, &press.surface, shift) > me.skin + me.slack;
    if (has_others || !presses.is_empty()) && !presses.iter().any(|press| is_deep(press, stance.shift)) {
        depenetrate(around, &mut stance.shift, &mut presses);
    }
    presses.retain(|press| is_deep(press, stance.shift));
    around.fences.extend_from_slice(&presses);
    // Another character, even one that it stands on, makes room in its own move, and so crushes nobody.
    let is_character = |id| me.scope.store.ids().slot(id).is_some_and(|slot| me.recent_move_of(slot).is_some());
    presses.retain(|press| !is_character(press.surface.id));
    if !crowd.is_empty() {
        crowd::part(around, stance, &crowd);
    }
    Clearance { pushed, presses, is_disturbed: true, is_parting: !crowd.is_empty() }
}

/// Other characters are no walls here. They are pushed in their turn.
fn yield_to(around: &mut Surroundings, stance: &mut Stance, presses: &[Press]) {
    let (me, room) = (around.me, Room::new(around.me, stance.shift, presses));
    let press_of = |obstacle: &Obstacle| presses.iter().find(|press| press.surface.id == obstacle.id);
    let is_wall = |obstacle: &Obstacle| match press_of(obstacle) {
        Some(press) => press.cause != Cause::Obstacle,
        None => !crowd::gives_way(me, obstacle),
    };
    let blocks = |obstacle: &Obstacle, _: Piece, impact: &Impact| {
        press_of(obstacle).is_none() || impact.separation.distance > -me.slack
    };
    let blockers = Blockers { obstacle: &is_wall, impact: &blocks };
    // On the ground, a sideways push is walked if it can be, which takes it up kerbs and down slopes.
    let push = room.nearest().map(|goal| goal - stance.shift);
    if let Some(push) = push.filter(|&push| stance.ground.is_some() && me.height(push).abs() <= me.slack) {
        let mut walked = *stance;
        walk(around, &mut walked, me.horizontal(push), blockers, &mut Journey::default());
        if presses.iter().all(|press| depth_in(me, &press.surface, walked.shift) <= me.slack) {
            *stance = walked;
            return;
        }
    }
    room.enter(around, &mut stance.shift, blockers);
}
