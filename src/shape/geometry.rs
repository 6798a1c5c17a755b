//! The validated points of a hull or triangles of a mesh, with their BVH. Many colliders can share one geometry.
//! Each pose of a skin is a geometry too, which shares all but its matrices and weights with the others.

use super::hull::Hull;
use super::skin::{PosedSkin, Rig};
use super::triangle_bvh::TriangleBvh;
use crate::api::Skin;
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Aabb, fast_max};
use crate::memory;
use glam::{DVec3, Vec3, Vec3A};
use std::fmt;

/// The limit on the triangles of a mesh or a heightfield, and on the points of a hull.
pub const MAX_PARTS: u32 = 1 << 24;

/// The kind of shape that the caller described, with the inputs that the vertices and triangles do not preserve.
pub enum Source {
    Hull(Hull),
    Mesh { is_indexed: bool, clockwise: bool },
    Heightfield { heights: Vec<f32>, columns: u32, size: Vec3 },
    Skin(PosedSkin),
}

pub struct Geometry {
    pub source: Source,
    pub vertices: Vec<[f32; 3]>,
    /// A mesh has them in the caller's order. Those with no area are left out of the BVH.
    pub triangles: Vec<[u32; 3]>,
    pub(super) bvh: TriangleBvh,
    pub bounds: Aabb,
    /// No vertex is farther than this from the centre of the AABB.
    pub bounding_radius: f32,
    /// Whether it is a mesh in which no triangle has an area. The AABB is then a point at the origin.
    pub is_empty: bool,
}

impl Geometry {
    pub fn hull(points: &[[f32; 3]]) -> Result<Self> {
        require(!points.is_empty(), Problem::Zero, "points")?;
        check_size(points.len(), "points")?;
        check::each_coordinate(points.as_flattened(), "points")?;
        let (points, faces) = Hull::faces_of(points)?;
        let bounds = faces.vertices.iter().fold(Aabb::EMPTY, |all, &vertex| all.including(vertex.into()));
        let as_mesh = Self::new(Source::Mesh { is_indexed: true, clockwise: false }, faces.vertices, faces.triangles)?;
        let as_mesh =
            Self { bounds, bounding_radius: radius_round(&bounds, &as_mesh.vertices), is_empty: false, ..as_mesh };
        let source = Source::Hull(Hull::new(points, &as_mesh, faces.is_flat)?);
        memory::check_room_to_keep(0, "shape")?;
        Ok(Self { source, ..as_mesh })
    }

    pub fn mesh(vertices: &[[f32; 3]], indices: Option<&[u32]>, clockwise: bool) -> Result<Self> {
        let triangles = checked_triangles(vertices, indices)?;
        Self::new(Source::Mesh { is_indexed: indices.is_some(), clockwise }, copy(vertices)?, triangles)
    }

    /// A mesh with the same triangles on other vertices. It refits the BVH where that gives the same results as a build.
    pub fn with_vertices(&self, vertices: &[[f32; 3]]) -> Result<Self> {
        let Source::Mesh { is_indexed, clockwise } = self.source else { return Err(Problem::NotAMesh.of("shape")) };
        if vertices.len() != self.vertices.len() {
            return Self::mesh(vertices, is_indexed.then_some(self.triangles.as_flattened()), clockwise);
        }
        check::each_coordinate(vertices.as_flattened(), "vertices")?;
        let (source, vertices, triangles) =
            (Source::Mesh { is_indexed, clockwise }, copy(vertices)?, copy(&self.triangles)?);
        match self.bvh.refitted(&vertices, &triangles)? {
            Some(bvh) => Self::with_bvh(source, vertices, triangles, bvh),
            None => Self::new(source, vertices, triangles),
        }
    }

    pub fn skin(skin: &Skin) -> Result<Self> {
        let geometry = Self::of_skin(PosedSkin::at_rest(Rig::new(skin)?)?, "weights")?;
        memory::check_room_to_keep(0, "shape")?;
        memory::grow_ahead();
        Ok(geometry)
    }

