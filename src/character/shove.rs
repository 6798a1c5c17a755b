//! What the world does to a character before it moves: its ground carries it, and what it is in pushes it out.

use super::Character;
use crate::collide::Part;
use crate::colliders::{Footing, Id};
use crate::math::tolerance::GLANCING;
use crate::math::turn;
use crate::query::Hit;
use crate::shape::Form;
use glam::{DVec3, Vec3};

const MAX_PUSHES: usize = 12;
const MAX_TURNS: usize = 3;
/// Out of a narrow wedge, the way is many times longer than the depth. Past this many, it stays where it is.
const MOST_LEVERAGE: f64 = 16.0;
const HEIGHTS_IF_BURIED: f64 = 16.0;

impl Character<'_> {
    /// Takes up its last ground, and follows it. Returns whether both are just as its last move left them.
    pub(super) fn resume(&mut self, footing: &Footing, position: Vec3) -> bool {
        let (pose, is_in_place) = (self.scope.colliders.pose(footing.ground), position == footing.position);
        if is_in_place && pose.is_some() {
            let Footing { ground: id, point, normal, triangle, .. } = *footing;
            self.ground = Hit { id, distance: 0.0, point, normal, triangle };
        }
        let has_moved = pose != footing.pose;
        if let (Some(before), Some(now), true) = (footing.pose, pose, has_moved && self.gait.is_carried) {
            // The spot under its middle, since a corner of its sole would swing it round on a turntable.
            let spot = footing.point + self.level(footing.position.as_dvec3() - footing.point);
            let arm = turn(now.1, turn(before.1.conjugate(), spot - before.0.as_dvec3()));
            self.ride(now.0.as_dvec3() + arm - spot, footing.ground);
            self.ground.point += self.shift;
        }
        is_in_place && !has_moved
    }

    /// Other parts of its vehicle have moved already, and may now lie across its way. Nothing records who moved, so
    /// they are told by their owner, or else by there being room at the end, as there was at the start.
    fn ride(&mut self, way: DVec3, ground: Id) {
        let colliders = self.scope.colliders;
        (self.is_riding, self.shift) = (true, way);
        let (has_room, could_tunnel) = (self.deepest().id == 0, way.length() > self.width());
        self.shift = DVec3::ZERO;
        let vehicle = colliders.options_of(ground).owner;
        self.shove(way, &|id| {
            let other = colliders.options_of(id);
            let is_vehicle = id == ground || (vehicle != 0 && other.owner == vehicle);
            !is_vehicle && (!has_room || (could_tunnel && other.is_static))
        });
    }

    /// The deepest overlap goes first, and most often takes the others with it.
    pub(super) fn get_clear(&mut self) {
        let (start, mut depths) = (self.shift, 0.0);
        self.surfaces.clear();
        for _ in 0..MAX_PUSHES {
            let deepest = self.deepest();
            if deepest.id == 0 {
                break;
            }
            depths -= deepest.distance;
            self.surfaces.add(deepest.normal, deepest.normal.dot(self.shift) - deepest.distance);
            if self.surfaces.nearest(start).distance(start) > MOST_LEVERAGE * depths {
                break;
            }
            self.shove(start, &|_| true);
        }
        let depth = -self.deepest().distance;
        if depth > self.hair {
            self.rise_clear(start, if depth > self.width() { HEIGHTS_IF_BURIED } else { 1.0 });
        }
    }

    /// Deep among tiles, the way out of each leads into the next. So it tries upwards, by some of its own heights:
    /// one if it may only be pressed, and many if it is buried.
    fn rise_clear(&mut self, start: DVec3, heights: f64) {
        let (stuck, tall) = (self.shift, -self.shape.form.height_over(DVec3::ZERO, -self.gait.up) - self.sole);
        self.shift = start;
        self.advance(self.gait.up * (heights * tall + self.hair), &|_, _| true);
        if self.deepest().id == 0 {
            self.advance(start - self.shift, &|_, _| true);
        } else {
            self.shift = stuck;
        }
    }

    /// Heads for the shift nearest to a wish. It slides along what stops it, but passes what it is in already.
    #[inline(never)]
    fn shove(&mut self, wish: DVec3, heeds: &dyn Fn(Id) -> bool) {
        for _ in 0..MAX_TURNS {
            let path = self.surfaces.nearest(wish) - self.shift;
            let (hit, _) = self.advance(path, &|hit, gap| gap.distance > 0.0 && heeds(hit.id));
            if hit.id == 0 {
                break;
            }
            self.surfaces.add(hit.normal, hit.normal.dot(self.shift));
        }
    }

    /// Its distance is minus how far the character must go to be clear of it.
    #[inline(never)]
    fn deepest(&mut self) -> Hit {
        let (shape, shift, gait, slack) = (self.shape, self.shift, self.gait, self.slack);
        self.best(shape, shift, DVec3::ZERO, &mut |hit, part, gap| {
            let middle = shape.bounds.centre().as_dvec3() + shift + gait.up * slack;
            if let Some(normal) = face_under(part, middle).filter(|_| gap.distance < -slack) {
                hit.distance += shape.form.height_over(hit.point - shift, normal) - gap.distance;
                hit.normal = normal;
            }
            hit.distance
        })
    }
}

/// The normal of a triangle whose face a point is over. The shortest way out of one small triangle may be sideways,
/// and into the next.
fn face_under(part: &Part, point: DVec3) -> Option<DVec3> {
    let Form::Triangle(triangle) = &part.form else { return None };
    let (normal, away) = (triangle.normal()?, point - part.form.closest_point(point, false));
    let height = normal.dot(away);
    (height.abs() >= (1.0 - GLANCING) * away.length()).then(|| normal * height.signum())
}
