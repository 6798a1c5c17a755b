//! When to renew the fat_aabbs, for how long, and when to do without them. It changes only the speed, never the pairs.
//!
//! It counts work and reads no clock. The unit is what a sweep costs for one box.

const COST_TO_FIND_A_PAIR: f32 = 0.15;
const COST_TO_CHECK_A_PAIR: f32 = 0.05;
const COST_TO_LOOK_UP_A_BOX: f32 = 5.0;
const COST_TO_SEARCH_STATICS: f32 = 4.0;
/// What a sweep costs before its first box.
const COST_TO_PLAN_A_SWEEP: f32 = 150.0;

const MIN_INTERVAL: u32 = 4;
const INITIAL_INTERVAL: u32 = 8;
const MAX_INTERVAL: u32 = 32;
const MIN_BACKOFF: u32 = 4;
const MAX_BACKOFF: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Sweep the bounds themselves.
    Sweep,
    /// Make new fat_aabbs, and sweep those.
    Rebuild,
    /// Use the neighbours that the last renewal found.
    Reuse,
}

pub struct Schedule {
    mode: Mode,
    steps_left: u32,
    /// How many steps a set of leashes serves.
    interval: u32,
    /// How many steps to sweep, the next time that leashes fail. It doubles while they go on failing.
    backoff: u32,
    /// What this term's renewal cost, and its steps since.
    rebuild_cost: f32,
    reuse_cost: f32,
    /// What the statics add for each box.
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

    /// How many steps follow a renewal.
    pub fn steps_ahead(&self) -> u32 {
        self.interval - 1
    }

    pub fn note_rebuild(&mut self, boxes: usize, pairs: usize, has_statics: bool) {
        self.static_search_cost = if has_statics { COST_TO_SEARCH_STATICS } else { 0.0 };
        self.rebuild_cost =
            COST_TO_PLAN_A_SWEEP + (1.0 + self.static_search_cost) * boxes as f32 + COST_TO_FIND_A_PAIR * pairs as f32;
        (self.mode, self.steps_left, self.reuse_cost) = (Mode::Reuse, self.interval, 0.0);
    }

    /// Gives up on the leashes if this step would cost more than renewing them did.
    pub fn note_reuse(&mut self, escaped: usize, pairs: usize) {
        let cost =
            (COST_TO_LOOK_UP_A_BOX + self.static_search_cost) * escaped as f32 + COST_TO_CHECK_A_PAIR * pairs as f32;
        self.reuse_cost += cost;
        if cost > self.rebuild_cost {
            self.fall_back();
        }
    }

    /// Sweeps for a while, from this step on.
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
            // Longer leashes are renewed less often, but have more neighbours and hold fewer to the end.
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
