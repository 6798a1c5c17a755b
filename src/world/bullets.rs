//! Swept colliders: the pairs that they make between two steps, and where each first touched.

use super::World;
use super::narrow::pair_of;
use super::pairs::{Pair, key};
use crate::candidates::{Candidate, Candidates};
use crate::collide::{Course, NO_TRIANGLE};
use crate::colliders::{Colliders, Id, Slot};
use crate::error::{Problem, Result, require};
use crate::math::Bounds;
use crate::math::tolerance::{CARRIED, SIEVE};
use crate::memory::{has_room, make_room};
use crate::query::{Filter, Scope};
use glam::{DVec3, Vec3A};

#[derive(Clone, Copy)]
pub struct Impact {
    pair: Pair,
    /// From 0 to 1.
    pub time: f64,
    pub point: DVec3,
    /// From the first of the pair to the second.
    pub normal: DVec3,
}

impl World {
    /// None unless the two were a pair in the last step, and one was swept.
    pub fn impact(&self, a: Id, b: Id) -> Option<Impact> {
        let pair = [a.min(b), a.max(b)];
        let impact = self.impacts[self.impacts.binary_search_by_key(&key(pair), |impact| key(impact.pair)).ok()?];
        Some(Impact { normal: if a < b { impact.normal } else { -impact.normal }, ..impact })
    }

    /// Adds what the bullets passed through to the pairs that have been found.
    #[inline(never)]
    pub(super) fn trace(&mut self, bullets: &[Slot]) -> Result<()> {
        let Self { colliders, indexes, broad, narrow, .. } = self;
        let mut scope = Scope::new(colliders, indexes, Filter { sensors: true, ..Filter::DEFAULT }, bullets.len());
        let colliders = scope.colliders;
        // A scan for each bullet could take minutes.
        require(!scope.lacks_a_tree() && has_room(0), Problem::OutOfMemory, "step")?;
        let mut paths = vec![Vec3A::ZERO; colliders.tags().len()];
        bullets.iter().for_each(|&slot| paths[slot as usize] = colliders.path(slot).as_vec3a());
        let mut search = |out: &mut Candidates| {
            search_along_paths(&mut scope, bullets, out)?;
            broad.sweep_apart(&path_bounds(colliders, bullets, &paths), bullets, out)
        };
        Candidates::stream(&mut search, &mut |batch| {
            for &[a, b] in batch {
                if may_cross(colliders, &paths, [a, b]) && colliders.can_pair(a, b) {
                    narrow.tested += 1;
                    let pair = pair_of(colliders, [a, b]);
                    narrow.found.extend(first_touch(colliders, pair, 0.0).map(|_| pair).as_slice())?;
                }
            }
            Ok(())
        })
    }

    /// Takes the sorted pairs of a step.
    pub(super) fn impacts_of(&self, pairs: &[Pair]) -> Result<Vec<Impact>> {
        let mut impacts = Vec::new();
        for &pair in pairs.iter().filter(|pair| pair.iter().any(|&id| self.colliders.options_of(id).swept)) {
            // A closed form may have paired two shapes that the general test finds a rounding apart.
            let touch = |leeway| first_touch(&self.colliders, pair, leeway);
            if let Some(impact) = touch(0.0).or_else(|| touch(8.0)) {
                let length = impacts.len() + 1;
                require(make_room(&mut impacts, length), Problem::OutOfMemory, "pairs")?;
                impacts.push(impact);
            }
        }
        Ok(impacts)
    }
}

/// Finds each bullet with what now lies near its line.
fn search_along_paths(scope: &mut Scope, bullets: &[Slot], out: &mut Candidates) -> Result<()> {
    let mut outcome = Ok(());
    for &slot in bullets {
        let (shape, path) = (scope.colliders.body(slot).part(), scope.colliders.path(slot));
        scope.near_course(slot, &Course::new(&shape, -path, path, 0.0), &mut |other| {
            if outcome.is_ok() {
                outcome = out.push([slot, other]);
            }
        });
    }
    outcome
}

/// Two bullets may cross where neither of them ends. These are the boxes of their lines, by slot, as seen from the
/// first bullet, so that those of a volley stay small.
fn path_bounds(colliders: &Colliders, bullets: &[Slot], paths: &[Vec3A]) -> Vec<Bounds> {
    let (mut all, common) = (colliders.bounds().to_vec(), paths[bullets[0] as usize]);
    for &slot in bullets {
        let (bounds, path) = (&mut all[slot as usize], paths[slot as usize]);
        *bounds = bounds.union(&bounds.shifted(common - path)).grown((path.abs() + common.abs()) * CARRIED);
    }
    all
}

/// A quick test of a bullet and another collider: of the many lines that cross, few are there at the same time.
fn may_cross(colliders: &Colliders, paths: &[Vec3A], [a, b]: Candidate) -> bool {
    let (one, other) = (&colliders.bounds()[a as usize], &colliders.bounds()[b as usize]);
    let (apart, path) = (one.centre() - other.centre(), paths[a as usize] - paths[b as usize]);
    let back = (apart.dot(path) / (path.length_squared() + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    let reach = one.size() + other.size() + (paths[a as usize].abs() + path.abs()) * SIEVE;
    !colliders.options(b).swept || (apart - path * back).length_squared() <= reach.length_squared()
}

/// One of the two is swept. None if they stayed more than `leeway` tolerances apart.
#[inline(never)]
fn first_touch(colliders: &Colliders, pair: Pair, leeway: f64) -> Option<Impact> {
    let mut slots = [colliders.find(pair[0])?, colliders.find(pair[1])?];
    let is_swapped = !colliders.options(slots[1]).swept;
    slots.swap(0, is_swapped.into());
    let [target, bullet] = slots;
    // As the target sees it, where the target ends.
    let (drift, shape) = (colliders.path(target), colliders.body(bullet).part());
    let (path, target) = (colliders.path(bullet) - drift, colliders.body(target).part());
    let course = Course::new(&shape, -path, path, leeway * (shape.tolerance + target.tolerance).element_sum());
    let (mut first, mut impact) = ((f64::INFINITY, NO_TRIANGLE), None);
    course.meet(&target, &mut |part, travel, gap| {
        if (travel, part.triangle) < first {
            first = (travel, part.triangle);
            let time = if travel > 0.0 { (travel / course.length).min(1.0) } else { 0.0 };
            let normal = if is_swapped { -gap.normal } else { gap.normal };
            impact = Some(Impact { pair, time, point: gap.on_a() - drift * (1.0 - time), normal });
        }
    });
    impact
}
