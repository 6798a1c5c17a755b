//! A pick with a radius: which collider wins, of those that can be seen within it.

use super::Screen;
use super::cut::Cut;
use super::sight::{BISECTIONS, Nearest, Sight, Sighting};
use crate::api::{Aim, Feature};
use crate::bvh::STOP;
use crate::camera::Camera;
use crate::collide::{self, Body, Piece, Point};
use crate::error::Result;
use crate::memory;
use crate::query::rectangle::faces;
use crate::query::{Hit, Scope};
use crate::shape::{Convex, RayRules};
use crate::store::Slot;
use glam::DVec2;
use std::cell::OnceCell;

/// Where a collider is hidden at its nearest point, rays look for it on a grid of up to this many steps to the radius.
const GRID_STEPS: f64 = 6.0;

/// The hit of a pick, and what it has snapped to.
pub type Aimed = (Hit, Option<Feature>);

/// The first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Thin,
    Narrow,
    Under,
    Other,
}

impl Scope<'_> {
    /// The hits within a radius of a screen point, the best first. Unless `wants_all`, there is at most one.
    pub fn pick_near(
        self,
        camera: &Camera,
        point: DVec2,
        aim: Aim,
        rules: RayRules,
        wants_all: bool,
    ) -> Result<Vec<Aimed>> {
        let screen = Screen::new(camera, point, DVec2::splat(aim.radius), &self.filter)?;
        let Some(screen) = screen.filter(|_| camera.viewport.contains(point)) else { return Ok(Vec::new()) };
        let sight = Sight::new(self, screen, aim.radius, rules);
        let slots = sight.candidates()?;
        let snapped = aim.snap.and_then(|snap| sight.snapped(&slots, snap));
        let contest = Contest { sight: &sight, grid: OnceCell::new() };
        if !wants_all {
            return Ok(snapped.or_else(|| Some((contest.winner(&slots)?, None))).into_iter().collect());
        }
        let mut hits = memory::with_capacity(slots.len() + 1, "results")?;
        hits.extend(snapped);
        for (slot, hit) in
            contest.ranking(&slots)?.into_iter().filter(|(_, hit)| snapped.is_none_or(|first| first.0.id != hit.id))
        {
            hits.push(aim.snap.and_then(|snap| sight.snapped(&[slot], snap)).unwrap_or((hit, None)));
        }
        Ok(hits)
    }
}

impl Sight<'_> {
    /// The colliders that may be seen within the radius.
    fn candidates(&self) -> Result<Vec<Slot>> {
        let (scope, mut slots, mut outcome) = (&self.scope, Vec::new(), Ok(()));
        let origins = self.screen.frustum.edges.map(|(ray, _)| Point::new(ray.origin).body());
        scope.traverse(&self.query(), self.nothing_yet().cutoff(), &mut |slot, cutoff| {
            let collider = scope.placed(slot);
            // A solid that the camera is in is not drawn, though it is near every point.
            let is_around = || match self.screen.body_of(&collider) {
                Body::Convex(body) => origins
                    .iter()
                    .all(|origin| collide::pieces_within(Piece::Convex(&body), Piece::Convex(origin), 0.0)),
                body @ (Body::Composite(_) | Body::Unbounded(_)) => {
                    origins.iter().all(|origin| body.encloses(origin.shape.centre()))
                }
            };
            let is_under = self.under.is_some_and(|under| under.id == scope.id(slot));
            if outcome.is_ok()
                && scope.filter.sides_of(scope.store, slot).is_some()
                && (is_under || self.is_thin(slot) || !is_around())
            {
                outcome = memory::push(&mut slots, slot, "results");
            }
            if outcome.is_ok() { cutoff } else { STOP }
        });
        outcome.map(|()| slots)
    }

    fn is_thin(&self, slot: Slot) -> bool {
        self.scope.store.shape(slot).shape().is_thin()
    }
}

struct Contest<'a> {
    sight: &'a Sight<'a>,
    /// The surfaces behind a grid of points within the radius, the nearest point first.
    grid: OnceCell<Vec<(DVec2, Hit)>>,
}

