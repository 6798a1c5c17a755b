//! The points of a hull or the triangles of a mesh, checked, with a tree over them. Colliders share one.

use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::{COORDINATE, NOISE};
use crate::math::{Bounds, has_room};
use crate::tree::{Item, Tree};
use glam::{DVec3, Vec3, Vec3A};
use std::cell::OnceCell;

/// The most triangles of a mesh or a heightfield, and points of a hull. Building takes about 1 GB at this size.
pub const MAX_PARTS: u32 = 1 << 22;
const BYTES_TO_BUILD_A_PART: usize = 192;

/// Up to this many points, scanning a hull is faster than searching a tree.
const MOST_SCANNED: usize = 96;

/// What the caller described, as far as the vertices and triangles do not tell.
pub enum Source {
    Hull,
    Mesh { is_indexed: bool, clockwise: bool },
    Heightfield { heights: Vec<f32>, rows: u32, columns: u32, size: Vec3 },
}

pub struct Geometry {
    pub source: Source,
    pub vertices: Vec<[f32; 3]>,
    /// As the caller numbered them. Those of no area are not in the tree. A hull has a triangle for each point.
    pub triangles: Vec<[u32; 3]>,
    pub(super) tree: Tree,
    pub bounds: Bounds,
    /// Whether no triangle has an area. Its bounds are then those of its origin.
    pub is_empty: bool,
    /// Of a hull, once it has been drawn.
    pub(super) edges: OnceCell<Vec<[DVec3; 2]>>,
}

impl Geometry {
    pub fn hull(points: &[[f32; 3]]) -> Result<Self> {
        check_room(points.len(), "points")?;
        check::each_coordinate(points.as_flattened(), "points")?;
        let points = ends_if_in_line(points).map_or_else(|| points.to_vec(), |ends| ends.to_vec());
        let triangles = (0..points.len() as u32).map(|point| [point; 3]).collect();
        Ok(Self::new(Source::Hull, points, triangles))
    }

    pub fn mesh(vertices: &[[f32; 3]], indices: Option<&[u32]>, clockwise: bool) -> Result<Self> {
        let count = indices.map_or(vertices.len(), <[u32]>::len) / 3;
        check_room(count.max(vertices.len() / 3), "mesh")?;
        check::each_coordinate(vertices.as_flattened(), "vertices")?;
        let mut triangles = vec![[0; 3]; count];
        for (at, corner) in triangles.as_flattened_mut().iter_mut().enumerate() {
            *corner = indices.map_or(at as u32, |indices| indices[at]);
            if *corner as usize >= vertices.len() {
                return Err(Problem::NoSuchVertex(vertices.len() as u32).of("indices").in_row(at));
            }
        }
        Ok(Self::new(Source::Mesh { is_indexed: indices.is_some(), clockwise }, vertices.to_vec(), triangles))
    }

    /// `heights` has a whole number of rows, and there are at least two of them and of the columns.
    pub fn heightfield(heights: &[f32], columns: u32, size: Vec3) -> Result<Self> {
        let rows = heights.len() as u32 / columns;
        check_room(2 * ((rows - 1) * (columns - 1)) as usize, "heightfield")?;
        check::size(size, "size")?;
        check::each_coordinate(heights, "heights")?;
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for (at, &height) in (0..).zip(heights) {
            let (row, column) = (at / columns, at % columns);
            let share = |sample: u32, samples: u32| f64::from(sample) / f64::from(samples - 1) - 0.5;
            let vertex = DVec3::new(share(column, columns), height.into(), share(row, rows)) * size.as_dvec3();
            let vertex = check::coordinates(vertex.as_vec3(), "heights × size.y");
            vertices.push(vertex.map_err(|error| error.in_row(at as usize))?.to_array());
            if row + 1 < rows && column + 1 < columns {
                triangles.push([at, at + columns, at + 1]);
                triangles.push([at + columns, at + columns + 1, at + 1]);
            }
        }
        Ok(Self::new(Source::Heightfield { heights: heights.to_vec(), rows, columns, size }, vertices, triangles))
    }

    pub fn is_hull(&self) -> bool {
        matches!(self.source, Source::Hull)
    }

    /// Whether it has no tree, because its vertices are few.
    pub fn is_scanned(&self) -> bool {
        self.is_hull() && self.vertices.len() <= MOST_SCANNED
    }

    #[inline(always)]
    pub(super) fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        let corner = |vertex: u32| widened(&self.vertices[vertex as usize]);
        [corner(a), corner(b), corner(c)]
    }

    #[inline(never)]
    fn new(source: Source, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        let mut geometry = Self {
            source,
            vertices,
            triangles,
            tree: Tree::default(),
            bounds: Bounds::EMPTY,
            is_empty: false,
            edges: OnceCell::new(),
        };
        let mut items = Vec::with_capacity(geometry.triangles.len());
        for index in 0..geometry.triangles.len() as u32 {
            let corners = geometry.corners(index);
            if geometry.is_hull() || has_area(&corners) {
                let bounds = Bounds::of_points(&corners, Vec3A::ZERO);
                geometry.bounds = geometry.bounds.union(&bounds);
                items.push(Item::new(&bounds, index));
            }
        }
        if items.is_empty() {
            (geometry.is_empty, geometry.bounds) = (true, Bounds::around(Vec3A::ZERO, Vec3A::ZERO));
        } else if !geometry.is_scanned() {
            geometry.tree.build(items, &mut |_, _| ());
            geometry.tree.shrink_to_fit();
        }
        geometry
    }
}

#[inline]
pub(super) fn widened(vertex: &[f32; 3]) -> DVec3 {
    Vec3::from_array(*vertex).as_dvec3()
}

#[inline(never)]
fn check_room(parts: usize, field: &'static str) -> Result<()> {
    require(parts <= MAX_PARTS as usize, Problem::TooManyParts(MAX_PARTS), field)?;
    require(has_room(parts * BYTES_TO_BUILD_A_PART), Problem::OutOfMemory, field)
}

fn has_area([a, b, c]: &[DVec3; 3]) -> bool {
    let (u, v) = (*b - *a, *c - *a);
    u.cross(v).length_squared() > NOISE * NOISE * u.length_squared() * v.length_squared()
}

/// A hull with no width is kept as a segment, which a ray hits within its tolerance.
fn ends_if_in_line(points: &[[f32; 3]]) -> Option<[[f32; 3]; 2]> {
    let farthest = |measure: &dyn Fn(DVec3) -> DVec3| {
        let lengths = points.iter().map(|point| (*point, measure(widened(point)).length()));
        lengths.fold(([0.0; 3], -1.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    let (start, reach) = farthest(&|point| point);
    let (end, length) = farthest(&|point| point - widened(&start));
    let (_, area) = farthest(&|point| (point - widened(&start)).cross(widened(&end) - widened(&start)));
    // Along an axis, rounding leaves a line straight, so a thin rod there keeps its width.
    let along = (widened(&end) - widened(&start)).abs();
    (area <= f64::from(COORDINATE) * reach * (along.element_sum() - along.max_element()).min(length))
        .then_some([start, end])
}
