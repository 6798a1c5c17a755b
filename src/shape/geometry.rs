//! The validated data of a shape that has lists, with its tree. Many colliders can share one geometry, and it never changes.
//! Each pose of a skin, and each edit of a grid, is a geometry of its own that shares most of its data with the last.

use super::closure::Closure;
use super::hull::Hull;
use super::skin::{PosedSkin, Rig};
use super::triangle_bvh::TriangleBvh;
use super::{Heightfield, Members, PartId, Thin, Voxels};
use crate::api::Skin;
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Aabb, fast_max};
use crate::memory;
use glam::{DVec3, Vec3, Vec3A};
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The limit on the triangles of a mesh, and on the points of a hull.
pub const MAX_PARTS: u32 = 1 << 24;

/// A geometry's tree, as lists of words for bytes to store. With none, the tree is built.
pub type Tree<'a> = &'a [Vec<u32>];

/// The kind of shape that the caller described, with the inputs that the vertices and triangles do not preserve.
pub enum Source {
    Hull(Hull),
    Mesh { is_indexed: bool, clockwise: bool },
    Heightfield(Heightfield),
    Voxels(Voxels),
    Compound(Members),
    Thin(Thin),
    Skin(PosedSkin),
}

pub struct Geometry {
    pub source: Source,
    /// The vertices, the triangles and the BVH are empty, except for a hull or a mesh.
    pub vertices: Vec<[f32; 3]>,
    /// A mesh has them in the caller's order. Those with no area are left out of the BVH.
    pub triangles: Vec<[u32; 3]>,
    pub(super) bvh: TriangleBvh,
    pub bounds: Aabb,
    /// No vertex is farther than this from the centre of the AABB.
    pub bounding_radius: f32,
    /// Whether it has no parts. The AABB is then a point at the origin.
    pub is_empty: bool,
    /// That of a mesh, once a collider has needed it.
    closure: OnceLock<Closure>,
    /// The hash of its content, once bytes have needed it.
    pub identity: OnceLock<u64>,
    /// A mesh shares this with those that were made from it by moving its vertices, and with no other.
    lineage: u64,
}

impl Geometry {
    pub fn hull(points: &[[f32; 3]], rounding: f32) -> Result<Self> {
        check::length(rounding, "rounding")?;
        require(!points.is_empty(), Problem::Zero, "points")?;
        check_size(points.len(), "points")?;
        check::each_coordinate(points.as_flattened(), "points")?;
        let (points, faces) = Hull::faces_of(points)?;
        let bounds = faces.vertices.iter().fold(Aabb::EMPTY, |all, &vertex| all.including(vertex.into()));
        let as_mesh = Self::new(Source::Mesh { is_indexed: true, clockwise: false }, faces.vertices, faces.triangles)?;
        let as_mesh =
            Self { bounds, bounding_radius: radius_round(&bounds, &as_mesh.vertices), is_empty: false, ..as_mesh };
        let mut hull = Hull::new(points, &as_mesh, faces.is_flat)?;
        hull.rounding = rounding;
        let source = Source::Hull(hull);
        memory::check_room_to_keep(0, "shape")?;
        Ok(Self { source, ..as_mesh })
    }

    pub fn mesh(vertices: &[[f32; 3]], indices: Option<&[u32]>, clockwise: bool, tree: Tree) -> Result<Self> {
        let triangles = checked_triangles(vertices, indices)?;
        let bvh = TriangleBvh::from_lists(vertices, &triangles, tree)
            .map_err(|error| if tree.is_empty() { error.named("shape") } else { error })?;
        Self::with_bvh(Source::Mesh { is_indexed: indices.is_some(), clockwise }, copy(vertices)?, triangles, bvh)
    }

    /// Its [`Tree`]. A hull is always built, and a grid has no tree apart from its data.
    pub fn tree(&self) -> Result<Vec<Vec<u32>>> {
        match &self.source {
            Source::Mesh { .. } => self.bvh.lists(),
            Source::Thin(thin) => thin.lists(),
            Source::Compound(members) => Ok(vec![members.bvh.layout()?]),
            Source::Hull(_) | Source::Heightfield(_) | Source::Voxels(_) | Source::Skin(_) => Ok(Vec::new()),
        }
    }

    pub fn is_editable(&self) -> bool {
        matches!(self.source, Source::Mesh { .. } | Source::Heightfield(_) | Source::Voxels(_))
    }