impl Contest<'_> {
    /// It works out no more than it must. The width of what is under the screen point matters only if it has a rival.
    fn winner(&self, slots: &[Slot]) -> Option<Hit> {
        let (sight, mut nearest) = (self.sight, self.sight.nothing_yet());
        slots.iter().filter(|&&slot| sight.is_thin(slot)).for_each(|&slot| self.offer_thin(slot, &mut nearest));
        if let Some(thin) = nearest.best {
            return Some(thin.hit);
        }
        let (under, mut others) = (self.slot_under(), Vec::new());
        for &slot in slots.iter().filter(|&&slot| !sight.is_thin(slot) && Some(slot) != under) {
            if self.is_narrow(slot) {
                self.offer_surface(slot, &mut nearest);
            } else if under.is_none() {
                others.push(slot);
            }
        }
        if under.is_some_and(|under| nearest.best.is_none() || self.is_narrow(under)) {
            return sight.under;
        }
        if nearest.best.is_none() {
            others.into_iter().for_each(|slot| self.offer_surface(slot, &mut nearest));
        }
        nearest.best.map(|best| best.hit)
    }

    fn ranking(&self, slots: &[Slot]) -> Result<Vec<(Slot, Hit)>> {
        let sight = self.sight;
        let mut ranked: Vec<(Rank, Slot, Sighting)> = memory::with_capacity(slots.len(), "results")?;
        for &slot in slots {
            let (is_under, mut nearest) = (self.slot_under() == Some(slot), sight.nothing_yet());
            match sight.under.filter(|_| is_under) {
                Some(hit) => nearest.best = Some(Sighting { gap: 0.0, hit }),
                None if sight.is_thin(slot) => self.offer_thin(slot, &mut nearest),
                None => self.offer_surface(slot, &mut nearest),
            }
            let Some(sighting) = nearest.best else { continue };
            let wide = if is_under { Rank::Under } else { Rank::Other };
            let rank = if sight.is_thin(slot) {
                Rank::Thin
            } else if self.is_narrow(slot) {
                Rank::Narrow
            } else {
                wide
            };
            let place = ranked.partition_point(|(other, _, earlier)| {
                *other < rank || (*other == rank && earlier.is_before(&sighting))
            });
            ranked.insert(place, (rank, slot, sighting));
        }
        memory::collect(ranked.into_iter().map(|(_, slot, sighting)| (slot, sighting.hit)), "results")
    }

    fn slot_under(&self) -> Option<Slot> {
        self.sight.scope.store.ids().slot(self.sight.under?.id)
    }

    fn body_of(&self, slot: Slot) -> Body<'_> {
        self.sight.screen.body_of(&self.sight.scope.placed(slot))
    }

    fn is_narrow(&self, slot: Slot) -> bool {
        self.sight.screen.is_narrower_than(&self.body_of(slot), 2.0 * self.sight.radius)
    }

    fn offer_thin(&self, slot: Slot, nearest: &mut Nearest) {
        let (sight, id) = (self.sight, self.sight.scope.id(slot));
        self.body_of(slot).search(&sight.query(), nearest.cutoff(), &mut |piece| {
            if let Piece::Convex(piece) = piece
                && let Convex::Segment(line) = &piece.shape
            {
                sight.offer_segment(id, piece, [line.at(line.start), line.at(line.end)], &Some, nearest);
            }
            nearest.cutoff()
        });
    }

    /// For a collider that is not under the screen point.
    fn offer_surface(&self, slot: Slot, nearest: &mut Nearest) {
        let (sight @ Sight { scope, screen, .. }, body) = (self.sight, self.body_of(slot));
        let (id, Some(sides)) = (scope.id(slot), scope.filter.sides_of(scope.store, slot)) else { return };
        // The nearest point of its outline, hidden or not.
        let (mut outline, mut covers_centre) = (Nearest { best: None, limit: nearest.cutoff() }, false);
        body.search(&sight.query(), outline.cutoff(), &mut |piece| {
            if let Piece::Convex(part) = piece
                && faces(&screen.frustum, piece, &sides)
            {
                match Cut::of_body(part, &screen.planes, |cut| screen.nearest_spot(cut)) {
                    Some(Some(spot)) => outline.offer(sight.sighting(id, part, &spot)),
                    Some(None) => covers_centre = true,
                    None => {}
                }
            }
            if covers_centre { STOP } else { outline.cutoff() }
        });
        let mut hidden_at = DVec2::ZERO;
        if !covers_centre {
            let Some(Sighting { gap, hit }) = outline.best else { return };
            match sight.occluder_of(hit.point, body.tolerance()) {
                None if scope.approves(&hit) => return nearest.offer(Some(Sighting { gap, hit })),
                Some(front) if front.id == id => return nearest.offer(Some(Sighting { gap, hit: front })),
                None | Some(_) => hidden_at = screen.project(hit.point).0,
            }
        }
        let Some(&(mut shown_at, mut hit)) = self.grid().iter().find(|(_, hit)| hit.id == id) else { return };
        for _ in 0..BISECTIONS {
            let middle = shown_at.midpoint(hidden_at);
            match sight.surface_at(middle).filter(|hit| hit.id == id) {
                Some(nearer) => (shown_at, hit) = (middle, nearer),
                None => hidden_at = middle,
            }
        }
        nearest.offer(Some(Sighting { gap: shown_at.length(), hit }));
    }

    fn grid(&self) -> &[(DVec2, Hit)] {
        self.grid.get_or_init(|| {
            let steps = self.sight.radius.ceil().min(GRID_STEPS) as i32;
            let square = (-steps..=steps).flat_map(|y| (-steps..=steps).map(move |x| [x, y]));
            let ring = |squared| square.clone().filter(move |[x, y]| x * x + y * y == squared);
            let offsets = (1..=steps * steps)
                .flat_map(ring)
                .map(|place| DVec2::from(place.map(f64::from)) * self.sight.radius / f64::from(steps));
            offsets.filter_map(|offset| Some((offset, self.sight.surface_at(offset)?))).collect()
        })
    }
}
