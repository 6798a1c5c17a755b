//! Finds a hull's edges for drawing, by expanding a polytope until it fills the hull. Collision tests need no edges.

use super::polytope::{Face, Polytope};
use super::{ConvexPair, Support};
use crate::math::tolerance::{COORDINATE, F64_ROUNDING};
use glam::DVec3;

/// A larger hull is drawn with only this many vertices, since the time is quadratic in their number.
const MAX_VERTICES: usize = 1024;
/// Two faces count as coplanar if the dot product of their normals exceeds this.
const FLAT: f64 = 1.0 - 1e-6;
/// Relative to the coordinates: how far a point may lie above a face, and the thickness below which a hull is flat.
const ROUNDING: f64 = 2.0 * COORDINATE as f64;
const THINNEST: f64 = 64.0 * ROUNDING;
/// Added to each support direction, so that rounding does not pick a point in the middle of an edge over a vertex.
const TIE_BREAK: DVec3 = DVec3::new(1.3e-5, 2.9e-5, 4.7e-5);

impl ConvexPair<'_> {
    /// `size` is the magnitude of the hull's coordinates.
    pub fn edges_of(hull: Support, size: f64) -> Vec<[DVec3; 2]> {
        let (hull, mut edges): (Support, _) = (&|direction| hull(direction + TIE_BREAK), Vec::new());
        let Ok(points) = ConvexPair::new(hull, &|_| DVec3::ZERO, [0.0; 2]).spanning_triangle(F64_ROUNDING * size)
        else {
            return edges;
        };
        let mut polytope = Polytope::two_sided(points);
        let extra_apex = fill(&mut polytope, hull, size);
        for face in &polytope.faces {
            for edge @ [from, to] in face.edges() {
                let is_beside =
                    |other: &Face| other.normal.dot(face.normal) > FLAT && other.edges().contains(&[to, from]);
                if from < to && !edge.contains(&extra_apex) && !polytope.faces.iter().any(is_beside) {
                    edges.push([polytope.points[usize::from(from)], polytope.points[usize::from(to)]]);
                }
            }
        }
        edges
    }
}

/// Expands the polytope to the hull. A flat hull has no side faces to expand, so it gets an extra vertex that makes it
/// a pyramid. Returns the index of that vertex, or `u16::MAX` if there is none.
fn fill(polytope: &mut Polytope, hull: Support, size: f64) -> u16 {
    let (mut extra_apex, mut at, mut settled) = (u16::MAX, 0, 0);
    // Faces are expanded in rotation, so that a hull with too many vertices is approximated evenly.
    while settled < polytope.faces.len() && polytope.points.len() < MAX_VERTICES {
        at %= polytope.faces.len();
        let (face, is_triangle) = (polytope.faces[at], polytope.points.len() == 3);
        let mut point = hull(face.normal);
        if point.dot(face.normal) - face.distance <= size * if is_triangle { THINNEST } else { ROUNDING } {
            (at, settled) = (at + 1, settled + 1);
            if !is_triangle || settled < 2 {
                continue;
            }
            (extra_apex, point, at) = (3, polytope.points[0] + face.normal * size, at - 1);
        }
        polytope.faces.remove(at);
        // Every face that is visible from the point must be removed. Keeping a nearly coplanar one would
        // fold the surface.
        polytope.add_point(point, &face, F64_ROUNDING * size);
        settled = 0;
    }
    extra_apex
}
