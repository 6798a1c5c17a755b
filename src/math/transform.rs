use super::{tolerance, unit};
use glam::{DMat3, DQuat, DVec3, Mat3, Mat4, Quat, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// The whole linear part, where rotation and scale can only approximate it.
    pub shear: Option<Box<Mat3>>,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE, shear: None };

    /// The scale is the columns' lengths, with x negated if the matrix mirrors.
    pub fn from_matrix(matrix: &Mat4) -> Self {
        let linear = Mat3::from_mat4(*matrix);
        let exact = linear.as_dmat3();
        let mirror = if exact.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = column_lengths(&exact) * DVec3::new(mirror, 1.0, 1.0);
        let axes = [exact.x_axis * mirror, exact.y_axis, exact.z_axis].map(|axis| unit(axis).unwrap_or_default());
        let sheared = (0..3).any(|i| axes[i].dot(axes[(i + 1) % 3]).abs() > tolerance::SHEAR);
        Self {
            position: matrix.w_axis.truncate(),
            // Adding zero turns each −0 into 0.
            rotation: rotation_along(axes, scale.abs()).as_quat() + Quat::from_array([0.0; 4]),
            scale: scale.as_vec3(),
            shear: sheared.then(|| Box::new(linear)),
        }
    }

    pub fn set_rotation(&mut self, rotation: Quat) {
        self.rotation = rotation;
        self.shear = None;
    }

    pub fn set_scale(&mut self, scale: Vec3) {
        self.scale = scale;
        self.shear = None;
    }
}

#[inline(never)]
pub fn column_lengths(matrix: &DMat3) -> DVec3 {
    DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length())
}

/// The rotation that follows three axes as far as it can. Each has length 1, or 0 where the matrix flattens it.
///
/// It follows the longest most closely, so that a shear too slight to keep moves a corner the least.
fn rotation_along(mut axes: [DVec3; 3], lengths: DVec3) -> DQuat {
    let first = lengths.max_position();
    let (second, third, lead) = ((first + 1) % 3, (first + 2) % 3, axes[first]);
    if lead == DVec3::ZERO {
        return DQuat::IDENTITY;
    }
    // The first of these that does not lie along the leading axis gives the second axis.
    let mut hints = [axes[second], axes[third].cross(lead), DVec3::AXES[second], DVec3::AXES[third]];
    if lengths[third] > lengths[second] {
        hints.swap(0, 1);
    }
    let across = hints.into_iter().map(|hint| lead.cross(hint)).find(|normal| normal.length() > tolerance::SHEAR);
    axes[third] = across.and_then(unit).unwrap_or_default();
    axes[second] = axes[third].cross(lead);
    DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).normalize()
}
