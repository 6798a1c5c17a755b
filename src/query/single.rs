//! Geometry without a world. It goes through the same tests as a world does, and so gives the same bits.

use super::{Cast, Hit};
use crate::collide::{self, OwnedBody, Point};
use glam::DVec3;

pub fn intersects(a: &OwnedBody, b: &OwnedBody) -> bool {
    !a.placed.has_vanished() && !b.placed.has_vanished() && collide::touch(&a.body(), &b.body())
}

pub fn contains(shape: &OwnedBody, point: DVec3) -> bool {
    !shape.placed.has_vanished() && collide::touch(&shape.body(), &Point::new(point).body())
}

pub fn closest_point(shape: &OwnedBody, point: DVec3, surface: bool) -> DVec3 {
    shape.body().part().form.closest_point(point, surface)
}

/// The hit has the id 0.
pub fn raycast(shape: &OwnedBody, cast: &Cast) -> Hit {
    let mut nearest = Hit::MISS;
    if !shape.placed.has_vanished() {
        cast.meet(0, &shape.body(), f64::INFINITY, &mut |hit| nearest.keep_nearer(hit));
    }
    nearest
}
