use super::Filter;
use crate::collide::{self, Body, Class, OwnedBody};
use crate::colliders::{Colliders, Group, Id, Slot};
use crate::index::Indexes;
use crate::math::tolerance;
use crate::shape::{Crossing, Ray};
use crate::tree::RayLanes;
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub id: Id,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

/// A ray and the rules that it hits by.
pub struct Cast {
    ray: Ray,
    max_distance: f64,
    /// Whether a collider that the ray starts in is hit at 0, or ignored.
    hit_inside: bool,
    /// The origin as a collider: the ray starts in whatever this touches.
    start: OwnedBody,
}

impl Cast {
    pub fn new(ray: Ray, max_distance: f64, hit_inside: bool) -> Self {
        Self { ray, max_distance, hit_inside, start: OwnedBody::point(ray.origin) }
    }

    /// The nearest hit. A tie goes to the lower id.
    pub fn first(&self, colliders: &mut Colliders, indexes: &mut Indexes, filter: &Filter) -> Option<Hit> {
        let mut nearest: Option<(Id, Slot, Crossing)> = None;
        self.walk(colliders, indexes, filter, &mut |id, slot, crossing| {
            let best = nearest.filter(|(best_id, _, best)| (best.distance, *best_id) < (crossing.distance, id));
            nearest.insert(best.unwrap_or((id, slot, crossing))).2.distance
        });
        nearest.map(|(id, slot, crossing)| self.hit(id, &colliders.body(slot), crossing))
    }

    /// One hit for each collider, the nearest first.
    pub fn all(&self, colliders: &mut Colliders, indexes: &mut Indexes, filter: &Filter) -> Vec<Hit> {
        let mut crossings = Vec::new();
        self.walk(colliders, indexes, filter, &mut |id, slot, crossing| {
            crossings.push((id, slot, crossing));
            self.max_distance
        });
        // A heap sorts in a fraction of the code of the standard sorts. No distance is negative, so its bits order it.
        let mut order = std::collections::BinaryHeap::new();
        order
            .extend(crossings.iter().enumerate().map(|(at, (id, _, crossing))| (crossing.distance.to_bits(), *id, at)));
        let hit = |(_, id, at): (u64, Id, usize)| self.hit(id, &colliders.body(crossings[at].1), crossings[at].2);
        order.into_sorted_vec().into_iter().map(hit).collect()
    }

    pub(super) fn cross(&self, body: &Body) -> Option<Crossing> {
        let may_start_inside = body.class == Class::Unbounded || body.bounds.overlaps(&self.start.bounds);
        if may_start_inside && collide::touch(body, &self.start.body()) {
            return self.hit_inside.then_some(Crossing { distance: 0.0, normal: -self.ray.direction });
        }
        let Crossing { distance, normal } = body.form().cast(&self.ray, body.tolerance())?;
        let distance = tolerance::denoised(distance);
        // Compared as float32, so that a face stored as 0.3 is within a `maxDistance` of 0.3.
        (distance as f32 <= self.max_distance as f32)
            .then(|| Crossing { distance: distance.min(self.max_distance) + 0.0, normal })
    }

    pub(super) fn hit(&self, id: Id, body: &Body, Crossing { distance, normal }: Crossing) -> Hit {
        Hit { id, distance, normal, point: body.form().closest_point(self.ray.at(distance), false) }
    }

    /// Tells `found` of each collider that the ray hits. It returns how far the search must still reach.
    fn walk(
        &self,
        colliders: &mut Colliders,
        indexes: &mut Indexes,
        filter: &Filter,
        found: &mut dyn FnMut(Id, Slot, Crossing) -> f64,
    ) {
        let lanes = RayLanes::new(&self.start.bounds, self.ray.direction);
        let stretched = |distance: f64| distance as f32 * tolerance::RAY_STRETCH;
        let mut reach = stretched(self.max_distance);
        let mut visit = |colliders: &Colliders, slot: Slot, reach: &mut f32| {
            let id = colliders.tags()[slot as usize].id;
            if let Some(crossing) =
                filter.admits(id, colliders.options(slot)).then(|| self.cross(&colliders.body(slot))).flatten()
            {
                *reach = stretched(found(id, slot, crossing));
            }
            *reach
        };
        for &slot in colliders.groups.members(Group::Unbounded) {
            visit(colliders, slot, &mut reach);
        }
        for index in [&mut indexes.statics, &mut indexes.dynamics] {
            index.prepare(colliders, 1);
            index.cast(&lanes, reach, &mut |slot| visit(colliders, slot, &mut reach));
        }
    }
}
