use super::Skin;
use crate::error::{Problem, Result};
use crate::shape::{Geometry, MAX_PARTS, Source, StoredShape};
use std::sync::Arc;

/// A shape in its own space. Its numbers are checked when it is used, or for a hull or triangles as it is made.
///
/// A clone shares the points and triangles, so one shape serves any number of colliders.
#[derive(Clone, Debug)]
pub struct Shape(pub(crate) StoredShape);

impl Shape {
    /// The most triangles of a mesh or a heightfield, and the most points of a hull.
    pub const MAX_PARTS: u32 = MAX_PARTS;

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
        Geometry::hull(points).map(Self::shared)
    }

    /// A hollow surface. The fronts of its triangles are anticlockwise.
    pub fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        Self::mesh_with_winding(vertices, Some(triangles), false)
    }

    /// Like [`Self::mesh`]. With no `triangles`, every three vertices are one. `clockwise` reverses their fronts.
    pub fn mesh_with_winding(vertices: &[[f32; 3]], triangles: Option<&[[u32; 3]]>, clockwise: bool) -> Result<Self> {
        Geometry::mesh(vertices, triangles.map(<[_]>::as_flattened), clockwise).map(Self::shared)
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
        Geometry::heightfield(heights, columns, size.into()).map(Self::shared)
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
            StoredShape::Box { size } => ShapeView::Cuboid { size: size.into() },
            StoredShape::Aabb { min, max } => ShapeView::Aabb { min: min.into(), max: max.into() },
            StoredShape::Capsule { radius, length } => ShapeView::Capsule { radius, length },
            StoredShape::Cylinder { radius, height } => ShapeView::Cylinder { radius, height },
            StoredShape::Plane { normal, distance } => ShapeView::Plane { normal: normal.into(), distance },
            StoredShape::HalfSpace { normal, distance } => ShapeView::HalfSpace { normal: normal.into(), distance },
            StoredShape::Segment { start, end } => ShapeView::Segment { start: start.into(), end: end.into() },
            StoredShape::Ray { origin, direction } => {
                ShapeView::Ray { origin: origin.into(), direction: direction.into() }
            }
            StoredShape::Geometry(ref geometry) => match geometry.source {
                Source::Hull(ref hull) => ShapeView::Convex { points: &hull.points },
                Source::Mesh { is_indexed, clockwise } => {
                    let triangles = is_indexed.then_some(&geometry.triangles[..]);
                    ShapeView::Mesh { vertices: &geometry.vertices, triangles, clockwise }
                }
                Source::Skin(ref skin) => ShapeView::Skin(skin.rig.view()),
                Source::Heightfield { ref heights, columns, size } => {
                    ShapeView::Heightfield { heights, columns, size: size.into() }
                }
            },
        }
    }

    fn shared(geometry: Geometry) -> Self {
        Self(StoredShape::Geometry(Arc::new(geometry)))
    }
}

/// The arguments of the [`Shape`] constructor with the same name. A hull whose points lie in a line keeps only its
/// ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the constructors of `Shape` describe them")]
pub enum ShapeView<'a> {
    Sphere { radius: f32 },
    Cuboid { size: [f32; 3] },
    Aabb { min: [f32; 3], max: [f32; 3] },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32 },
    Plane { normal: [f32; 3], distance: f32 },
    HalfSpace { normal: [f32; 3], distance: f32 },
    Segment { start: [f32; 3], end: [f32; 3] },
    Ray { origin: [f32; 3], direction: [f32; 3] },
    Convex { points: &'a [[f32; 3]] },
    Mesh { vertices: &'a [[f32; 3]], triangles: Option<&'a [[u32; 3]]>, clockwise: bool },
    Heightfield { heights: &'a [f32], columns: u32, size: [f32; 3] },
    Skin(Skin<'a>),
}
