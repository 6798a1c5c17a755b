//! Finds a support point of a large hull by hill climbing along its edges.
//!
//! The climb starts from a cube map of support points, so it takes a few steps whatever the size of the hull, and its
//! result depends on the direction alone.

use crate::error::Result;
use crate::math::radix::counts_to_starts;
use crate::memory;
use crate::shape::Geometry;
use crate::shape::geometry::widened;
use glam::DVec3;

/// A climb that would look at more vertices than this, as from the apex of a cone, searches the BVH instead.
const MAX_LOOKS: usize = 256;

pub struct Graph {
    /// The neighbours of each vertex in turn, and where those of each vertex end.
    neighbours: Vec<u32>,
    ends: Vec<u32>,
    /// A vertex for each cell of the cube map, face by face and row by row.
    starts: Vec<u32>,
    /// The cells along an edge of the cube.
    side: usize,
}

impl Graph {
    pub fn new(faces: &Geometry, is_flat: bool) -> Result<Self> {
        // A closed surface has every edge in both directions. A flat hull's rim has them in one.
        let turns: &[usize] = if is_flat { &[1, 2] } else { &[1] };
        let for_each_edge = |visit: &mut dyn FnMut(usize, u32)| {
            for (corners, at) in faces.triangles.iter().flat_map(|corners| (0..3).map(move |at| (corners, at))) {
                turns.iter().for_each(|turn| visit(corners[at] as usize, corners[(at + turn) % 3]));
            }
        };
        let mut ends = memory::collect(std::iter::repeat_n(0, faces.vertices.len()), "shape")?;
        for_each_edge(&mut |from, _| ends[from] += 1);
        let mut neighbours = memory::collect(std::iter::repeat_n(0, counts_to_starts(&mut ends, 0)), "shape")?;
        for_each_edge(&mut |from, to| {
            neighbours[ends[from] as usize] = to;
            ends[from] += 1;
        });

        let side = (faces.vertices.len() / 6).isqrt() + 1;
        let mut graph = Self { neighbours, ends, starts: memory::with_capacity(6 * side * side, "shape")?, side };
        let mut vertex = faces.support_by_bvh(graph.direction_of(0), None).unwrap_or(0);
        for cell in 0..6 * side * side {
            vertex = graph.climb(faces, graph.direction_of(cell), vertex);
            graph.starts.push(vertex);
        }
        Ok(graph)
    }

    #[inline(never)]
    pub fn support(&self, faces: &Geometry, direction: DVec3) -> u32 {
        self.climb(faces, direction, self.starts[self.cell_of(direction)])
    }

    fn climb(&self, faces: &Geometry, direction: DVec3, mut vertex: u32) -> u32 {
        let mut looks = 0;
        loop {
            let at = vertex as usize;
            let around = &self.neighbours
                [self.ends.get(at.wrapping_sub(1)).map_or(0, |&end| end as usize)..self.ends[at] as usize];
            looks += around.len();
            if looks > MAX_LOOKS {
                return faces.support_by_bvh(direction, Some(vertex)).unwrap_or(vertex);
            }
            // The differences are exact, so a very short edge still shows which way is up.
            let (here, mut most) = (widened(&faces.vertices[at]), 0.0);
            for &neighbour in around {
                let gain = (widened(&faces.vertices[neighbour as usize]) - here).dot(direction);
                if gain > most {
                    (vertex, most) = (neighbour, gain);
                }
            }
            if most == 0.0 {
                return vertex;
            }
        }
    }

    fn cell_of(&self, direction: DVec3) -> usize {
        let axis = direction.abs().max_position();
        let scale = 0.5 * self.side as f64 / direction[axis].abs();
        let place =
            |turn: usize| ((direction[(axis + turn) % 3] * scale + 0.5 * self.side as f64) as usize).min(self.side - 1);
        ((axis + 3 * usize::from(direction[axis] < 0.0)) * self.side + place(1)) * self.side + place(2)
    }

    fn direction_of(&self, cell: usize) -> DVec3 {
        let (face, mut direction) = (cell / self.side / self.side, DVec3::ZERO);
        let coordinate = |place: usize| (2 * (place % self.side) + 1) as f64 / self.side as f64 - 1.0;
        direction[face % 3] = if face < 3 { 1.0 } else { -1.0 };
        direction[(face + 1) % 3] = coordinate(cell / self.side);
        direction[(face + 2) % 3] = coordinate(cell);
        direction
    }
}