    /// Whether one of two geometries could be the other with its vertices, heights or cells edited.
    pub fn differs_by_edits(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::Mesh { .. }, Source::Mesh { .. }) => self.lineage == other.lineage,
            (Source::Heightfield(a), Source::Heightfield(b)) => {
                (a.rows, a.columns, a.size) == (b.rows, b.columns, b.size)
            }
            (Source::Voxels(a), Source::Voxels(b)) => (a.counts, a.cell_size) == (b.counts, b.cell_size),
            _ => false,
        }
    }

    /// A mesh with the same triangles on other vertices. It refits the BVH where that gives the same results as a build.
    pub fn with_vertices(&self, vertices: &[[f32; 3]]) -> Result<Self> {
        let Source::Mesh { is_indexed, clockwise } = self.source else { return Err(Problem::NotAMesh.of("shape")) };
        if vertices.len() != self.vertices.len() {
            return Self::mesh(vertices, is_indexed.then_some(self.triangles.as_flattened()), clockwise, &[]);
        }
        check::each_coordinate(vertices.as_flattened(), "vertices")?;
        let (source, vertices, triangles) =
            (Source::Mesh { is_indexed, clockwise }, copy(vertices)?, copy(&self.triangles)?);
        let moved = match self.bvh.refitted(&vertices, &triangles)? {
            Some(bvh) => Self::with_bvh(source, vertices, triangles, bvh),
            None => Self::new(source, vertices, triangles),
        };
        Ok(Self { lineage: self.lineage, ..moved? })
    }

    pub fn skin(skin: &Skin) -> Result<Self> {
        let geometry = Self::of_skin(PosedSkin::at_rest(Rig::new(skin, &[])?)?, "weights")?;
        memory::check_room_to_keep(0, "shape")?;
        memory::grow_ahead();
        Ok(geometry)
    }

    /// A skin keeps its vertices and triangles in its rig. `field` is at fault if it reaches out of range.
    pub fn of_skin(skin: PosedSkin, field: &'static str) -> Result<Self> {
        let geometry = Self::without_lists(skin.bounds(), Source::Skin(skin));
        let is_in_range = geometry.bounds.max_abs().cmple(Vec3A::splat(2.0 * check::MAX_COORDINATE)).all();
        require(is_in_range, Problem::PosedOutOfRange, field).map(|()| geometry)
    }

    pub fn heightfield(field: Heightfield) -> Self {
        Self::without_lists(field.bounds(), Source::Heightfield(field))
    }

    pub fn voxels(voxels: Voxels) -> Self {
        Self::without_lists(voxels.bounds(), Source::Voxels(voxels))
    }

    pub fn thin(thin: Thin) -> Self {
        Self::without_lists(thin.bounds(), Source::Thin(thin))
    }

    pub fn compound(members: Members) -> Self {
        Self::without_lists(members.bvh.bounds(), Source::Compound(members))
    }

    fn without_lists(bounds: Aabb, source: Source) -> Self {
        let ((is_empty, bounds), (vertices, triangles, bvh, closure)) = (or_origin(bounds), Default::default());
        Self {
            source,
            vertices,
            triangles,
            bvh,
            bounds,
            bounding_radius: bounds.size().length(),
            is_empty,
            closure,
            identity: OnceLock::new(),
            lineage: next_lineage(),
        }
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
            Source::Hull(_) | Source::Heightfield(_) | Source::Voxels(_) | Source::Compound(_) | Source::Thin(_) => {
                false
            }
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
        if self.triangles.is_empty() {
            return self.computed_corners(triangle);
        }
        let [a, b, c] = self.triangles[triangle as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    /// Out of line, so that it does not slow the rays at a plain mesh.
    #[inline(never)]
    fn computed_corners(&self, triangle: u32) -> [[f32; 3]; 3] {
        match &self.source {
            Source::Skin(skin) => skin.corners(triangle).map(Vec3A::into),
            Source::Heightfield(field) => field.corners(triangle),
            Source::Voxels(voxels) => voxels.corners(triangle),
            // It counts as a triangle with no area.
            Source::Thin(thin) => {
                let [from, to] = thin.ends(triangle);
                [from, to, to]
            }
            Source::Hull(_) | Source::Mesh { .. } | Source::Compound(_) => unreachable!("it has no such triangle"),
        }
    }

    /// The AABB, with all that is under a solid heightfield.
    #[inline]
    pub fn bounds_if(&self, is_solid: bool) -> Aabb {
        if is_solid && let Source::Heightfield(field) = &self.source {
            return Aabb { min: self.bounds.min.with_y(field.bottom()), ..self.bounds };
        }
        self.bounds
    }

    /// The index of every part is less than this.
    pub fn part_limit(&self) -> u32 {
        match &self.source {
            Source::Hull(_) => 0,
            Source::Mesh { .. } | Source::Skin(_) => self.indices().len() as u32,
            // Each cell has two triangles, and eight more for its walls.
            Source::Heightfield(field) => 5 * field.triangle_count(),
            Source::Voxels(voxels) => voxels.triangle_count(),
            Source::Thin(thin) => thin.count(),
            Source::Compound(members) => members.part_count,
        }
    }

    /// The index that users know a part by, in a compound, voxels, points or lines, and that of its triangle.
    pub(super) fn name_of(&self, part: PartId) -> (Option<u32>, Option<u32>) {
        match &self.source {
            Source::Hull(_) | Source::Mesh { .. } | Source::Skin(_) => (None, Some(part.index())),
            Source::Heightfield(field) => (None, Some(field.triangle_over(part.index()))),
            Source::Thin(_) => (Some(part.index()), None),
            Source::Voxels(_) => (Some(Voxels::cell_of(part.index())), None),
            Source::Compound(members) => {
                let (member, triangle) = members.locate(part);
                (Some(member), triangle)
            }
        }
    }

    /// See [`StoredShape::is_solid_with`](super::StoredShape::is_solid_with).
    pub(super) fn is_solid_with(&self, solid: Option<bool>, is_sensor: bool) -> Result<bool> {
        match &self.source {
            Source::Hull(_) | Source::Thin(_) => Ok(false),
            Source::Voxels(_) => Ok(true),
            Source::Heightfield(_) => Ok(solid == Some(true)),
            Source::Mesh { .. } | Source::Skin(_) | Source::Compound(_) if !solid.unwrap_or(is_sensor) => Ok(false),
            Source::Mesh { .. } | Source::Skin(_) => {
                let is_closed = self.closure()? != Closure::Open;
                require(is_closed || solid.is_none(), Problem::NotClosed, "solid").map(|()| is_closed)
            }
            Source::Compound(members) => {
                members.undecided_meshes().try_fold(false, |any, mesh| Ok(mesh.is_solid_with(solid, is_sensor)? | any))
            }
        }
    }

    /// It is known for every mesh that a collider has made solid.
    pub(super) fn known_closure(&self) -> Option<Closure> {
        self.closure_cell().get().copied()
    }

    fn closure(&self) -> Result<Closure> {
        if let Some(known) = self.known_closure() {
            return Ok(known);
        }
        let closure =
            Closure::of(self.as_skin().map_or(&self.vertices, |skin| skin.rig.view().vertices), self.indices())?;
        Ok(*self.closure_cell().get_or_init(|| closure))
    }

    fn closure_cell(&self) -> &OnceLock<Closure> {
        self.as_skin().map_or(&self.closure, |skin| &skin.rig.closure)
    }

    #[inline(always)]
    pub fn as_compound(&self) -> Option<&Members> {
        if let Source::Compound(members) = &self.source { Some(members) } else { None }
    }

    #[inline(always)]
    pub fn is_thin(&self) -> bool {
        matches!(self.source, Source::Thin(_))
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
        Ok(Self {
            source,
            vertices,
            triangles,
            bvh,
            bounds,
            bounding_radius,
            is_empty,
            closure: OnceLock::new(),
            identity: OnceLock::new(),
            lineage: next_lineage(),
        })
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.source {
            Source::Hull(hull) => write!(out, "{:?} rounded by {}", hull.points, hull.rounding),
            Source::Mesh { .. } => write!(out, "{:?} with triangles {:?}", self.vertices, self.triangles),
            Source::Skin(skin) => write!(out, "{:?}", skin.rig.view()),
            Source::Heightfield(field) => write!(out, "{} × {} heights over {}", field.rows, field.columns, field.size),
            Source::Voxels(voxels) => write!(out, "{} cells of {}", voxels.counts, voxels.cell_size),
            Source::Thin(thin) => write!(out, "{} on {:?}", thin.count(), thin.vertices),
            Source::Compound(members) => write!(out, "{members:?}"),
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

/// Checks the vertices and the indices of a mesh. With no indices, every three vertices are a triangle.
pub(super) fn checked_triangles(vertices: &[[f32; 3]], indices: Option<&[u32]>) -> Result<Vec<[u32; 3]>> {
    let count = indices.map_or(vertices.len(), <[u32]>::len) / 3;
    check_size(count.max(vertices.len() / 3), "mesh")?;
    require(indices.is_some() || vertices.len().is_multiple_of(3), Problem::NotWholeTriangles, "vertices")?;
    check::each_coordinate(vertices.as_flattened(), "vertices")?;
    let Some(indices) = indices else {
        return memory::collect((0..count as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]), "shape");
    };
    // The maximum is vectorised, and the search for the culprit is not.
    if indices.iter().fold(0, |most, &index| index.max(most)) as usize >= vertices.len()
        && let Some(at) = indices.iter().position(|&index| index as usize >= vertices.len())
    {
        return Err(Problem::NoSuchVertex(vertices.len() as u32).of("indices").in_row(at));
    }
    copy(indices.as_chunks().0)
}

fn check_size(parts: usize, field: &'static str) -> Result<()> {
    require(parts <= MAX_PARTS as usize, Problem::TooManyParts(MAX_PARTS), field)
}

pub(super) fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut list = memory::with_capacity(items.len(), "shape")?;
    list.extend_from_slice(items);
    Ok(list)
}

fn next_lineage() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}
