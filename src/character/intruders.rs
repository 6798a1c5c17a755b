//! Sorts out what has come within a character's skin since its last move, and from which side.

use super::crossings::Crossings;
use super::crowd::Overlap;
use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::surface_of;
use super::{Character, crowd, one_way};
use crate::collide::{Body, CompositeBody, Impact, Piece, pieces_within, within};
use crate::math::unit;
use crate::store::{Cause, Id, Press, Surface};
use glam::DVec3;

#[derive(Default)]
pub struct Intruders {
    /// The planes of what came from a known side.
    pub presses: Vec<Press>,
    /// Whether anything else is within the skin, which must be left by the shortest way.
    pub has_others: bool,
    /// The other characters that it overlaps.
    pub crowd: Vec<Overlap>,
    /// What it overlaps and is not pushed by: bullets, one-way platforms and other characters.
    pub passed: Vec<Id>,
}

impl Intruders {
    /// `start` is where the last move ended, and `shift` where the character's platform has taken it.
    pub fn find(around: &mut Surroundings, start: DVec3, shift: DVec3) -> Self {
        let (me, mut found) = (around.me, Self::default());
        let (at_rest, mut near) = (me.sweep(shift, DVec3::ZERO), Vec::new());
        around.each_near(shift, &mut |around, entry| {
            if near.last() != Some(&entry.obstacle) {
                let is_near = around.with_piece(entry, |obstacle, piece| match crowd::peer(me, obstacle) {
                    Some(_) => pieces_within(piece, Piece::Convex(&me.body.pushed(shift)), me.slack),
                    None => at_rest.impact(piece).is_some(),
                });
                near.extend(is_near.then_some(entry.obstacle));
            }
        });
        for (at, obstacle) in (0..).zip(&around.obstacles) {
            let is_near = near.binary_search(&at).is_ok() || obstacle.body.encloses(me.centre + shift);
            let may_enclose = || me.is_changed(obstacle.slot) || me.last.is_some_and(|last| !last.presses.is_empty());
            if is_near || (matches!(obstacle.body, Body::Composite(_)) && may_enclose()) {
                found.sort(&Meeting { me, obstacle, start, shift, is_near });
            }
        }
        found.crowd.extend_from_slice(&around.scratch.throng);
        found
    }

    fn sort(&mut self, meeting: &Meeting) {
        let Meeting { me, obstacle, shift, is_near, .. } = *meeting;
        let (peer, known) = (crowd::peer(me, obstacle), self.presses.len());
        // A much larger character, such as a vehicle, pushes as any obstacle does.
        if peer.is_none() || crowd::is_much_broader(me, obstacle.slot) {
            self.presses.extend(meeting.earlier_presses());
            if self.presses.len() == known {
                self.presses.extend(meeting.press());
            }
        }
        let press = self.presses.get(known).map(|press| press.surface);
        if let (Some(body), None) = (peer, press) {
            self.crowd.push(Overlap::new(me, shift, obstacle.id, body));
            self.passed.push(obstacle.id);
        } else if peer.is_none() && meeting.is_bullet(press.as_ref()) {
            self.presses.truncate(known);
            self.passed.extend(meeting.overlaps().then_some(obstacle.id));
        } else {
            self.has_others |= is_near;
        }
    }
}

/// Whether a collider may be a bullet, which never pushes a character.
pub fn may_be_bullet(me: &Character, obstacle: &Obstacle) -> bool {
    me.scope.store.options(obstacle.slot).swept && !me.has_platform(obstacle.id)
}

pub(super) struct Meeting<'a> {
    pub me: &'a Character<'a>,
    pub obstacle: &'a Obstacle<'a>,
    pub start: DVec3,
    pub shift: DVec3,
    /// Whether any piece is within the skin, or the character is in a solid. Otherwise the obstacle is a surface that may enclose the character.
    pub is_near: bool,
}

