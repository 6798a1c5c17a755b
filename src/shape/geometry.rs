//! The validated points of a hull or triangles of a mesh, with their BVH. Many colliders can share one geometry.

use super::Triangle;
use crate::bvh::{Bvh, Item};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::Aabb;
use crate::math::tolerance::{COORDINATE, MIN_TOLERANCE};
use crate::memory;
use glam::{DVec3, Vec3, Vec3A};
use std::fmt;
use std::sync::OnceLock;

/// The limit on the triangles of a mesh or a heightfield, and on the points of a hull. A BVH cannot index more.
pub const MAX_PARTS: u32 = 1 << 24;

/// Up to this many points, scanning a hull is faster than searching a BVH.
const MAX_SCANNED: usize = 96;

/// The kind of shape that the caller described, with the inputs that the vertices and triangles do not preserve.
pub enum Source {
    Hull,
    Mesh { is_indexed: bool, clockwise: bool },
    Heightfield { heights: Vec<f32>, columns: u32, size: Vec3 },
}

pub struct Geometry {
    pub source: Source,
    pub vertices: Vec<[f32; 3]>,
    /// In the caller's order. Those with no area are left out of the BVH. A hull has one degenerate triangle per point.
    pub triangles: Vec<[u32; 3]>,
    pub(super) bvh: Bvh,
    pub bounds: Aabb,
    /// Whether no triangle has an area. The AABB is then a point at the origin.
    pub is_empty: bool,
    /// A hull's edges, computed when it is first drawn.
    pub(super) edges: OnceLock<Vec<[DVec3; 2]>>,
}

impl Geometry {
    pub fn hull(points: &[[f32; 3]]) -> Result<Self> {
        require(!points.is_empty(), Problem::Zero, "points")?;
        check_size(points.len(), "points")?;
        check::each_coordinate(points.as_flattened(), "points")?;
        let ends = ends_if_collinear(points);
        let points = copy(ends.as_ref().map_or(points, |ends| ends))?;
        let triangles = memory::collect((0..points.len() as u32).map(|point| [point; 3]), "shape")?;
        Self::new(Source::Hull, points, triangles)
    }

    pub fn mesh(vertices: &[[f32; 3]], indices: Option<&[u32]>, clockwise: bool) -> Result<Self> {
        let count = indices.map_or(vertices.len(), <[u32]>::len) / 3;
        check_size(count.max(vertices.len() / 3), "mesh")?;
        require(indices.is_some() || vertices.len().is_multiple_of(3), Problem::NotWholeTriangles, "vertices")?;
        check::each_coordinate(vertices.as_flattened(), "vertices")?;
        let mut triangles = memory::collect(std::iter::repeat_n([0; 3], count), "shape")?;
        for (at, corner) in triangles.as_flattened_mut().iter_mut().enumerate() {
            *corner = indices.map_or(at as u32, |indices| indices[at]);
            if *corner as usize >= vertices.len() {
                return Err(Problem::NoSuchVertex(vertices.len() as u32).of("indices").in_row(at));
            }
        }
        Self::new(Source::Mesh { is_indexed: indices.is_some(), clockwise }, copy(vertices)?, triangles)
    }

    pub fn heightfield(heights: &[f32], columns: u32, size: Vec3) -> Result<Self> {
        let (length, width) = (heights.len(), columns as usize);
        require(width >= 2 && length / width >= 2 && length % width == 0, Problem::NotAGrid, "heights")?;
        let count = 2 * (length / width - 1) * (width - 1);
        check_size(count, "heightfield")?;
        let rows = (length / width) as u32;
        check::size(size, "size")?;
        check::each_coordinate(heights, "heights")?;
        let mut vertices = memory::with_capacity(length, "shape")?;
        let mut triangles = memory::with_capacity(count, "shape")?;
        for (at, &height) in (0..).zip(heights) {
            let (row, column) = (at / columns, at % columns);
            let fraction = |sample: u32, samples: u32| f64::from(sample) / f64::from(samples - 1) - 0.5;
            let vertex = DVec3::new(fraction(column, columns), height.into(), fraction(row, rows)) * size.as_dvec3();
            let vertex = check::coordinates(vertex.as_vec3(), "heights × size.y");
            vertices.push(vertex.map_err(|error| error.in_row(at as usize))?.to_array());
            if row + 1 < rows && column + 1 < columns {
                triangles.push([at, at + columns, at + 1]);
                triangles.push([at + columns, at + columns + 1, at + 1]);
            }
        }
        Self::new(Source::Heightfield { heights: copy(heights)?, columns, size }, vertices, triangles)
    }

