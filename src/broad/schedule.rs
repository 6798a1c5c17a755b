//! Decides when to rebuild the fat AABBs and when to do without them. It affects only the speed, never the pairs.
//!
//! It estimates costs by counting work, and reads no clock. The unit is the cost of sweeping one AABB.

const COST_TO_FIND_A_PAIR: f32 = 0.15;
const COST_TO_CHECK_A_PAIR: f32 = 0.05;
const COST_TO_LOOK_UP_A_BOX: f32 = 5.0;
const COST_TO_SEARCH_STATICS: f32 = 4.0;
/// The fixed cost of a sweep.
const COST_TO_PLAN_A_SWEEP: f32 = 150.0;

const MIN_INTERVAL: u32 = 4;
const INITIAL_INTERVAL: u32 = 8;
const MAX_INTERVAL: u32 = 32;
const MIN_BACKOFF: u32 = 4;
const MAX_BACKOFF: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Sweep the tight AABBs.
    Sweep,
    /// Compute new fat AABBs, and sweep those.
    Rebuild,
    /// Use the neighbours that the last rebuild found.
    Reuse,
}

pub struct Schedule {
    mode: Mode,
    steps_left: u32,
    /// The rebuild interval: the number of steps that one set of fat AABBs is used for.
    interval: u32,
    /// The number of steps to sweep tight AABBs the next time fat AABBs fail to pay off. It doubles with each failure.
    backoff: u32,
    /// The cost of the last rebuild, and the total cost of the steps that have reused it.
    rebuild_cost: f32,
    reuse_cost: f32,
    /// The extra cost for each AABB of searching the static BVH.
    static_search_cost: f32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            mode: Mode::Sweep,
            steps_left: 1,
            interval: INITIAL_INTERVAL,
            backoff: MIN_BACKOFF,
            rebuild_cost: 0.0,
            reuse_cost: 0.0,
            static_search_cost: 0.0,
        }
    }
}

impl Schedule {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The number of steps between one rebuild and the next.
    pub fn steps_ahead(&self) -> u32 {
        self.interval - 1
    }

    pub fn note_rebuild(&mut self, boxes: usize, pairs: usize, has_statics: bool) {
        self.static_search_cost = if has_statics { COST_TO_SEARCH_STATICS } else { 0.0 };
        self.rebuild_cost =
            COST_TO_PLAN_A_SWEEP + (1.0 + self.static_search_cost) * boxes as f32 + COST_TO_FIND_A_PAIR * pairs as f32;
        (self.mode, self.steps_left, self.reuse_cost) = (Mode::Reuse, self.interval, 0.0);
    }

    /// Falls back to sweeping if this step would cost more than the rebuild did.
    pub fn note_reuse(&mut self, escaped: usize, pairs: usize) {
        let cost =
            (COST_TO_LOOK_UP_A_BOX + self.static_search_cost) * escaped as f32 + COST_TO_CHECK_A_PAIR * pairs as f32;
        self.reuse_cost += cost;
        if cost > self.rebuild_cost {
            self.fall_back();
        }
    }

    /// Sweeps the tight AABBs for the next `backoff` steps, starting with this one.
    pub fn fall_back(&mut self) {
        (self.mode, self.steps_left) = (Mode::Sweep, self.backoff);
        (self.interval, self.backoff) = ((self.interval / 2).max(MIN_INTERVAL), (2 * self.backoff).min(MAX_BACKOFF));
    }

    pub fn end_step(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left > 0 {
            return;
        }
        if self.mode == Mode::Reuse {
            // A longer interval means fewer rebuilds, but larger fat AABBs, more neighbours and more escapes.
            let interval = if self.reuse_cost < self.rebuild_cost {
                self.interval + self.interval / 4
            } else {
                self.interval - self.interval / 4
            };
            (self.interval, self.backoff) = (interval.clamp(MIN_INTERVAL, MAX_INTERVAL), MIN_BACKOFF);
        }
        self.mode = Mode::Rebuild;
    }
}
