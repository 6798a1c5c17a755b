//! Four poses in structure-of-arrays form. The store keeps poses this way, so the refit loads them with no shuffling.

use super::lanes::{Row, read_lane, write_lane};
use super::{Linear, Pose, Vec3x4, decompose};
use glam::{Mat3, Vec3, Vec4};
use wide::{f32x4, u32x4};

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
        (0..4).for_each(|lane| _ = poses.set(lane, pose));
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

    /// Whether a pose has no rotation, scale or shear.
    #[inline(always)]
    pub fn is_translation(&self, lane: usize) -> bool {
        let ((xyz, w), ones) = (self.rotations(), Vec3x4::splat(glam::Vec3A::ONE));
        let is_identity = xyz.is_zero() & w.simd_eq(f32x4::ONE) & (self.scales() - ones).is_zero();
        !self.is_sheared[lane] && is_identity.to_bitmask() >> lane & 1 == 1
    }

    /// It means nothing in a sheared lane.
    #[inline]
    pub fn scale(&self, lane: usize) -> Vec3 {
        read_lane(&self.linear[SCALE..], lane).into()
    }

    pub fn set(&mut self, lane: usize, pose: &Pose) -> bool {
        let is_sheared = matches!(pose.linear, Linear::Sheared(_));
        let has_changed = match pose.linear {
            Linear::Orthogonal { rotation, scale } => {
                write_lane(&mut self.linear, lane, rotation)
                    | write_lane(&mut self.linear[SCALE..], lane, scale.to_array())
            }
            Linear::Sheared(matrix) => write_lane(&mut self.linear, lane, matrix.to_cols_array()),
        };
        has_changed
            | self.set_position(lane, pose.position)
            | (std::mem::replace(&mut self.is_sheared[lane], is_sheared) != is_sheared)
    }

    /// Returns whether any bit has changed, as do the other setters of one lane.
    #[inline]
    pub fn set_position(&mut self, lane: usize, position: Vec3) -> bool {
        write_lane(&mut self.position, lane, position.to_array())
    }

    /// Setting the rotation drops any shear.
    #[inline]
    pub fn set_rotation(&mut self, lane: usize, rotation: [f32; 4]) -> bool {
        let was_sheared = self.is_sheared[lane];
        if was_sheared {
            self.drop_shear(lane);
        }
        write_lane(&mut self.linear, lane, rotation) | was_sheared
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
    /// Returns None, and changes nothing, if any matrix is sheared or flat. No lane may be sheared now.
    #[inline]
    pub fn set_matrices(&mut self, [a, b, c, d]: &[[f32; 16]; 4]) -> Option<Changed> {
        let (low, high) = (decompose::two(a, b), decompose::two(c, d));
        if !(low.are_orthogonal && high.are_orthogonal) {
            return None;
        }
        let mut changed = Changed::default();
        for (row, (low, high)) in self.linear.iter_mut().zip(low.rows.iter().zip(&high.rows)) {
            changed.write(row, bytemuck::cast([*low, *high]));
        }
        let translation = |matrix: &[f32; 16]| Vec4::from_slice(&matrix[12..]);
        self.set_positions(
            Vec3x4::split([translation(a), translation(b), translation(c), translation(d)]).0,
            &mut changed,
        );
        Some(changed)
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
    pub fn set_positions(&mut self, positions: Vec3x4, changed: &mut Changed) {
        changed.write_three(&mut self.position, positions);
    }

    #[inline(always)]
    pub fn set_rotations(&mut self, quaternions: [Vec4; 4], changed: &mut Changed) {
        let (xyz, w) = Vec3x4::split(quaternions);
        changed.write_three(&mut self.linear, xyz);
        changed.write(&mut self.linear[3], w);
    }

    #[inline(always)]
    pub fn set_scales(&mut self, scales: Vec3x4, changed: &mut Changed) {
        changed.write_three(&mut self.linear[SCALE..], scales);
    }
}

/// The bits that some writes have changed in each lane. A collider that is given the pose it had has not moved.
#[derive(Default)]
pub struct Changed(u32x4);

impl Changed {
    /// A bit for each lane that has changed.
    #[inline(always)]
    pub fn lanes(&self) -> u32 {
        self.0.simd_eq(u32x4::ZERO).to_bitmask() ^ 0b1111
    }

    #[inline(always)]
    fn write(&mut self, row: &mut Row, numbers: f32x4) {
        self.0 |= bytemuck::cast::<_, u32x4>(f32x4::from(*row) ^ numbers);
        *row = numbers.into();
    }

    #[inline(always)]
    fn write_three(&mut self, rows: &mut [Row], Vec3x4 { x, y, z }: Vec3x4) {
        self.write(&mut rows[0], x);
        self.write(&mut rows[1], y);
        self.write(&mut rows[2], z);
    }
}
