//! A piecewise linear map from the sweep axis to 16 bits, with segments of roughly uniform box density.
//!
//! An outlier, a void between clusters and a dense core in a sparse scene each get their own segment, so none of them
//! can squeeze the other boxes into a few quantised values.

use wide::{f32x4, i32x4};

const MAX_SEGMENTS: usize = 32;
/// The number of quantisation steps on the axis. It leaves room above for the sentinel.
const STEPS: f32 = 32_000.0;
/// Each segment, and each end of the axis, gets at least this many steps, for boxes that the sample missed.
const MIN_STEPS: f32 = 250.0;
/// A segment is not split if its samples are on average at most this many box lengths apart.
const SHORT_ENOUGH: f32 = 2.0;
/// A segment with at most this many samples may be empty except at its ends.
const FEW: usize = 2;

pub struct AxisMap {
    /// The first and last segments cover the ends of the axis, outside the sampled range.
    segments: [Segment; MAX_SEGMENTS + 2],
    count: usize,
    /// The length of the part of the axis that holds boxes.
    pub occupied_length: f32,
}

#[derive(Clone, Copy, Default)]
struct Segment {
    start: f32,
    end: f32,
    steps_per_unit: f32,
}

impl AxisMap {
    /// `centres` must be sorted and have at least two items. `size` is a typical box's length.
    pub fn new(centres: &[f32], size: f32) -> Self {
        let (knots, count) = find_knots(centres, size);
        let knots = &knots[..count + 1];
        let steps_for_each = (STEPS - MIN_STEPS * (count + 2) as f32) / (centres.len() - 1) as f32;
        let range = centres[centres.len() - 1] - centres[0] + size;
        let spacing = |segment: usize| match knots.get(segment..segment.wrapping_add(2)) {
            Some(&[from, to]) => (centres[to] - centres[from]) / (to - from) as f32,
            _ => 3.0 * range,
        };
        // A cluster extends past its outermost sample.
        let edge = |knot: usize| centres[knots[knot]] + fringe(spacing(knot.wrapping_sub(1)), spacing(knot), size);

        let mut all = Self { segments: [Segment::default(); _], count: 0, occupied_length: size };
        all.push(edge(0) - range, edge(0), MIN_STEPS);
        for knot in 0..count {
            let (start, end, sampled) = (edge(knot), edge(knot + 1), knots[knot + 1] - knots[knot]);
            all.push(start, end, MIN_STEPS + steps_for_each * sampled as f32);
            all.occupied_length += if sampled > FEW { end - start } else { 0.0 };
        }
        all.push(edge(count), edge(count) + range, MIN_STEPS);
        all
    }

    /// Quantises the lower and upper ends of four intervals. The map never decreases.
    #[inline(always)]
    pub fn quantise(&self, ends: [f32x4; 2]) -> [i32x4; 2] {
        let mut steps = [f32x4::ZERO; 2];
        for &Segment { start, end, steps_per_unit } in &self.segments[..self.count] {
            for (steps, at) in steps.iter_mut().zip(ends) {
                *steps += (at.fast_max(start.into()).fast_min(end.into()) - start) * steps_per_unit;
            }
        }
        [steps[0].fast_trunc_int(), steps[1].fast_trunc_int()]
    }

    fn push(&mut self, start: f32, end: f32, steps: f32) {
        let steps_per_unit = steps / (end - start);
        if end > start && steps_per_unit.is_finite() {
            self.segments[self.count] = Segment { start, end, steps_per_unit };
            self.count += 1;
        }
    }
}

/// How far to move a boundary from the denser of two segments into the sparser, given their sample spacings.
fn fringe(before: f32, after: f32, size: f32) -> f32 {
    let (dense, sparse, sign) = if before < after { (before, after, 1.0) } else { (after, before, -1.0) };
    sign * (4.0 * dense + size).min(sparse / 3.0)
}

/// The sample indices at which segments join, and the number of segments.
///
/// As in the Ramer-Douglas-Peucker algorithm, it keeps splitting where rank against position is farthest from a line.
fn find_knots(centres: &[f32], size: f32) -> ([usize; MAX_SEGMENTS + 1], usize) {
    let (mut knots, mut count) = ([centres.len() - 1; MAX_SEGMENTS + 1], 1);
    knots[0] = 0;
    loop {
        let before = count;
        for segment in (0..before).rev() {
            let from = knots[segment];
            if let Some(cut) =
                split_index(&centres[from..knots[segment + 1] + 1], size).filter(|_| count < MAX_SEGMENTS)
            {
                knots.copy_within(segment + 1..MAX_SEGMENTS, segment + 2);
                knots[segment + 1] = from + cut;
                count += 1;
            }
        }
        if count == before {
            return (knots, count);
        }
    }
}

/// The index to split a segment at. None if the segment is short, or as uniform as a random sample would be.
fn split_index(centres: &[f32], size: f32) -> Option<usize> {
    let (gaps, length) = ((centres.len() - 1) as f32, centres[centres.len() - 1] - centres[0]);
    if length <= SHORT_ENOUGH * size * gaps {
        return None;
    }
    let (mut worst, mut cut) = (gaps.sqrt() + 0.5, None);
    for (rank, centre) in centres.iter().enumerate() {
        let deviation = ((centre - centres[0]) / length * gaps - rank as f32).abs();
        if deviation > worst {
            (worst, cut) = (deviation, Some(rank));
        }
    }
    cut
}
