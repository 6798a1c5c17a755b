//! A ray at the past that places only the colliders which it passes.
//!
//! Every shot has a moment of its own, and a view would blend all that move for each. Instead, a frame keeps the AABBs of its
//! dynamic colliders. While no other collider has changed, the world's own index serves for those.

use super::{Moment, Past};
use crate::bvh::{Aabb4, BvhRay};
use crate::collide::{Placed, Point};
use crate::error::Result;
use crate::index::{Group, Index};
use crate::math::tolerance::CULL_ERROR;
use crate::math::{Aabb, Linear, morton, quads};
use crate::query::{self, Cast, Scope};
use crate::shape::LocalShape;
use crate::store::{Slot, set_bits};
use crate::{Hit, memory};
use glam::Vec3A;
use std::sync::OnceLock;
use wide::f32x4;

pub struct Movers {
    /// The index's version of its static and unbounded colliders.
    fixed_version: u64,
    slots: Vec<Slot>,
    aabbs: Vec<Aabb>,
    /// At the tick itself, and on the way to the next. Each is made for the first ray that needs it.
    paths: [OnceLock<Paths>; 2],
}

struct Paths {
    /// In Morton order, and in fours. Each AABB holds all the places that its collider takes.
    fours: Vec<(Aabb4, [Slot; 4])>,
    /// Each AABB holds one of the `fours`.
    groups: Vec<Aabb4>,
    /// The slots whose geometry may have been edited since.
    editable: Vec<Slot>,
}

impl Movers {
    pub(super) fn of(index: &Index) -> Result<Self> {
        let members = index.slots.groups.members(Group::Dynamic);
        Ok(Self {
            fixed_version: index.fixed_version,
            slots: memory::collect(members.iter().copied(), "history")?,
            aabbs: memory::collect(members.iter().map(|&slot| index.slots.aabbs[slot as usize]), "history")?,
            paths: Default::default(),
        })
    }

    pub(super) fn forget_paths(&mut self) {
        self.paths[1].take();
    }

    fn paths(&self, moment: &Moment) -> Result<&Paths> {
        let cell = &self.paths[usize::from(moment.to.is_some())];
        if let Some(paths) = cell.get() {
            return Ok(paths);
        }
        let (store, mut editable) = (moment.from.store(), Vec::new());
        let mut aabbs = memory::with_capacity(self.slots.len(), "history")?;
        for (&slot, aabb) in self.slots.iter().zip(&self.aabbs) {
            aabbs.push(moment.bounds_on_path(slot, *aabb)?);
            if store.shape(slot).shape().geometry().is_some_and(|geometry| geometry.is_editable()) {
                memory::push(&mut editable, slot, "history")?;
            }
        }
        let order =
            morton::sorted(&memory::collect(0..aabbs.len() as u32, "history")?, |at| self.aabbs[at as usize].centre())?;
        let mut fours = memory::with_capacity(order.len().div_ceil(4), "history")?;
        fours.extend(quads(&order).map(|four| {
            (Aabb4::of(four.map(|[_, at]| &aabbs[at as usize])), four.map(|[_, at]| self.slots[at as usize]))
        }));
        let unions = memory::collect(fours.iter().map(|(boxes, _)| boxes.union()), "history")?;
        let mut groups = memory::with_capacity(unions.len().div_ceil(4), "history")?;
        groups.extend(quads(&unions).map(|four| Aabb4::of(four.each_ref())));
        Ok(cell.get_or_init(|| Paths { fours, groups, editable }))
    }
}

impl Paths {
    /// The slots whose AABBs a ray enters within `reach`, nearest first. Each is under the bits of its distance.
    fn passed_by(&self, ray: &BvhRay, reach: f32) -> Result<Vec<u64>> {
        let (within, mut passed) =
            (|entries: f32x4| set_bits(entries.simd_le(f32x4::splat(reach)).to_bitmask().into()), Vec::new());
        for (group, fours) in self.groups.iter().zip(self.fours.chunks(4)) {
            for (boxes, slots) in within(group.entry_distances(ray)).filter_map(|lane| fours.get(lane)) {
                let entries = boxes.entry_distances(ray);
                for lane in within(entries) {
                    let bits = entries.as_array()[lane].abs().to_bits();
                    memory::push(&mut passed, u64::from(bits) << 32 | u64::from(slots[lane]), "results")?;
                }
            }
        }
        passed.sort_unstable();
        // The last four may repeat a slot.
        passed.dedup();
        Ok(passed)
    }
}

