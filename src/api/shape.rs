use super::{Collider, Skin};
use crate::error::{Problem, Result};
use crate::memory;
use crate::shape::{
    Geometry, Heightfield, MAX_CELLS, MAX_MEMBERS, MAX_PARTS, MAX_SAMPLES, Members, Source, Sprite, StoredShape, Thin,
    ThinKind, Voxels,
};
use std::sync::Arc;

/// A shape in its own space. Its numbers are checked when it is used, or for a hull or triangles as it is made.
///
/// A clone shares the points and triangles, so one shape serves any number of colliders.
#[derive(Clone, Debug)]
pub struct Shape(pub(crate) StoredShape);

impl Shape {
    /// The most triangles of a mesh, and the most points of a hull.
    pub const MAX_PARTS: u32 = MAX_PARTS;
    /// The most samples of a heightfield.
    pub const MAX_SAMPLES: u32 = MAX_SAMPLES;
    /// The most cells of one shape of voxels.
    pub const MAX_CELLS: u32 = MAX_CELLS;
    /// The most parts of a compound.
    pub const MAX_COMPOUND_PARTS: u32 = MAX_MEMBERS;

    /// Round the origin. A radius of 0 makes a point.
    pub fn sphere(radius: f32) -> Self {
        Self(StoredShape::Sphere { radius })
    }

    /// JavaScript's `box`: centred, with its whole size along each axis.
    pub fn cuboid(size: [f32; 3]) -> Self {
        Self(StoredShape::Box { size: size.into() })
    }

    /// A box that stays along the world's axes, however its collider turns.
    pub fn aabb(min: [f32; 3], max: [f32; 3]) -> Self {
        Self(StoredShape::Aabb { min: min.into(), max: max.into() })
    }

