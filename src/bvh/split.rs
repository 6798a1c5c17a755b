//! Splits a list of AABBs in two by the binned surface area heuristic (Wald, 2007).

use crate::math::Aabb;
use glam::{Vec3A, Vec4};
use wide::f32x4;

const BINS: usize = 8;
/// With fewer items than this, only the longest axis is tried.
const FEW: usize = 16;
/// The split of a long list is chosen from a sample of at least this many items.
const SAMPLE: usize = 128;
const ONE_EXPONENT_BIT: u32 = 1 << 30;

/// An AABB and its index, packed because a build moves each item many times.
#[derive(Clone, Copy)]
pub struct Item {
    min_and_index: Vec4,
    max: Vec3A,
}

impl Item {
    /// The index is below 2²⁸. Its bits are stored as those of a normal float, since arithmetic on the others is slow.
    pub fn new(aabb: &Aabb, index: u32) -> Self {
        Self { min_and_index: aabb.min.extend(f32::from_bits(index | ONE_EXPONENT_BIT)), max: aabb.max }
    }

    pub fn index(&self) -> u32 {
        self.min_and_index.w.to_bits() ^ ONE_EXPONENT_BIT
    }

    #[inline(always)]
    pub fn aabb(&self) -> Aabb {
        Aabb { min: Vec3A::from_vec4(self.min_and_index), max: self.max }
    }
}

/// Partitions two or more items into two non-empty parts. Returns the first part's length and each part's rough area.
pub fn split(items: &mut [Item]) -> (usize, [f32; 2]) {
    let stride = (items.len() / SAMPLE).max(1);
    let binner = Binner::over(items, stride);
    let axes = if items.len() < FEW { binner.longest_axis..binner.longest_axis + 1 } else { 0..3 };
    let mut best = Split { cost: f32::INFINITY, axis: 0, boundary: 0, areas: [0.0; 2] };
    for axis in axes {
        best.improve(&binner.fill_bins(items, stride, axis), axis);
    }
    (if best.boundary == 0 { items.len() / 2 } else { binner.partition(items, &best) }, best.areas)
}

/// Maps the centres of AABBs to bins.
struct Binner {
    origin: Vec3A,
    scale: Vec3A,
    longest_axis: usize,
}

impl Binner {
    #[inline(always)]
    fn over(items: &[Item], stride: usize) -> Self {
        let centres = items.iter().step_by(stride).fold(Aabb::EMPTY, |all, item| all.including(item.aabb().centre()));
        // The factor 0.999 keeps the largest centre inside the last bin.
        let scale = 0.999 * BINS as f32 / centres.size().max(Vec3A::splat(1e-30));
        Self { origin: centres.min, scale, longest_axis: centres.size().max_position() }
    }

    #[inline(always)]
    fn bin_coordinates(&self, item: &Item) -> f32x4 {
        ((item.aabb().centre() - self.origin) * self.scale).extend(0.0).to_array().into()
    }

    #[inline(never)]
    fn fill_bins(&self, items: &[Item], stride: usize, axis: usize) -> [Bin; BINS] {
        let mut bins = [Bin::EMPTY; BINS];
        for item in items.iter().step_by(stride) {
            let bin = &mut bins[self.bin_coordinates(item).fast_trunc_int().to_array()[axis % 4] as usize % BINS];
            *bin = bin.join(&Bin { aabb: item.aabb(), count: 1 });
        }
        bins
    }

    /// Returns the length of the first part.
    #[inline(never)]
    fn partition(&self, items: &mut [Item], split: &Split) -> usize {
        let (mut first_part, boundary) = (0, f32x4::splat(split.boundary as f32));
        for at in 0..items.len() {
            let item = items[at];
            items[at] = std::mem::replace(&mut items[first_part], item);
            first_part += (self.bin_coordinates(&item).simd_lt(boundary).to_bitmask() >> split.axis & 1) as usize;
        }
        first_part
    }
}

struct Split {
    cost: f32,
    axis: usize,
    /// The first bin of the second part. It stays 0 if all the items are in one bin.
    boundary: usize,
    areas: [f32; 2],
}

impl Split {
    /// Takes the cheapest boundary between these bins, if it beats the best split so far.
    #[inline(never)]
    fn improve(&mut self, bins: &[Bin; BINS], axis: usize) {
        let (mut above, mut areas_above) = (Bin::EMPTY, [0.0; BINS]);
        for bin in (1..BINS).rev() {
            above = above.join(&bins[bin]);
            areas_above[bin] = above.aabb.half_area();
        }
        let (mut below, total) = (Bin::EMPTY, above.count + bins[0].count);
        for boundary in 1..BINS {
            below = below.join(&bins[boundary - 1]);
            let areas = [below.aabb.half_area(), areas_above[boundary]];
            let cost = areas[0] * below.count as f32 + areas[1] * (total - below.count) as f32;
            if below.count > 0 && below.count < total && cost < self.cost {
                *self = Self { cost, axis, boundary, areas };
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Bin {
    aabb: Aabb,
    count: i32,
}

impl Bin {
    const EMPTY: Self = Self { aabb: Aabb::EMPTY, count: 0 };

    #[inline(always)]
    fn join(&self, other: &Self) -> Self {
        Self { aabb: self.aabb.union(&other.aabb), count: self.count + other.count }
    }
}
