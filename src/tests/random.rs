use glam::{DQuat, DVec3};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn chance(&mut self, fraction: f64) -> bool {
        self.unit() < fraction
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn vector(&mut self, low: f64, high: f64) -> DVec3 {
        DVec3::new(self.between(low, high), self.between(low, high), self.between(low, high))
    }

    pub fn direction(&mut self) -> DVec3 {
        self.vector(-1.0, 1.0).normalize()
    }

    /// One in three is made of eighth turns, which line faces and edges up with the axes.
    pub fn rotation(&mut self) -> DQuat {
        if self.chance(1.0 / 3.0) {
            let mut turn =
                || DQuat::from_axis_angle(self.pick(&DVec3::AXES), self.below(8) as f64 * std::f64::consts::FRAC_PI_4);
            return turn() * turn();
        }
        DQuat::from_vec4(self.vector(-1.0, 1.0).extend(self.between(-1.0, 1.0))).normalize()
    }
}