impl Past {
    /// The nearest hit of a ray whose filter is plain, given the world as it is today. None if only a view can answer.
    pub fn raycast(&self, at: f64, today: Scope, cast: &Cast) -> Result<Option<Option<Hit>>> {
        let moment = self.moment(at)?;
        let is_current = |movers: &&Movers| movers.fixed_version == today.index.fixed_version;
        let Some(movers) = moment.from.movers.as_ref().filter(is_current) else { return Ok(None) };
        let (store, paths) = (moment.from.store(), movers.paths(&moment)?);
        if paths.editable.iter().any(|&slot| moment.edited_shape(slot, today.store).is_some()) {
            return Ok(None);
        }
        let mut nearest = today.raycast_at_fixed(cast);
        let ray = BvhRay::new(&Point::aabb_of(cast.ray.origin), cast.ray.direction.as_vec3a());
        let reach =
            |hit: &query::Hit| (hit.distance.min(cast.rules.max_distance) as f32 * (1.0 + CULL_ERROR)).min(f32::MAX);
        let (passed, mut struck) = (paths.passed_by(&ray, reach(&nearest))?, None);
        for (entry, slot) in passed.into_iter().map(|key| (f32::from_bits((key >> 32) as u32), key as Slot)) {
            let id = store.ids().id(slot);
            if entry > reach(&nearest) {
                break;
            }
            let Some(sides) =
                today.filter.sides_of(store, slot).filter(|_| today.filter.admits(id, store.options(slot)))
            else {
                continue;
            };
            let shape = moment.blended_shape(slot)?.unwrap_or_else(|| store.shape(slot).clone());
            let placed = Placed::new(shape, moment.blended_pose(slot).unwrap_or_else(|| store.pose(slot)));
            if !placed.has_vanished() {
                let cutoff = nearest.distance.min(cast.rules.max_distance);
                cast.test(id, &placed.get(), &sides, cutoff, &mut |hit| nearest.keep_nearer(hit));
            }
            if nearest.id == id {
                struck = Some(placed);
            }
        }
        Ok(Some(nearest.found().map(|hit| match struck {
            Some(placed) => Hit::on_placed(hit, &placed, &today.filter),
            None => Hit::as_filter_asks(hit, today.store, &today.filter),
        })))
    }
}

impl Moment<'_> {
    /// Takes a collider's AABB at the earlier tick, and returns one that holds it until the next.
    fn bounds_on_path(&self, slot: Slot, mut aabb: Aabb) -> Result<Aabb> {
        let Some(next) = self.next_for(slot) else { return Ok(aabb) };
        let (from, to) = (self.from.store().pose(slot), next.pose(slot));
        // A vertex is linear in the bones and in the morphs, so it stays among its places at the four extremes.
        for fractions in [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]] {
            let bounds = |shape: LocalShape| *Placed::new(shape, from).get().aabb;
            aabb = self.blended_skin(slot, fractions)?.map_or(aabb, |shape| aabb.union(&bounds(shape)));
        }
        let centre = Vec3A::from(from.position);
        let radius = (aabb.max - centre).max(centre - aabb.min).length();
        // How far any point moves about the position, for each unit of that radius.
        let swing = match (from.linear, to.linear) {
            _ if from.linear == to.linear => 0.0,
            (Linear::Orthogonal { scale, .. }, Linear::Orthogonal { scale: other, .. })
                if scale.abs().min_element() > 0.0 =>
            {
                let stretch = 2.0 * (other / scale - 1.0).abs().max_element();
                stretch + (1.0 + stretch) * 2.0 * (from.rotation().conjugate() * to.rotation()).xyz().length()
            }
            _ => return Ok(Aabb::around(Vec3A::ZERO, Vec3A::splat(1e30))),
        };
        let swept = aabb.union(&aabb.shifted((to.position - from.position).into()));
        Ok(swept.grown((radius * swing + (radius + swept.max_abs()) * CULL_ERROR).min(Vec3A::splat(1e30))))
    }
}
