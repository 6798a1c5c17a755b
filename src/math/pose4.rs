//! Four poses in structure-of-arrays form. The store keeps poses this way, so the refit loads them with no shuffling.

use super::lanes::{Row, read_lane, write_lane};
use super::{Linear, Pose, Vec3x4, decompose};
use glam::{Mat3, Vec3, Vec4};
use wide::f32x4;

/// The first row of `linear` that holds a scale.
const SCALE: usize = 4;

#[derive(Clone, Copy)]
pub struct Pose4 {
    position: [Row; 3],
    /// A quaternion and then a scale, or the three columns of a sheared pose.
    linear: [Row; 9],
    is_sheared: [bool; 4],
}

impl Default for Pose4 {
    fn default() -> Self {
        Self::splat(&Pose::default())
    }
}

/// One lane at a time.
impl Pose4 {
    pub fn splat(pose: &Pose) -> Self {
        let mut poses = Self { position: [[0.0; 4]; 3], linear: [[0.0; 4]; 9], is_sheared: [false; 4] };
        (0..4).for_each(|lane| poses.set(lane, pose));
        poses
    }

    pub fn get(&self, lane: usize) -> Pose {
        let linear = if self.is_sheared[lane] {
            Linear::Sheared(Mat3::from_cols_array(&read_lane(&self.linear, lane)))
        } else {
            Linear::Orthogonal {
                rotation: read_lane(&self.linear, lane),
                scale: read_lane(&self.linear[SCALE..], lane).into(),
            }
        };
        Pose { position: self.position(lane), linear }
    }

    #[inline]
    pub fn position(&self, lane: usize) -> Vec3 {
        read_lane(&self.position, lane).into()
    }

    pub fn set(&mut self, lane: usize, pose: &Pose) {
        self.set_position(lane, pose.position);
        self.is_sheared[lane] = matches!(pose.linear, Linear::Sheared(_));
        match pose.linear {
            Linear::Orthogonal { rotation, scale } => {
                write_lane(&mut self.linear, lane, rotation);
                write_lane(&mut self.linear[SCALE..], lane, scale.to_array());
            }
            Linear::Sheared(matrix) => write_lane(&mut self.linear, lane, matrix.to_cols_array()),
        }
    }

    #[inline]
    pub fn set_position(&mut self, lane: usize, position: Vec3) {
        write_lane(&mut self.position, lane, position.to_array());
    }

    /// Setting the rotation drops any shear.
    #[inline]
    pub fn set_rotation(&mut self, lane: usize, rotation: [f32; 4]) {
        if self.is_sheared[lane] {
            self.drop_shear(lane);
        }
        write_lane(&mut self.linear, lane, rotation);
    }

    #[cold]
    fn drop_shear(&mut self, lane: usize) {
        let mut pose = self.get(lane);
        pose.set_scale(pose.scale());
        self.set(lane, &pose);
    }
}

/// All four lanes at once. The rotations and scales mean nothing in a sheared lane.
impl Pose4 {
    /// Returns false, and changes nothing, if any matrix is sheared or flat.
    #[inline]
    pub fn set_matrices(&mut self, [a, b, c, d]: &[[f32; 16]; 4]) -> bool {
        let (low, high) = (decompose::two(a, b), decompose::two(c, d));
        if !(low.are_orthogonal && high.are_orthogonal) {
            return false;
        }
        for (row, (low, high)) in self.linear.iter_mut().zip(low.rows.iter().zip(&high.rows)) {
            *row = bytemuck::cast([*low, *high]);
        }
        let translation = |matrix: &[f32; 16]| Vec4::from_slice(&matrix[12..]);
        self.set_positions(Vec3x4::split([translation(a), translation(b), translation(c), translation(d)]).0);
        self.is_sheared = [false; 4];
        true
    }

    #[inline(always)]
    pub fn has_shear(&self) -> bool {
        self.is_sheared != [false; 4]
    }

    #[inline(always)]
    pub fn positions(&self) -> Vec3x4 {
        Vec3x4::load(&self.position)
    }

    /// The x, y and z of the quaternions, and their w.
    #[inline(always)]
    pub fn rotations(&self) -> (Vec3x4, f32x4) {
        (Vec3x4::load(&self.linear), self.linear[3].into())
    }

    #[inline(always)]
    pub fn scales(&self) -> Vec3x4 {
        Vec3x4::load(&self.linear[SCALE..])
    }

    #[inline(always)]
    pub fn set_positions(&mut self, positions: Vec3x4) {
        positions.store(&mut self.position);
    }

    #[inline(always)]
    pub fn set_rotations(&mut self, quaternions: [Vec4; 4]) {
        let (xyz, w) = Vec3x4::split(quaternions);
        xyz.store(&mut self.linear);
        self.linear[3] = w.into();
    }

    #[inline(always)]
    pub fn set_scales(&mut self, scales: Vec3x4) {
        scales.store(&mut self.linear[SCALE..]);
    }
}
