//! Shapes as the caller describes them ([`Shape`], [`Placed`]), and as they stand in the world ([`Form`]).

mod cuboid;
mod form;
mod frame;
mod line;
mod placed;
mod plane;
mod ray;
mod sheared_box;
mod sphere;

pub use cuboid::Cuboid;
pub use form::Form;
pub use line::{Line, are_parallel};
pub use placed::{Placed, Placement};
pub use plane::Plane;
pub use ray::{Crossing, Ray};
pub use sphere::Sphere;

use crate::check;
use crate::error::{Problem, Result, require};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Sphere { radius: f32 },
    Box { size: Vec3 },
    Aabb { min: Vec3, max: Vec3 },
    Plane { normal: Vec3, distance: f32 },
    Segment { start: Vec3, end: Vec3 },
    Ray { origin: Vec3, direction: Vec3 },
}

impl Shape {
    fn check(&self) -> Result<()> {
        match *self {
            Self::Sphere { radius } => check::size(Vec3::splat(radius), "radius")?,
            Self::Box { size } => check::size(size, "size")?,
            Self::Aabb { min, max } => {
                let ordered = check::coordinates(min, "min")?.cmple(check::coordinates(max, "max")?).all();
                require(ordered, Problem::Inverted, "max")?;
            }
            Self::Plane { normal, distance } => {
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
        }
        Ok(())
    }
}
