use super::{Error, Result};
use crate::error::{self, Problem, require};
use crate::shape::{self, Geometry};
use std::rc::Rc;

/// A shape in its own space. Its numbers are checked when it is used, or for a hull or triangles as it is made.
///
/// A clone shares the points and triangles, so one shape serves any number of colliders.
#[derive(Clone)]
pub struct Shape(pub(super) shape::Shape);

impl Shape {
    /// Round the origin. A radius of 0 makes a point.
    pub fn sphere(radius: f32) -> Self {
        Self(shape::Shape::Sphere { radius })
    }

    /// JavaScript's `box`: centred, with its whole size along each axis.
    pub fn cuboid(size: [f32; 3]) -> Self {
        Self(shape::Shape::Box { size: size.into() })
    }

    /// A box that stays along the world's axes, however its collider turns.
    pub fn aabb(min: [f32; 3], max: [f32; 3]) -> Self {
        Self(shape::Shape::Aabb { min: min.into(), max: max.into() })
    }

    /// Along y. `length` is that of the straight part.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self(shape::Shape::Capsule { radius, length })
    }

    /// Along y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self(shape::Shape::Cylinder { radius, height })
    }

    /// A thin plane, `distance` from the origin along its normal.
    pub fn plane(normal: [f32; 3], distance: f32) -> Self {
        Self(shape::Shape::Plane { normal: normal.into(), distance })
    }

    /// A plane and all that lies behind it.
    pub fn half_space(normal: [f32; 3], distance: f32) -> Self {
        Self(shape::Shape::HalfSpace { normal: normal.into(), distance })
    }

    /// A line with two ends.
    pub fn segment(start: [f32; 3], end: [f32; 3]) -> Self {
        Self(shape::Shape::Segment { start: start.into(), end: end.into() })
    }

    /// A line with one end.
    pub fn ray(origin: [f32; 3], direction: [f32; 3]) -> Self {
        Self(shape::Shape::Ray { origin: origin.into(), direction: direction.into() })
    }

    /// The solid hull of one or more points.
    pub fn convex(points: &[[f32; 3]]) -> Result<Self> {
        Self::shared(require(!points.is_empty(), Problem::Zero, "points").and_then(|()| Geometry::hull(points)))
    }

    /// A hollow surface. The fronts of its triangles are anticlockwise.
    pub fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        Self::shared(Geometry::mesh(vertices, Some(triangles.as_flattened()), false))
    }

    /// A centred surface over `size` in x and z. Rows run along x, and each height is multiplied by `size[1]`.
    pub fn heightfield(heights: &[f32], columns: u32, size: [f32; 3]) -> Result<Self> {
        let (length, width) = (heights.len(), columns as usize);
        let is_grid = width >= 2 && length / width >= 2 && length % width == 0;
        let checked = require(is_grid, Problem::NotAGrid, "heights");
        Self::shared(checked.and_then(|()| Geometry::heightfield(heights, columns, size.into())))
    }

    fn shared(geometry: error::Result<Geometry>) -> Result<Self> {
        Ok(Self(shape::Shape::Geometry(Rc::new(geometry.map_err(Error::new)?))))
    }
}
