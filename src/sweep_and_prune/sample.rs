//! Measures a crowd of boxes from a few of them, in ways that strays and giants do not fool.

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
    /// Ascending, on each axis.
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
            // One from each stratum, at a scrambled place: a fixed stride would fall in step with a lattice.
            let (from, to) = (stratum * members.len() / count, (stratum + 1) * members.len() / count);
            let scrambled = (stratum as u32).wrapping_mul(0x9e37_79b9) >> 12;
            aabbs[members[from + scrambled as usize % (to - from)] as usize]
        }));
        // Stretches need two ends.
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
        // A float's bits are nearly its logarithm.
        let logarithms: u64 = self.sizes().map(|size| u64::from(size[axis].to_bits())).sum();
        self.typical_size[axis] = f32::from_bits((logarithms / self.boxes.len() as u64) as u32);
    }

    /// The axis along which the middle half of the boxes is the most box lengths long.
    pub fn best_axis(&self) -> usize {
        let quartile = self.boxes.len() / 4;
        let middle_half = |centres: &[f32]| centres[centres.len() - 1 - quartile] - centres[quartile];
        let spread = Vec3A::from_array(std::array::from_fn(|axis| middle_half(&self.centres[axis])));
        // With the other axes' sizes mixed in, a few storeys of thin tiles do not count as widely spread.
        (spread / (self.typical_size + self.typical_size.element_sum() / 3.0)).max_position()
    }

    pub fn median(&self, axis: usize) -> f32 {
        self.centres[axis][self.boxes.len() / 2]
    }

    pub fn axis_map(&self, axis: usize) -> AxisMap {
        AxisMap::new(&self.centres[axis], self.typical_size[axis])
    }
}
