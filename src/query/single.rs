//! Geometry without a world. It goes through the same tests as a world does, and so gives the same bits.

use super::{Cast, Hit};
use crate::collide::{self, OwnedBody};
use glam::DVec3;

pub fn intersects(a: &OwnedBody, b: &OwnedBody) -> bool {
    !a.placed.has_vanished() && !b.placed.has_vanished() && collide::touch(&a.body(), &b.body())
}

pub fn contains(shape: &OwnedBody, point: DVec3) -> bool {
    intersects(shape, &OwnedBody::point(point))
}

pub fn closest_point(shape: &OwnedBody, point: DVec3, surface: bool) -> DVec3 {
    shape.body().form().closest_point(point, surface)
}

/// The hit has the id 0.
pub fn raycast(shape: &OwnedBody, cast: &Cast) -> Option<Hit> {
    let body = shape.body();
    cast.cross(&body).filter(|_| !shape.placed.has_vanished()).map(|crossing| cast.hit(0, &body, crossing))
}
