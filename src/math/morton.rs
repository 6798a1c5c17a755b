//! Sorts points along a Morton curve, which keeps neighbours together.

use super::{Aabb, radix};
use crate::error::Result;
use crate::memory;
use glam::{UVec3, Vec3A};

/// The bits of each coordinate in a code.
const BITS: u32 = 10;

/// Each index after the code of its point, in the order of the codes. Points that are all the same get the code 0.
pub fn sorted(indices: &[u32], point_of: impl Fn(u32) -> Vec3A) -> Result<Vec<[u32; 2]>> {
    let bounds = indices.iter().fold(Aabb::EMPTY, |all, &index| all.including(point_of(index)));
    let scale = Some(((1 << BITS) - 1) as f32 / bounds.size().max_element()).filter(|scale| scale.is_finite());
    let coded = |&index: &u32| [code_of(((point_of(index) - bounds.min) * scale.unwrap_or(0.0)).as_uvec3()), index];
    let mut pairs = memory::collect(indices.iter().map(coded), "shape")?;
    radix::sort(&mut pairs, &mut memory::with_capacity(indices.len(), "shape")?, 3 * BITS, |pair| pair[0]);
    Ok(pairs)
}

fn code_of(cell: UVec3) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    let spread = steps.into_iter().fold(cell, |bits, (shift, mask): (u32, u32)| (bits | bits << shift) & mask);
    spread.x | spread.y << 1 | spread.z << 2
}
