//! Continuous collision detection: the pairs that swept colliders make between two steps, and their times of impact.

use super::narrow::{Narrow, pair_of};
use super::pairs::Pair;
use crate::broad::BroadPhase;
use crate::candidates::{Candidate, Candidates};
use crate::collide::Sweep;
use crate::error::{Problem, Result, require};
use crate::index::Slots;
use crate::math::Aabb;
use crate::math::tolerance::{CULL_ERROR, TRANSFORM_ERROR};
use crate::memory;
use crate::query::Scope;
use crate::store::Slot;
use glam::{DVec3, Vec3A};

/// A pair that touches by a closed-form test may be up to this many tolerances apart by the general test.
const CLOSED_FORM_LEEWAY: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Impact {
    pub pair: Pair,
    /// The time of impact, as a fraction of the step.
    pub time: f64,
    pub point: DVec3,
    /// From the first collider of the pair to the second.
    pub normal: DVec3,
}

/// Adds the pairs that touched along the swept colliders' paths to the step's pairs.
pub fn find_pairs(scope: Scope, swept: &[Slot], broad: &mut BroadPhase, narrow: &mut Narrow) -> Result<()> {
    let (store, slots) = (scope.store, &scope.index.slots);
    // A BVH is out of date only if memory ran out. The fallback, a scan for each collider, could take minutes.
    require(scope.index.statics.is_current() && scope.index.dynamics.is_current(), Problem::OutOfMemory, "step")?;
    let mut paths = memory::collect(std::iter::repeat_n(Vec3A::ZERO, slots.tags.len()), "step")?;
    swept.iter().for_each(|&slot| paths[slot as usize] = store.path(slot).as_vec3a());
    let mut search = |out: &mut Candidates| {
        search_along_paths(scope, swept, out)?;
        broad.sweep_other_aabbs(&path_aabbs(slots, swept, &paths)?, swept, out)
    };
    Candidates::stream(&mut search, &mut |batch| {
        for &[a, b] in batch {
            if may_cross(slots, &paths, [a, b]) && slots.can_pair(store, a, b) {
                narrow.tested += 1;
                let pair = pair_of(slots, [a, b]);
                narrow.found.extend(time_of_impact(scope, pair, 0.0).map(|_| pair).as_slice())?;
            }
        }
        Ok(())
    })
}

/// The impact of each pair that has a swept collider, in the order of `pairs`.
pub fn impacts_of(scope: Scope, pairs: &[Pair]) -> Result<Vec<Impact>> {
    let is_swept = |&id| scope.store.ids().slot(id).is_some_and(|slot| scope.store.options(slot).swept);
    let mut impacts = Vec::new();
    for &pair in pairs.iter().filter(|pair| pair.iter().any(is_swept)) {
        if let Some(impact) =
            time_of_impact(scope, pair, 0.0).or_else(|| time_of_impact(scope, pair, CLOSED_FORM_LEEWAY))
        {
            memory::push(&mut impacts, impact, "pairs")?;
        }
    }
    Ok(impacts)
}

/// Pairs each swept collider with the colliders whose final positions are near its path.
fn search_along_paths(scope: Scope, swept: &[Slot], out: &mut Candidates) -> Result<()> {
    let mut outcome = Ok(());
    for &slot in swept {
        let Some(body) = scope.placed(slot).moving_body() else { continue };
        let path = scope.store.path(slot);
        scope.near_sweep(slot, &Sweep::new(&body, -path, path, 0.0), &mut |other| {
            if outcome.is_ok() {
                outcome = out.push([slot, other]);
            }
        });
    }
    outcome
}

/// The AABBs of the swept colliders' paths, by slot, to find those that cross in mid-step. The paths are relative to
/// the first collider's motion, which keeps the AABBs small for bullets that fly together.
fn path_aabbs(slots: &Slots, swept: &[Slot], paths: &[Vec3A]) -> Result<Vec<Aabb>> {
    let (mut all, common) = (memory::collect(slots.aabbs.iter().copied(), "step")?, paths[swept[0] as usize]);
    for &slot in swept {
        let (aabb, path) = (&mut all[slot as usize], paths[slot as usize]);
        *aabb = aabb.union(&aabb.shifted(common - path)).grown((path.abs() + common.abs()) * TRANSFORM_ERROR);
    }
    Ok(all)
}

/// A cheap, conservative test of whether swept collider `a` is near `b` at the same moment. Few crossing paths pass it.
fn may_cross(slots: &Slots, paths: &[Vec3A], [a, b]: Candidate) -> bool {
    let (one, other) = (&slots.aabbs[a as usize], &slots.aabbs[b as usize]);
    let (apart, path) = (one.centre() - other.centre(), paths[a as usize] - paths[b as usize]);
    let back = (apart.dot(path) / (path.length_squared() + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    let max_apart = one.size() + other.size() + (paths[a as usize].abs() + path.abs()) * CULL_ERROR;
    !slots.tags[b as usize].is_swept || (apart - path * back).length_squared() <= max_apart.length_squared()
}

/// At least one of the pair must be swept. None if the two stayed more than `leeway` tolerances apart.
fn time_of_impact(scope: Scope, pair: Pair, leeway: f64) -> Option<Impact> {
    let store = scope.store;
    let mut slots = [store.ids().slot(pair[0])?, store.ids().slot(pair[1])?];
    let is_swapped = !store.options(slots[1]).swept;
    slots.swap(0, is_swapped.into());
    let [target, swept] = slots;
    // The sweep uses the motion relative to the target, which is held at its final position.
    let (target_path, body) = (store.path(target), scope.placed(swept).moving_body()?);
    let (path, target) = (store.path(swept) - target_path, scope.placed(target).body());
    let sweep = Sweep::new(&body, -path, path, leeway * (body.tolerance + target.tolerance()).element_sum());
    let (mut first, mut impact) = ((f64::INFINITY, None), None);
    sweep.time_of_impact(&target, &mut |piece, travel, separation| {
        if (travel, piece.part()) < first {
            first = (travel, piece.part());
            let time = if travel > 0.0 { (travel / sweep.length).min(1.0) } else { 0.0 };
            let normal = if is_swapped { -separation.normal } else { separation.normal };
            impact = Some(Impact { pair, time, point: separation.on_a() - target_path * (1.0 - time), normal });
        }
    });
    impact
}
