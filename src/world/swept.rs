//! Continuous collision detection: the pairs that swept colliders make between two steps, and their times of impact.

use super::narrow::{Narrow, pair_of};
use super::pairs::Pair;
use crate::bvh::{Bvh, Item, SearchRules};
use crate::candidates::{Candidate, Candidates};
use crate::collide::{self, Body, CLOSED_FORM_LEEWAY, ConvexBody, Sweep, Swing, swung_impact};
use crate::error::{Problem, Result, require};
use crate::index::NodeFilters;
use crate::math::Aabb;
use crate::math::tolerance::{CULL_ERROR, TRANSFORM_ERROR};
use crate::memory;
use crate::query::Scope;
use crate::store::Slot;
use glam::{DVec3, Vec3A};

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
pub fn find_pairs(scope: Scope, swept: &[Slot], narrow: &mut Narrow) -> Result<()> {
    if swept.is_empty() {
        return Ok(());
    }
    let (store, slots) = (scope.store, &scope.index.slots);
    // A BVH is out of date only if memory ran out. The fallback, a scan for each collider, could take minutes.
    require(scope.index.statics.is_current() && scope.index.dynamics.is_current(), Problem::OutOfMemory, "step")?;
    let mut search = |out: &mut Candidates| {
        search_along_paths(scope, swept, out)?;
        search_crossing_paths(scope, swept, out)
    };
    Candidates::stream(&mut search, &mut |batch| {
        for &[a, b] in batch {
            if slots.can_pair(store, a, b) {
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

/// Pairs each swept collider with the colliders that are near its path, and are not swept themselves.
fn search_along_paths(scope: Scope, swept: &[Slot], out: &mut Candidates) -> Result<()> {
    let mut outcome = Ok(());
    for &slot in swept {
        let Some(body) = scope.placed(slot).moving_body() else { continue };
        let swing = swing_of(scope, slot, &body);
        let sweep = Sweep::new(&body, -swing.path, swing.path, swing.stray());
        scope.near_mover(slot, &sweep.region().query(), sweep.length, &mut |other| {
            if outcome.is_ok() && !scope.index.slots.tags[other as usize].is_swept() {
                outcome = out.push([slot, other]);
            }
        });
    }
    outcome
}

/// Pairs the swept colliders that are near one another at some moment of the step.
fn search_crossing_paths(scope: Scope, swept: &[Slot], out: &mut Candidates) -> Result<()> {
    let paths = memory::collect(swept.iter().map(|&slot| scope.store.path(slot).as_vec3a()), "step")?;
    let final_aabbs = memory::collect(swept.iter().map(|&slot| aabb_with_turn(scope, slot)), "step")?;
    let final_aabb = |at: u32| &final_aabbs[at as usize];
    // The paths are relative to the first collider's motion, which keeps the AABBs small for bullets that fly together.
    let along_path = |at: u32| {
        let (aabb, path, common) = (final_aabb(at), paths[at as usize], paths[0]);
        aabb.union(&aabb.shifted(common - path)).grown((path.abs() + common.abs()) * TRANSFORM_ERROR)
    };
    let queries = memory::collect(0..swept.len() as u32, "step")?;
    let aabbs = memory::collect(queries.iter().map(|&at| along_path(at)), "step")?;
    let bvh = Bvh::build(
        memory::collect(queries.iter().map(|&at| Item::new(&aabbs[at as usize], at)), "step")?,
        &mut |_, _| (),
    )?;
    let (options_of, mut filters) = (|at: u32| scope.store.options(swept[at as usize]), NodeFilters::default());
    filters.rebuild(&bvh, &options_of)?;
    let rules = SearchRules {
        enters: Some(&|at, node| filters.get(node).may_pair(options_of(at))),
        reports: &|[a, b]: Candidate| {
            a < b && may_cross([final_aabb(a), final_aabb(b)], [paths[a as usize], paths[b as usize]])
        },
        search_by_shape: None,
    };
    Candidates::stream(&mut |found| bvh.search((&queries, &aabbs), &rules, found).map(drop), &mut |batch| {
        batch.iter().try_for_each(|pair| out.push(pair.map(|at| swept[at as usize])))
    })
}

fn swing_of(scope: Scope, slot: Slot, body: &ConvexBody) -> Swing {
    Swing::new(body, scope.store.position(slot).into(), scope.store.path(slot), scope.store.turn(slot))
}

/// An AABB that holds a swept collider at its final position, at every rotation that it has turned through.
fn aabb_with_turn(scope: Scope, slot: Slot) -> Aabb {
    let body = scope.store.turn(slot).and_then(|_| scope.placed(slot).moving_body());
    let stray = body.map_or(0.0, |body| swing_of(scope, slot, &body).stray());
    scope.index.slots.aabbs[slot as usize].grown(Vec3A::splat(stray as f32))
}

/// A cheap, conservative test of whether two swept colliders are near at the same moment. Few crossing paths pass it.
fn may_cross([one, other]: [&Aabb; 2], paths: [Vec3A; 2]) -> bool {
    let (apart, path) = (one.centre() - other.centre(), paths[0] - paths[1]);
    let back = (apart.dot(path) / (path.length_squared() + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    let max_apart = one.size() + other.size() + (paths[0].abs() + path.abs()) * CULL_ERROR;
    (apart - path * back).length_squared() <= max_apart.length_squared()
}

/// At least one of the pair must be swept. None if the two stayed more than `leeway` tolerances apart.
fn time_of_impact(scope: Scope, pair: Pair, leeway: f64) -> Option<Impact> {
    let store = scope.store;
    let mut slots = [store.ids().slot(pair[0])?, store.ids().slot(pair[1])?];
    let is_swapped = !store.options(slots[1]).swept;
    slots.swap(0, is_swapped.into());
    let [target, swept] = slots;
    let (body, target_body) = (scope.placed(swept).moving_body()?, scope.placed(target).body());
    let swing = swing_of(scope, swept, &body);
    let target_swing = match &target_body {
        Body::Convex(convex) => swing_of(scope, target, convex),
        Body::Composite(_) | Body::Unbounded(_) => Swing::default(),
    };
    let (leeway, stray) =
        (leeway * (body.tolerance + target_body.tolerance()).element_sum(), swing.stray() + target_swing.stray());
    // The sweep uses the motion relative to the target, which is held at its final position.
    let path = swing.path - target_swing.path;
    let sweep = Sweep::new(&body, -path, path, leeway + stray);

    if let Body::Composite(solid) = &target_body
        && target_body.encloses(body.shape.centre() - path)
        && let Some(separation) = collide::blend(&collide::surface_planes(solid, &body.pushed(-path)))
    {
        let normal = separation.normal * if is_swapped { -1.0 } else { 1.0 };
        return Some(Impact { pair, time: 0.0, point: separation.on_a(), normal });
    }

    let (mut first, mut impact) = ((f64::INFINITY, None), None::<Impact>);
    target_body.search(&sweep.region().query(), sweep.length, &mut |piece| {
        // Among the parts that it starts in, a straight sweep prefers the one with the most negative travel.
        let found = if stray > 0.0 {
            let latest = impact.map_or(1.0, |impact| impact.time);
            swung_impact((piece, &target_swing), (&body, &swing), leeway, latest)
                .map(|(time, separation)| (time, time, separation.on_a(), separation.normal))
        } else {
            sweep.impact(piece).map(|collide::Impact { travel, separation }| {
                let time = if travel > 0.0 { (travel / sweep.length).min(1.0) } else { 0.0 };
                (travel, time, separation.on_a() - target_swing.path * (1.0 - time), separation.normal)
            })
        };
        if let Some((rank, time, point, normal)) = found.filter(|&(rank, ..)| (rank, piece.part()) < first) {
            first = (rank, piece.part());
            impact = Some(Impact { pair, time, point, normal: normal * if is_swapped { -1.0 } else { 1.0 } });
        }
        sweep.length
    });
    impact
}
