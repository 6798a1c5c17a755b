//! When to renew the fat_aabbs, for how long, and when to do without them. It changes only the speed, never the pairs.
//!
//! It counts work and reads no clock. The unit is what a sweep costs for one box.

const COST_TO_FIND_A_PAIR: f32 = 0.15;
const COST_TO_CHECK_A_PAIR: f32 = 0.05;
const COST_TO_LOOK_UP_A_BOX: f32 = 5.0;
const COST_TO_SEARCH_STATICS: f32 = 4.0;
/// What a sweep costs before its first box.
const COST_TO_PLAN_A_SWEEP: f32 = 150.0;

const SHORTEST_TERM: u32 = 4;
const FIRST_TERM: u32 = 8;
const LONGEST_TERM: u32 = 32;
const SHORTEST_REST: u32 = 4;
const LONGEST_REST: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Sweep the bounds themselves.
    Sweep,
    /// Make new fat_aabbs, and sweep those.
    Renew,
    /// Use the neighbours that the last renewal found.
    Reuse,
}

pub struct Schedule {
    turn: Turn,
    steps_left: u32,
    /// How many steps a set of leashes serves.
    term: u32,
    /// How many steps to sweep, the next time that leashes fail. It doubles while they go on failing.
    rest: u32,
    /// What this term's renewal cost, and its steps since.
    renewal: f32,
    upkeep: f32,
    /// What the statics add for each box.
    search: f32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            turn: Turn::Sweep,
            steps_left: 1,
            term: FIRST_TERM,
            rest: SHORTEST_REST,
            renewal: 0.0,
            upkeep: 0.0,
            search: 0.0,
        }
    }
}

impl Schedule {
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// How many steps follow a renewal.
    pub fn steps_ahead(&self) -> u32 {
        self.term - 1
    }

    pub fn note_renewal(&mut self, boxes: usize, pairs: usize, has_statics: bool) {
        self.search = if has_statics { COST_TO_SEARCH_STATICS } else { 0.0 };
        self.renewal = COST_TO_PLAN_A_SWEEP + (1.0 + self.search) * boxes as f32 + COST_TO_FIND_A_PAIR * pairs as f32;
        (self.turn, self.steps_left, self.upkeep) = (Turn::Reuse, self.term, 0.0);
    }

    /// Gives up on the leashes if this step would cost more than renewing them did.
    pub fn note_reuse(&mut self, loose: usize, pairs: usize) {
        let cost = (COST_TO_LOOK_UP_A_BOX + self.search) * loose as f32 + COST_TO_CHECK_A_PAIR * pairs as f32;
        self.upkeep += cost;
        if cost > self.renewal {
            self.give_up();
        }
    }

    /// Sweeps for a while, from this step on.
    pub fn give_up(&mut self) {
        (self.turn, self.steps_left) = (Turn::Sweep, self.rest);
        (self.term, self.rest) = ((self.term / 2).max(SHORTEST_TERM), (2 * self.rest).min(LONGEST_REST));
    }

    pub fn end_step(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left > 0 {
            return;
        }
        if self.turn == Turn::Reuse {
            // Longer leashes are renewed less often, but have more neighbours and hold fewer to the end.
            let term = if self.upkeep < self.renewal { self.term + self.term / 4 } else { self.term - self.term / 4 };
            (self.term, self.rest) = (term.clamp(SHORTEST_TERM, LONGEST_TERM), SHORTEST_REST);
        }
        self.turn = Turn::Renew;
    }
}
