//! The records of shapes and poses.

use super::geometries::{Library, identity_of};
use crate::check;
use crate::error::{Result, require_consistent};
use crate::math::{Linear, Pose};
use crate::shape::{LocalShape, Sprite, StoredShape};
use borsh::{BorshDeserialize, BorshSerialize};
use glam::{Mat3, Mat4, Quat, Vec3};

pub type Vector = [f32; 3];

/// Positions of the past may be beyond the limit on coordinates, since the origin can shift. No real number is beyond this.
const MAX_NUMBER: f64 = 1e20;

#[derive(BorshSerialize, BorshDeserialize)]
pub enum ShapeRecord {
    /// The identity of a geometry.
    Geometry(u64),
    Sphere {
        radius: f32,
    },
    Box {
        size: Vector,
        rounding: f32,
    },
    Aabb {
        min: Vector,
        max: Vector,
    },
    Capsule {
        radius: f32,
        length: f32,
    },
    Cylinder {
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
        size: Vector,
    },
    Plane {
        normal: Vector,
        distance: f32,
    },
    HalfSpace {
        normal: Vector,
        distance: f32,
    },
    Segment {
        start: Vector,
        end: Vector,
    },
    Ray {
        origin: Vector,
        direction: Vector,
    },
    Sprite {
        anchor_x: f32,
        anchor_y: f32,
        angle: f32,
        is_constant_size: bool,
    },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct LocalRecord {
    shape: ShapeRecord,
    offset: Option<(Vector, [f32; 4])>,
    is_solid: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum PoseRecord {
    Orthogonal { position: Vector, rotation: [f32; 4], scale: Vector },
    Sheared { position: Vector, x: Vector, y: Vector, z: Vector },
}

impl ShapeRecord {
    pub fn of(shape: &StoredShape) -> Result<Self> {
        Ok(match *shape {
            StoredShape::Geometry(ref geometry) => Self::Geometry(identity_of(geometry)?),
            StoredShape::Sphere { radius } => Self::Sphere { radius },
            StoredShape::Box { size } => Self::Box { size: size.into(), rounding: 0.0 },
            StoredShape::RoundedBox { size, rounding } => Self::Box { size: size.into(), rounding },
            StoredShape::Aabb { min, max } => Self::Aabb { min: min.into(), max: max.into() },
            StoredShape::Capsule { radius, length } => Self::Capsule { radius, length },
            StoredShape::Cylinder { radius, height } => Self::Cylinder { radius, height, rounding: 0.0 },
            StoredShape::RoundedCylinder { radius, height, rounding } => Self::Cylinder { radius, height, rounding },
            StoredShape::Cone { radius, height, rounding } => Self::Cone { radius, height, rounding },
            StoredShape::Ellipsoid { size } => Self::Ellipsoid { size: size.into() },
            StoredShape::Plane { normal, distance } => Self::Plane { normal: normal.into(), distance },
            StoredShape::HalfSpace { normal, distance } => Self::HalfSpace { normal: normal.into(), distance },
            StoredShape::Segment { start, end } => Self::Segment { start: start.into(), end: end.into() },
            StoredShape::Ray { origin, direction } => Self::Ray { origin: origin.into(), direction: direction.into() },
            StoredShape::Sprite(Sprite { anchor, angle, is_constant_size }) => {
                Self::Sprite { anchor_x: anchor.x, anchor_y: anchor.y, angle, is_constant_size }
            }
        })
    }

    pub fn open(self, library: &Library) -> Result<StoredShape> {
        let shape = match self {
            Self::Geometry(identity) => StoredShape::Geometry(library.geometry(identity)?),
            Self::Sphere { radius } => StoredShape::Sphere { radius },
            Self::Box { size, rounding: 0.0 } => StoredShape::Box { size: size.into() },
            Self::Box { size, rounding } => StoredShape::RoundedBox { size: size.into(), rounding },
            Self::Aabb { min, max } => StoredShape::Aabb { min: min.into(), max: max.into() },
            Self::Capsule { radius, length } => StoredShape::Capsule { radius, length },
            Self::Cylinder { radius, height, rounding: 0.0 } => StoredShape::Cylinder { radius, height },
            Self::Cylinder { radius, height, rounding } => StoredShape::RoundedCylinder { radius, height, rounding },
            Self::Cone { radius, height, rounding } => StoredShape::Cone { radius, height, rounding },
            Self::Ellipsoid { size } => StoredShape::Ellipsoid { size: size.into() },
            Self::Plane { normal, distance } => StoredShape::Plane { normal: normal.into(), distance },
            Self::HalfSpace { normal, distance } => StoredShape::HalfSpace { normal: normal.into(), distance },
            Self::Segment { start, end } => StoredShape::Segment { start: start.into(), end: end.into() },
            Self::Ray { origin, direction } => StoredShape::Ray { origin: origin.into(), direction: direction.into() },
            Self::Sprite { anchor_x, anchor_y, angle, is_constant_size } => {
                StoredShape::Sprite(Sprite { anchor: [anchor_x, anchor_y].into(), angle, is_constant_size })
            }
        };
        shape.check().map(|()| shape)
    }
}

impl LocalRecord {
    pub fn of(local: &LocalShape) -> Result<Self> {
        let (offset, rotation) = (local.offset().to_array(), local.offset_rotation());
        let has_offset = offset.map(f32::to_bits) != [0; 3] || rotation != Quat::IDENTITY;
        let offset = has_offset.then(|| (offset, rotation.into()));
        Ok(Self { shape: ShapeRecord::of(local.shape())?, offset, is_solid: local.is_solid() })
    }

    pub fn open(self, library: &Library) -> Result<LocalShape> {
        let Self { shape, offset, is_solid } = self;
        let (shape, (offset, rotation)) = (shape.open(library)?, offset.unwrap_or(([0.0; 3], Quat::IDENTITY.into())));
        // A sensor is solid if it can be, apart from terrain.
        let can_be_so = shape.heightfield().is_some() || shape.is_solid_with(None, is_solid)? == is_solid;
        require_consistent(can_be_so, "solid")?;
        check_numbers(&offset, 2.0 * f64::from(check::MAX_COORDINATE), "offset")?;
        Ok(LocalShape::new(shape, offset.into(), Quat::from_array(unit_rotation(rotation)?)).with_solidity(is_solid))
    }
}

impl PoseRecord {
    pub fn of(pose: &Pose) -> Self {
        let position = pose.position.into();
        match pose.linear {
            Linear::Orthogonal { rotation, scale } => Self::Orthogonal { position, rotation, scale: scale.into() },
            Linear::Sheared(matrix) => {
                let [x, y, z] = matrix.to_cols_array_2d();
                Self::Sheared { position, x, y, z }
            }
        }
    }

    /// For a pose that something has now.
    pub fn open(self) -> Result<Pose> {
        let pose = self.open_past()?;
        check::coordinates(pose.position, "position").map(|_| pose)
    }

    pub fn open_past(self) -> Result<Pose> {
        let (position, linear) = match self {
            Self::Orthogonal { position, rotation, scale } => {
                check_numbers(&scale, 1.001 * f64::from(check::MAX_COORDINATE), "scale")?;
                (position, Linear::Orthogonal { rotation: unit_rotation(rotation)?, scale: scale.into() })
            }
            Self::Sheared { position, x, y, z } => {
                let matrix = Mat4::from_mat3(Mat3::from_cols_array_2d(&[x, y, z])).to_cols_array();
                check::matrix(&matrix, "matrix")?;
                (position, Pose::from_matrix(&matrix).linear)
            }
        };
        Ok(Pose { position: plausible(position, "a position")?, linear })
    }
}

/// It must keep its bits, so it is not normalised.
pub fn unit_rotation(rotation: [f32; 4]) -> Result<[f32; 4]> {
    require_consistent((Quat::from_array(rotation).length_squared() - 1.0).abs() < 1e-5, "a rotation")
        .map(|()| rotation)
}

pub fn plausible(vector: Vector, field: &'static str) -> Result<Vec3> {
    check_numbers(&vector, MAX_NUMBER, field).map(|()| vector.into())
}

/// A point and a normal.
pub fn check_plane(point: &[f64; 3], normal: &[f64; 3], field: &'static str) -> Result<()> {
    check_numbers(point, MAX_NUMBER, field)?;
    require_consistent((glam::DVec3::from(*normal).length_squared() - 1.0).abs() < 1e-5, field)
}

pub fn check_numbers<T: Copy + Into<f64>>(numbers: &[T], limit: f64, field: &'static str) -> Result<()> {
    require_consistent(numbers.iter().all(|&number| number.into().abs() <= limit), field)
}
