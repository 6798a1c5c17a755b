//! Makes the moves of one call, those of what the characters push included, and undoes them all if one fails.

use super::{World, exclusive};
use crate::character::{Character, MoveSettings, Outcome, Scratch};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::index::{Demand, Index};
use crate::math::tolerance::GRAZING_SINE;
use crate::math::unit;
use crate::memory;
use crate::query::{Filter, Hit, Scope};
use crate::shape::BodyKind;
use crate::store::{BeforeMove, LastMove, Slot, Store};
use glam::DVec3;

/// The most colliders that one character's move pushes, directly or through one another.
const MAX_PUSHES: usize = 16;

/// What a world keeps between calls, so that a frame of moves allocates little.
#[derive(Default)]
pub struct MoveScratch {
    character: Scratch,
    undo: Vec<BeforeMove>,
}

pub struct Mover<'a> {
    pub store: &'a mut Store,
    index: &'a mut Index,
    scratch: &'a mut MoveScratch,
    filter: Filter<'a>,
    /// The colliders that have been pushed in the current character's move, and the character itself.
    pushed: Vec<Slot>,
    /// The layers of the colliders that this call has moved since it last updated the index. None before the first update.
    stale_layers: Option<u32>,
}

impl Mover<'_> {
    pub fn run<T>(
        world: &mut World,
        filter: Filter,
        is_dry_run: bool,
        moves: impl FnOnce(&mut Mover) -> Result<T>,
    ) -> Result<T> {
        require(filter.tick().is_none(), Problem::NotInThePast, "at")?;
        let World { store, index, move_scratch: scratch, .. } = world;
        let (clock, index) = (store.history.clock, exclusive(index));
        let result = moves(&mut Mover {
            store,
            index,
            scratch,
            filter: filter.sensors(false),
            pushed: Vec::new(),
            stale_layers: None,
        });
        if is_dry_run || result.is_err() {
            scratch.undo.drain(..).rev().for_each(|before| store.undo_move(before, &mut index.changes));
            store.history.clock = clock;
        }
        scratch.undo.clear();
        store.history.release_shapes();
        result
    }

    /// Returns how far the character was carried, and its hits.
    pub fn move_character(
        &mut self,
        slot: Slot,
        displacement: DVec3,
        settings: &MoveSettings,
    ) -> Result<(DVec3, Vec<Hit>)> {
        self.pushed.clear();
        let Outcome { last, carried, hits } = self.push_and_slide(slot, displacement, settings, settings)?;
        // Every character that moves in each frame has now seen what changed before this one's last two moves.
        let seen = self.store.last_move(slot).map_or(0, |earlier| earlier.earlier_stamp);
        self.store.history.clock.shapes_since = self.store.history.clock.shapes_since.max(seen);
        self.end_move(slot, last, true)?;
        Ok((carried, hits))
    }

    /// How a character's move ended, once [`Self::move_character`] has made it.
    pub fn last_move(&self, slot: Slot) -> &LastMove {
        self.store.last_move(slot).expect("the move has been stored")
    }

    /// Works out a move, and moves what it pushes. `pusher` has the settings of the character that began the pushing.
    fn push_and_slide(
        &mut self,
        slot: Slot,
        displacement: DVec3,
        own: &MoveSettings,
        pusher: &MoveSettings,
    ) -> Result<Outcome> {
        let (mut outcome, mut hits_on_pushed) = (self.slide(slot, displacement, own)?, Vec::new());
        while let Some((hit, other, push)) = self.next_push(slot, &outcome, displacement, pusher) {
            self.pushed.extend([slot, other]);
            hits_on_pushed.push(hit);
            // A collider that is no character stays at the height that the game gave it, so it gets no skin and no snap. A
            // character follows a slope down, or it would leave a moving platform.
            let last = self.store.unbroken_move(other);
            let (is_character, skin) = (last.is_some(), Some(last.map_or(0.0, |last| last.skin)));
            let snap = f64::from(is_character) * push.length() * pusher.max_gradient();
            let settings =
                MoveSettings { step_height: 0.0, snap, min_step_width: None, skin, is_carried: true, ..*pusher };
            let moved = self.push_and_slide(other, push, &settings, pusher)?;
            self.end_move(other, moved.last, is_character)?;
            outcome = self.slide(slot, displacement, own)?;
        }
        // The game learns from the hits what it has pushed, even if that has got out of the way.
        hits_on_pushed.retain(|hit| !outcome.hits.iter().any(|other| other.id == hit.id));
        if !hits_on_pushed.is_empty() {
            outcome.hits.append(&mut hits_on_pushed);
            outcome.hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        Ok(outcome)
    }

    /// The first hit on something that can be pushed, that collider, and the part of the move that it took away.
    fn next_push(
        &self,
        slot: Slot,
        outcome: &Outcome,
        displacement: DVec3,
        settings: &MoveSettings,
    ) -> Option<(Hit, Slot, DVec3)> {
        if settings.push == 0 || self.pushed.len() >= 2 * MAX_PUSHES {
            return None;
        }
        let lost = settings.horizontal(displacement + outcome.carried - outcome.last.motion.as_dvec3());
        outcome.hits.iter().find_map(|hit| {
            let other = self.store.ids().slot(hit.id).filter(|other| *other != slot && !self.pushed.contains(other))?;
            let options = self.store.options(other);
            let can_move = options.layers & settings.push != 0
                && !options.is_static
                && self.store.shape(other).shape().kind() == BodyKind::Convex;
            let is_ground = outcome.last.ground.as_ref().is_some_and(|ground| ground.id == hit.id);
            let inwards = -unit(settings.horizontal(hit.normal)).filter(|_| settings.is_wall(hit.normal))?;
            let amount = lost.dot(inwards).min(displacement.dot(inwards));
            (can_move && !is_ground && amount > GRAZING_SINE * displacement.length()).then_some((
                *hit,
                other,
                inwards * amount,
            ))
        })
    }

    fn slide(&mut self, slot: Slot, displacement: DVec3, settings: &MoveSettings) -> Result<Outcome> {
        // Characters that ignore one another need no update between their moves.
        let is_seen = |layers: u32| layers & self.store.options(slot).mask != 0;
        if self.stale_layers.is_none_or(is_seen) || self.index.changes.moved.contains(slot) {
            self.index.update(self.store, Demand::Searches(1))?;
            self.stale_layers = Some(0);
        }
        let scope = Scope { store: self.store, index: self.index, filter: self.filter };
        let body =
            scope.placed(slot).moving_body().ok_or_else(|| Problem::NotBoundedConvex.of("a collider to move"))?;
        Character::new(scope, slot, &body, settings).move_and_slide(displacement, &mut self.scratch.character)
    }

    fn end_move(&mut self, slot: Slot, last: LastMove, is_remembered: bool) -> Result<()> {
        let (position, stamp) = (check::coordinates(last.position, "position + displacement")?, last.stamp);
        memory::reserve_more(&mut self.scratch.undo, 1, "move")?;
        let before = self.store.end_move(slot, position, is_remembered.then_some(last), &mut self.index.changes)?;
        self.scratch.undo.push(before);
        self.stale_layers = self.stale_layers.map(|layers| layers | self.store.options(slot).layers);
        self.store.history.clock.now = stamp;
        Ok(())
    }
}