    /// Along y. `length` is that of the straight part.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self(StoredShape::Capsule { radius, length })
    }

    /// Along y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self(StoredShape::Cylinder { radius, height })
    }

    /// Along y and centred, with its tip up. It follows any scale exactly.
    pub fn cone(radius: f32, height: f32) -> Self {
        Self(StoredShape::Cone { radius, height, rounding: 0.0 })
    }

    /// Centred, with its whole size along each axis. It follows any scale exactly.
    pub fn ellipsoid(size: [f32; 3]) -> Self {
        Self(StoredShape::Ellipsoid { size: size.into() })
    }

    /// A cuboid, a cylinder, a cone or a hull that is grown by `rounding` all round, in place of any earlier rounding. As
    /// a sphere's radius is, the rounding is multiplied by the largest scale.
    pub fn rounded(&self, rounding: f32) -> Result<Self> {
        let is_sharp = rounding == 0.0;
        Ok(match self.0 {
            StoredShape::Box { size } | StoredShape::RoundedBox { size, .. } => {
                Self(if is_sharp { StoredShape::Box { size } } else { StoredShape::RoundedBox { size, rounding } })
            }
            StoredShape::Cylinder { radius, height } | StoredShape::RoundedCylinder { radius, height, .. } => {
                if is_sharp {
                    Self::cylinder(radius, height)
                } else {
                    Self(StoredShape::RoundedCylinder { radius, height, rounding })
                }
            }
            StoredShape::Cone { radius, height, .. } => Self(StoredShape::Cone { radius, height, rounding }),
            StoredShape::Geometry(ref geometry) if let Some(hull) = geometry.as_hull() => {
                if hull.rounding == rounding {
                    self.clone()
                } else {
                    Self::shared(Geometry::hull(&hull.points, rounding)?)
                }
            }
            StoredShape::Sphere { .. }
            | StoredShape::Aabb { .. }
            | StoredShape::Plane { .. }
            | StoredShape::Segment { .. }
            | StoredShape::Ray { .. }
            | StoredShape::HalfSpace { .. }
            | StoredShape::Capsule { .. }
            | StoredShape::Ellipsoid { .. }
            | StoredShape::Sprite(_)
            | StoredShape::Geometry(_) => return Err(Problem::NotRoundable.of("rounding")),
        })
    }

    /// A thin plane, `distance` from the origin along its normal.
    pub fn plane(normal: [f32; 3], distance: f32) -> Self {
        Self(StoredShape::Plane { normal: normal.into(), distance })
    }

    /// A plane and all that lies behind it.
    pub fn half_space(normal: [f32; 3], distance: f32) -> Self {
        Self(StoredShape::HalfSpace { normal: normal.into(), distance })
    }

    /// A line with two ends.
    pub fn segment(start: [f32; 3], end: [f32; 3]) -> Self {
        Self(StoredShape::Segment { start: start.into(), end: end.into() })
    }

    /// A line with one end.
    pub fn ray(origin: [f32; 3], direction: [f32; 3]) -> Self {
        Self(StoredShape::Ray { origin: origin.into(), direction: direction.into() })
    }

    /// The solid hull of one or more points.
    pub fn convex(points: &[[f32; 3]]) -> Result<Self> {
        Geometry::hull(points, 0.0).map(Self::shared)
    }

    /// A surface, which is hollow unless its collider is [solid](Collider::solid). The fronts of its triangles are anticlockwise.
    pub fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        Self::mesh_with_winding(vertices, Some(triangles), false)
    }

    /// Like [`Self::mesh`]. With no `triangles`, every three vertices are one. `clockwise` reverses their fronts.
    pub fn mesh_with_winding(vertices: &[[f32; 3]], triangles: Option<&[[u32; 3]]>, clockwise: bool) -> Result<Self> {
        Geometry::mesh(vertices, triangles.map(<[_]>::as_flattened), clockwise, &[]).map(Self::shared)
    }

    /// A mesh with this one's triangles, on other vertices. With as many as before, it refits the mesh's BVH rather than
    /// building another, which is several times as fast and gives the same results.
    pub fn with_vertices(&self, vertices: &[[f32; 3]]) -> Result<Self> {
        self.0.geometry().ok_or_else(|| Problem::NotAMesh.of("shape"))?.with_vertices(vertices).map(Self::shared)
    }

    /// A surface that [`World::set_skin_pose`](crate::World::set_skin_pose) moves. It starts in its rest pose, and
    /// colliders that share it pose apart.
    pub fn skin(skin: Skin) -> Result<Self> {
        Geometry::skin(&skin).map(Self::shared)
    }

    /// A centred surface over `size` in x and z. Rows run along x, and each height is multiplied by `size[1]`.
    pub fn heightfield(heights: &[f32], columns: u32, size: [f32; 3]) -> Result<Self> {
        Self::heightfield_with_holes(heights, None, columns, size)
    }

    /// Like [`Self::heightfield`]. `holes` has one for each cell, row by row, and is not 0 where the cell is left out.
    pub fn heightfield_with_holes(heights: &[f32], holes: Option<&[u8]>, columns: u32, size: [f32; 3]) -> Result<Self> {
        Self::kept(Geometry::heightfield(Heightfield::new(heights, holes, columns, size.into())?))
    }

    /// Solid blocks, from the origin towards +x, +y and +z. `cells[x + counts[0] × (y + counts[1] × z)]` is 0 where empty.
    pub fn voxels(counts: [u32; 3], cells: &[u8], cell_size: [f32; 3]) -> Result<Self> {
        Self::kept(Geometry::voxels(Voxels::new(counts.into(), cells, cell_size.into())?))
    }

    /// One shape that is made of many. Each part is a mesh or is bounded and convex, and only its shape, its transform and
    /// its `solid` are read.
    pub fn compound(parts: &[Collider]) -> Result<Self> {
        Self::kept(Geometry::compound(Members::new(parts)?))
    }

    /// A cloud of points, which have no size. A hit's `part` is the index of the point.
    pub fn points(vertices: &[[f32; 3]]) -> Result<Self> {
        Self::kept(Geometry::thin(Thin::points(vertices, &[])?))
    }

    /// Segments, which have no thickness. With no `segments`, every two vertices are one. A hit's `part` is its index.
    pub fn lines(vertices: &[[f32; 3]], segments: Option<&[[u32; 2]]>) -> Result<Self> {
        Self::kept(Geometry::thin(Thin::lines(vertices, segments, &[])?))
    }

    /// A square of side 1 that faces the camera of each pick, scaled by its collider's x and y. `anchor` is the point of it
    /// that is at the collider's position, from 0 to 1 along each side, and `angle` turns it anticlockwise. It is [`Collider::pick_only`] by default.
    /// Otherwise all but a pick meet the sphere that it turns in. With `constant_size` it is multiplied by its depth, and they meet a point.
    pub fn sprite(anchor: [f32; 2], angle: f32, constant_size: bool) -> Self {
        Self(StoredShape::Sprite(Sprite { anchor: anchor.into(), angle, is_constant_size: constant_size }))
    }

    /// A copy of a heightfield's heights, and of its holes as 0 or 1.
    pub fn heights_and_holes(&self) -> Result<(Vec<f32>, Vec<u8>)> {
        let field = self.0.heightfield().ok_or_else(|| Problem::NotAHeightfield.of("shape"))?;
        Ok((field.heights()?, field.holes()?))
    }

    /// A copy of the cells of voxels, as 0 or 1.
    pub fn cells(&self) -> Result<Vec<u8>> {
        self.0.voxels().ok_or_else(|| Problem::NotVoxels.of("shape"))?.cells()
    }

    /// The built shape, tree and all, to keep in a file or to send. Every later release reads these bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        crate::bytes::write_shape(&self.0)
    }

    /// Opens the bytes of [`Self::to_bytes`]. Any others are refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        crate::bytes::read_shape(bytes).map(Self).map_err(crate::Error::in_bytes)
    }

    /// Checks the shape's numbers now, rather than when it is used.
    pub fn check(&self) -> Result<()> {
        self.0.check()
    }

    /// A number that is the same for all shapes that share their points or triangles, for as long as any of them lives.
    /// None for a shape that has none.
    pub fn geometry_id(&self) -> Option<usize> {
        if let StoredShape::Geometry(geometry) = &self.0 { Some(Arc::as_ptr(geometry).addr()) } else { None }
    }

    /// What the shape was made from.
    pub fn view(&self) -> ShapeView<'_> {
        match self.0 {
            StoredShape::Sphere { radius } => ShapeView::Sphere { radius },
            StoredShape::Box { size } => ShapeView::Cuboid { size: size.into(), rounding: 0.0 },
            StoredShape::RoundedBox { size, rounding } => ShapeView::Cuboid { size: size.into(), rounding },
            StoredShape::Aabb { min, max } => ShapeView::Aabb { min: min.into(), max: max.into() },
            StoredShape::Capsule { radius, length } => ShapeView::Capsule { radius, length },
            StoredShape::Cylinder { radius, height } => ShapeView::Cylinder { radius, height, rounding: 0.0 },
            StoredShape::RoundedCylinder { radius, height, rounding } => {
                ShapeView::Cylinder { radius, height, rounding }
            }
            StoredShape::Cone { radius, height, rounding } => ShapeView::Cone { radius, height, rounding },
            StoredShape::Sprite(Sprite { anchor, angle, is_constant_size }) => {
                ShapeView::Sprite { anchor: anchor.into(), angle, constant_size: is_constant_size }
            }
            StoredShape::Ellipsoid { size } => ShapeView::Ellipsoid { size: size.into() },
            StoredShape::Plane { normal, distance } => ShapeView::Plane { normal: normal.into(), distance },
            StoredShape::HalfSpace { normal, distance } => ShapeView::HalfSpace { normal: normal.into(), distance },
            StoredShape::Segment { start, end } => ShapeView::Segment { start: start.into(), end: end.into() },
            StoredShape::Ray { origin, direction } => {
                ShapeView::Ray { origin: origin.into(), direction: direction.into() }
            }
            StoredShape::Geometry(ref geometry) => match geometry.source {
                Source::Hull(ref hull) => ShapeView::Convex { points: &hull.points, rounding: hull.rounding },
                Source::Mesh { is_indexed, clockwise } => {
                    let triangles = is_indexed.then_some(&geometry.triangles[..]);
                    ShapeView::Mesh { vertices: &geometry.vertices, triangles, clockwise }
                }
                Source::Skin(ref skin) => ShapeView::Skin(skin.rig.view()),
                Source::Heightfield(Heightfield { rows, columns, size, .. }) => {
                    ShapeView::Heightfield { rows, columns, size: size.into() }
                }
                Source::Voxels(Voxels { counts, cell_size, .. }) => {
                    ShapeView::Voxels { counts: counts.into(), cell_size: cell_size.into() }
                }
                Source::Thin(Thin { ref vertices, ref kind, .. }) => match kind {
                    ThinKind::Points => ShapeView::Points { vertices },
                    ThinKind::Lines => ShapeView::Lines { vertices, segments: None },
                    ThinKind::IndexedLines(segments) => ShapeView::Lines { vertices, segments: Some(segments) },
                },
                Source::Compound(_) => ShapeView::Compound,
            },
        }
    }

    fn kept(geometry: Geometry) -> Result<Self> {
        memory::check_room_to_keep(0, "shape").map(|()| Self::shared(geometry))
    }

    pub(crate) fn shared(geometry: Geometry) -> Self {
        Self(StoredShape::Geometry(Arc::new(geometry)))
    }
}

