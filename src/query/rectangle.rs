//! Selection by a rectangle of the screen.

use super::Scope;
use crate::camera::Frustum;
use crate::collide::{self, NO_TRIANGLE, Part};
use crate::colliders::Id;
use crate::math::Bounds;
use crate::shape::{Form, Line};
use crate::tree::Probe;
use glam::{DVec3, Vec3A};

/// Beyond any collider.
const FARTHEST: f64 = 1e12;

/// A piece of the view that is this many times as long as a collider is far holds all of it that the view does.
const LENGTH_TO_SPARE: f64 = 256.0;

impl Scope<'_> {
    /// The colliders that touch a piece of the view or, if `wholly`, that lie within it.
    pub fn in_frustum(&mut self, frustum: &Frustum, wholly: bool) -> Vec<Id> {
        let test = |bounds: &Bounds| may_touch(frustum, bounds);
        self.gather(&Probe::Test(&test), &|body| {
            let part = body.part();
            let is_within = part.form.is_bounded() && holds(frustum, &part);
            is_within || (!wholly && part.any(&Probe::Test(&test), 0.0, &mut |part| touches(frustum, part)))
        })
    }
}

fn may_touch(frustum: &Frustum, bounds: &Bounds) -> bool {
    frustum.sides.iter().all(|side| {
        let inmost = Vec3A::select(side.inwards.as_vec3a().cmpgt(Vec3A::ZERO), bounds.max, bounds.min);
        side.depth(inmost.as_dvec3(), DVec3::ZERO) >= 0.0
    })
}

fn holds(frustum: &Frustum, part: &Part) -> bool {
    frustum.sides.iter().all(|side| side.depth(part.form.support(-side.inwards), part.tolerance) >= part.form.radius())
}

fn touches(frustum: &Frustum, part: &Part) -> bool {
    let length = match &part.form {
        Form::Line(line) if !part.form.is_bounded() => return passes_through(frustum, line, part.tolerance),
        Form::Plane(_) => FARTHEST,
        // An endless view has no corners, and a very long one would drown the collider's digits.
        _ => LENGTH_TO_SPARE * part.bounds.union(&Bounds::of_points(&frustum.corners(0.0), Vec3A::ZERO)).span(),
    };
    let corners = frustum.corners(length);
    let bounds = Bounds::of_points(&corners, Vec3A::ZERO);
    collide::within(
        part,
        &Part { form: Form::Frustum(&corners), bounds, tolerance: DVec3::ZERO, triangle: NO_TRIANGLE },
        0.0,
    )
}

fn passes_through(frustum: &Frustum, line: &Line, tolerance: DVec3) -> bool {
    let (mut start, mut end) = (line.start, line.end);
    for side in &frustum.sides {
        let depth = side.depth(line.origin, tolerance);
        let rate = side.inwards.dot(line.direction) + side.inwards.abs().dot(line.drift);
        if rate > 0.0 {
            start = start.max(-depth / rate);
        } else if rate < 0.0 {
            end = end.min(-depth / rate);
        } else if depth < 0.0 {
            return false;
        }
    }
    start <= end && start < FARTHEST
}
