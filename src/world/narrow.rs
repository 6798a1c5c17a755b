//! The narrow phase: sorts each batch of candidates into lists by kind of pair, and runs the exact tests on the lists.

use super::pairs::Found;
use crate::candidates::{BATCH, Candidate};
use crate::collide::{self, Class, Proxy, closed_form};
use crate::colliders::{Colliders, Slot};
use crate::error::Result;
use crate::math::quads;
use std::hint::{black_box, select_unpredictable};

/// By how many boxes a pair has. After these comes the list of pairs with any other shape, and that of the filtered.
const KERNELS: [closed_form::Kernel; 3] = [closed_form::spheres, closed_form::box_and_sphere, closed_form::boxes];
const BOX_AND_SPHERE: usize = 1;
const GENERAL: usize = KERNELS.len();
const FILTERED: usize = GENERAL + 1;

type List = [Candidate; BATCH];

pub struct Narrow {
    lists: Box<[List; FILTERED + 1]>,
    /// How many exact tests this step has run.
    pub tested: u64,
    pub found: Found,
}

impl Default for Narrow {
    fn default() -> Self {
        Self { lists: Box::new([[[0; 2]; BATCH]; _]), tested: 0, found: Found::default() }
    }
}

impl Narrow {
    pub fn begin(&mut self, max_pairs: u32) {
        self.tested = 0;
        self.found.begin(max_pairs);
    }

    /// Adds the candidates that touch to what has been found.
    #[inline(never)]
    pub fn test(&mut self, colliders: &Colliders, batch: &[Candidate]) -> Result<()> {
        let lengths = sort_into_lists(colliders, batch, &mut self.lists);
        // The list of the filtered is not needed, so it takes those that touch.
        let [lists @ .., kept] = &mut *self.lists;
        let mut touching = 0;
        for (list, &length) in lengths[..FILTERED].iter().enumerate() {
            let (candidates, kept) = (&lists[list][..length], &mut kept[touching..]);
            prefetch(colliders.proxies(), candidates.as_flattened());
            self.tested += candidates.len() as u64;
            touching += match KERNELS.get(list) {
                Some(&kernel) => test_in_fours(colliders.proxies(), candidates, kernel, kept),
                None => test_singly(colliders, candidates, kept),
            };
        }
        self.found.extend(kept[..touching].iter().map(|slots| {
            let [a, b] = slots.map(|slot| colliders.tags()[slot as usize].id);
            [a.min(b), a.max(b)]
        }))
    }
}

/// Returns the length of each list.
#[inline(never)]
fn sort_into_lists(
    colliders: &Colliders,
    batch: &[Candidate],
    lists: &mut [List; FILTERED + 1],
) -> [usize; FILTERED + 1] {
    let (tags, mut lengths) = (colliders.tags(), [0; _]);
    for &[a, b] in batch {
        let (a_tag, b_tag) = (&tags[a as usize], &tags[b as usize]);
        let [a_boxes, b_boxes] = [a_tag, b_tag].map(|tag| match tag.class {
            Class::Sphere => 0,
            Class::Box => 1,
            Class::Bounded | Class::Unbounded => GENERAL,
        });
        let list = select_unpredictable(colliders.may_pair(a, b), (a_boxes + b_boxes).min(GENERAL), FILTERED);
        // A box comes before a sphere; otherwise the lower id is first, so no rounding depends on who found whom.
        let in_order = select_unpredictable(list == BOX_AND_SPHERE, a_boxes > b_boxes, a_tag.id < b_tag.id);
        lists[list][lengths[list] % BATCH] =
            [select_unpredictable(in_order, a, b), select_unpredictable(in_order, b, a)];
        lengths[list] += 1;
    }
    lengths
}

/// In a large world each collider is a cache miss, and only in a loop this short do many misses overlap.
/// WebAssembly has no instruction for it, so this reads a word of each.
#[inline(never)]
fn prefetch(proxies: &[Proxy], slots: &[Slot]) {
    black_box(slots.iter().fold(0, |sum, &slot| sum ^ proxies[slot as usize].centre().x.to_bits()));
}

/// Copies those that touch to `kept`, and returns how many do.
#[inline(never)]
fn test_in_fours(
    proxies: &[Proxy],
    candidates: &[Candidate],
    kernel: closed_form::Kernel,
    kept: &mut [Candidate],
) -> usize {
    let mut count = 0;
    for (four, real) in quads(candidates).zip(candidates.chunks(4)) {
        let side = |side: usize| std::array::from_fn(|lane| &proxies[four[lane][side] as usize]);
        let touching = kernel(side(0), side(1));
        for (lane, &candidate) in real.iter().enumerate() {
            kept[count] = candidate;
            count += (touching >> lane & 1) as usize;
        }
    }
    count
}

fn test_singly(colliders: &Colliders, candidates: &[Candidate], kept: &mut [Candidate]) -> usize {
    let mut count = 0;
    for &[a, b] in candidates {
        kept[count] = [a, b];
        count += usize::from(collide::touch(&colliders.body(a), &colliders.body(b)));
    }
    count
}
