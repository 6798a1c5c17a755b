//! Shapes as the caller describes them ([`Shape`], [`Placed`]), and as they stand in the world ([`Form`]).

mod cuboid;
mod form;
mod frame;
mod geometry;
mod instance;
mod line;
mod mesh;
mod outline;
mod placed;
mod plane;
mod ray;
mod rod;
mod sheared_box;
mod sphere;
mod swept;
mod triangle;

pub use cuboid::Cuboid;
pub use form::Form;
pub use geometry::{Geometry, Source};
pub use instance::Instance;
pub use line::{Line, are_parallel};
pub use placed::{Placed, Placement};
pub use plane::Plane;
pub use ray::{Crossing, Ray};
pub use rod::Rod;
pub use sphere::Sphere;
pub use swept::Swept;
pub use triangle::Triangle;

use crate::check;
use crate::error::{Problem, Result, require};
use glam::Vec3;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum Shape {
    Sphere {
        radius: f32,
    },
    Box {
        size: Vec3,
    },
    Aabb {
        min: Vec3,
        max: Vec3,
    },
    Plane {
        normal: Vec3,
        distance: f32,
    },
    Segment {
        start: Vec3,
        end: Vec3,
    },
    Ray {
        origin: Vec3,
        direction: Vec3,
    },
    HalfSpace {
        normal: Vec3,
        distance: f32,
    },
    Capsule {
        radius: f32,
        length: f32,
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    /// A hull, a mesh or a heightfield.
    Geometry(Rc<Geometry>),
}

impl Shape {
    #[inline(never)]
    pub fn is_bounded_convex(&self) -> bool {
        match self {
            Self::Plane { .. } | Self::HalfSpace { .. } | Self::Ray { .. } => false,
            Self::Geometry(geometry) => geometry.is_hull(),
            _ => true,
        }
    }

    pub fn check(&self) -> Result<()> {
        match *self {
            Self::Sphere { radius } => check::length(radius, "radius")?,
            Self::Box { size } => check::size(size, "size")?,
            Self::Aabb { min, max } => {
                let ordered = check::coordinates(min, "min")?.cmple(check::coordinates(max, "max")?).all();
                require(ordered, Problem::Inverted, "max")?;
            }
            Self::Plane { normal, distance } | Self::HalfSpace { normal, distance } => {
                check::direction(normal, "normal")?;
                check::coordinates(Vec3::splat(distance), "distance")?;
            }
            Self::Segment { start, end } => {
                check::coordinates(start, "start")?;
                check::coordinates(end, "end")?;
            }
            Self::Ray { origin, direction } => {
                check::coordinates(origin, "origin")?;
                check::direction(direction, "direction")?;
            }
            Self::Capsule { radius, length } | Self::Cylinder { radius, height: length } => {
                check::length(radius, "radius")?;
                check::length(length, if matches!(self, Self::Capsule { .. }) { "length" } else { "height" })?;
            }
            // Checked as it was built.
            Self::Geometry(_) => {}
        }
        Ok(())
    }
}
