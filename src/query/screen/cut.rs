//! What is left of a convex shape in front of some planes.

use crate::camera::Side;
use crate::collide::ConvexBody;
use crate::math::{Aabb, unit};
use glam::DVec3;

const MAX_STEPS: usize = 16;
/// A search for the point where a plane crosses the surface ends once a step gains less than this fraction of its chord.
const PRECISION: f64 = 1e-8;

pub struct Cut<'a> {
    whole: &'a dyn Fn(DVec3) -> DVec3,
    /// The planes that cut it. Each comes with the point that is farthest in front of it, of what the earlier ones leave.
    planes: Vec<(Side, DVec3)>,
}

impl<'a> Cut<'a> {
    /// `whole` is the support function of a shape that is within `aabb`. None if nothing is left.
    pub fn new(whole: &'a dyn Fn(DVec3) -> DVec3, aabb: &Aabb, tolerance: DVec3, planes: &[Side]) -> Option<Self> {
        let (mut cut, centre, half) =
            (Self { whole, planes: Vec::new() }, aabb.centre().as_dvec3(), aabb.size().as_dvec3() / 2.0);
        for side in planes.iter().filter(|side| side.height(centre) < side.inwards.abs().dot(half)) {
            let side = side.widened(side.inwards.abs().dot(tolerance));
            if side.height(cut.support(-side.inwards)) < 0.0 {
                cut.planes.push((side, Some(cut.support(side.inwards)).filter(|&top| side.height(top) >= 0.0)?));
            }
        }
        Some(cut)
    }

    /// Calls `use_it` with what is left of a body, if anything is.
    pub fn of_body<T>(body: &ConvexBody, planes: &[Side], use_it: impl FnOnce(&Cut) -> T) -> Option<T> {
        let radius = body.shape.radius();
        let whole = |way| {
            body.shape.support(way) + if radius > 0.0 { unit(way).unwrap_or_default() * radius } else { DVec3::ZERO }
        };
        Cut::new(&whole, &body.aabb, body.tolerance, planes).as_ref().map(use_it)
    }

    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.support_within(self.planes.len(), direction)
    }

    /// If the support point is behind the last plane, the answer is on that plane. It lies between two support points, one on
    /// each side, for a direction that leans towards the plane's normal until the two tie.
    fn support_within(&self, count: usize, direction: DVec3) -> DVec3 {
        let Some(&(side, mut front)) = self.planes[..count].last() else { return (self.whole)(direction) };
        let mut back = self.support_within(count - 1, direction);
        if side.height(back) >= 0.0 {
            return back;
        }
        for _ in 0..MAX_STEPS {
            let chord = front - back;
            let leaning = direction - side.inwards * (direction.dot(chord) / side.inwards.dot(chord));
            let next = self.support_within(count - 1, leaning);
            if (next - back).dot(leaning) <= PRECISION * leaning.length() * chord.length() {
                break;
            }
            *(if side.height(next) >= 0.0 { &mut front } else { &mut back }) = next;
        }
        // Measured from the nearer end, since the other may be as far away as the horizon.
        let (near, far) = if side.height(front) < -side.height(back) { (front, back) } else { (back, front) };
        near + (far - near) * (side.height(near) / (side.height(near) - side.height(far)))
    }
}
