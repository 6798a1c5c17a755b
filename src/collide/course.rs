//! A bounded convex shape on a straight line, and where it first comes within its skin of other shapes.
//!
//! Unlike a [`cast`](super::cast), it reports what it starts in or only grazes, and leaves the choice to its caller.

use super::round::Round;
use super::{NO_TRIANGLE, Part, gap, within};
use crate::gjk::Gap;
use crate::math::tolerance::{GLANCING, POSITION, SKIN_GIVE};
use crate::math::{lesser, unit};
use crate::shape::{Form, Swept};
use crate::tree::{Probe, RayLanes};
use glam::{DVec3, Vec3A};
use std::cell::Cell;

const MAX_ADVANCES: usize = 32;

pub struct Course<'a> {
    shape: &'a Part<'a>,
    /// Where it starts, as a shift from where the shape is.
    from: DVec3,
    /// Of length 1, even with no way to go.
    direction: DVec3,
    pub length: f64,
    skin: f64,
    lanes: RayLanes,
    /// The shape all along the line.
    swept: Part<'a>,
    round: Option<Round>,
    /// Whether it has met a part that it was too near to from the start.
    pub starts_too_near: Cell<bool>,
}

/// Is given a part that is no mesh, the travel to it, and the gap from it to the shape by then. The travel is negative
/// if the shape starts within its skin; unless the shape heads into the part, it is then minus how far within.
pub type VisitMeeting<'a> = &'a mut dyn FnMut(&Part, f64, &Gap);

impl<'a> Course<'a> {
    #[inline(never)]
    pub fn new(shape: &'a Part<'a>, from: DVec3, path: DVec3, skin: f64) -> Self {
        let (direction, swept) = (unit(path).unwrap_or(DVec3::Y), swept(shape, from, path));
        let start = shape.bounds.shifted(from.as_vec3a()).grown(2.0 * swept.margin() + Vec3A::splat(skin as f32));
        Self {
            shape,
            from,
            direction,
            length: path.length(),
            skin,
            lanes: RayLanes::new(&start, direction),
            swept,
            round: Round::of(&shape.form),
            starts_too_near: Cell::new(false),
        }
    }

    /// Finds the boxes on the line.
    pub fn probe(&self) -> Probe<'_> {
        Probe::Ray(&self.lanes)
    }

    /// Visits each part of a target that the shape comes too near to.
    #[inline(never)]
    pub fn meet(&self, target: &Part, visit: VisitMeeting) {
        target.search(&self.probe(), self.length, &mut |part| {
            self.approach(part, visit);
            self.length
        });
    }

    /// Too near is a little less than the skin. So a shape that stops at its skin from one surface clears the edges of
    /// all that are flush with it.
    fn margin(&self) -> f64 {
        self.skin * (1.0 - SKIN_GIVE)
    }

    /// Newton's method. Each step goes to a plane that parts the two, and so never goes too far.
    fn approach(&self, part: &Part, visit: VisitMeeting) {
        let mut travel = 0.0;
        for advance in 1.. {
            let gap = self.gap_from(part, self.from + self.direction * travel);
            let tolerance = gap.normal.abs().dot(part.tolerance + self.swept.tolerance);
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
                if self.closes(&gap, rate, left) || within(part, &self.swept, self.margin()) {
                    visit(part, travel, &gap);
                }
                return;
            }
        }
    }

    /// Whether the two cores' nearest points alone come too near in what is left of the way. That spares most searches.
    fn closes(&self, gap: &Gap, rate: f64, left: f64) -> bool {
        let radius = self.shape.form.radius();
        let (apart, too_near) = (gap.distance + radius, self.margin() + radius);
        let travel = lesser(apart * rate, left);
        travel > 0.0 && apart * apart + travel * (travel - 2.0 * apart * rate) < too_near * too_near
    }

    fn gap_from(&self, part: &Part, shift: DVec3) -> Gap {
        if let (Some(round), Form::Triangle(triangle)) = (&self.round, &part.form)
            && let Some(gap) = round.gap_from(&triangle.0, shift)
        {
            return gap;
        }
        gap(part, &swept(self.shape, shift, DVec3::ZERO))
    }
}

#[inline(never)]
fn swept<'a>(shape: &'a Part<'a>, from: DVec3, path: DVec3) -> Part<'a> {
    let rounding = (from.abs() + path.abs()) * f64::from(POSITION);
    let start = shape.bounds.shifted(from.as_vec3a());
    Part {
        form: Form::Swept(Swept { form: &shape.form, radius: shape.form.radius(), from, path }),
        bounds: start.union(&start.shifted(path.as_vec3a())).grown(4.0 * rounding.as_vec3a()),
        tolerance: shape.tolerance + rounding,
        triangle: NO_TRIANGLE,
    }
}
