//! Estimates the sizes and spread of the AABBs from a sample, with statistics that resist outliers and huge boxes.

use super::axis_map::AxisMap;
use crate::math::{Aabb, radix};
use glam::Vec3A;

const MIN_SAMPLES: usize = 48;
const MAX_SAMPLES: usize = 512;
const BOXES_PER_SAMPLE: usize = 64;

#[derive(Default)]
pub struct Sample {
    /// The geometric mean of the sizes.
    pub typical_size: Vec3A,
    /// The sampled centres on each axis, sorted.
    centres: [Vec<f32>; 3],
    boxes: Vec<Aabb>,
    words: Vec<u32>,
    spare: Vec<u32>,
}

impl Sample {
    pub fn take(&mut self, aabbs: &[Aabb], members: &[u32]) {
        let count = (members.len() / BOXES_PER_SAMPLE).clamp(MIN_SAMPLES, MAX_SAMPLES).min(members.len());
        self.boxes.clear();
        self.boxes.extend((0..count).map(|stratum| {
            // Stratified sampling with a hashed offset, because a fixed stride could line up with a lattice.
            let (from, to) = (stratum * members.len() / count, (stratum + 1) * members.len() / count);
            let scrambled = (stratum as u32).wrapping_mul(0x9e37_79b9) >> 12;
            aabbs[members[from + scrambled as usize % (to - from)] as usize]
        }));
        // An `AxisMap` needs at least two samples.
        self.boxes.resize(count.max(2), self.boxes[0]);
        (0..3).for_each(|axis| self.measure_axis(axis));
    }

    pub fn sizes(&self) -> impl ExactSizeIterator<Item = Vec3A> {
        self.boxes.iter().map(Aabb::size)
    }

    #[inline(never)]
    fn measure_axis(&mut self, axis: usize) {
        self.words.clear();
        self.words.extend(self.boxes.iter().map(|aabb| radix::float_to_word(aabb.centre()[axis])));
        radix::sort_words(&mut self.words, &mut self.spare);
        self.centres[axis].clear();
        self.centres[axis].extend(self.words.iter().map(|&word| radix::word_to_float(word)));
        // A float's bits approximate its logarithm, so their mean approximates the geometric mean.
        let logarithms: u64 = self.sizes().map(|size| u64::from(size[axis].to_bits())).sum();
        self.typical_size[axis] = f32::from_bits((logarithms / self.boxes.len() as u64) as u32);
    }

    /// The axis on which the interquartile range of the centres is largest, relative to the box size.
    pub fn best_axis(&self) -> usize {
        let quartile = self.boxes.len() / 4;
        let middle_half = |centres: &[f32]| centres[centres.len() - 1 - quartile] - centres[quartile];
        let spread = Vec3A::from_array(std::array::from_fn(|axis| middle_half(&self.centres[axis])));
        // Adding the mean size over all axes keeps a few storeys of thin tiles from counting as widely spread.
        (spread / (self.typical_size + self.typical_size.element_sum() / 3.0)).max_position()
    }

    pub fn median(&self, axis: usize) -> f32 {
        self.centres[axis][self.boxes.len() / 2]
    }

    pub fn axis_map(&self, axis: usize) -> AxisMap {
        AxisMap::new(&self.centres[axis], self.typical_size[axis])
    }
}
