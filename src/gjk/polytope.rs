//! EPA, the expanding polytope algorithm, for the penetration depth of two cores (van den Bergen, 2001). A polytope
//! inside the Minkowski difference expands until its face closest to the origin lies on the boundary.
//!
//! Distances are signed, so the origin may start outside the polytope or lie exactly on the boundary.

use super::ConvexPair;
use crate::math::tolerance::{F64_ROUNDING, MIN_SEPARATION};
use crate::math::{perpendicular, unit};
use glam::DVec3;

const MAX_ITERATIONS: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Face {
    /// Anticlockwise, seen from outside.
    vertices: [u16; 3],
    pub normal: DVec3,
    pub distance: f64,
}

pub(super) struct Polytope {
    pub points: Vec<DVec3>,
    pub faces: Vec<Face>,
}

impl ConvexPair<'_> {
    /// The normal and the signed distance, which is minus the depth. None once the depth is known to
    /// exceed `max_depth`.
    ///
    /// `size` is the magnitude of the coordinates. At the iteration limit, it returns the best direction so far.
    pub(super) fn epa(&self, size: f64, max_depth: f64) -> Option<(DVec3, f64)> {
        if max_depth < 0.0 {
            return None;
        }
        let noise = F64_ROUNDING * size;
        let mut polytope = match self.spanning_triangle(noise) {
            Ok(points) => Polytope::two_sided(points),
            Err(across) => return Some((across, 0.0)),
        };
        let (mut normal, mut depth) = (DVec3::Y, f64::INFINITY);
        for _ in 0..MAX_ITERATIONS {
            let Some(face) = polytope.take_nearest_face() else { break };
            if face.distance > max_depth {
                return None;
            }
            let point = self.support(face.normal).point;
            if point.dot(face.normal) < depth {
                (normal, depth) = (face.normal, point.dot(face.normal));
            }
            if depth - face.distance <= 16.0 * noise + MIN_SEPARATION * depth.abs() {
                break;
            }
            polytope.add_point(point, &face, noise);
        }
        Some((normal, -depth))
    }

    /// Three non-collinear points of the Minkowski difference. If that is a segment or a point, the
    /// error is a normal to it.
    pub(super) fn spanning_triangle(&self, mut noise: f64) -> Result<Vec<DVec3>, DVec3> {
        let mut points = vec![self.support(DVec3::ONE).point];
        let mut along = DVec3::ZERO;
        while points.len() < 3 {
            let (mut farthest, mut most) = (None, 1024.0 * noise);
            for direction in [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z] {
                let direction = direction.reject_from_normalized(along);
                let point = self.support(direction).point;
                if (point - points[0]).dot(direction) > most {
                    (farthest, most) = (Some(point), (point - points[0]).dot(direction));
                }
            }
            let point = farthest.ok_or_else(|| perpendicular(along))?;
            along = unit(point - points[0]).unwrap_or_default();
            points.push(point);
            // GJK may have stopped near the origin, and so underestimated the size of the coordinates.
            noise += F64_ROUNDING * point.length();
        }
        Ok(points)
    }
}

impl Face {
    pub(super) fn edges(&self) -> [[u16; 2]; 3] {
        let [a, b, c] = self.vertices;
        [[a, b], [b, c], [c, a]]
    }
}

impl Polytope {
    pub(super) fn two_sided(points: Vec<DVec3>) -> Self {
        let mut polytope = Self { points, faces: Vec::new() };
        polytope.add_face([0, 1, 2]);
        polytope.add_face([0, 2, 1]);
        polytope
    }

    /// None if rounding has broken the topology, which shows as more faces than Euler's formula allows.
    fn take_nearest_face(&mut self) -> Option<Face> {
        let nearer =
            |best: usize, at: usize| if self.faces[at].distance < self.faces[best].distance { at } else { best };
        let nearest = (0..self.faces.len()).reduce(nearer).filter(|_| self.faces.len() + 4 <= 2 * self.points.len())?;
        Some(self.faces.swap_remove(nearest))
    }

    /// Removes the faces visible from a point, starting next to `taken`, and joins the horizon edges to the point.
    ///
    /// Only faces adjacent to the hole are tested, because rounding can make a sliver elsewhere appear visible.
    pub(super) fn add_point(&mut self, point: DVec3, taken: &Face, noise: f64) {
        let mut horizon = taken.edges().to_vec();
        let is_next = |face: &Face, horizon: &[[u16; 2]]| {
            face.normal.dot(point) - face.distance > noise
                && face.edges().iter().any(|&[from, to]| horizon.contains(&[to, from]))
        };
        while let Some(next) = self.faces.iter().position(|face| is_next(face, &horizon)) {
            for [from, to] in self.faces.swap_remove(next).edges() {
                match horizon.iter().position(|&edge| edge == [to, from]) {
                    Some(shared) => _ = horizon.swap_remove(shared),
                    None => horizon.push([from, to]),
                }
            }
        }
        let apex = self.points.len() as u16;
        self.points.push(point);
        horizon.into_iter().for_each(|[from, to]| self.add_face([from, to, apex]));
    }

    fn add_face(&mut self, vertices: [u16; 3]) {
        let [a, b, c] = vertices.map(|vertex| self.points[usize::from(vertex)]);
        if let Some(normal) = unit((b - a).cross(c - a)) {
            self.faces.push(Face { vertices, normal, distance: normal.dot(a) });
        }
    }
}
