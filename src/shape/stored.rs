use super::{Geometry, Heightfield, PosedSkin, Source, Sprite, Voxels};
use crate::check;
use crate::error::{Problem, Result, require};
use glam::Vec3;
use std::sync::Arc;

/// A shape in its own space, with the numbers that the caller gave.
#[derive(Clone, Debug)]
pub enum StoredShape {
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
    /// The rounding of these two is never zero.
    RoundedBox {
        size: Vec3,
        rounding: f32,
    },
    RoundedCylinder {
        radius: f32,
        height: f32,
        rounding: f32,
    },
    Cone {
        radius: f32,
        height: f32,
        rounding: f32,
    },
    Ellipsoid {
        size: Vec3,
    },
    Sprite(Sprite),
    /// Any shape that has lists.
    Geometry(Arc<Geometry>),
}

/// The kind of body that a shape makes, unless a zero scale flattens it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BodyKind {
    Convex,
    Composite,
    Unbounded,
}

impl StoredShape {
    pub fn kind(&self) -> BodyKind {
        match self {
            Self::Plane { .. } | Self::HalfSpace { .. } | Self::Ray { .. } => BodyKind::Unbounded,
            Self::Sprite(sprite) if sprite.is_constant_size => BodyKind::Unbounded,
            Self::Sprite(_) => BodyKind::Convex,
            Self::Geometry(geometry) if geometry.is_hull() => BodyKind::Convex,
            Self::Geometry(_) => BodyKind::Composite,
            Self::Sphere { .. }
            | Self::Box { .. }
            | Self::Aabb { .. }
            | Self::Segment { .. }
            | Self::Capsule { .. }
            | Self::RoundedBox { .. }
            | Self::RoundedCylinder { .. }
            | Self::Cone { .. }
            | Self::Ellipsoid { .. }
            | Self::Cylinder { .. } => BodyKind::Convex,
        }
    }

    #[inline]
    pub fn geometry(&self) -> Option<&Geometry> {
        if let Self::Geometry(geometry) = self { Some(geometry) } else { None }
    }

    #[inline]
    pub fn skin(&self) -> Option<&PosedSkin> {
        self.geometry()?.as_skin()
    }

    /// Whether it is made of points or lines, and so hides nothing.
    pub fn is_thin(&self) -> bool {
        matches!(self, Self::Segment { .. } | Self::Ray { .. }) || self.geometry().is_some_and(Geometry::is_thin)
    }

    pub fn heightfield(&self) -> Option<&Heightfield> {
        if let Source::Heightfield(field) = &self.geometry()?.source { Some(field) } else { None }
    }

    pub fn voxels(&self) -> Option<&Voxels> {
        if let Source::Voxels(voxels) = &self.geometry()?.source { Some(voxels) } else { None }
    }

    /// Whether a collider of this shape encloses what its surface does, given its `solid` and `sensor`.
    pub fn is_solid_with(&self, solid: Option<bool>, is_sensor: bool) -> Result<bool> {
        self.geometry().map_or(Ok(false), |geometry| geometry.is_solid_with(solid, is_sensor))
    }

    /// Whether it has no parts, such as a mesh in which no triangle has an area.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Geometry(geometry) if geometry.is_empty)
    }

    pub fn check(&self) -> Result<()> {
        match *self {
            Self::Sphere { radius } => check::length(radius, "radius")?,
            Self::Box { size } | Self::Ellipsoid { size } => check::size(size, "size")?,
            Self::RoundedBox { size, rounding } => {
                check::size(size, "size")?;
                check::length(rounding, "rounding")?;
            }
            Self::RoundedCylinder { radius, height, rounding } | Self::Cone { radius, height, rounding } => {
                Self::Cylinder { radius, height }.check()?;
                check::length(rounding, "rounding")?;
            }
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
            Self::Capsule { radius, length } => {
                check::length(radius, "radius")?;
                check::length(length, "length")?;
            }
            Self::Cylinder { radius, height } => {
                check::length(radius, "radius")?;
                check::length(height, "height")?;
            }
            Self::Sprite(Sprite { anchor, angle, .. }) => {
                check::coordinates(anchor.extend(0.0), "anchor")?;
                check::coordinates(Vec3::splat(angle), "angle")?;
            }
            // A geometry is checked as it is built.
            Self::Geometry(_) => {}
        }
        Ok(())
    }
}
