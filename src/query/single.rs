//! Queries on shapes outside any world. They use the same tests as a world does, so the results are bit-identical.

use super::{Cast, Hit};
use crate::collide::{self, Body, ConvexBody, Placed, Point};
use crate::shape::Sides;
use glam::DVec3;

pub fn intersects(a: &Placed, b: &Placed) -> bool {
    !a.has_vanished() && !b.has_vanished() && collide::touch(&a.get(), &b.get())
}

pub fn contains(shape: &Placed, point: DVec3) -> bool {
    !shape.has_vanished() && collide::touch(&shape.get(), &Point::new(point).get())
}

pub fn closest_point(shape: &Placed, point: DVec3, surface: bool) -> DVec3 {
    // The surface of the part that a point is in may be a seam, inside the compound.
    if surface
        && let Body::Composite(body) = shape.get().body()
        && body.shape.has_convex()
        && let Some(way_out) = collide::blend(&collide::surface_planes(&body, &ConvexBody::ball(point, 0.0)))
    {
        return body.shape.closest_point(point + way_out.normal * way_out.depth(), true);
    }
    shape.get().shape().closest_point(point, surface)
}

/// The hit has the id 0.
pub fn raycast(shape: &Placed, cast: &Cast) -> Hit {
    let mut nearest = Hit::MISS;
    if !shape.has_vanished() {
        cast.test(0, &shape.get(), &Sides::BOTH, f64::INFINITY, &mut |hit| nearest.keep_nearer(hit));
    }
    nearest
}
