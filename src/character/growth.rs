//! From which side an obstacle whose shape has changed came to a character.

use super::crossings::Crossings;
use super::intruders::Meeting;
use crate::collide::{Body, CompositeBody, Piece};
use crate::math::unit;
use crate::store::Surface;
use glam::DVec3;

impl Meeting<'_> {
    /// For terrain or blocks that have risen into the character: a level plane at the height that frees it. The ground's own
    /// plane, if steep, would push it sideways into the far side of a pit.
    pub(super) fn lift(&self) -> Option<Surface> {
        let Self { me, obstacle, start, shift, .. } = *self;
        let Body::Composite(now) = &obstacle.body else { return None };
        let placed = me.as_it_was(obstacle.slot).filter(|_| now.shape.is_terrain() || obstacle.has_outward_faces())?;
        let Body::Composite(before) = placed.get().body() else { return None };
        let way = if now.shape.is_terrain() {
            let ground =
                |surface, shift, way| Crossings::new(surface, me.centre + shift, way, f64::INFINITY, me.slack).next();
            let was_above = || ground(&before, start, -me.up).is_some();
            let has_risen = || ground(now, shift, me.up).is_some() || self.overlaps();
            let top = me.height(now.aabb.centre().as_dvec3())
                + me.up.abs().dot((now.aabb.max - now.aabb.min).as_dvec3()) / 2.0;
            (now.shape.encloses(me.centre + shift) || (was_above() && has_risen()))
                .then(|| me.up * (top - me.height(me.centre + shift) + me.tallness()))?
        } else {
            self.passed_by([&before, now], self.to_sole(), me.up)?
        };
        let surface = self.meet_from(way, true)?;
        let rise = (me.skin - me.gap_from(surface.point, surface.normal, shift)) / me.height(surface.normal);
        let level = me.height(me.centre + shift) - me.reach(-me.up) + rise.min(way.length()) - me.skin;
        Some(Surface { point: surface.point + me.up * (level - me.height(surface.point)), normal: me.up, ..surface })
    }

    /// A vector from the character to outside the side that came to it.
    pub(super) fn way_of_growth(&self) -> Option<DVec3> {
        let Self { me, obstacle, start, shift, .. } = *self;
        let placed = me.as_it_was(obstacle.slot)?;
        let before = placed.get().body();
        match (&before, &obstacle.body) {
            (Body::Composite(before), Body::Composite(now)) => {
                self.passed_by([before, now], self.to_sole(), me.up).or_else(|| {
                    let centre = me.centre + start;
                    let direction = unit(centre - placed.get().shape().closest_point(centre, false))?;
                    let way = self.passed_by([before, now], DVec3::ZERO, direction);
                    way.filter(|_| self.is_near || self.has_more_behind(now, direction))
                })
            }
            (Body::Convex(_) | Body::Unbounded(_), Body::Convex(now)) => {
                let direction =
                    before.with_piece(None, |piece| me.sweep(start, DVec3::ZERO).separation_from(piece, start)).normal;
                let depth = Piece::Convex(now).rise_over(me.centre + shift, direction) + me.reach(-direction);
                Some(direction * (depth + 2.0 * me.probe_distance))
            }
            _ => None,
        }
    }

    fn to_sole(&self) -> DVec3 {
        self.me.up * (self.me.slack - self.me.reach(-self.me.up))
    }

    /// If a surface has gone from one side of a point of the character to the other: a way to beyond where it is now. The
    /// old surface is seen from where the character was, since the two may have moved together.
    fn passed_by(&self, [before, now]: [&CompositeBody; 2], offset: DVec3, direction: DVec3) -> Option<DVec3> {
        let Self { me, start, shift, .. } = *self;
        let old = |direction| Crossings::new(before, me.centre + start + offset, direction, f64::INFINITY, me.slack);
        let new = |direction| Crossings::new(now, me.centre + shift + offset, direction, f64::INFINITY, me.slack);
        let differs = |direction| old(direction).net() != new(direction).net();
        old(-direction).next()?;
        let past = new(direction).next().filter(|_| differs(direction) && differs(-direction))?;
        // A sweep that starts with the sole just clear of blocks cannot start beyond a roof.
        let room = if now.shape.has_outward_faces() { 2.0 * me.probe_distance } else { me.tallness() + me.width };
        Some(direction * (past.distance + room))
    }
}
