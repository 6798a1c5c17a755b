use super::decompose;
use glam::{Mat3, Quat, Vec3};

/// Where a collider is. A pose owns no heap memory, so moving a collider allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub linear: Linear,
}

/// The part of a pose that is applied before its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Linear {
    /// A scale and then a rotation. The quaternion is an array, since `Quat`'s alignment would pad a pose to 64 bytes.
    Orthogonal { rotation: [f32; 4], scale: Vec3 },
    /// A matrix that no rotation and scale can express.
    Sheared(Mat3),
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec3::ZERO, linear: Linear::Orthogonal { rotation: Quat::IDENTITY.into(), scale: Vec3::ONE } }
    }
}

impl Pose {
    /// The matrix is column-major.
    pub fn from_matrix(matrix: &[f32; 16]) -> Self {
        Self { position: Vec3::from_slice(&matrix[12..]), linear: decompose::one(matrix) }
    }

    /// For a sheared pose, the nearest rotation.
    #[inline]
    pub fn rotation(&self) -> Quat {
        match &self.linear {
            Linear::Orthogonal { rotation, .. } => Quat::from_array(*rotation),
            Linear::Sheared(matrix) => decompose::rotation_of(matrix),
        }
    }

    /// For a sheared pose, the lengths of the columns, with x negated if it mirrors.
    #[inline]
    pub fn scale(&self) -> Vec3 {
        match &self.linear {
            Linear::Orthogonal { scale, .. } => *scale,
            Linear::Sheared(matrix) => decompose::scale_of(matrix),
        }
    }

    /// The linear part as a rotation that follows a stretch. A sheared pose is all stretch.
    pub fn rotation_and_stretch(&self) -> (Quat, Mat3) {
        match self.linear {
            Linear::Orthogonal { rotation, scale } => (Quat::from_array(rotation), Mat3::from_diagonal(scale)),
            Linear::Sheared(matrix) => (Quat::IDENTITY, matrix),
        }
    }

    /// A scaled radius is at most this many times the radius and the largest scale, whatever other transforms came before.
    /// It is 0 if the scale is uniform, since the radius then stretches as all else does.
    pub fn swelling(&self) -> f32 {
        match self.linear {
            Linear::Orthogonal { scale, .. } => (scale.abs() != Vec3::splat(scale.x.abs())).into(),
            // No vector grows by more than √3 times the longest column.
            Linear::Sheared(_) => 1.75,
        }
    }

    /// Whether the scale is zero on every axis, which disables a collider.
    #[inline]
    pub fn has_zero_scale(&self) -> bool {
        matches!(self.linear, Linear::Orthogonal { scale, .. } if scale == Vec3::ZERO)
    }

    /// Setting the rotation drops any shear.
    #[inline]
    pub fn set_rotation(&mut self, new: Quat) {
        match &mut self.linear {
            Linear::Orthogonal { rotation, .. } => *rotation = new.into(),
            Linear::Sheared(_) => self.linear = Linear::Orthogonal { rotation: new.into(), scale: self.scale() },
        }
    }

    /// Setting the scale drops any shear.
    #[inline]
    pub fn set_scale(&mut self, new: Vec3) {
        match &mut self.linear {
            Linear::Orthogonal { scale, .. } => *scale = new,
            Linear::Sheared(_) => self.linear = Linear::Orthogonal { rotation: self.rotation().into(), scale: new },
        }
    }

    /// The rotation of a shape that has an offset rotation, if the two make one. They do not under a shear or an uneven
    /// scale, which would skew the shape.
    pub fn combined_rotation(&self, offset_rotation: Quat) -> Option<Quat> {
        let Linear::Orthogonal { rotation, scale } = self.linear else { return None };
        if offset_rotation == Quat::IDENTITY {
            return Some(Quat::from_array(rotation));
        }
        // A box is its own mirror image, so a mirror only changes which way the offset rotation turns.
        let sign = scale.signum();
        let mirrored =
            Quat::from_vec4((offset_rotation.xyz() * sign * sign.element_product()).extend(offset_rotation.w));
        (scale.abs() == Vec3::splat(scale.x.abs()))
            .then(|| (Quat::from_array(rotation).as_dquat() * mirrored.as_dquat()).as_quat())
    }
}
