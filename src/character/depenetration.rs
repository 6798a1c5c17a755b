//! Adjusts a character before its own move: a moving ground carries it, and depenetration pushes it out of overlaps.

use super::Character;
use crate::collide::Piece;
use crate::math::rotate;
use crate::math::tolerance::GRAZING_SINE;
use crate::query::Hit;
use crate::store::{Id, LastMove};
use glam::{DVec3, Vec3};

const MAX_PUSHES: usize = 12;
const MAX_SLIDES: usize = 3;
/// The way out of a narrow wedge can be many times longer than the depth. Depenetration stops beyond this ratio.
const MAX_PUSH_RATIO: f64 = 16.0;
const HEIGHTS_IF_BURIED: f64 = 16.0;

impl Character<'_> {
    /// Restores the last move's ground and follows its motion. Returns true if neither it nor the character has moved.
    pub(super) fn restore_ground(&mut self, last_move: &LastMove, position: Vec3) -> bool {
        let (pose, is_in_place) = (self.scope.store.ground_pose(last_move.ground), position == last_move.position);
        if is_in_place && pose.is_some() {
            let LastMove { ground: id, point, normal, part, .. } = *last_move;
            self.ground = Hit { id, distance: 0.0, point, normal, part };
        }
        let has_moved = pose != last_move.ground_pose;
        if let (Some(before), Some(now), true) = (last_move.ground_pose, pose, has_moved && self.settings.is_carried) {
            // The anchor is under the character's centre. An off-centre contact would swing it round on a turntable.
            let anchor = last_move.point + self.horizontal(last_move.position.as_dvec3() - last_move.point);
            let arm = rotate(now.1, rotate(before.1.conjugate(), anchor - before.0.as_dvec3()));
            self.follow_ground(now.0.as_dvec3() + arm - anchor, last_move.ground);
            self.ground.point += self.shift;
        }
        is_in_place && !has_moved
    }

    /// Carries the character along with its ground. Other colliders of the same vehicle have already moved and may lie
    /// across the path, so they must not block it. Nothing records which colliders moved, so those with the ground's
    /// owner are ignored. If the destination is free, so are all others, except statics that it could tunnel through.
    fn follow_ground(&mut self, motion: DVec3, ground: Id) {
        let store = self.scope.store;
        let options_of = |id: Id| store.ids().slot(id).map_or_else(Default::default, |slot| *store.options(slot));
        (self.is_riding, self.shift) = (true, motion);
        let (has_room, could_tunnel) = (self.deepest().id == 0, motion.length() > self.width());
        self.shift = DVec3::ZERO;
        let vehicle = options_of(ground).owner;
        self.push_towards(motion, &|id| {
            let other = options_of(id);
            let is_vehicle = id == ground || (vehicle != 0 && other.owner == vehicle);
            !is_vehicle && (!has_room || (could_tunnel && other.is_static))
        });
    }

    /// Resolves the deepest overlap first, which usually resolves the others too.
    pub(super) fn depenetrate(&mut self) {
        let (start, mut depths) = (self.shift, 0.0);
        self.surfaces.clear();
        for _ in 0..MAX_PUSHES {
            let deepest = self.deepest();
            if deepest.id == 0 {
                break;
            }
            depths -= deepest.distance;
            self.surfaces.add(deepest.normal, deepest.normal.dot(self.shift) - deepest.distance);
            if self.surfaces.nearest(start).distance(start) > MAX_PUSH_RATIO * depths {
                break;
            }
            self.push_towards(start, &|_| true);
        }
        let depth = -self.deepest().distance;
        if depth > self.probe_distance {
            self.escape_upwards(start, if depth > self.width() { HEIGHTS_IF_BURIED } else { 1.0 });
        }
    }

    /// The fallback for a character deep among tiles, where leaving one tile enters the next. It looks for free space
    /// up to `heights` times its own height above: one for a shallow overlap, and many if it is buried.
    fn escape_upwards(&mut self, start: DVec3, heights: f64) {
        let (stuck, tall) =
            (self.shift, -self.body.shape.height_over(DVec3::ZERO, -self.settings.up) - self.lowest_height);
        self.shift = start;
        self.advance(self.settings.up * (heights * tall + self.probe_distance), &|_, _| true);
        if self.deepest().id == 0 {
            self.advance(start - self.shift, &|_, _| true);
        } else {
            self.shift = stuck;
        }
    }

    /// Slides towards the allowed shift that is closest to `desired`, ignoring colliders that it already overlaps.
    fn push_towards(&mut self, desired: DVec3, blocks: &dyn Fn(Id) -> bool) {
        for _ in 0..MAX_SLIDES {
            let path = self.surfaces.nearest(desired) - self.shift;
            let (hit, _) = self.advance(path, &|hit, separation| separation.distance > 0.0 && blocks(hit.id));
            if hit.id == 0 {
                break;
            }
            self.surfaces.add(hit.normal, hit.normal.dot(self.shift));
        }
    }

    /// The deepest overlap. The hit's distance is minus the distance needed to resolve it.
    fn deepest(&mut self) -> Hit {
        let (body, shift, settings, slack) = (self.body, self.shift, self.settings, self.slack);
        self.best_hit(body, shift, DVec3::ZERO, &mut |hit, piece, separation| {
            let middle = body.aabb.centre().as_dvec3() + shift + settings.up * slack;
            if let Some(normal) = face_under(piece, middle).filter(|_| separation.distance < -slack) {
                hit.distance += body.shape.height_over(hit.point - shift, normal) - separation.distance;
                hit.normal = normal;
            }
            hit.distance
        })
    }
}

/// The face normal on a point's side, if the piece is a triangle and the point projects inside it. Depenetration
/// prefers it, because the shortest way out of a small triangle may be sideways into the next.
fn face_under(piece: Piece, point: DVec3) -> Option<DVec3> {
    let triangle = piece.as_triangle()?;
    let (normal, away) = (triangle.normal()?, point - triangle.closest_point(point));
    let height = normal.dot(away);
    (height.abs() >= (1.0 - GRAZING_SINE) * away.length()).then(|| normal * height.signum())
}
