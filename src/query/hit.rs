use crate::collide::NO_TRIANGLE;
use crate::colliders::Id;
use crate::math::{lesser, tolerance};
use glam::DVec3;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub id: Id,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
    /// Or [`NO_TRIANGLE`].
    pub triangle: i32,
}

// Anything much larger is copied by `memory.copy`, for which V8 leaves the module.
const _: () = assert!(size_of::<Hit>() <= 64);

impl Hit {
    pub const MISS: Self =
        Self { id: 0, distance: f64::INFINITY, point: DVec3::ZERO, normal: DVec3::ZERO, triangle: NO_TRIANGLE };

    /// None for a miss.
    #[inline(always)]
    pub fn found(self) -> Option<Self> {
        (self.distance < f64::INFINITY).then_some(self)
    }

    /// Keeps the nearer of two hits, and returns its distance.
    #[inline(always)]
    pub fn keep_nearer(&mut self, other: &Self) -> f64 {
        if other.rank() < self.rank() {
            *self = *other;
        }
        self.distance
    }

    /// No distance is negative, so its bits order it.
    fn rank(&self) -> (u64, u64) {
        (self.distance.to_bits(), u64::from(self.id) << 32 | u64::from(self.triangle as u32))
    }
}

/// The nearer comes first; a tie goes to the lower id, and then to the lower triangle.
impl Ord for Hit {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Hit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Hit {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Hit {}

/// A distance as it is reported, if it is within an inclusive limit.
#[inline]
pub(super) fn limited(distance: f64, max_distance: f64) -> Option<f64> {
    let distance = tolerance::denoised(distance);
    // Compared as float32, so that a face stored as 0.3 is within a `maxDistance` of 0.3.
    (distance as f32 <= max_distance as f32).then(|| lesser(distance, max_distance) + 0.0)
}

/// The nearest few hits. A heap sorts in a fraction of the code of the standard sorts.
pub(super) struct Shortlist {
    hits: BinaryHeap<Box<Hit>>,
    room: usize,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { hits: BinaryHeap::new(), room }
    }

    /// Returns how far a hit may be and still get in.
    #[inline(never)]
    pub fn offer(&mut self, hit: Hit) -> f64 {
        self.hits.push(Box::new(hit));
        if self.hits.len() > self.room {
            self.take_farthest();
        }
        self.hits.peek().filter(|_| self.hits.len() == self.room).map_or(f64::INFINITY, |last| last.distance)
    }

    /// The nearest first.
    #[inline(never)]
    pub fn into_hits(mut self) -> Vec<Hit> {
        let mut hits = vec![Hit::MISS; self.hits.len()];
        hits.iter_mut().rev().for_each(|place| *place = *self.take_farthest().expect("a hit for each place"));
        hits
    }

    #[inline(never)]
    fn take_farthest(&mut self) -> Option<Box<Hit>> {
        self.hits.pop()
    }
}
