use crate::error::{Problem, Result, require, require_consistent};
use crate::math::tolerance;

/// Converts frame times into ticks at a fixed rate.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    rate: f64,
    /// The seconds since the last tick was due.
    elapsed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { rate: 20.0, elapsed: 0.0 }
    }
}

impl Clock {
    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// The inverse of [`Self::rate`] and [`Self::elapsed`].
    pub fn resumed(rate: f64, elapsed: f64) -> Result<Self> {
        Self::default().with_rate(rate)?;
        require_consistent(elapsed * rate > -1.0, "the clock").map(|()| Self { rate, elapsed })
    }

    pub fn with_rate(self, rate: f64) -> Result<Self> {
        require(rate.is_finite(), Problem::NotFinite, "tick_rate")?;
        require(rate > 0.0, Problem::NotPositive, "tick_rate")?;
        // A tick that fired early leaves `elapsed` negative. It is clamped to the tolerance of a tick at the new rate.
        Ok(Self { rate, elapsed: self.elapsed.max(-tolerance::TICK / rate) })
    }

    /// Advances the clock, and returns whether a tick is due. The remainder is kept, and whole missed
    /// ticks are dropped.
    pub fn after(self, seconds: f64) -> Result<(Self, bool)> {
        require(seconds.is_finite(), Problem::NotFinite, "seconds")?;
        require(seconds >= 0.0, Problem::Negative, "seconds")?;
        let elapsed = self.elapsed + seconds;
        let ticks = (elapsed * self.rate).min(f64::MAX);
        let whole = (ticks + tolerance::TICK).floor();
        let due = whole >= 1.0;
        Ok((Self { elapsed: if due { (ticks - whole) / self.rate } else { elapsed }, ..self }, due))
    }
}
