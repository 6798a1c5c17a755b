//! Sweeps a bounded convex shape along a straight path, and finds where other shapes first come within its skin.
//!
//! Unlike a [`cast`](super::cast), a sweep also reports initial overlaps and grazing hits, for the caller to filter.

use super::capsule_triangle::Capsule;
use super::face::Face;
use super::{Body, ConvexBody, Piece, Region, cylinder_triangle, pieces_within, separation};
use crate::gjk::Separation;
use crate::math::tolerance::{GRAZING_SINE, POSITION, SKIN_SLOP};
use crate::math::{fast_max, fast_min};
use crate::shape::{CapsuleOrCylinder, Convex, Swept, Triangle};
use glam::{DVec3, Vec3A};

const MAX_ADVANCES: usize = 32;

pub struct Sweep<'a> {
    pub body: &'a ConvexBody<'a>,
    /// The start of the path, relative to the shape's position.
    pub from: DVec3,
    /// A unit vector, or zero if the path has no length.
    pub direction: DVec3,
    pub length: f64,
    skin: f64,
}

/// Where a sweep meets a piece.
#[derive(Clone, Copy)]
pub struct Impact {
    /// How far the shape goes before it is one skin from the piece. It is negative if the piece starts within the skin.
    pub travel: f64,
    /// From the piece to the shape, once that has travelled.
    pub separation: Separation,
}

impl<'a> Sweep<'a> {
    #[inline]
    pub fn new(body: &'a ConvexBody<'a>, from: DVec3, path: DVec3, skin: f64) -> Self {
        let length = path.length();
        Self { body, from, direction: path / fast_max(length, f64::MIN_POSITIVE), length, skin }
    }

