//! AABBs quantised to 16 bits.
//!
//! The minimum and the maximum go through the same non-decreasing function and are compared inclusively, so AABBs that
//! overlap still overlap after quantisation, on any grid.

use super::grid::{CrossAxis, Grid};
use crate::error::Result;
use crate::math::{Aabb, Vec3x4, quads};
use crate::memory;
use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, i32x4, u16x8, u32x4};

pub const SWEEP_BITS: u32 = 15;
/// Cross-axis coordinates are clamped to this before conversion, so that the difference of two cannot overflow.
const MAX_STEPS: f32 = (1 << 29) as f32;

/// Flags in an entry's tag, one for each cross axis. A flag is set if the box starts in an earlier column on that axis.
pub const EARLIER: [u32; 2] = [1 << 30, 1 << 31];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Entry {
    pub start: i16,
    pub end: i16,
    pub across: [WrappedInterval; 2],
    /// The box's index, and the [`EARLIER`] flags.
    pub tag: u32,
}

/// An interval on an axis that wraps round. A length beyond 16 bits saturates, and then overlaps every other interval.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WrappedInterval {
    pub start: u16,
    pub length: u16,
}

impl Entry {
    /// Ends a column. It starts after every entry ends, and ends before any starts.
    pub const SENTINEL: Self =
        Self { start: i16::MAX, end: -1, across: [WrappedInterval { start: 0, length: 0 }; 2], tag: 0 };

    #[inline(always)]
    pub fn flagged(&self, flags: u32) -> Self {
        cast(cast::<_, u32x4>(*self) | u32x4::from_array([0, 0, 0, flags]))
    }

    /// Whether two entries of a column overlap on both cross axes and do not share an earlier column.
    ///
    /// This is the kernel's test, for one pair.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let [ours, theirs] = [*self, *other].map(cast::<_, u16x8>);
        let lengths = |entry: u16x8| cast::<_, u16x8>(cast::<_, u32x4>(entry) >> 16_u32);
        let gaps = (ours + lengths(ours) - theirs).saturating_sub(lengths(ours).saturating_add(lengths(theirs)));
        let (intervals, flags) =
            (u32x4::from_array([0, 0xffff, 0xffff, 0]), Self::zeroed().flagged(EARLIER[0] | EARLIER[1]));
        cast::<_, u32x4>((gaps & cast::<_, u16x8>(intervals)) | (ours & theirs & cast::<_, u16x8>(flags)))
            .simd_eq(u32x4::ZERO)
            .all()
    }

    #[inline]
    pub fn index(&self) -> u32 {
        self.tag & !(EARLIER[0] | EARLIER[1])
    }
}

#[inline(never)]
pub fn quantise(aabbs: &[Aabb], members: &[u32], grid: &Grid, entries: &mut Vec<Entry>) -> Result<()> {
    let [u, v] = grid.across.each_ref().map(Quantiser::new);
    memory::resize(entries, members.len().next_multiple_of(4), Entry::SENTINEL, "step")?;
    for (indices, four) in quads(members).zip(entries.as_chunks_mut::<4>().0) {
        let [a, b, c, d] = indices.map(|index| &aabbs[index as usize]);
        let min = Vec3x4::from_rows([a.min, b.min, c.min, d.min]).to_array();
        let max = Vec3x4::from_rows([a.max, b.max, c.max, d.max]).to_array();
        let [start, end] = grid.along.quantise([min[grid.axis], max[grid.axis]]);
        let interval = start | end << 16;
        *four = cast(i32x4::transpose([interval, u.intervals(&min, &max), v.intervals(&min, &max), cast(indices)]));
    }
    entries.truncate(members.len());
    Ok(())
}

struct Quantiser {
    axis: usize,
    origin: f32x4,
    scale: f32x4,
}

impl Quantiser {
    fn new(across: &CrossAxis) -> Self {
        Self { axis: across.axis, origin: across.origin.into(), scale: across.steps_per_unit().into() }
    }

    #[inline(always)]
    fn intervals(&self, min: &[f32x4; 3], max: &[f32x4; 3]) -> i32x4 {
        let steps = |at: f32x4| {
            let limit = f32x4::splat(MAX_STEPS);
            ((at - self.origin) * self.scale).fast_max(-limit).fast_min(limit).fast_trunc_int()
        };
        let (start, end, low_half) = (steps(min[self.axis]), steps(max[self.axis]), i32x4::splat(0xffff));
        (start & low_half) | (end - start).min(low_half) << 16
    }
}
