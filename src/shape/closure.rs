//! Whether a mesh is closed, so that it has an inside.

use super::geometry::widened;
use crate::error::Result;
use crate::math::tolerance::{LEVER, MIN_TOLERANCE};
use crate::math::{fast_max, radix};
use crate::memory;
use glam::DVec3;

/// A direction that no model's vertices are likely to line up with, or lie in a plane across. Its length is 1.
pub const SKEW: DVec3 = DVec3::new(0.412_837_465_019_283, 0.739_102_846_573_921, 0.532_252_017_058_441_4);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closure {
    Open,
    /// Triangles run along each edge as often one way as the other. A point is inside if its winding number is not zero,
    /// which holds where closed pieces overlap too.
    Wound,
    /// Each edge has an even number of triangles, but they are not wound alike. A point is inside by parity.
    Unwound,
}

impl Closure {
    pub fn of(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        let welded = weld(vertices, triangles)?;
        // Each has its two vertices, the lower first, and in the lowest bit its direction.
        let mut edges: Vec<u64> = memory::with_capacity(3 * triangles.len(), "shape")?;
        for triangle in triangles {
            let [a, b, c] = triangle.map(|vertex| u64::from(welded[vertex as usize]));
            let sides = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to);
            edges.extend(sides.map(|(from, to)| from.min(to) << 33 | from.max(to) << 1 | u64::from(from < to)));
        }
        edges.sort_unstable();
        let mut closure = Self::Wound;
        for uses in edges.chunk_by(|a, b| a >> 1 == b >> 1) {
            if uses.len() % 2 == 1 {
                return Ok(Self::Open);
            }
            if 2 * uses.iter().filter(|&edge| edge & 1 == 1).count() != uses.len() {
                closure = Self::Unwound;
            }
        }
        Ok(closure)
    }
}

/// For each vertex, the one that stands for all that are within the mesh's tolerance of it.
fn weld(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Vec<u32>> {
    let point = |vertex: u32| widened(&vertices[vertex as usize]);
    let size = triangles.as_flattened().iter().map(|&vertex| point(vertex).abs().max_element()).fold(0.0, fast_max);
    let tolerance = 2.0 * f64::from(LEVER) * size + f64::from(MIN_TOLERANCE);
    // Sorted along a line, each vertex has few others near it. The lowest 26 bits of a key hold its vertex.
    let key = |vertex: u32| (radix::double_to_integer(point(vertex).dot(SKEW)) as u64 ^ 1 << 63) >> 26 << 26;
    let mut order = memory::collect((0..vertices.len() as u32).map(|vertex| key(vertex) | u64::from(vertex)), "shape")?;
    order.sort_unstable();
    let mut welded = memory::collect(0..vertices.len() as u32, "shape")?;
    let mut kept: Vec<u32> = memory::with_capacity(vertices.len(), "shape")?;
    for vertex in order.into_iter().map(|entry| entry as u32 % (1 << 26)) {
        let apart = |other: u32| point(vertex) - point(other);
        let mut window = kept.iter().rev().take_while(|&&other| apart(other).dot(SKEW) <= 2.0 * tolerance);
        match window.find(|&&other| apart(other).abs().max_element() <= tolerance) {
            Some(&other) => welded[vertex as usize] = other,
            None => kept.push(vertex),
        }
    }
    Ok(welded)
}
