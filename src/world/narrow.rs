//! The narrow phase: sorts each batch of candidates into lists by the classes of the pair, and runs a
//! kernel on each list.

use super::pairs::{Found, Pair};
use crate::candidates::{BATCH, Candidate, prefetch};
use crate::collide::{self, Verdicts, capsules, closed_form, convex_filter};
use crate::error::Result;
use crate::index::{Index, Slots, Tag};
use crate::math::quads;
use crate::proxy::{Class, Proxy};
use crate::store::{SlotSet, Store};
use std::cell::RefCell;
use std::hint::select_unpredictable;

/// The exact tests. Together they do what [`collide::touch`] does for one pair.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Spheres,
    BoxAndSphere,
    Boxes,
    /// Two capsules, or a capsule and a sphere.
    Capsules,
    BoxAndCapsule,
    /// A cylinder or a hull, and any shape that has a class of its own.
    Convex,
    General,
    Unbounded,
}

const TESTS: [Test; 8] = {
    use Test::*;
    [Spheres, BoxAndSphere, Boxes, Capsules, BoxAndCapsule, Convex, General, Unbounded]
};

/// The test for each pair of classes, in the order of [`Class`].
static TEST_FOR: [[Test; 7]; 7] = {
    use Test::*;
    [
        [Spheres, BoxAndSphere, Capsules, Convex, Convex, General, Unbounded],
        [BoxAndSphere, Boxes, BoxAndCapsule, Convex, Convex, General, Unbounded],
        [Capsules, BoxAndCapsule, Capsules, Convex, Convex, General, Unbounded],
        [Convex, Convex, Convex, Convex, Convex, General, Unbounded],
        [Convex, Convex, Convex, Convex, Convex, General, Unbounded],
        [General, General, General, General, General, General, Unbounded],
        [Unbounded; 7],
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
    /// How many of its candidates layers or owners have forbidden.
    pub forbidden: u64,
    /// Whether the pairs of colliders that have not changed are kept from the last step, and so must not be found.
    keeps_settled: bool,
    pub found: Found,
}

impl Narrow {
    /// `settled` is the number of pairs that are kept from the last step, or None if every pair is to be found.
    pub fn begin(&mut self, max_pairs: u32, settled: Option<usize>) {
        (self.tested, self.forbidden, self.keeps_settled) = (0, 0, settled.is_some());
        self.found.begin(max_pairs, settled.unwrap_or(0));
    }

    /// Adds the candidates that touch to the pairs that have been found.
    pub fn test(&mut self, store: &Store, Index { slots, unsettled, .. }: &Index, batch: &[Candidate]) -> Result<()> {
        SCRATCH.with_borrow_mut(|[lists @ .., kept]| {
            let mut count = batch.len();
            if slots.has_filters || self.keeps_settled {
                kept[..count].copy_from_slice(batch);
                if slots.has_filters {
                    count = keep_admitted(store, &mut kept[..count]);
                    self.forbidden += (batch.len() - count) as u64;
                }
                if self.keeps_settled {
                    count = keep_unsettled(&unsettled.slots, &mut kept[..count]);
                }
            }
            let batch = if count == batch.len() { batch } else { &kept[..count] };
            self.tested += batch.len() as u64;
            prefetch(&slots.tags, batch, |tag| tag.id);
            prefetch(&slots.proxies, batch, |proxy| proxy.centre().x.to_bits());
            let lengths = sort_into_lists(&slots.tags, batch, lists);
            let mut touching = Touching { list: kept, count: 0 };
            for test in TESTS.into_iter().filter(|&test| lengths[test as usize] > 0) {
                test.run(store, slots, &mut lists[test as usize][..lengths[test as usize] as usize], &mut touching);
            }
            let touching = &mut touching.list[..touching.count];
            touching.iter_mut().for_each(|candidate| *candidate = pair_of(slots, *candidate));
            self.found.extend(touching)
        })
    }
}

/// The candidates of a batch that have been found to touch.
struct Touching<'a> {
    list: &'a mut List,
    count: usize,
}