impl Meeting<'_> {
    /// A swept collider is a bullet unless it is the character's ground, or comes up under it and is wide enough to be.
    fn is_bullet(&self, press: Option<&Surface>) -> bool {
        let Self { me, obstacle, .. } = *self;
        let is_lift = |press: &Surface| me.is_walkable(press.normal) && crowd::size_of(me, obstacle.slot).1 >= me.width;
        may_be_bullet(me, obstacle) && !press.is_some_and(is_lift)
    }

    pub(super) fn overlaps(&self) -> bool {
        within(&self.obstacle.body, &Body::Convex(self.me.body.pushed(self.shift)), 0.0)
    }

    fn motion_at(&self, point: DVec3) -> DVec3 {
        self.me.motion_of(self.obstacle.slot, point, |other| other.motion)
    }

    /// The planes by which the obstacle was pressing the character at the last move, if it still does.
    fn earlier_presses(&self) -> impl Iterator<Item = Press> {
        let Self { me, obstacle, shift, .. } = *self;
        let is_same = !me.has_jumped(obstacle.slot) && !me.is_reshaped(obstacle.slot);
        let presses = me.last.filter(|_| is_same).into_iter().flat_map(|last| &last.presses);
        presses.filter(move |press| press.surface.id == obstacle.id).filter_map(move |&Press { surface, cause }| {
            let motion = self.motion_at(surface.point);
            let normal = unit(surface.normal + self.motion_at(surface.point + surface.normal) - motion)?;
            let (point, centre) = (surface.point + motion, me.centre + shift);
            (self.is_near || self.encloses(normal, normal.dot(point - centre) + me.width))
                .then_some(Press { surface: Surface { point, normal, ..surface }, cause })
        })
    }

    /// The plane by which the obstacle first met the character. None if it came from no direction.
    fn press(&self) -> Option<Press> {
        let Self { me, obstacle, .. } = *self;
        let pushes = |surface| Press { surface, cause: Cause::Obstacle };
        if me.last.is_none() || me.has_jumped(obstacle.slot) {
            None
        } else if !me.is_reshaped(obstacle.slot) {
            self.approach().map(pushes)
        } else if obstacle.has_outward_faces() {
            // New blocks came from no direction, so the old ones stay walls.
            let lift = self.lift().map(|surface| Press { surface, cause: Cause::Unknown });
            lift.or_else(|| self.approach().map(pushes))
        } else {
            self.lift().or_else(|| self.meet_from(self.way_of_growth()?, true)).map(pushes)
        }
    }

    /// For an obstacle that has moved.
    fn approach(&self) -> Option<Surface> {
        let Self { me, obstacle, start, shift, .. } = *self;
        // This is where the character would be if it had moved with the obstacle.
        let way = start + self.motion_at(me.centre + start) - shift;
        let (direction, length) = (unit(way)?, way.length());
        if !self.is_near && (length < me.width / 2.0 || !self.encloses(direction, length)) {
            return None;
        }
        // The character has not turned with the obstacle, and so may need more room than it had. But one that started in a
        // one-way collider was passing through it.
        let is_solid = me.scope.store.one_way(obstacle.slot).is_none();
        self.meet_from(way, false)
            .or_else(|| is_solid.then(|| self.meet_from(way + direction * me.width / 2.0, false))?)
    }

    /// The first hit on the obstacle of a sweep that starts `way` from the character and ends at it. None if the sweep
    /// starts in overlap.
    pub(super) fn meet_from(&self, way: DVec3, has_grown: bool) -> Option<Surface> {
        let Self { me, obstacle, shift, .. } = *self;
        let (sweep, mut first, mut starts_inside) = (me.sweep(shift + way, -way), None::<(f64, Surface)>, false);
        sweep.time_of_impact(&obstacle.body, &mut |piece, impact: &Impact| {
            starts_inside |= impact.separation.distance < -me.slack;
            let is_sooner = first.is_none_or(|(travel, first)| (impact.travel, piece.part()) < (travel, first.part));
            if is_sooner
                && impact.separation.normal.dot(way) > 0.0
                && one_way::stops(me, obstacle, piece, &sweep, impact)
            {
                first = Some((impact.travel, with_rounding(me, surface_of(obstacle, piece, impact), piece)));
            }
        });
        // A surface that has changed its shape may have other parts, such as a roof, where the sweep starts.
        let may_start_inside = has_grown && matches!(obstacle.body, Body::Composite(_));
        first.filter(|_| !starts_inside || may_start_inside).map(|(_, surface)| surface)
    }

    /// Whether a surface has passed the character's centre, by no more than `length` along `direction`, and has more of
    /// itself still to come.
    fn encloses(&self, direction: DVec3, length: f64) -> bool {
        let Body::Composite(surface) = &self.obstacle.body else { return false };
        let (centre, slack) = (self.me.centre + self.shift, self.me.slack);
        Crossings::new(surface, centre, direction, length, slack).net() != 0 && self.has_more_behind(surface, direction)
    }

    pub(super) fn has_more_behind(&self, surface: &CompositeBody, direction: DVec3) -> bool {
        let (me, centre) = (self.me, self.me.centre + self.shift);
        (surface.shape.is_terrain() && me.height(direction) > 0.0)
            || Crossings::new(surface, centre, -direction, f64::INFINITY, me.slack).next().is_some()
    }
}

/// Moves a plane forward by the gap that rounding needs beyond the skin, if it needs any.
pub fn with_rounding(me: &Character, surface: Surface, piece: Piece) -> Surface {
    let sweep = me.sweep(DVec3::ZERO, DVec3::ZERO);
    let extra = sweep.stopping_gap(sweep.tolerance_along(surface.normal, piece)) - me.skin;
    Surface { point: surface.point + surface.normal * extra, ..surface }
}
