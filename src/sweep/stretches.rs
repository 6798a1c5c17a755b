//! Shares out the 16 bits of the sweep axis, so that most go where the boxes are.

use super::sample::{MAX_RUNS, Runs};
use wide::{f32x4, i32x4};

/// The axis is this long, which leaves room above it for the sentinel.
const STEPS: f32 = 32_000.0;
/// Each void and each end of the axis gets these, for the boxes there that the sample missed.
const STEPS_FOR_A_VOID: f32 = 1_000.0;

/// A measure along the axis that never decreases: it is linear within each run and each void.
pub struct Stretches {
    stretches: [Stretch; 2 * MAX_RUNS + 1],
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    start: f32,
    end: f32,
    steps_per_unit: f32,
}

impl Stretches {
    pub fn new(runs: &Runs) -> Self {
        let ends = runs.ends();
        let in_runs = (STEPS - STEPS_FOR_A_VOID * (ends.len() + 1) as f32) / runs.length();
        let (first, last) = (ends[0][0], ends[ends.len() - 1][1]);
        let mut stretches = Self { stretches: [Stretch::default(); _], count: 0 };
        let mut reached = first - (last - first);
        for &[start, end] in ends {
            stretches.push(reached, start, STEPS_FOR_A_VOID / (start - reached));
            stretches.push(start, end, in_runs);
            reached = end;
        }
        stretches.push(last, last + (last - first), STEPS_FOR_A_VOID / (last + (last - first) - last));
        stretches
    }

    /// The steps to the lower and upper ends of four intervals.
    #[inline(always)]
    pub fn measure(&self, ends: [f32x4; 2]) -> [i32x4; 2] {
        let mut steps = [f32x4::ZERO; 2];
        for &Stretch { start, end, steps_per_unit } in &self.stretches[..self.count] {
            for (steps, at) in steps.iter_mut().zip(ends) {
                *steps += (at.fast_max(start.into()).fast_min(end.into()) - start) * steps_per_unit;
            }
        }
        steps.map(f32x4::fast_trunc_int)
    }

    fn push(&mut self, start: f32, end: f32, steps_per_unit: f32) {
        if end > start && steps_per_unit.is_finite() {
            self.stretches[self.count] = Stretch { start, end, steps_per_unit };
            self.count += 1;
        }
    }
}
