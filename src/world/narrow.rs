//! The narrow phase: sorts each batch of candidates into lists by the classes of the pair, and runs a
//! kernel on each list.

use super::pairs::{Found, Pair};
use crate::candidates::{BATCH, Candidate, prefetch};
use crate::collide::{self, closed_form};
use crate::error::Result;
use crate::index::{Slots, Tag};
use crate::math::quads;
use crate::proxy::{Class, Proxy};
use crate::store::Store;
use std::cell::RefCell;
use std::hint::select_unpredictable;

/// The exact tests. Together they do what [`collide::touch`] does for one pair.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Spheres,
    BoxAndSphere,
    Boxes,
    General,
    Unbounded,
}

const TESTS: [Test; 5] = [Test::Spheres, Test::BoxAndSphere, Test::Boxes, Test::General, Test::Unbounded];

/// The test for each pair of classes, in the order of [`Class`].
static TEST_FOR: [[Test; 4]; 4] = {
    use Test::*;
    [
        [Spheres, BoxAndSphere, General, Unbounded],
        [BoxAndSphere, Boxes, General, Unbounded],
        [General, General, General, Unbounded],
        [Unbounded; 4],
    ]
};

type List = [Candidate; BATCH];

thread_local! {
    /// A list for each test, and one for the candidates that pass. All worlds on a thread share them to save memory.
    static SCRATCH: RefCell<[List; TESTS.len() + 1]> = const { RefCell::new([[[0; 2]; BATCH]; _]) };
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

    /// Adds the candidates that touch to the pairs that have been found.
    pub fn test(&mut self, store: &Store, slots: &Slots, batch: &[Candidate]) -> Result<()> {
        SCRATCH.with_borrow_mut(|[lists @ .., kept]| {
            let batch = if slots.has_filters { admitted(store, batch, kept) } else { batch };
            self.tested += batch.len() as u64;
            prefetch(&slots.tags, batch, |tag| tag.id);
            prefetch(&slots.proxies, batch, |proxy| proxy.centre().x.to_bits());
            let lengths = sort_into_lists(&slots.tags, batch, lists);
            let mut touching = 0;
            for test in TESTS {
                let candidates = &lists[test as usize][..lengths[test as usize] as usize];
                touching += test.run(store, slots, candidates, &mut kept[touching..]);
            }
            kept[..touching].iter_mut().for_each(|candidate| *candidate = pair_of(slots, *candidate));
            self.found.extend(&kept[..touching])
        })
    }
}

impl Test {
    /// Copies the candidates that touch to `kept`, and returns how many do.
    fn run(self, store: &Store, slots: &Slots, candidates: &[Candidate], kept: &mut [Candidate]) -> usize {
        let placed = |slot| slots.placed(store, slot);
        match self {
            Self::Spheres => test_in_fours(&slots.proxies, candidates, closed_form::spheres, kept),
            Self::BoxAndSphere => test_in_fours(&slots.proxies, candidates, closed_form::box_and_sphere, kept),
            Self::Boxes => test_in_fours(&slots.proxies, candidates, closed_form::boxes, kept),
            Self::General => {
                let count = test_in_fours(&slots.proxies, candidates, closed_form::proxies, kept);
                retain(&mut kept[..count], &|[a, b]| collide::touch_by_gjk(&placed(a), &placed(b)))
            }
            Self::Unbounded => {
                kept[..candidates.len()].copy_from_slice(candidates);
                retain(&mut kept[..candidates.len()], &|[a, b]| collide::touch(&placed(a), &placed(b)))
            }
        }
    }
}

#[inline(always)]
pub fn pair_of(slots: &Slots, candidate: Candidate) -> Pair {
    let [a, b] = candidate.map(|slot| slots.tags[slot as usize].id);
    [a.min(b), a.max(b)]
}

/// Returns the length of each list.
#[inline(never)]
fn sort_into_lists(tags: &[Tag], batch: &[Candidate], lists: &mut [List; TESTS.len()]) -> [u32; TESTS.len()] {
    let mut lengths = [0; _];
    for &[a, b] in batch {
        let (a_tag, b_tag) = (&tags[a as usize], &tags[b as usize]);
        let test = TEST_FOR[a_tag.class as usize][b_tag.class as usize];
        // A box comes before a sphere. Otherwise the lower id is first, so that no rounding depends on
        // the search order.
        let in_order = select_unpredictable(test == Test::BoxAndSphere, a_tag.class == Class::Box, a_tag.id < b_tag.id);
        let first = select_unpredictable(in_order, a, b);
        lists[test as usize][lengths[test as usize] as usize % BATCH] = [first, a ^ b ^ first];
        lengths[test as usize] += 1;
    }
    lengths
}

/// The candidates whose layers and owners let them pair.
#[inline(never)]
fn admitted<'a>(store: &Store, batch: &[Candidate], kept: &'a mut List) -> &'a [Candidate] {
    let mut count = 0;
    for &[a, b] in batch {
        kept[count % BATCH] = [a, b];
        count += usize::from(store.options(a).admit(store.options(b)));
    }
    &kept[..count]
}

/// Copies the candidates that pass a kernel to `kept`, and returns how many do.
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

/// Moves the candidates that pass a test to the front, and returns how many do.
fn retain(candidates: &mut [Candidate], test: &dyn Fn(Candidate) -> bool) -> usize {
    let mut count = 0;
    for at in 0..candidates.len() {
        candidates[count] = candidates[at];
        count += usize::from(test(candidates[at]));
    }
    count
}
