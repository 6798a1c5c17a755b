//! The pieces of the world near a character. They are gathered once, and every sweep and probe of a move uses that list.
//!
//! A sweep takes its candidates in the order of their bounds, ids and parts, so no result depends on the history of a BVH.

use super::Character;
use super::bounds::{Bounds4, Frame};
use super::crowd::{Overlap, PARTING_SPEED, take_throng};
use super::envelope::Envelope;
use crate::bvh::{BvhQuery, Distance};
use crate::collide::{Body, Piece, Sweep};
use crate::error::{Error, Result};
use crate::math::{self, Aabb};
use crate::memory;
use crate::shape::{BodyKind, PartId};
use crate::store::{Id, Press, Slot, set_bits};
use glam::{DVec3, Vec3A};

/// A path is long if its AABB is this many times the size of the character's.
const LONG_PATH: f64 = 3.0;

pub struct Obstacle<'a> {
    pub id: Id,
    pub slot: Slot,
    pub body: Body<'a>,
}

impl Obstacle<'_> {
    pub fn has_outward_faces(&self) -> bool {
        matches!(&self.body, Body::Composite(surface) if surface.shape.has_outward_faces())
    }
}

/// One piece of an obstacle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The index of the obstacle. Those are in the order of their ids.
    pub obstacle: u32,
    pub part: Option<PartId>,
}

/// Up to four entries, and their bounds.
struct Quad {
    bounds: Bounds4,
    entries: [Entry; 4],
    /// A bit for each lane that is in use.
    used: u32,
}

/// The lists that a world keeps from move to move, so that they are allocated once.
#[derive(Default)]
pub struct Scratch {
    slots: Vec<(Id, Slot)>,
    /// The characters that this one overlaps, if they are so many that they are not listed as obstacles.
    pub(super) throng: Vec<Overlap>,
    parts: Vec<PartId>,
    quads: Vec<Quad>,
    /// The entries that a sweep may meet, each after the bits of a lower bound on its travel.
    pub(super) candidates: Vec<(u32, Entry)>,
}