    /// All that the shape may come within its skin of.
    pub fn region(&self) -> Region<'a> {
        let margin = 2.0 * self.volume().margin() + Vec3A::splat(self.skin as f32);
        let start = self.body.aabb.shifted(self.from.as_vec3a()).grown(margin);
        let direction =
            DVec3::new(self.direction.x, self.direction.y + f64::from(self.length == 0.0), self.direction.z);
        Region::along(self.body, (self.from, start), (direction, self.length), self.skin)
    }

    /// Visits each piece of a target that comes within the skin along the path.
    pub fn time_of_impact(&self, target: &Body, visit: &mut dyn FnMut(Piece, &Impact)) {
        target.search(&self.region().query(), self.length, &mut |piece| {
            self.impact(piece).inspect(|impact| visit(piece, impact));
            self.length
        });
    }

    /// None if the piece stays outside the skin.
    pub fn impact(&self, piece: Piece) -> Option<Impact> {
        if let Some(face) = Face::towards(piece, self.body.shape.centre() + self.from) {
            let (normal, tolerance) = (face.normal, self.tolerance_along(face.normal, piece));
            let lowest = self.body.shape.support(-normal) - normal * self.body.shape.radius() + self.from;
            let (gap, rate) = (face.height_of(lowest), -normal.dot(self.direction));
            if gap - fast_max(rate, 0.0) * self.length > self.margin() + tolerance {
                return None;
            }
            // If the shape's lowest point comes down inside the face, the face's plane gives the exact answer.
            if gap > 0.0 && rate > GRAZING_SINE && gap - rate * self.length < self.margin() {
                let spare = gap - self.stopping_gap(tolerance);
                let travel = (if spare <= tolerance { spare - tolerance } else { spare }) / rate;
                let [on_b, in_skin] = [travel, (gap - self.margin()) / rate].map(|travel| self.after(lowest, travel));
                if face.is_over(on_b) && face.is_over(in_skin) {
                    return Some(Impact {
                        travel,
                        separation: Separation { normal, distance: face.height_of(on_b), on_b },
                    });
                }
            }
        }
        self.approach(piece)
    }

    /// The distance that counts as a hit. It is slightly less than the skin, so a shape that stops one skin width from
    /// a surface does not catch on the edges of coplanar surfaces.
    pub fn margin(&self) -> f64 {
        self.skin * (1.0 - SKIN_SLOP)
    }

    /// The gap at which the shape stops. It is more than the skin only where rounding needs that.
    pub fn stopping_gap(&self, tolerance: f64) -> f64 {
        fast_max(self.skin, self.margin() + 2.0 * tolerance)
    }

    /// The tolerance of the shape, anywhere on its path.
    pub fn tolerance(&self) -> DVec3 {
        self.body.tolerance + rounding(self.from, self.direction * self.length)
    }

    pub fn tolerance_along(&self, normal: DVec3, piece: Piece) -> f64 {
        normal.abs().dot(piece.tolerance() + self.tolerance())
    }

    fn after(&self, point: DVec3, travel: f64) -> DVec3 {
        point + self.direction * fast_max(travel, 0.0)
    }

    /// Conservative advancement. Each step moves up to a separating plane, so it never overshoots.
    fn approach(&self, piece: Piece) -> Option<Impact> {
        let mut travel = 0.0;
        for advance in 1..=MAX_ADVANCES {
            let separation = self.separation_from(piece, self.from + self.direction * travel);
            let tolerance = self.tolerance_along(separation.normal, piece);
            let (rate, hit_distance) = (-separation.normal.dot(self.direction), self.margin() + tolerance);
            let left = self.length - travel;
            if separation.distance - fast_max(rate, 0.0) * left > hit_distance {
                return None;
            }
            let (spare, is_approaching) = (separation.distance - self.stopping_gap(tolerance), rate > GRAZING_SINE);
            // A shape that starts within rounding error of the skin distance does not advance.
            let error = if advance == 1 && spare <= tolerance { tolerance } else { 0.0 };
            travel += if is_approaching { (spare - error) / rate } else { fast_min(spare, 0.0) };
            if !is_approaching || spare <= tolerance || advance == MAX_ADVANCES {
                let is_hit = separation.distance < self.margin()
                    || self.closest_points_hit(&separation, rate, left)
                    || pieces_within(piece, Piece::Convex(&self.volume()), self.margin());
                return is_hit.then_some(Impact { travel, separation });
            }
        }
        None
    }

    /// Whether the cores' current closest points come within the margin on the remaining path. If so, no
    /// GJK test is needed.
    fn closest_points_hit(&self, separation: &Separation, rate: f64, left: f64) -> bool {
        let radius = self.body.shape.radius();
        let (apart, hit_distance) = (separation.distance + radius, self.margin() + radius);
        let travel = fast_min(apart * rate, left);
        travel > 0.0 && apart * apart + travel * (travel - 2.0 * apart * rate) < hit_distance * hit_distance
    }

    /// The separation from a piece to the shape, once that has been moved by `shift`.
    pub fn separation_from(&self, piece: Piece, shift: DVec3) -> Separation {
        if let Some(separation) =
            piece.as_triangle().and_then(|triangle| self.separation_from_triangle(triangle, shift))
        {
            return separation;
        }
        let mut body = self.body.clone();
        body.translate(shift);
        body.tolerance += rounding(shift, DVec3::ZERO);
        separation(piece, &body)
    }

    /// None if it needs GJK.
    #[inline]
    fn separation_from_triangle(&self, triangle: &Triangle, shift: DVec3) -> Option<Separation> {
        if let Some(capsule) = Capsule::of(&self.body.shape) {
            // A probe often starts with its centre in a wall's plane.
            let in_plane = || {
                let normal = triangle.normal().filter(|_| capsule.along == DVec3::ZERO && capsule.radius > 0.0)?;
                Some(Separation {
                    normal,
                    distance: -capsule.radius,
                    on_b: capsule.start + shift - normal * capsule.radius,
                })
            };
            return capsule.separation_from(&triangle.0, shift).or_else(in_plane);
        }
        let Convex::CapsuleOrCylinder(cylinder) = &self.body.shape else { return None };
        cylinder_triangle::separation(triangle, &CapsuleOrCylinder { centre: cylinder.centre + shift, ..*cylinder })
    }

    /// The volume swept along the whole path.
    fn volume(&self) -> ConvexBody<'a> {
        let (from, path) = (self.from, self.direction * self.length);
        let start = self.body.aabb.shifted(from.as_vec3a());
        ConvexBody {
            shape: Convex::Swept(Swept { shape: &self.body.shape, from, path }),
            aabb: start.union(&start.shifted(path.as_vec3a())).grown(4.0 * rounding(from, path).as_vec3a()),
            tolerance: self.tolerance(),
            part: None,
        }
    }
}

fn rounding(from: DVec3, path: DVec3) -> DVec3 {
    (from.abs() + path.abs()) * f64::from(POSITION)
}
