use crate::shape::PartId;
use crate::store::Id;
use glam::DVec3;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub id: Id,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
    pub part: Option<PartId>,
}

// A larger `Hit` would be copied by `memory.copy`, which V8 runs as a call out of the module.
const _: () = assert!(size_of::<Hit>() <= 64);

impl Hit {
    pub const MISS: Self = Self { id: 0, distance: f64::INFINITY, point: DVec3::ZERO, normal: DVec3::ZERO, part: None };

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

    /// A distance is never negative, so its bits are in the same order as its value.
    fn rank(&self) -> (u64, Id, Option<PartId>) {
        (self.distance.to_bits(), self.id, self.part)
    }
}

/// The nearer hit comes first. A tie goes to the lower id, and then to the lower part.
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