pub struct Surroundings<'a> {
    pub me: &'a Character<'a>,
    pub obstacles: Vec<Obstacle<'a>>,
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
            passed: Vec::new(),
            fences: Vec::new(),
            scratch,
            frame: Frame::new(me.centre, &me.axes, &me.envelope, me.body.tolerance),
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
        let parting = f64::from(me.last.is_none_or(|last| last.is_parting)) * PARTING_SPEED * me.width;
        self.gather_in(ahead.grown(Vec3A::splat((2.0 * me.probe_distance + parting) as f32)), home);
    }

    /// Lists the entries that a sweep may meet in `scratch.candidates`, nearest first. The envelope contains the swept
    /// shape, and `centre` is its centre before the sweep's shift.
    pub(super) fn find_candidates(&mut self, sweep: &Sweep, envelope: Envelope, centre: DVec3) {
        self.cover(sweep);
        let cull = self.frame.cull(envelope, (centre + sweep.from, sweep.direction, sweep.length), sweep.margin());
        let Scratch { quads, candidates, .. } = &mut *self.scratch;
        candidates.clear();
        for Quad { bounds, entries, used } in quads {
            let (mask, travels) = cull.test(bounds);
            for lane in set_bits((mask & *used).into()) {
                candidates.push((travels[lane % 4].abs().to_bits(), entries[lane % 4]));
            }
        }
        candidates.sort_unstable();
    }

    pub fn obstacle(&self, id: Id) -> Option<&Obstacle<'a>> {
        Some(&self.obstacles[self.obstacles.binary_search_by_key(&id, |obstacle| obstacle.id).ok()?])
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
        self.frame.move_to(self.me.centre + shift);
        let outcome = self.list_obstacles(queries, cutoff, shift).and_then(|()| self.list_pieces(queries[0], cutoff));
        if let Err(error) = outcome {
            self.failure = Some(error);
            self.scratch.quads.clear();
        }
    }

    fn list_obstacles(&mut self, [query, lagging]: [&BvhQuery; 2], cutoff: f64, shift: DVec3) -> Result<()> {
        let (me, slots, mut outcome) = (self.me, &mut self.scratch.slots, Ok(()));
        slots.clear();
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
        overhead(me, shift, &mut list);
        slots.sort_unstable();
        slots.dedup();
        if let Some(home) = self.home {
            memory::reserve(&mut self.scratch.throng, slots.len(), "move")?;
            take_throng(me, home, slots, &mut self.scratch.throng);
        }
        self.obstacles.clear();
        memory::reserve_more(&mut self.obstacles, slots.len(), "move")?;
        for &(id, slot) in slots.iter() {
            self.obstacles.push(Obstacle { id, slot, body: me.scope.placed(slot).body() });
            if let Some(Obstacle { body: Body::Convex(body), .. }) = self.obstacles.last_mut() {
                body.translate(me.carry_due_to(slot));
            }
        }
        outcome
    }

    fn list_pieces(&mut self, query: &BvhQuery, cutoff: f64) -> Result<()> {
        let Scratch { parts, quads, candidates, .. } = &mut *self.scratch;
        quads.clear();
        // The quad that whole colliders, and the parts of compounds, are being added to.
        let mut open: Option<usize> = None;
        for (obstacle, Obstacle { body, .. }) in (0..).zip(&self.obstacles) {
            let mut add_whole = |quads: &mut Vec<Quad>, part| {
                let entry = Entry { obstacle, part };
                let at = open.filter(|&at| quads[at].used != 0b1111).unwrap_or(quads.len());
                if at == quads.len() {
                    memory::push(quads, Quad { bounds: Bounds4::default(), entries: [entry; 4], used: 0 }, "move")?;
                }
                let quad = &mut quads[at];
                let lane = quad.used.count_ones() as usize;
                body.with_piece(part, |piece| self.frame.bound_whole(piece, &mut quad.bounds, lane));
                (quad.entries[lane], quad.used, open) = (entry, quad.used | 1 << lane, Some(at));
                Ok(())
            };
            let Body::Composite(surface) = body else {
                add_whole(quads, None)?;
                continue;
            };
            surface.list_parts(query, cutoff, parts)?;
            let Some(mesh) = surface.shape.as_triangles().filter(|_| !parts.is_empty()) else {
                parts.iter().try_for_each(|&part| add_whole(quads, Some(part)))?;
                continue;
            };
            let bound = self.frame.triangle_bounder(surface, mesh);
            memory::reserve_more(quads, parts.len().div_ceil(4), "move")?;
            for (four, real) in math::quads(parts).zip(parts.chunks(4)) {
                let entries = four.map(|part| Entry { obstacle, part: Some(part) });
                quads.push(Quad { bounds: bound(four), entries, used: (1 << real.len()) - 1 });
            }
        }
        memory::reserve(candidates, 4 * quads.len(), "move")
    }
}

/// Visits terrain that may have risen past the character's head, and so is no longer near it.
fn overhead(me: &Character, shift: DVec3, visit: &mut dyn FnMut(Slot)) {
    let store = me.scope.store;
    let is_surface = |slot: Slot| store.shape(slot).shape().kind() == BodyKind::Composite;
    if store.history.surface_reshaped >= me.since() {
        let start = me.body.aabb.shifted(shift.as_vec3a());
        me.scope.near_mover(
            me.slot,
            &BvhQuery::new(Distance::Cast(&start, me.up.as_vec3a())),
            f64::INFINITY,
            &mut |slot| {
                if me.is_reshaped(slot) && is_surface(slot) {
                    visit(slot);
                }
            },
        );
    }
    if let Some(slot) =
        me.platform_slot().filter(|&slot| me.is_changed(slot) && is_surface(slot) && me.is_blocked_by(slot))
    {
        visit(slot);
    }
}
