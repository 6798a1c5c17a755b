//! The time of impact of bodies that rotate as they move, by conservative advancement (Mirtich, 1996).
//!
//! Along a fixed axis, a point that turns at a steady rate strays from its chord by no more than a parabola. So the gaps
//! along a separating axis at two times bound the gap at all times between them, and give a safe step.

use super::{ConvexBody, Piece, separation};
use crate::gjk::Separation;
use crate::math::tolerance::{F64_ROUNDING, LEVER};
use crate::math::{Aabb, axes_of, fast_max, fast_min, unit};
use crate::shape::{Convex, Turned};
use glam::{DAffine3, DQuat, DVec3, Vec3A};

/// Only a body that grazes another within a few tolerances, for most of its turn, needs this many.
const MAX_ADVANCES: usize = 512;

/// How a body came to where it is, between the times 0 and 1. The default is for a body that has stayed still.
#[derive(Clone, Copy, Default)]
pub struct Swing {
    /// Where the point that the body turns about ends.
    pivot: DVec3,
    pub path: DVec3,
    axis: DVec3,
    /// In radians, up to π.
    angle: f64,
    /// No point of the body's core is farther than this from the axis.
    reach: f64,
}

impl Swing {
    /// The body turns by the shortest arc.
    pub fn new(body: &ConvexBody, pivot: DVec3, path: DVec3, turn: Option<DQuat>) -> Self {
        let straight = Self { pivot, path, ..Self::default() };
        let Some((turn, axis)) = turn.and_then(|turn| Some((turn, unit(turn.xyz())? * turn.w.signum()))) else {
            return straight;
        };
        let extent = |across: DVec3| {
            let beyond = |side: DVec3| side.dot(body.shape.support(side) - pivot);
            fast_max(beyond(across), beyond(-across))
        };
        let (u, v) = axis.any_orthonormal_pair();
        let reach = (extent(u).powi(2) + extent(v).powi(2)).sqrt();
        // The platform's own `atan2` may round differently on a server and in a browser.
        Self { axis, angle: 2.0 * libm::atan2(turn.xyz().length(), turn.w.abs()), reach, ..straight }
    }

    /// How far the rotation takes any point of the body from where a straight sweep would have it. It is zero for a
    /// sphere that turns about its centre.
    pub fn stray(&self) -> f64 {
        self.reach * fast_min(self.angle, 2.0)
    }

    /// The motion that takes the body from where it ends to where it was at a time.
    fn rewind_to(&self, time: f64) -> DAffine3 {
        let half = self.angle * (time - 1.0) / 2.0;
        let rotation = axes_of(DQuat::from_vec4((self.axis * libm::sin(half)).extend(libm::cos(half))));
        DAffine3::from_mat3_translation(rotation, self.pivot - rotation * self.pivot + self.path * (time - 1.0))
    }

    fn body_at<'a>(&self, body: &'a ConvexBody<'a>, time: f64) -> ConvexBody<'a> {
        let motion = self.rewind_to(time);
        let centre = motion.transform_point3(body.aabb.centre().as_dvec3()).as_vec3a();
        ConvexBody {
            shape: Convex::Turned(Turned { shape: &body.shape, motion }),
            aabb: Aabb::around(centre, Vec3A::splat(body.aabb.size().length())),
            tolerance: body.tolerance + self.reach * f64::from(LEVER),
            part: body.part,
        }
    }

    /// An upper bound on the acceleration of any point of the body along a unit vector.
    fn bend_along(&self, normal: DVec3) -> f64 {
        self.reach * self.angle * self.angle * self.axis.cross(normal).length()
    }
}

/// The first time, up to `latest`, at which a body comes within `leeway` of a piece, and the separation from the piece
/// to the body then. Each comes with its swing. An unbounded piece must be still.
pub fn swung_impact(
    (piece, piece_swing): (Piece, &Swing),
    (body, swing): (&ConvexBody, &Swing),
    leeway: f64,
    latest: f64,
) -> Option<(f64, Separation)> {
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let now = swing.body_at(body, time);
        let separation = match piece {
            Piece::Convex(convex) => separation(Piece::Convex(&piece_swing.body_at(convex, time)), &now),
            Piece::Unbounded(_) => separation(piece, &now),
        };
        let (normal, anchor) = (separation.normal, separation.on_a());
        let tolerance = normal.abs().dot(piece.tolerance() + now.tolerance) + leeway;
        if separation.distance <= tolerance {
            return Some((time, separation));
        }
        if time >= latest {
            break;
        }
        let gap_at = |time: f64| {
            let rise = match piece {
                Piece::Convex(convex) => -piece_swing.body_at(convex, time).shape.height_over(anchor, -normal),
                Piece::Unbounded(_) => 0.0,
            };
            swing.body_at(body, time).shape.height_over(anchor, normal) - rise
        };
        let bend = swing.bend_along(normal) + piece_swing.bend_along(normal);
        // The step aims inside the tolerance, so that it gets there.
        let spare = |gap: f64| gap - tolerance / 2.0;
        time += safe_step(spare(separation.distance), &|step| spare(gap_at(time + step)), bend, latest - time)?;
    }
    None
}

/// How long a gap stays positive for certain, given its value now and later, and a bound on its second derivative. None
/// if it stays positive for all of `longest`.
fn safe_step(gap: f64, gap_after: &dyn Fn(f64) -> f64, bend: f64, longest: f64) -> Option<f64> {
    let (mut span, mut safe) = (longest, 0.0);
    loop {
        // The gap after a step s of the span is at least gap − closing × s + bend × s² / 2.
        let closing = (gap - gap_after(span)) / span + bend * span / 2.0;
        let discriminant = closing * closing - 2.0 * bend * gap;
        let root =
            if closing > 0.0 && discriminant >= 0.0 { 2.0 * gap / (closing + discriminant.sqrt()) } else { span };
        if root >= span {
            return (span < longest).then_some(span);
        }
        safe = fast_max(safe, root);
        // The bound is tight only near the ends of the span, so a shorter span may allow a longer step.
        if 4.0 * safe >= span || span < F64_ROUNDING {
            return Some(safe);
        }
        span = (safe * span).sqrt();
    }
}
