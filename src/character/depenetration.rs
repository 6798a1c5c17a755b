//! What the world does to a character before it moves: its ground carries it, and what it is in pushes it out.

use super::Character;
use crate::collide::Piece;
use crate::math::rotate;
use crate::math::tolerance::GRAZING_SINE;
use crate::query::Hit;
use crate::store::{Id, LastMove};
use glam::{DVec3, Vec3};

const MAX_PUSHES: usize = 12;
const MAX_SLIDES: usize = 3;
/// Out of a narrow wedge, the way is many times longer than the depth. Past this many, it stays where it is.
const MAX_PUSH_RATIO: f64 = 16.0;
const HEIGHTS_IF_BURIED: f64 = 16.0;

impl Character<'_> {
    /// Takes up its last ground, and follows it. Returns whether both are just as its last move left them.
    pub(super) fn restore_ground(&mut self, last_move: &LastMove, position: Vec3) -> bool {
        let (pose, is_in_place) = (self.scope.store.ground_pose(last_move.ground), position == last_move.position);
        if is_in_place && pose.is_some() {
            let LastMove { ground: id, point, normal, part, .. } = *last_move;
            self.ground = Hit { id, distance: 0.0, point, normal, part };
        }
        let has_moved = pose != last_move.ground_pose;
        if let (Some(before), Some(now), true) = (last_move.ground_pose, pose, has_moved && self.settings.is_carried) {
            // The spot under its middle, since a corner of its sole would swing it round on a turntable.
            let anchor = last_move.point + self.horizontal(last_move.position.as_dvec3() - last_move.point);
            let arm = rotate(now.1, rotate(before.1.conjugate(), anchor - before.0.as_dvec3()));
            self.follow_ground(now.0.as_dvec3() + arm - anchor, last_move.ground);
            self.ground.point += self.shift;
        }
        is_in_place && !has_moved
    }

    /// Other parts of its vehicle have moved already, and may now lie across its way. Nothing records who moved, so
    /// they are told by their owner, or else by there being room at the end, as there was at the start.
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

    /// The deepest overlap goes first, and most often takes the others with it.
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

    /// Deep among tiles, the way out of each leads into the next. So it tries upwards, by some of its own heights:
    /// one if it may only be pressed, and many if it is buried.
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

    /// Heads for the shift nearest to a wish. It slides along what stops it, but passes what it is in already.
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

    /// Its distance is minus how far the character must go to be clear of it.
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

/// The normal of a triangle whose face a point is over. The shortest way out of one small triangle may be sideways,
/// and into the next.
fn face_under(piece: Piece, point: DVec3) -> Option<DVec3> {
    let triangle = piece.as_triangle()?;
    let (normal, away) = (triangle.normal()?, point - triangle.closest_point(point));
    let height = normal.dot(away);
    (height.abs() >= (1.0 - GRAZING_SINE) * away.length()).then(|| normal * height.signum())
}
