//! The character's sweeps and probes through its surroundings.

use super::envelope::Envelope;
use super::surroundings::{Entry, Obstacle, Surroundings};
use super::{Character, one_way};
use crate::collide::{ConvexBody, Impact, Piece, Sweep};
use crate::math::tolerance::{GRAZING_SINE, TIE};
use crate::math::{fast_max, fast_min};
use crate::shape::Triangle;
use crate::store::{Press, Surface};
use glam::DVec3;
use std::cell::Cell;

/// Where a sweep stopped.
#[derive(Clone, Copy)]
pub struct Stop {
    pub surface: Surface,
    /// How far the sweep went. It is never negative, or more than the length of the path.
    pub travel: f64,
}

/// Which of the hits that a sweep moves towards stop it.
#[derive(Clone, Copy)]
pub struct Blockers<'a> {
    pub obstacle: &'a dyn Fn(&Obstacle) -> bool,
    pub impact: &'a dyn Fn(&Obstacle, Piece, &Impact) -> bool,
}

impl Blockers<'_> {
    pub const ALL: Self = Self { obstacle: &|_| true, impact: &|_, _, _| true };
}

impl Surroundings<'_> {
    /// Sweeps the character.
    pub fn first_stop(&mut self, from: DVec3, path: DVec3, blockers: Blockers) -> Option<Stop> {
        let (me, sweep) = (self.me, self.me.sweep(from, path));
        if sweep.length == 0.0 {
            return None;
        }
        let stop = self.sweep(&sweep, me.envelope, me.centre, blockers);
        // The character is at every fence already, so a fence stops it at once.
        let is_crossed = |fence: &&Press| fence.surface.normal.dot(sweep.direction) < -GRAZING_SINE;
        self.fences.iter().find(is_crossed).map(|fence| Stop { surface: fence.surface, travel: 0.0 }).or(stop)
    }

    /// Moves along a path as far as the first stop, and returns that.
    pub fn advance(&mut self, shift: &mut DVec3, path: DVec3, blockers: Blockers) -> Option<Stop> {
        let stop = self.first_stop(*shift, path, blockers);
        *shift += path * stop.as_ref().map_or(1.0, |stop| stop.travel / path.length());
        stop
    }

    /// Advances a character that may be sunk in blocks. It passes the faces that lead out of them, but not those that lead
    /// into the next, although one collider has both.
    pub fn advance_outwards(&mut self, shift: &mut DVec3, path: DVec3, blockers: Blockers) -> Option<Stop> {
        let leads_in = |piece: Piece| {
            let front = piece.as_triangle().and_then(Triangle::normal);
            front.is_some_and(|front| front.dot(path) < -GRAZING_SINE * path.length())
        };
        let impact = &|obstacle: &Obstacle, piece: Piece, impact: &Impact| {
            (!obstacle.has_outward_faces() || leads_in(piece)) && (blockers.impact)(obstacle, piece, impact)
        };
        self.advance(shift, path, Blockers { impact, ..blockers })
    }

    /// Sweeps a sphere that is much smaller than the skin. Unlike a ray, it cannot slip past an edge.
    pub fn probe(&mut self, start: DVec3, path: DVec3, blockers: Blockers) -> Option<Stop> {
        let ball = ConvexBody::ball(start, self.me.slack);
        self.sweep(&Sweep::new(&ball, DVec3::ZERO, path, self.me.skin), Envelope::ball(self.me.slack), start, blockers)
    }

    /// Probes down through a point, from the height `top` to `bottom`. It finds nothing if it starts in overlap, or lands
    /// on a steep triangle that extends above its start.
    pub fn probe_down(&mut self, point: DVec3, top: f64, bottom: f64, blockers: Blockers) -> Option<Surface> {
        let me = self.me;
        let start = point + me.up * (top - me.height(point) + 2.0 * me.probe_distance);
        let is_inside = Cell::new(false);
        let ball = ConvexBody::ball(start, me.slack);
        let sweep = Sweep::new(&ball, DVec3::ZERO, me.up * (bottom - top - 3.0 * me.probe_distance), me.skin);
        let impact = &|obstacle: &Obstacle, piece: Piece, impact: &Impact| {
            is_inside.set(is_inside.get() || impact.travel <= 0.0);
            (blockers.impact)(obstacle, piece, impact)
        };
        let Stop { surface, .. } =
            self.sweep_any(&sweep, Envelope::ball(me.slack), start, Blockers { impact, ..blockers })?;
        let rises_past_start =
            |Triangle(corners): &Triangle| corners.iter().any(|&corner| me.height(corner - start) > 0.0);
        let is_cliff = || self.with_piece_of(&surface, |piece| piece.as_triangle().is_some_and(rises_past_start));
        (!is_inside.get() && (me.is_walkable(surface.normal) || !is_cliff())).then_some(surface)
    }

    /// Visits the pieces that may be within the character's skin, in the order of their ids and parts.
    pub fn each_near(&mut self, shift: DVec3, visit: &mut dyn FnMut(&Self, Entry)) {
        let me = self.me;
        self.find_candidates(&me.sweep(shift, DVec3::ZERO), me.envelope, me.centre);
        self.scratch.candidates.iter().for_each(|&(_, entry)| visit(self, entry));
    }

    /// Whether a fence stands in for a piece, or the character is passing through its collider.
    pub fn is_ignored(&self, obstacle: &Obstacle, piece: Piece) -> bool {
        let hides = |Press { surface, .. }: &Press| {
            surface.id == obstacle.id
                && (piece.part().is_none() || piece.rise_over(surface.point, surface.normal) <= self.me.slack)
        };
        self.passed.contains(&obstacle.id) || self.fences.iter().any(hides)
    }

    /// The piece that the latest sweep stopped at.
    fn with_piece_of<T: Default>(&self, surface: &Surface, use_it: impl FnOnce(Piece) -> T) -> T {
        self.obstacle(surface.id).map(|obstacle| obstacle.body.with_piece(surface.part, use_it)).unwrap_or_default()
    }

    /// The first hit that the sweep moves towards.
    fn sweep(&mut self, sweep: &Sweep, envelope: Envelope, centre: DVec3, blockers: Blockers) -> Option<Stop> {
        let impact = &|obstacle: &Obstacle, piece: Piece, impact: &Impact| {
            impact.separation.normal.dot(sweep.direction) < -GRAZING_SINE && (blockers.impact)(obstacle, piece, impact)
        };
        self.sweep_any(sweep, envelope, centre, Blockers { impact, ..blockers })
    }

    /// The first hit, even if it only grazes. A tie goes to the piece that the bounds put first.
    fn sweep_any(&mut self, sweep: &Sweep, envelope: Envelope, centre: DVec3, blockers: Blockers) -> Option<Stop> {
        self.find_candidates(sweep, envelope, centre);
        let (mut first, mut horizon) = (None::<Stop>, f32::INFINITY);
        for &(earliest, entry) in &self.scratch.candidates {
            if f32::from_bits(earliest) > horizon {
                break;
            }
            self.with_piece(entry, |obstacle, piece| {
                let is_hidden = first.as_ref().is_some_and(|first| is_behind(sweep, piece, first));
                if is_hidden || self.is_ignored(obstacle, piece) || !(blockers.obstacle)(obstacle) {
                    return;
                }
                let Some(impact) = sweep.impact(piece) else { return };
                if one_way::stops(self.me, obstacle, piece, sweep, &impact)
                    && (blockers.impact)(obstacle, piece, &impact)
                    && first.as_ref().is_none_or(|first| impact.travel < first.travel)
                {
                    first = Some(Stop { surface: surface_of(obstacle, piece, &impact), travel: impact.travel });
                    horizon = horizon_after(self.me, sweep, piece, &impact);
                }
            });
        }
        first.map(|stop| Stop { travel: fast_min(fast_max(stop.travel, 0.0), sweep.length), ..stop })
    }
}

pub fn surface_of(obstacle: &Obstacle, piece: Piece, Impact { separation, .. }: &Impact) -> Surface {
    Surface {
        id: obstacle.id,
        part: piece.part(),
        point: separation.on_a(),
        normal: separation.normal,
        is_wedge: false,
    }
}

/// A piece that lies behind the plane of a hit cannot be met sooner. On a flat floor, that is every other triangle.
fn is_behind(sweep: &Sweep, piece: Piece, Stop { surface, .. }: &Stop) -> bool {
    surface.normal.dot(sweep.direction) < 0.0
        && piece.rise_over(surface.point, surface.normal) <= TIE * sweep.tolerance_along(surface.normal, piece)
}

/// The bounds give the travel to a piece's margin, which is a little more than to its skin. A piece whose bound is beyond
/// this cannot come before an impact.
fn horizon_after(me: &Character, sweep: &Sweep, piece: Piece, Impact { travel, separation }: &Impact) -> f32 {
    let band = me.skin - sweep.margin() + 2.0 * sweep.tolerance_along(separation.normal, piece);
    let rate = fast_max(-separation.normal.dot(sweep.direction), GRAZING_SINE);
    (fast_max(*travel, 0.0) + 2.0 * band / rate) as f32
}
