//! Sweeps a bounded convex shape along a straight path, and finds where other shapes first come within its skin.
//!
//! Unlike a [`cast`](super::cast), a sweep also reports initial overlaps and grazing hits, for the caller to filter.

use super::capsule_triangle::Capsule;
use super::{Body, ConvexBody, Piece, Region, pieces_within, separation};
use crate::bvh::BvhQuery;
use crate::gjk::Separation;
use crate::math::tolerance::{GRAZING_SINE, POSITION, SKIN_SLOP};
use crate::math::{fast_min, unit};
use crate::shape::{Convex, Swept};
use glam::{DVec3, Vec3A};
use std::cell::Cell;

const MAX_ADVANCES: usize = 32;

pub struct Sweep<'a> {
    body: &'a ConvexBody<'a>,
    /// The start of the path, relative to the shape's position.
    from: DVec3,
    /// A unit vector, even if the path has zero length.
    direction: DVec3,
    pub length: f64,
    skin: f64,
    region: Region<'a>,
    /// The volume swept along the whole path.
    swept: ConvexBody<'a>,
    capsule: Option<Capsule>,
    /// Set when the sweep finds a piece that is already within the skin at the start.
    pub starts_within_skin: Cell<bool>,
}

/// Takes a piece, the distance travelled to it, and the separation from it to the shape there. The distance is negative
/// if the piece starts within the skin. It is then minus the depth in the skin, unless the shape moves towards the
/// piece.
pub type VisitImpact<'a> = &'a mut dyn FnMut(Piece, f64, &Separation);

impl<'a> Sweep<'a> {
    pub fn new(body: &'a ConvexBody<'a>, from: DVec3, path: DVec3, skin: f64) -> Self {
        let (direction, swept) = (unit(path).unwrap_or(DVec3::Y), swept(body, from, path));
        let start = body.aabb.shifted(from.as_vec3a()).grown(2.0 * swept.margin() + Vec3A::splat(skin as f32));
        Self {
            body,
            from,
            direction,
            length: path.length(),
            skin,
            region: Region::along(body, (from, start), (direction, path.length()), skin),
            swept,
            capsule: Capsule::of(&body.shape),
            starts_within_skin: Cell::new(false),
        }
    }

    /// The BVH query for the AABBs along the path.
    pub fn query(&self) -> BvhQuery<'_> {
        self.region.query()
    }

    /// Visits each piece of a target that comes within the skin along the path.
    pub fn time_of_impact(&self, target: &Body, visit: VisitImpact) {
        target.search(&self.query(), self.length, &mut |piece| {
            self.approach(piece, visit);
            self.length
        });
    }

    /// The distance that counts as a hit. It is slightly less than the skin, so a shape that stops one skin width from
    /// a surface does not catch on the edges of coplanar surfaces.
    fn margin(&self) -> f64 {
        self.skin * (1.0 - SKIN_SLOP)
    }

    /// Conservative advancement. Each step moves up to a separating plane, so it never overshoots.
    fn approach(&self, piece: Piece, visit: VisitImpact) {
        let mut travel = 0.0;
        for advance in 1.. {
            let separation = self.separation_from(piece, self.from + self.direction * travel);
            let tolerance = separation.normal.abs().dot(piece.tolerance() + self.swept.tolerance);
            let (rate, hit_distance) = (-separation.normal.dot(self.direction), self.margin() + tolerance);
            if separation.distance <= hit_distance {
                self.starts_within_skin.set(true);
            } else if separation.distance - rate * (self.length - travel) > hit_distance {
                return;
            }
            let spare = separation.distance - self.skin.max(hit_distance + tolerance);
            let is_approaching = rate > GRAZING_SINE && self.length > 0.0;
            // A shape that starts within rounding error of the skin distance does not advance.
            let error = if advance == 1 && spare <= tolerance { tolerance } else { 0.0 };
            let left = self.length - travel;
            travel += if is_approaching { (spare - error) / rate } else { spare.min(0.0) };
            if !is_approaching || spare <= tolerance || advance == MAX_ADVANCES {
                if self.closest_points_hit(&separation, rate, left)
                    || pieces_within(piece, Piece::Convex(&self.swept), self.margin())
                {
                    visit(piece, travel, &separation);
                }
                return;
            }
        }
    }

    /// Whether the cores' current closest points come within the margin on the remaining path. If so, no
    /// GJK test is needed.
    fn closest_points_hit(&self, separation: &Separation, rate: f64, left: f64) -> bool {
        let radius = self.body.shape.radius();
        let (apart, hit_distance) = (separation.distance + radius, self.margin() + radius);
        let travel = fast_min(apart * rate, left);
        travel > 0.0 && apart * apart + travel * (travel - 2.0 * apart * rate) < hit_distance * hit_distance
    }

    fn separation_from(&self, piece: Piece, shift: DVec3) -> Separation {
        if let (Some(capsule), Some(triangle)) = (&self.capsule, piece.as_triangle())
            && let Some(separation) = capsule.separation_from(&triangle.0, shift)
        {
            return separation;
        }
        separation(piece, &swept(self.body, shift, DVec3::ZERO))
    }
}

fn swept<'a>(body: &'a ConvexBody<'a>, from: DVec3, path: DVec3) -> ConvexBody<'a> {
    let rounding = (from.abs() + path.abs()) * f64::from(POSITION);
    let start = body.aabb.shifted(from.as_vec3a());
    ConvexBody {
        shape: Convex::Swept(Swept { shape: &body.shape, from, path }),
        aabb: start.union(&start.shifted(path.as_vec3a())).grown(4.0 * rounding.as_vec3a()),
        tolerance: body.tolerance + rounding,
        part: None,
    }
}
