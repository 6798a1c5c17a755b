//! The edges of a hull, which no test needs and so no hull keeps: a polytope grows until it fills the hull.

use super::polytope::{Face, Polytope};
use super::{ConvexPair, Support};
use crate::math::tolerance::{COORDINATE, F64_ROUNDING};
use glam::DVec3;

/// A hull with more is drawn from this many, since the work grows with the square.
const MAX_VERTICES: usize = 1024;
/// Two faces whose normals have a greater dot product than this are parts of one.
const FLAT: f64 = 1.0 - 1e-6;
/// As shares of the coordinates: how far a point may stand out of a flat face, and how thin a hull is to count as flat.
const ROUNDING: f64 = 2.0 * COORDINATE as f64;
const THINNEST: f64 = 64.0 * ROUNDING;
/// Tips each search towards a true corner, where rounding might favour a point in the middle of an edge.
const TIE_BREAK: DVec3 = DVec3::new(1.3e-5, 2.9e-5, 4.7e-5);

impl ConvexPair<'_> {
    /// `size` is that of the coordinates.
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

/// A flat hull has no faces at its rim to grow by, so it is made the base of a pyramid. Returns the number of that apex.
fn fill(polytope: &mut Polytope, hull: Support, size: f64) -> u16 {
    let (mut extra_apex, mut at, mut settled) = (u16::MAX, 0, 0);
    // The faces take turns, so that a hull with too many corners is filled evenly.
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
        // Every face that sees the point at all must go. One that was spared for being nearly level would fold over.
        polytope.add_point(point, &face, F64_ROUNDING * size);
        settled = 0;
    }
    extra_apex
}
