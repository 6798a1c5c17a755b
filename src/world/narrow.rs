//! The narrow phase: sorts candidates into lists by kind of pair, and runs the exact tests on each list as it fills.
//!
//! Candidates are never stored in full. Long turned beams make millions of them for a handful of pairs.

use super::pairs::{Found, Pair};
use crate::collide::{self, Class, closed_form};
use crate::colliders::{Colliders, Slot};
use crate::error::Result;
use crate::math::quads;
use std::hint::select_unpredictable;

const BATCH: usize = 256;
/// By how many boxes a pair has. The list after these is for pairs with any other shape.
const KERNELS: [closed_form::Kernel; 3] = [closed_form::spheres, closed_form::box_and_sphere, closed_form::boxes];
const GENERAL: usize = KERNELS.len();

pub struct Narrow {
    lists: Box<[[[Slot; 2]; BATCH]; GENERAL + 1]>,
    lengths: [usize; GENERAL + 1],
    pub candidates: u64,
    pub found: Found,
}

impl Default for Narrow {
    fn default() -> Self {
        Self {
            lists: Box::new([[[0; 2]; BATCH]; GENERAL + 1]),
            lengths: [0; _],
            candidates: 0,
            found: Found::default(),
        }
    }
}

impl Narrow {
    pub fn begin(&mut self, max_pairs: u32) {
        (self.lengths, self.candidates) = ([0; _], 0);
        self.found.begin(max_pairs);
    }

    #[inline(always)]
    pub fn consider(&mut self, colliders: &Colliders, a: Slot, b: Slot) -> Result<()> {
        let (a_tag, b_tag) = (&colliders.tags()[a as usize], &colliders.tags()[b as usize]);
        let weight = |class: Class| [0, 1, GENERAL, GENERAL][class as usize];
        let (a_weight, b_weight) = (weight(a_tag.class), weight(b_tag.class));
        let list = (a_weight + b_weight).min(GENERAL);
        // A box comes before a sphere; otherwise the lower id is first, so that no rounding depends on who found whom.
        let in_order = select_unpredictable(list == 1, a_weight > b_weight, a_tag.id < b_tag.id);
        let length = &mut self.lengths[list];
        self.lists[list][*length % BATCH] =
            [select_unpredictable(in_order, a, b), select_unpredictable(in_order, b, a)];
        *length += usize::from(a_tag.options.admit(&b_tag.options));
        if *length == BATCH { self.test_list(colliders, list) } else { Ok(()) }
    }

    /// Tests what is left, and sorts the pairs.
    pub fn finish(&mut self, colliders: &Colliders) -> Result<()> {
        (0..=GENERAL).try_for_each(|list| self.test_list(colliders, list))?;
        self.found.sort()
    }

    #[inline(never)]
    fn test_list(&mut self, colliders: &Colliders, list: usize) -> Result<()> {
        let candidates = &mut self.lists[list][..std::mem::take(&mut self.lengths[list])];
        self.candidates += candidates.len() as u64;
        let mut verdicts = [0; BATCH / 4];
        match KERNELS.get(list) {
            Some(&kernel) => test_in_fours(colliders, candidates, kernel, &mut verdicts),
            None => test_singly(colliders, candidates, &mut verdicts),
        }
        self.found.extend(touching_ids(colliders, candidates, &verdicts))
    }
}

fn test_in_fours(colliders: &Colliders, candidates: &[[Slot; 2]], kernel: closed_form::Kernel, verdicts: &mut [u32]) {
    let proxies = colliders.proxies();
    for (four, verdict) in quads(candidates).zip(verdicts) {
        let side = |side: usize| std::array::from_fn(|lane| &proxies[four[lane][side] as usize]);
        *verdict = kernel(side(0), side(1));
    }
}

fn test_singly(colliders: &Colliders, candidates: &[[Slot; 2]], verdicts: &mut [u32]) {
    for (at, &[a, b]) in candidates.iter().enumerate() {
        verdicts[at / 4] |= u32::from(collide::touch(&colliders.body(a), &colliders.body(b))) << (at % 4);
    }
}

/// Overwrites the candidates with the ids of those that touch.
fn touching_ids<'a>(colliders: &Colliders, candidates: &'a mut [[Slot; 2]], verdicts: &[u32; BATCH / 4]) -> &'a [Pair] {
    let mut kept = 0;
    for at in 0..candidates.len() {
        candidates[kept] = candidates[at];
        kept += (verdicts[at % BATCH / 4] >> (at % 4) & 1) as usize;
    }
    for pair in &mut candidates[..kept] {
        let [a, b] = pair.map(|slot| colliders.tags()[slot as usize].id);
        *pair = [a.min(b), a.max(b)];
    }
    &candidates[..kept]
}
