//! The edges of a hull, which no test needs and so no hull keeps: a polytope grows until it fills the hull.

use super::polytope::{Face, Polytope};
use super::{Pair, Support};
use crate::math::tolerance::COORDINATE;
use glam::DVec3;

/// A hull with more is drawn from this many, since the work grows with the square.
const MOST_CORNERS: usize = 1024;
/// Two faces whose normals have a greater dot product than this are parts of one.
const FLAT: f64 = 1.0 - 1e-8;

impl Pair<'_> {
    /// `size` is that of the coordinates.
    pub fn edges_of(hull: Support, size: f64) -> Vec<[DVec3; 2]> {
        let (noise, mut edges) = (f64::from(COORDINATE) * size, Vec::new());
        let Ok(points) = Pair::new(hull, &|_| DVec3::ZERO, [0.0; 2]).spanning_triangle(noise / 1024.0) else {
            return edges;
        };
        let mut polytope = Polytope::two_sided(points);
        let false_apex = fill(&mut polytope, hull, size, noise);
        for face in &polytope.faces {
            for edge @ [from, to] in face.edges() {
                let is_beside =
                    |other: &Face| other.normal.dot(face.normal) > FLAT && other.edges().contains(&[to, from]);
                if from < to && !edge.contains(&false_apex) && !polytope.faces.iter().any(is_beside) {
                    edges.push([polytope.points[usize::from(from)], polytope.points[usize::from(to)]]);
                }
            }
        }
        edges
    }
}

/// A flat hull has no faces at its rim to grow by, so it is made the base of a pyramid. Returns the number of that apex.
fn fill(polytope: &mut Polytope, hull: Support, size: f64, noise: f64) -> u16 {
    let (mut false_apex, mut settled) = (u16::MAX, 0);
    // The oldest face goes first, so that a hull with too many corners is filled evenly.
    while let Some(&face) = polytope.faces.get(settled).filter(|_| polytope.points.len() < MOST_CORNERS) {
        let mut point = hull(face.normal);
        if point.dot(face.normal) - face.distance <= noise {
            if settled == 0 || polytope.points.len() > 3 {
                settled += 1;
                continue;
            }
            (false_apex, point) = (3, polytope.points[0] + face.normal * size);
        }
        polytope.faces.remove(settled);
        polytope.reach(point, &face, noise);
    }
    false_apex
}
