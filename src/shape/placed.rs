use super::{Instance, Shape};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::{Transform, column_lengths, tolerance};
use glam::{Mat3, Mat4, Quat, Vec3};
use std::rc::Rc;

/// A shape in the world: point = position + rotation × (scale × (offset + offset rotation × point of the shape)).
#[derive(Clone)]
pub struct Placed {
    pub shape: Shape,
    pub transform: Transform,
    pub offset: Vec3,
    pub offset_rotation: Quat,
    /// For a hull or triangles, all of the above worked out once, as every ray and triangle needs it.
    pub instance: Option<Rc<Instance>>,
}

/// Changes to a [`Placed`]. What is left out is kept.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub shape: Option<Shape>,
    /// Takes the place of rotation and scale, and of position unless that is given too.
    pub matrix: Option<Mat4>,
    pub position: Option<Vec3>,
    pub rotation: Option<Quat>,
    pub scale: Option<Vec3>,
    pub offset: Option<Vec3>,
    pub offset_rotation: Option<Quat>,
}

impl Placement {
    /// Also brings the rotations to length 1.
    #[inline(never)]
    pub fn check(&mut self) -> Result<()> {
        let check_vector =
            |vector: Option<Vec3>, field| vector.map_or(Ok(()), |vector| check::coordinates(vector, field).map(drop));
        self.shape.as_ref().map_or(Ok(()), Shape::check)?;
        normalise(&mut self.rotation, "rotation")?;
        check_vector(self.scale, "scale")?;
        self.matrix.as_ref().map_or(Ok(()), |matrix| Placed::check_matrix(matrix, "matrix"))?;
        check_vector(self.position, "position")?;
        check_vector(self.offset, "offset")?;
        normalise(&mut self.offset_rotation, "offsetRotation")
    }
}

#[inline(never)]
fn normalise(rotation: &mut Option<Quat>, field: &'static str) -> Result<()> {
    if let Some(rotation) = rotation {
        *rotation = check::rotation(*rotation, field)?;
    }
    Ok(())
}

impl Placed {
    /// What a new collider starts from: a point at the origin. It is shared because copying so much is slow.
    #[inline(never)]
    pub fn origin() -> Rc<Self> {
        Rc::new(Self {
            shape: Shape::Sphere { radius: 0.0 },
            transform: Transform::IDENTITY,
            offset: Vec3::ZERO,
            offset_rotation: Quat::IDENTITY,
            instance: None,
        })
    }

    /// Copies it first, if a save shares it.
    #[inline(never)]
    pub fn edit(self: &mut Rc<Self>) -> &mut Self {
        if Rc::strong_count(self) > 1 {
            *self = Rc::new(Self::clone(self));
        }
        Rc::get_mut(self).expect("nothing else holds it")
    }

    pub fn new(placement: &mut Placement) -> Result<Rc<Self>> {
        placement.check()?;
        let mut placed = Self::origin();
        placed.edit().apply(placement);
        Ok(placed)
    }

    /// The changes must have been checked.
    #[inline(never)]
    pub fn apply(&mut self, changes: &Placement) {
        if let Some(shape) = &changes.shape {
            self.shape = shape.clone();
        }
        if let Some(rotation) = changes.rotation {
            self.transform.set_rotation(rotation);
        }
        if let Some(scale) = changes.scale {
            self.transform.set_scale(scale);
        }
        if let Some(matrix) = &changes.matrix {
            self.transform = Transform::from_matrix(matrix);
        }
        self.transform.position = changes.position.unwrap_or(self.transform.position);
        self.offset = changes.offset.unwrap_or(self.offset);
        self.offset_rotation = changes.offset_rotation.unwrap_or(self.offset_rotation);
        self.instance =
            if let Shape::Geometry(geometry) = &self.shape { Some(self.instantiate(geometry).into()) } else { None };
    }

    pub fn check_matrix(matrix: &Mat4, field: &'static str) -> Result<()> {
        // The columns' lengths are the scale, and must be as acceptable as one.
        check::coordinates(column_lengths(&Mat3::from_mat4(*matrix).as_dmat3()).as_vec3(), field)?;
        check::coordinates(matrix.w_axis.truncate(), field)?;
        // The last number need not be 1: an instanced mesh may hide an instance behind sixteen zeros.
        require(matrix.row(3).is_finite(), Problem::OutOfRange, field)?;
        require(matrix.row(3).truncate().abs().max_element() <= tolerance::AFFINE, Problem::NotAffine, field)
    }

    /// The rotation that it follows.
    pub fn rotation(&self) -> Quat {
        if matches!(self.shape, Shape::Aabb { .. }) { Quat::IDENTITY } else { self.transform.rotation }
    }

    /// A shape with no scale on any axis acts as disabled, and so does a mesh with no area.
    pub fn has_vanished(&self) -> bool {
        self.transform.scale == Vec3::ZERO || matches!(&self.shape, Shape::Geometry(geometry) if geometry.is_empty)
    }
}
