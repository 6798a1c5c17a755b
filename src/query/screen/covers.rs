//! The triangles that have hidden something from a pick. They usually hide its neighbours too, which then need no ray.

use super::Screen;
use crate::query::Hit;
use crate::shape::Triangle;
use glam::{DVec2, DVec3};
use std::cell::RefCell;

const MAX_COVERS: usize = 32;

struct Cover {
    picture: [DVec2; 3],
    /// It faces the camera.
    normal: DVec3,
    /// A point is behind the triangle if its dot product with the normal is less than this.
    level: f64,
}

#[derive(Default)]
pub struct Covers(RefCell<Vec<Cover>>);

impl Covers {
    /// `hit` is one on the triangle. What is no more than `slack` behind it is not hidden.
    pub(super) fn add(&self, screen: &Screen, Triangle(corners): &Triangle, hit: &Hit, slack: f64) {
        let mut covers = self.0.borrow_mut();
        if covers.len() < MAX_COVERS && corners.iter().all(|&corner| screen.near_plane().height(corner) > 0.0) {
            let picture = corners.map(|corner| screen.project(corner).0);
            covers.push(Cover { picture, normal: hit.normal, level: hit.normal.dot(hit.point) - slack });
        }
    }

    /// Whether one triangle hides all these points, and so all that is between them. Each has its place on the screen.
    pub(super) fn hide(&self, points: &[(DVec2, DVec3)], slack: f64) -> bool {
        self.0.borrow().iter().any(|&Cover { picture: [a, b, c], normal, level }| {
            points.iter().all(|&(at, point)| {
                let areas = DVec3::new((a - at).perp_dot(b - at), (b - at).perp_dot(c - at), (c - at).perp_dot(a - at));
                normal.dot(point) < level - slack && (areas.min_element() > 0.0 || areas.max_element() < 0.0)
            })
        })
    }
}