impl Test {
    /// Each stage decides some of the candidates, and passes the rest on.
    fn run(self, store: &Store, slots: &Slots, candidates: &mut [Candidate], touching: &mut Touching) {
        let (placed, proxies) = (|slot| slots.placed(store, slot), &slots.proxies[..]);
        let exactly = |kernel: closed_form::Kernel| {
            move |four| {
                let (a, b) = proxies_of(proxies, four);
                let touching = kernel(a, b);
                Verdicts { touching, apart: !touching }
            }
        };
        let filtered = |kernel: capsules::Kernel| {
            move |four| {
                let (a, b) = proxies_of(proxies, four);
                kernel(a, b)
            }
        };
        let by_proxies = |four| Verdicts { touching: 0, ..exactly(closed_form::proxies)(four) };
        let by_support = |rounds| {
            move |four: [Candidate; 4]| convex_filter::verdicts(four, |slot| slots.placed(store, slot), rounds)
        };
        let undecided = match self {
            Self::Spheres => sift(candidates, &exactly(closed_form::spheres), touching),
            Self::BoxAndSphere => sift(candidates, &exactly(closed_form::box_and_sphere), touching),
            Self::Boxes => sift(candidates, &exactly(closed_form::boxes), touching),
            Self::Capsules => sift(candidates, &filtered(capsules::capsules), touching),
            Self::BoxAndCapsule => sift(candidates, &filtered(capsules::box_and_capsule), touching),
            Self::Convex => {
                let near = sift(candidates, &by_proxies, touching);
                let close = sift(near, &by_support(convex_filter::QUICK), touching);
                sift(close, &by_support(convex_filter::THOROUGH), touching)
            }
            Self::General => sift(candidates, &by_proxies, touching),
            Self::Unbounded => candidates,
        };
        let test = if self == Self::General { collide::touch_by_gjk } else { collide::touch };
        for &mut [a, b] in undecided {
            touching.list[touching.count % BATCH] = [a, b];
            touching.count += usize::from(test(&placed(a), &placed(b)));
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
        // A box comes before a sphere or a capsule. Otherwise the lower id is first, so that no rounding depends on
        // the search order.
        let in_order = select_unpredictable(
            matches!(test, Test::BoxAndSphere | Test::BoxAndCapsule),
            a_tag.class == Class::Box,
            a_tag.id < b_tag.id,
        );
        let first = select_unpredictable(in_order, a, b);
        lists[test as usize][lengths[test as usize] as usize % BATCH] = [first, a ^ b ^ first];
        lengths[test as usize] += 1;
    }
    lengths
}

#[inline(never)]
fn keep_admitted(store: &Store, candidates: &mut [Candidate]) -> usize {
    retain(candidates, |[a, b]| store.options(a).admit(store.options(b)))
}

#[inline(never)]
fn keep_unsettled(unsettled: &SlotSet, candidates: &mut [Candidate]) -> usize {
    retain(candidates, |[a, b]| unsettled.contains(a) | unsettled.contains(b))
}

/// Moves the candidates that pass a test to the front, and returns how many do.
#[inline(always)]
fn retain(candidates: &mut [Candidate], test: impl Fn(Candidate) -> bool) -> usize {
    let mut count = 0;
    for at in 0..candidates.len() {
        candidates[count] = candidates[at];
        count += usize::from(test(candidates[at]));
    }
    count
}

#[inline(always)]
fn proxies_of(
    proxies: &[Proxy],
    [[a0, b0], [a1, b1], [a2, b2], [a3, b3]]: [Candidate; 4],
) -> ([&Proxy; 4], [&Proxy; 4]) {
    let at = |slot: u32| &proxies[slot as usize];
    ([at(a0), at(a1), at(a2), at(a3)], [at(b0), at(b1), at(b2), at(b3)])
}

/// Runs a kernel on the candidates in fours. It adds those that touch to `touching`, and returns the undecided ones.
#[inline(never)]
fn sift<'a>(
    candidates: &'a mut [Candidate],
    kernel: &dyn Fn([Candidate; 4]) -> Verdicts,
    touching: &mut Touching,
) -> &'a mut [Candidate] {
    let (mut found, mut undecided) = (touching.count, 0);
    for start in (0..candidates.len()).step_by(4) {
        let (Some(four), real) = (quads(&candidates[start..]).next(), (candidates.len() - start).min(4)) else { break };
        let verdicts = kernel(four);
        for (lane, &candidate) in four[..real].iter().enumerate() {
            (touching.list[found % BATCH], candidates[undecided]) = (candidate, candidate);
            found += (verdicts.touching >> lane & 1) as usize;
            undecided += (!(verdicts.touching | verdicts.apart) >> lane & 1) as usize;
        }
    }
    touching.count = found;
    &mut candidates[..undecided]
}