/// The arguments of the [`Shape`] constructor with the same name. A hull whose points lie in a line keeps only its
/// ends. The lists of a grid are not stored as they were given: see [`Shape::heights_and_holes`] and [`Shape::cells`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the constructors of `Shape` describe them")]
pub enum ShapeView<'a> {
    Sphere { radius: f32 },
    Cuboid { size: [f32; 3], rounding: f32 },
    Aabb { min: [f32; 3], max: [f32; 3] },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32, rounding: f32 },
    Cone { radius: f32, height: f32, rounding: f32 },
    Ellipsoid { size: [f32; 3] },
    Plane { normal: [f32; 3], distance: f32 },
    HalfSpace { normal: [f32; 3], distance: f32 },
    Segment { start: [f32; 3], end: [f32; 3] },
    Ray { origin: [f32; 3], direction: [f32; 3] },
    Convex { points: &'a [[f32; 3]], rounding: f32 },
    Mesh { vertices: &'a [[f32; 3]], triangles: Option<&'a [[u32; 3]]>, clockwise: bool },
    Heightfield { rows: u32, columns: u32, size: [f32; 3] },
    Voxels { counts: [u32; 3], cell_size: [f32; 3] },
    Compound,
    Points { vertices: &'a [[f32; 3]] },
    Lines { vertices: &'a [[f32; 3]], segments: Option<&'a [[u32; 2]]> },
    Sprite { anchor: [f32; 2], angle: f32, constant_size: bool },
    Skin(Skin<'a>),
}