    /// A skin keeps its vertices and triangles in its rig. `field` is at fault if it reaches out of range.
    pub fn of_skin(skin: PosedSkin, field: &'static str) -> Result<Self> {
        let (is_empty, bounds) = or_origin(skin.bounds());
        require(
            bounds.max_abs().cmple(Vec3A::splat(2.0 * check::MAX_COORDINATE)).all(),
            Problem::PosedOutOfRange,
            field,
        )?;
        let (vertices, triangles, bvh) = Default::default();
        Ok(Self {
            source: Source::Skin(skin),
            vertices,
            triangles,
            bvh,
            bounds,
            bounding_radius: bounds.size().length(),
            is_empty,
        })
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

    #[inline]
    pub fn as_hull(&self) -> Option<&Hull> {
        if let Source::Hull(hull) = &self.source { Some(hull) } else { None }
    }

    #[inline(always)]
    pub fn as_skin(&self) -> Option<&PosedSkin> {
        if let Source::Skin(skin) = &self.source { Some(skin) } else { None }
    }

    pub(super) fn is_clockwise(&self) -> bool {
        match &self.source {
            Source::Mesh { clockwise, .. } => *clockwise,
            Source::Skin(skin) => skin.rig.clockwise,
            Source::Hull(_) | Source::Heightfield { .. } => false,
        }
    }

    /// The vertices of each triangle.
    pub(super) fn indices(&self) -> &[[u32; 3]] {
        self.as_skin().map_or(&self.triangles, |skin| &skin.rig.triangles)
    }

    /// A vertex, as it is posed.
    #[inline(always)]
    pub(super) fn vertex(&self, vertex: u32) -> [f32; 3] {
        match self.as_skin() {
            Some(skin) => skin.vertex(vertex).into(),
            None => self.vertices[vertex as usize],
        }
    }

    /// The corners of a triangle, as it is posed.
    #[inline(always)]
    pub(super) fn stored_corners(&self, triangle: u32) -> [[f32; 3]; 3] {
        if let Some(skin) = self.as_skin() {
            return posed_corners(skin, triangle);
        }
        let [a, b, c] = self.triangles[triangle as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    pub fn is_hull(&self) -> bool {
        self.as_hull().is_some()
    }

    #[inline(always)]
    pub(super) fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.stored_corners(triangle);
        [widened(&a), widened(&b), widened(&c)]
    }

    fn new(source: Source, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let bvh = TriangleBvh::new(&vertices, &triangles).map_err(|error| error.named("shape"))?;
        Self::with_bvh(source, vertices, triangles, bvh)
    }

    fn with_bvh(source: Source, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>, bvh: TriangleBvh) -> Result<Self> {
        let (is_empty, bounds) = or_origin(bvh.main.bounds());
        let bounding_radius = radius_round(&bounds, &vertices);
        memory::check_room_to_keep(0, "shape")?;
        memory::grow_ahead();
        Ok(Self { source, vertices, triangles, bvh, bounds, bounding_radius, is_empty })
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.as_hull() {
            Some(hull) => write!(out, "{:?}", hull.points),
            None => match self.as_skin() {
                Some(skin) => write!(out, "{:?}", skin.rig.view()),
                None => write!(out, "{:?} with triangles {:?}", self.vertices, self.triangles),
            },
        }
    }
}

#[inline]
pub(super) fn widened(vertex: &[f32; 3]) -> DVec3 {
    Vec3::from_array(*vertex).as_dvec3()
}

/// It leaves room for the rounding of a scale.
fn radius_round(bounds: &Aabb, vertices: &[[f32; 3]]) -> f32 {
    let centre = bounds.min.as_dvec3().midpoint(bounds.max.as_dvec3());
    let squared = vertices.iter().map(|vertex| widened(vertex).distance_squared(centre)).fold(0.0, fast_max);
    squared.sqrt() as f32 * (1.0 + TRANSFORM_ERROR)
}

/// Whether an AABB is empty, and the AABB. A mesh with no triangles is bounded by a point at its origin.
fn or_origin(Aabb { min, max }: Aabb) -> (bool, Aabb) {
    let or_zero = |corner| Vec3A::select(min.cmpgt(max), Vec3A::ZERO, corner);
    (min.x > max.x, Aabb { min: or_zero(min), max: or_zero(max) })
}

/// Out of line, so that it does not slow the rays at a plain mesh.
#[inline(never)]
fn posed_corners(skin: &PosedSkin, triangle: u32) -> [[f32; 3]; 3] {
    skin.corners(triangle).map(Vec3A::into)
}

/// Checks the vertices and the indices of a mesh. With no indices, every three vertices are a triangle.
pub(super) fn checked_triangles(vertices: &[[f32; 3]], indices: Option<&[u32]>) -> Result<Vec<[u32; 3]>> {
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
    Ok(triangles)
}

fn check_size(parts: usize, field: &'static str) -> Result<()> {
    require(parts <= MAX_PARTS as usize, Problem::TooManyParts(MAX_PARTS), field)
}

pub(super) fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut list = memory::with_capacity(items.len(), "shape")?;
    list.extend_from_slice(items);
    Ok(list)
}
