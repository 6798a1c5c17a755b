//! A bounded convex shape on a straight line, and where it first comes within its skin of other shapes.
//!
//! Unlike a [`cast`](super::cast), it reports what it starts in or only grazes, and leaves the choice to its caller.

use super::round::Round;
use super::{Body, ConvexBody, Piece, pieces_within, separation};
use crate::bvh::{Probe, RayLanes};
use crate::gjk::Separation;
use crate::math::tolerance::{GLANCING, POSITION, SKIN_GIVE};
use crate::math::{lesser, unit};
use crate::shape::{Convex, Swept};
use glam::{DVec3, Vec3A};
use std::cell::Cell;

const MAX_ADVANCES: usize = 32;

pub struct Sweep<'a> {
    body: &'a ConvexBody<'a>,
    /// Where it starts, as a shift from where the shape is.
    from: DVec3,
    /// Of length 1, even with no way to go.
    direction: DVec3,
    pub length: f64,
    skin: f64,
    lanes: RayLanes,
    /// The shape all along the line.
    swept: ConvexBody<'a>,
    round: Option<Round>,
    /// Whether it has met a part that it was too near to from the start.
    pub starts_too_near: Cell<bool>,
}

/// Is given a part that is no mesh, the travel to it, and the gap from it to the shape by then. The travel is negative
/// if the shape starts within its skin; unless the shape heads into the piece, it is then minus how far within.
pub type VisitMeeting<'a> = &'a mut dyn FnMut(Piece, f64, &Separation);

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
            lanes: RayLanes::new(&start, direction),
            swept,
            round: Round::of(&body.shape),
            starts_too_near: Cell::new(false),
        }
    }

    /// Finds the boxes on the line.
    pub fn probe(&self) -> Probe<'_> {
        Probe::Ray(&self.lanes)
    }

    /// Visits each part of a target that the shape comes too near to.
    pub fn time_of_impact(&self, target: &Body, visit: VisitMeeting) {
        target.search(&self.probe(), self.length, &mut |piece| {
            self.approach(piece, visit);
            self.length
        });
    }

    /// Too near is a little less than the skin. So a shape that stops at its skin from one surface clears the edges of
    /// all that are flush with it.
    fn margin(&self) -> f64 {
        self.skin * (1.0 - SKIN_GIVE)
    }

    /// Newton's method. Each step goes to a plane that parts the two, and so never goes too far.
    fn approach(&self, piece: Piece, visit: VisitMeeting) {
        let mut travel = 0.0;
        for advance in 1.. {
            let gap = self.gap_from(piece, self.from + self.direction * travel);
            let tolerance = gap.normal.abs().dot(piece.tolerance() + self.swept.tolerance);
            let (rate, too_near) = (-gap.normal.dot(self.direction), self.margin() + tolerance);
            if gap.distance <= too_near {
                self.starts_too_near.set(true);
            } else if gap.distance - rate * (self.length - travel) > too_near {
                return;
            }
            let spare = gap.distance - self.skin.max(too_near + tolerance);
            let heads_in = rate > GLANCING && self.length > 0.0;
            // One that is there already but for rounding stays where it is.
            let doubt = if advance == 1 && spare <= tolerance { tolerance } else { 0.0 };
            let left = self.length - travel;
            travel += if heads_in { (spare - doubt) / rate } else { spare.min(0.0) };
            if !heads_in || spare <= tolerance || advance == MAX_ADVANCES {
                if self.closes(&gap, rate, left) || pieces_within(piece, Piece::Convex(&self.swept), self.margin()) {
                    visit(piece, travel, &gap);
                }
                return;
            }
        }
    }

    /// Whether the two cores' nearest points alone come too near in what is left of the way. That spares most searches.
    fn closes(&self, gap: &Separation, rate: f64, left: f64) -> bool {
        let radius = self.body.shape.radius();
        let (apart, too_near) = (gap.distance + radius, self.margin() + radius);
        let travel = lesser(apart * rate, left);
        travel > 0.0 && apart * apart + travel * (travel - 2.0 * apart * rate) < too_near * too_near
    }

    fn gap_from(&self, piece: Piece, shift: DVec3) -> Separation {
        if let (Some(round), Some(triangle)) = (&self.round, piece.as_triangle())
            && let Some(gap) = round.gap_from(&triangle.0, shift)
        {
            return gap;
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
