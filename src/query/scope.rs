use super::Filter;
use crate::collide::{Body, Proxy};
use crate::colliders::{Colliders, Group, Id};
use crate::index::Indexes;
use crate::math::{lesser, radix};
use crate::tree::{Measure, Probe, Visit};
use std::cell::Cell;

/// The colliders that a query sees, with their trees brought up to date.
pub struct Scope<'a> {
    pub colliders: &'a Colliders,
    indexes: &'a mut Indexes,
    pub filter: Filter<'a>,
}

impl<'a> Scope<'a> {
    /// `queries` is how many are to come.
    #[inline(never)]
    pub fn new(colliders: &'a mut Colliders, indexes: &'a mut Indexes, filter: Filter<'a>, queries: usize) -> Self {
        indexes.statics.prepare(colliders, queries);
        indexes.dynamics.prepare(colliders, queries);
        Self { colliders, indexes, filter }
    }

    /// For one ray, and no other query.
    #[inline(never)]
    pub fn for_a_ray(colliders: &'a mut Colliders, indexes: &'a mut Indexes, filter: Filter<'a>) -> Self {
        indexes.statics.prepare(colliders, 1);
        indexes.dynamics.prepare_for_a_ray(colliders);
        Self { colliders, indexes, filter }
    }

    /// Whether each query must scan, for want of memory for a tree.
    pub fn lacks_a_tree(&self) -> bool {
        self.indexes.statics.is_bypassed() || self.indexes.dynamics.is_bypassed()
    }

    /// Visits every unbounded collider, and the others within `reach` of a probe. A visit may shorten the reach.
    #[inline(never)]
    pub(super) fn walk(&mut self, probe: &Probe, reach: f64, visit: &mut dyn FnMut(Id, &Body, f64) -> f64) {
        self.walk_with(|| ((probe, None), |_: &Proxy, _| false), reach, visit);
    }

    /// The same, compiled for one caller. Only if a tree needs them, `aim` gives the measure of its boxes and a
    /// test that rules out a proxy within a reach.
    #[inline(always)]
    pub(super) fn walk_with<M: Measure, S: Fn(&Proxy, f64) -> bool>(
        &mut self,
        aim: impl Fn() -> (M, S),
        reach: f64,
        mut visit: impl FnMut(Id, &Body, f64) -> f64,
    ) {
        let (Self { colliders, indexes, filter }, reach) = (self, Cell::new(reach));
        let admit: Visit = &mut |slot, _| {
            let id = colliders.tags()[slot as usize].id;
            if filter.admits(id, colliders.options(slot)) {
                let left = visit(id, &colliders.body(slot), reach.get());
                reach.set(lesser(left, reach.get()));
            }
            reach.get()
        };
        for &slot in colliders.groups.members(Group::Unbounded) {
            admit(slot, 0.0);
        }
        for (group, index) in [(Group::Static, &mut indexes.statics), (Group::Dynamic, &mut indexes.dynamics)] {
            match *colliders.groups.members(group) {
                [] => {}
                // Such as a level, which has a tree of its own.
                [only] => _ = admit(only, 0.0),
                _ => {
                    let (measure, is_ruled_out) = aim();
                    index.descend(colliders, &measure, reach.get(), &mut |slot, distance| {
                        let proxy = &colliders.proxies()[slot as usize];
                        if is_ruled_out(proxy, reach.get()) { reach.get() } else { admit(slot, distance) }
                    });
                }
            }
        }
    }

    /// The ids, ascending, of the colliders at no distance from a probe that pass a test.
    #[inline(never)]
    pub(super) fn gather(&mut self, probe: &Probe, test: &dyn Fn(&Body) -> bool) -> Vec<Id> {
        let mut ids = Vec::new();
        self.walk(probe, 0.0, &mut |id, body, reach| {
            if test(body) {
                ids.push(id);
            }
            reach
        });
        radix::sort_words(&mut ids, &mut Vec::new());
        ids
    }
}
