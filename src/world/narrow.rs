//! The narrow phase: sorts each batch of candidates into lists by kind of pair, and runs the exact tests on the lists.

use super::pairs::{Found, Pair};
use crate::candidates::{BATCH, Candidate, prefetch};
use crate::collide::{self, Class, Proxy, closed_form};
use crate::colliders::{Colliders, Tag};
use crate::error::Result;
use crate::math::quads;
use std::cell::RefCell;
use std::hint::select_unpredictable;

/// By how many boxes a pair has. After these comes the list of pairs with any other shape.
const KERNELS: [closed_form::Kernel; 3] = [closed_form::spheres, closed_form::box_and_sphere, closed_form::boxes];
const BOX_AND_SPHERE: usize = 1;
const GENERAL: usize = KERNELS.len();
const LISTS: usize = GENERAL + 1;

type List = [Candidate; BATCH];

thread_local! {
    /// Shared, so that a world or a save takes little memory. The one extra is for candidates that have passed a test.
    static SCRATCH: RefCell<[List; LISTS + 1]> = const { RefCell::new([[[0; 2]; BATCH]; _]) };
}

#[derive(Default)]
pub struct Narrow {
    /// How many exact tests this step has run.
    pub tested: u64,
    pub found: Found,
}

impl Narrow {
    pub fn begin(&mut self, max_pairs: u32) {
        self.tested = 0;
        self.found.begin(max_pairs);
    }

    /// Adds the candidates that touch to what has been found.
    #[inline(never)]
    pub fn test(&mut self, colliders: &Colliders, batch: &[Candidate]) -> Result<()> {
        SCRATCH.with_borrow_mut(|[lists @ .., kept]| self.test_with(colliders, batch, lists, kept))
    }

    fn test_with(
        &mut self,
        colliders: &Colliders,
        batch: &[Candidate],
        lists: &mut [List; LISTS],
        kept: &mut List,
    ) -> Result<()> {
        let batch = if colliders.has_filters() { admitted(colliders, batch, kept) } else { batch };
        prefetch(colliders.tags(), batch, |tag| tag.id);
        prefetch(colliders.proxies(), batch, |proxy| proxy.centre().x.to_bits());
        let lengths = sort_into_lists(colliders.tags(), batch, lists);
        let mut touching = 0;
        for (list, &length) in lengths.iter().enumerate() {
            let (candidates, kept) = (&lists[list][..length as usize], &mut kept[touching..]);
            self.tested += candidates.len() as u64;
            touching += match KERNELS.get(list) {
                Some(&kernel) => test_in_fours(colliders.proxies(), candidates, kernel, kept),
                None => test_singly(colliders, candidates, kept),
            };
        }
        kept[..touching].iter_mut().for_each(|slots| *slots = pair_of(colliders, *slots));
        self.found.extend(&kept[..touching])
    }
}

#[inline(always)]
pub fn pair_of(colliders: &Colliders, slots: Candidate) -> Pair {
    let [a, b] = slots.map(|slot| colliders.tags()[slot as usize].id);
    [a.min(b), a.max(b)]
}

/// Returns the length of each list.
#[inline(never)]
fn sort_into_lists(tags: &[Tag], batch: &[Candidate], lists: &mut [List; LISTS]) -> [u32; LISTS] {
    let mut lengths = [0; _];
    for &[a, b] in batch {
        let (a_tag, b_tag) = (&tags[a as usize], &tags[b as usize]);
        let list = (a_tag.class as usize + b_tag.class as usize).min(GENERAL);
        // A box comes before a sphere; otherwise the lower id is first, so no rounding depends on who found whom.
        let in_order = select_unpredictable(list == BOX_AND_SPHERE, a_tag.class == Class::Box, a_tag.id < b_tag.id);
        let first = select_unpredictable(in_order, a, b);
        lists[list][lengths[list] as usize % BATCH] = [first, a ^ b ^ first];
        lengths[list] += 1;
    }
    lengths
}

/// The candidates whose layers and owners let them pair.
#[inline(never)]
fn admitted<'a>(colliders: &Colliders, batch: &[Candidate], kept: &'a mut List) -> &'a [Candidate] {
    let mut count = 0;
    for &[a, b] in batch {
        kept[count % BATCH] = [a, b];
        count += usize::from(colliders.options(a).admit(colliders.options(b)));
    }
    &kept[..count]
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
        let [[a0, b0], [a1, b1], [a2, b2], [a3, b3]] = four;
        let at = |slot: u32| &proxies[slot as usize];
        let touching = kernel([at(a0), at(a1), at(a2), at(a3)], [at(b0), at(b1), at(b2), at(b3)]);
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
