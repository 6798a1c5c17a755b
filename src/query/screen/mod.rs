//! Picks that go by a collider's picture rather than by a ray: a radius in pixels, snapping, and the lasso.
//!
//! The picture of a convex piece is convex, so GJK in two dimensions measures it exactly, from the piece's support points.

mod covers;
mod cut;
mod gap;
mod lasso;
mod radius;
mod sight;
mod snap;
mod width;

pub use lasso::Lasso;
pub use radius::Aimed;

use super::Filter;
use crate::bvh::Slab;
use crate::camera::{Camera, Frustum, Side};
use crate::collide::{Body, ConvexBody, PlacedRef};
use crate::error::Result;
use crate::math::Aabb;
use crate::shape::{Convex, Ray, ShearedBox, Unbounded};
use glam::{DVec2, DVec3, DVec4};

/// An unbounded shape is cut off at this distance, if the far plane is farther.
const HORIZON: f64 = 1e8;

/// A rectangle of a camera's picture. Points on it are measured from its centre.
struct Screen<'a> {
    camera: &'a Camera,
    centre: DVec2,
    rows: [DVec4; 3],
    frustum: Frustum,
    /// What is behind any of these is not drawn: the near and far planes, the sides of the viewport that the rectangle reaches,
    /// and last the section planes.
    planes: Vec<Side>,
    first_section: usize,
}

impl<'a> Screen<'a> {
    /// None if the rectangle is outside the viewport.
    fn new(camera: &'a Camera, centre: DVec2, half: DVec2, filter: &Filter) -> Result<Option<Self>> {
        let (low, high, viewport) = (centre - half, centre + half, &camera.viewport);
        let Some(frustum) = camera.frustum(low, high)? else { return Ok(None) };
        let end = viewport.corner + viewport.size;
        let reaches =
            [low.x < viewport.corner.x, high.x > end.x, high.y > end.y, low.y < viewport.corner.y, true, true];
        let mut planes: Vec<Side> = (0..6).rev().filter(|&at| reaches[at]).map(|at| frustum.sides[at]).collect();
        let first_section = planes.len();
        planes.extend(filter.sections());
        Ok(Some(Self { camera, centre, rows: camera.rows_about(centre), frustum, planes, first_section }))
    }

    /// A point's place on the screen, and its w.
    #[inline]
    fn project(&self, point: DVec3) -> (DVec2, f64) {
        let [x, y, w] = self.rows.map(|row| row.dot(point.extend(1.0)));
        (DVec2::new(x, y) / w, w)
    }

    /// The direction in the world in which a point moves past the line `axis` · xy = `level` of the screen.
    fn gradient(&self, axis: DVec2, level: f64) -> DVec3 {
        (self.rows[0] * axis.x + self.rows[1] * axis.y - self.rows[2] * level).truncate()
    }

    fn near_plane(&self) -> &Side {
        &self.frustum.sides[4]
    }

    /// The line of sight from the near plane to a point, and its length.
    fn sight_to(&self, point: DVec3) -> (Ray, f64) {
        let direction = -self.frustum.towards_eye(point).normalize();
        let length = (self.near_plane().height(point) / self.near_plane().inwards.dot(direction)).max(0.0);
        (Ray { origin: point - direction * length, direction }, length)
    }

    /// A collider as it is seen. What has no end is replaced by a piece of itself that reaches beyond the far plane.
    fn body_of<'c>(&self, collider: &PlacedRef<'c>) -> Body<'c> {
        let body = body_seen_by(self.camera, collider);
        let Body::Unbounded(unbounded) = &body else { return body };
        let (Ray { origin: eye, .. }, far) = self.frustum.edges[0];
        let reach = 8.0 * far.min(HORIZON) + self.frustum.edges[1].0.origin.distance(eye);
        let shape = match &unbounded.shape {
            Unbounded::Line(line) => Convex::Segment(line.around(eye, reach)),
            Unbounded::Plane(plane) => {
                let ((u, v), depth) =
                    (plane.normal.any_orthonormal_pair(), plane.normal * f64::from(plane.is_solid) * reach);
                Convex::ShearedBox(ShearedBox {
                    centre: plane.closest_point(eye, true) - depth,
                    half_axes: [u * reach, v * reach, depth],
                })
            }
        };
        Body::Convex(whole_body(shape, unbounded.tolerance))
    }
}

/// A sprite is the square that the camera sees.
pub(super) fn body_seen_by<'c>(camera: &Camera, collider: &PlacedRef<'c>) -> Body<'c> {
    match camera.sprite_of(collider) {
        Some(square) => Body::Convex(whole_body(square, collider.proxy.tolerance.as_dvec3())),
        None => collider.body(),
    }
}

fn whole_body(shape: Convex, tolerance: DVec3) -> ConvexBody {
    let body = ConvexBody {
        aabb: Aabb::of_points(&<[DVec3; 2]>::from(shape.corners()), Default::default()),
        shape,
        tolerance,
        part: None,
    };
    ConvexBody { aabb: body.aabb.grown(body.margin() + body.aabb.max_abs() * f32::EPSILON), ..body }
}

/// Each holds all that is in front of one of the planes.
fn slabs_of<'a>(planes: impl Iterator<Item = &'a Side>) -> Vec<Slab> {
    let real = planes.filter(|side| side.inwards != DVec3::ZERO);
    real.map(|side| Slab::above(side.inwards, -side.height(DVec3::ZERO))).collect()
}
