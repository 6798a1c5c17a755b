//! The pieces of the world near a character. They are gathered once, and every sweep and probe of a move uses that list.
//!
//! The list is sorted by id and part, so no result depends on the history of a BVH.

use super::bounds::{Bounds4, Cull, Envelope, Frame};
use super::{Character, crowd};
use crate::bvh::{BvhQuery, Distance};
use crate::collide::{Body, Piece, Sweep};
use crate::error::{Error, Result};
use crate::math::Aabb;
use crate::memory;
use crate::shape::PartId;
use crate::store::{Id, Press, Slot, set_bits};
use glam::{DVec3, Vec3A};

/// A path is long if its AABB is this many times the size of the character's.
const LONG_PATH: f64 = 3.0;

pub struct Obstacle<'a> {
    pub id: Id,
    pub slot: Slot,
    pub body: Body<'a>,
}

/// One piece of an obstacle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The index of the obstacle. Those are in the order of their ids.
    pub obstacle: u32,
    pub part: Option<PartId>,
}

/// The lists that a world keeps from move to move, so that they are allocated once.
#[derive(Default)]
pub struct Scratch {
    slots: Vec<(Id, Slot)>,
    entries: Vec<Entry>,
    /// For each four entries.
    bounds: Vec<Bounds4>,
    /// The entries that a sweep may meet, each after the bits of a lower bound on its travel.
    pub(super) candidates: Vec<(u32, Entry)>,
}

pub struct Surroundings<'a> {
    pub me: &'a Character<'a>,
    pub obstacles: Vec<Obstacle<'a>>,
    /// The other characters that are deep in this one at `home`. They are never obstacles, and so cost little.
    pub merged: Vec<Slot>,
    /// Colliders that the character is already inside, and that no sweep meets.
    pub passed: Vec<Id>,
    /// Planes that stand in for what the character overlaps. It may not go deeper into them, and what lies behind one in
    /// the same collider does not block it.
    pub fences: Vec<Press>,
    pub(super) scratch: &'a mut Scratch,
    frame: Frame,
    /// The list has all that is in this AABB.
    covered: Aabb,
    /// Where the character is once it has been carried. None until then.
    home: Option<DVec3>,
    /// How far the character's platform has moved. Riders that have yet to follow it are that far behind in the BVH.
    lag: DVec3,
    failure: Option<Error>,
}

impl<'a> Surroundings<'a> {
    pub fn new(me: &'a Character<'a>, lag: DVec3, scratch: &'a mut Scratch) -> Self {
        Self {
            me,
            obstacles: Vec::new(),
            merged: Vec::new(),
            passed: Vec::new(),
            fences: Vec::new(),
            scratch,
            frame: Frame::new(me.centre, &me.axes, &me.envelope),
            covered: Aabb::EMPTY,
            home: None,
            lag,
            failure: None,
        }
    }

