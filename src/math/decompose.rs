//! Splits the linear part of a matrix into a rotation and a scale.
//!
//! It works in float64, so that a matrix that keeps an axis level gives a quaternion that keeps it exactly level. In
//! float32 the quaternion would tilt by 1e-7, which is 0.05 at the edge of a floor a million units wide.

use super::lanes::WideVec3;
use super::{Linear, tolerance, unit};
use glam::{DMat3, DQuat, DVec3, Mat3, Mat4, Quat, Vec3};
use wide::f64x2;

type DVec3x2 = WideVec3<f64x2>;

/// The rotations and scales of two matrices.
pub struct Two {
    /// The x, y, z and w of the quaternions, and then the x, y and z of the scales.
    pub rows: [[f32; 2]; 7],
    /// If this is false, a matrix is sheared or flat, and the rows mean nothing.
    pub are_orthogonal: bool,
}

/// The linear part of a column-major matrix.
pub fn one(matrix: &[f32; 16]) -> Linear {
    let Two { rows, are_orthogonal } = two(matrix, matrix);
    if !are_orthogonal {
        return sheared_or_flat(Mat3::from_mat4(Mat4::from_cols_array(matrix)));
    }
    let [x, y, z, w, scale @ ..] = rows.map(|[number, _]| number);
    Linear::Orthogonal { rotation: [x, y, z, w], scale: scale.into() }
}

/// Decomposes two column-major matrices at once, one in each SIMD lane.
#[inline(never)]
pub fn two(first: &[f32; 16], second: &[f32; 16]) -> Two {
    let entry = |at: usize| f64x2::from_array([first[at].into(), second[at].into()]);
    let column = |at: usize| DVec3x2::new(entry(at), entry(at + 1), entry(at + 2));
    let (x, y, z) = (column(0), column(4), column(8));
    let lengths = DVec3x2::new(x.dot(x).sqrt(), y.dot(y).sqrt(), z.dot(z).sqrt());
    let is_mirrored = x.dot(y.cross(z)).simd_lt(f64x2::ZERO);
    let scale = DVec3x2::new(is_mirrored.select(-lengths.x, lengths.x), lengths.y, lengths.z);
    let (x, y, z) = (x * (1.0 / scale.x), y * (1.0 / scale.y), z * (1.0 / scale.z));

    // A column of zeros makes its cosines NaN, so a flat matrix fails this test too.
    let (xy, yz, zx) = (x.dot(y), y.dot(z), z.dot(x));
    let is_small = |cosine: f64x2| cosine.abs().simd_le(f64x2::splat(tolerance::SHEAR));
    let are_orthogonal = (is_small(xy) & is_small(yz) & is_small(zx)).all();

    // Gram-Schmidt, to first order. The shorter of two axes gives way, so that a corner moves the least.
    let (y_over_x, z_over_y, z_over_x) =
        (lengths.y.simd_gt(lengths.x), lengths.z.simd_gt(lengths.y), lengths.z.simd_gt(lengths.x));
    let [qx, qy, qz, qw] = quaternions(
        x - y * (xy & y_over_x) - z * (zx & z_over_x),
        y - x * (xy & !y_over_x) - z * (yz & z_over_y),
        z - x * (zx & !z_over_x) - y * (yz & !z_over_y),
    );

    // Adding zero turns each −0 into 0.
    let narrow = |lanes: f64x2| {
        let [first, second] = (lanes + 0.0).to_array();
        [first as f32, second as f32]
    };
    let rows = [narrow(qx), narrow(qy), narrow(qz), narrow(qw), narrow(scale.x), narrow(scale.y), narrow(scale.z)];
    Two { rows, are_orthogonal }
}

/// The x, y, z and w of the rotations with these axes. Each of the four candidates is the quaternion times one of its
/// own components, and the one chosen is never near zero (Day, 2015).
#[inline(always)]
fn quaternions(x: DVec3x2, y: DVec3x2, z: DVec3x2) -> [f64x2; 4] {
    let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
    let (xw, yw, zw) = (y.z - z.y, z.x - x.z, x.y - y.x);
    let (difference, sum) = (y.y - x.x, y.y + x.x);
    let times_x = [1.0 - z.z - difference, xy, xz, xw];
    let times_y = [xy, 1.0 - z.z + difference, yz, yw];
    let times_z = [xz, yz, 1.0 + z.z - sum, zw];
    let times_w = [xw, yw, zw, 1.0 + z.z + sum];
    let (x_or_y, x_over_y, z_over_w) =
        (z.z.simd_le(f64x2::ZERO), difference.simd_le(f64x2::ZERO), sum.simd_le(f64x2::ZERO));
    let pick =
        |at: usize| x_or_y.select(x_over_y.select(times_x[at], times_y[at]), z_over_w.select(times_z[at], times_w[at]));
    let (x, y, z, w) = (pick(0), pick(1), pick(2), pick(3));
    let to_unit = 1.0 / ((x * x + y * y) + (z * z + w * w)).sqrt();
    [x * to_unit, y * to_unit, z * to_unit, w * to_unit]
}

fn sheared_or_flat(matrix: Mat3) -> Linear {
    let axes = unit_axes(&matrix.as_dmat3());
    if (0..3).any(|axis| axes[axis].dot(axes[(axis + 1) % 3]).abs() > tolerance::SHEAR) {
        Linear::Sheared(matrix)
    } else {
        Linear::Orthogonal { rotation: rotation_of(&matrix).to_array(), scale: scale_of(&matrix) }
    }
}

/// The lengths of the columns, with x negated if the matrix mirrors.
pub fn scale_of(matrix: &Mat3) -> Vec3 {
    let matrix = matrix.as_dmat3();
    (column_lengths(&matrix) * DVec3::new(mirror_sign(&matrix), 1.0, 1.0)).as_vec3()
}

/// The rotation that comes nearest to any matrix, even a sheared or flat one.
pub fn rotation_of(matrix: &Mat3) -> Quat {
    let matrix = matrix.as_dmat3();
    // Adding zero turns each −0 into 0.
    rotation_along(unit_axes(&matrix), column_lengths(&matrix)).as_quat() + Quat::from_array([0.0; 4])
}

fn mirror_sign(matrix: &DMat3) -> f64 {
    if matrix.determinant() < 0.0 { -1.0 } else { 1.0 }
}

/// The directions of the columns, without any mirroring. A column of zeros stays zero.
fn unit_axes(matrix: &DMat3) -> [DVec3; 3] {
    [matrix.x_axis * mirror_sign(matrix), matrix.y_axis, matrix.z_axis].map(|axis| unit(axis).unwrap_or_default())
}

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