    pub fn is_hull(&self) -> bool {
        matches!(self.source, Source::Hull)
    }

    /// Whether this is a hull with so few vertices that it has no BVH.
    pub fn is_scanned(&self) -> bool {
        self.is_hull() && self.vertices.len() <= MAX_SCANNED
    }

    #[inline(always)]
    pub(super) fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        let corner = |vertex: u32| widened(&self.vertices[vertex as usize]);
        [corner(a), corner(b), corner(c)]
    }

    fn new(source: Source, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let mut geometry = Self {
            source,
            vertices,
            triangles,
            bvh: Bvh::default(),
            bounds: Aabb::EMPTY,
            is_empty: false,
            edges: OnceLock::new(),
        };
        let mut items = memory::with_capacity(geometry.triangles.len(), "shape")?;
        for index in 0..geometry.triangles.len() as u32 {
            let corners = geometry.corners(index);
            if geometry.is_hull() || Triangle(corners).normal().is_some() {
                let bounds = Aabb::of_points(&corners, Vec3A::ZERO);
                geometry.bounds = geometry.bounds.union(&bounds);
                items.push(Item::new(&bounds, index));
            }
        }
        if items.is_empty() {
            (geometry.is_empty, geometry.bounds) = (true, Aabb::around(Vec3A::ZERO, Vec3A::ZERO));
        } else if !geometry.is_scanned() {
            geometry.bvh = Bvh::build(items, &mut |_, _| ()).map_err(|error| error.named("shape"))?;
            geometry.bvh.shrink_to_fit();
        }
        memory::check_room_to_keep(0, "shape")?;
        Ok(geometry)
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.vertices)?;
        if self.is_hull() { Ok(()) } else { write!(out, " with triangles {:?}", self.triangles) }
    }
}

#[inline]
pub(super) fn widened(vertex: &[f32; 3]) -> DVec3 {
    Vec3::from_array(*vertex).as_dvec3()
}

fn check_size(parts: usize, field: &'static str) -> Result<()> {
    require(parts <= MAX_PARTS as usize, Problem::TooManyParts(MAX_PARTS), field)
}

fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    memory::collect(items.iter().copied(), "shape")
}

/// The two ends of the points, if they are collinear. Such a hull becomes a segment, which rays hit within a tolerance.
fn ends_if_collinear(points: &[[f32; 3]]) -> Option<[[f32; 3]; 2]> {
    // Lengths are in units of that tolerance, which differs by axis, so that the segment still covers every point.
    let max_abs = points.iter().fold(Vec3A::ZERO, |max_abs, &point| max_abs.max(Vec3A::from(point).abs()));
    let unit = (max_abs * COORDINATE + MIN_TOLERANCE).as_dvec3();
    let between = |from: &[f32; 3], to: &[f32; 3]| (widened(to) - widened(from)) / unit;
    let farthest = |from: &[f32; 3], measure: &dyn Fn(DVec3) -> DVec3| {
        let lengths = points.iter().map(|point| (point, measure(between(from, point)).length()));
        lengths.fold((&points[0], -1.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    let (start, _) = farthest(&points[0], &|offset| offset);
    let (end, length) = farthest(start, &|offset| offset);
    let along = between(start, end);
    (farthest(start, &|offset| offset.cross(along)).1 <= 0.9 * length).then_some([*start, *end])
}