    /// An error if memory ran out, in which case the sweeps have missed things.
    pub fn outcome(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Gathers what is near the character at `home`, and along the start of its displacement.
    pub fn settle_at(&mut self, home: DVec3, displacement: DVec3) {
        let me = self.me;
        self.home = Some(home);
        let start = me.body.aabb.shifted(home.as_vec3a());
        let ahead = start.union(&start.shifted(displacement.clamp_length_max(me.width).as_vec3a()));
        self.gather_in(ahead.grown(Vec3A::splat(2.0 * me.probe_distance as f32)), home);
    }

    /// Lists the entries that a sweep may meet in `scratch.candidates`, nearest first. The envelope contains the swept
    /// shape, and `centre` is its centre before the sweep's shift.
    pub(super) fn find_candidates(&mut self, sweep: &Sweep, envelope: Envelope, centre: DVec3) {
        self.cover(sweep);
        let cull: Cull =
            self.frame.cull(envelope, (centre + sweep.from, sweep.direction, sweep.length), sweep.margin());
        let Scratch { entries, bounds, candidates, .. } = &mut *self.scratch;
        candidates.clear();
        for (bounds, entries) in bounds.iter().zip(entries.chunks(4)) {
            let (mask, travels) = cull.test(bounds);
            candidates.extend(set_bits(mask.into()).map(|lane| (travels[lane % 4].abs().to_bits(), entries[lane])));
        }
        candidates.sort_unstable();
    }

    #[inline]
    pub fn with_piece<T>(&self, entry: Entry, use_it: impl FnOnce(&Obstacle, Piece) -> T) -> T {
        let obstacle = &self.obstacles[entry.obstacle as usize];
        obstacle.body.with_piece(entry.part, |piece| use_it(obstacle, piece))
    }

    /// Gathers again if a sweep leaves the AABB that the list covers.
    fn cover(&mut self, sweep: &Sweep) {
        let (me, path) = (self.me, sweep.direction * sweep.length);
        let start = sweep.body.aabb.shifted(sweep.from.as_vec3a());
        let margin = Vec3A::splat(me.skin as f32) + 4.0 * sweep.tolerance().as_vec3a();
        let needed = start.union(&start.shifted(path.as_vec3a())).grown(margin);
        if self.covered.contains(&needed) {
            return;
        }
        let most = LONG_PATH * me.body.aabb.size_sum();
        let padded = needed.grown(Vec3A::splat(me.probe_distance as f32));
        if padded.union(&self.covered).size_sum() <= most {
            self.gather_in(padded.union(&self.covered), sweep.from);
        } else if needed.size_sum() <= most {
            self.gather_in(padded, sweep.from);
        } else {
            // Most of a long diagonal path's AABB is far from the path.
            let regions =
                [sweep.from, sweep.from - self.lag].map(|from| Sweep::new(sweep.body, from, path, me.skin).region());
            self.covered = Aabb::EMPTY;
            self.gather([&regions[0].query(), &regions[1].query()], sweep.length, sweep.from);
        }
    }

    fn gather_in(&mut self, aabb: Aabb, shift: DVec3) {
        let lagging = aabb.shifted(-self.lag.as_vec3a());
        let query = |aabb| BvhQuery { within: Some(aabb), ..BvhQuery::new(Distance::Zero) };
        self.covered = aabb;
        self.gather([&query(&aabb), &query(&lagging)], 0.0, shift);
    }

    /// The second query is the first one, moved back by the lag.
    fn gather(&mut self, queries: [&BvhQuery; 2], cutoff: f64, shift: DVec3) {
        self.frame = Frame::new(self.me.centre + shift, &self.me.axes, &self.me.envelope);
        let outcome = self.list_obstacles(queries, cutoff).and_then(|()| self.list_pieces(queries[0], cutoff));
        if let Err(error) = outcome {
            self.failure = Some(error);
            self.scratch.entries.clear();
        }
    }

    fn list_obstacles(&mut self, [query, lagging]: [&BvhQuery; 2], cutoff: f64) -> Result<()> {
        let (me, slots, mut outcome) = (self.me, &mut self.scratch.slots, Ok(()));
        let mut list = |slot| {
            if outcome.is_ok() {
                outcome = memory::push(slots, (me.scope.id(slot), slot), "move");
            }
        };
        me.scope.near_mover(me.slot, query, cutoff, &mut list);
        if self.lag != DVec3::ZERO {
            me.scope.near_mover(me.slot, lagging, cutoff, &mut |slot| {
                me.recent_move_of(slot).inspect(|_| list(slot));
            });
        }
        slots.sort_unstable();
        slots.dedup();
        self.obstacles.clear();
        self.merged.clear();
        for (id, slot) in slots.drain(..) {
            let due = me.carry_due_to(slot);
            if self.home.is_some_and(|home| crowd::is_merged(me, home - due, slot)) {
                memory::push(&mut self.merged, slot, "move")?;
                continue;
            }
            memory::push(&mut self.obstacles, Obstacle { id, slot, body: me.scope.placed(slot).body() }, "move")?;
            if let Some(Obstacle { body: Body::Convex(body), .. }) = self.obstacles.last_mut() {
                body.translate(due);
            }
        }
        outcome
    }

    fn list_pieces(&mut self, query: &BvhQuery, cutoff: f64) -> Result<()> {
        let Scratch { entries, bounds, candidates, .. } = &mut *self.scratch;
        entries.clear();
        bounds.clear();
        let mut add = |obstacle: u32, piece: Piece| {
            let lane = entries.len() % 4;
            if lane == 0 {
                memory::push(bounds, Bounds4::EMPTY, "move")?;
            }
            bounds[entries.len() / 4].set(lane, &self.frame.bounds_of(piece, self.me.body.tolerance));
            memory::push(entries, Entry { obstacle, part: piece.part() }, "move")
        };
        let mut outcome = Ok(());
        for (at, obstacle) in (0..).zip(&self.obstacles) {
            obstacle.body.search(query, cutoff, &mut |piece| {
                if outcome.is_ok() {
                    outcome = add(at, piece);
                }
                cutoff
            });
        }
        outcome.and_then(|()| memory::reserve(candidates, entries.len(), "move"))
    }
}
