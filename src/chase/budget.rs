//! How much pathfinding one frame may do, and the meter that holds it to that.

use std::{fmt, str::FromStr, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::ChaseStats;

/// About the longest that a search step takes in warm memory.
const SLOW_STEP: Duration = Duration::from_micros(2);
/// The most steps that one search takes before the next has its turn.
const LONGEST_SLICE: u32 = 64;

/// The pathfinding allowed in one frame, for all searches together. The default is 2 ms.
///
/// ```
/// use wassa::chase::Budget;
///
/// assert_eq!("5000steps".parse(), Ok(Budget::Steps(5000)));
/// assert_eq!("2ms".parse(), Ok(Budget::default()));
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Time on the clock. At least one step is taken, however short it is.
    Time(Duration),
    /// Search steps, each of which expands about one node. Runs then repeat exactly.
    Steps(u32),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Time(Duration::from_millis(2))
    }
}

impl Budget {
    /// The share of this budget that a frame used.
    pub fn share_used(self, frame: &ChaseStats) -> f32 {
        match self {
            Self::Time(time) => frame.time.div_duration_f32(time),
            Self::Steps(steps) => frame.steps as f32 / steps as f32,
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => write!(f, "{time:?}"),
            Self::Steps(1) => write!(f, "1 step"),
            Self::Steps(steps) => write!(f, "{steps} steps"),
        }
    }
}

impl FromStr for Budget {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unit = text.trim_start_matches(|letter: char| !letter.is_alphabetic());
        let amount = text[..text.len() - unit.len()].trim();
        let time = |seconds_each: f64| {
            let time =
                Duration::try_from_secs_f64(amount.parse::<f64>().ok()? * seconds_each).ok()?;
            (!time.is_zero()).then_some(Self::Time(time))
        };
        match unit {
            "ms" => time(1e-3),
            "us" | "µs" => time(1e-6),
            "step" | "steps" => amount.parse().ok().filter(|&steps| steps > 0).map(Self::Steps),
            _ => None,
        }
        .ok_or("a budget is more than zero, and looks like 2ms, 500us or 5000steps")
    }
}

/// Hands out one frame's budget in slices.
#[derive(Default)]
pub(super) struct Meter {
    /// The least that the clock has been seen to move. Browsers round it to 100 µs or more, so a
    /// reading may be that much behind the truth.
    grain: Option<Duration>,
    /// The slowest step of late. One that is first to touch some memory can take a hundred times
    /// the usual, and such steps come in runs. Slices shrink by it as the time runs out.
    slowest: Duration,
    /// The clock and the count of steps when the last slice began.
    reading: (Duration, u32),
    pub steps: u32,
}

impl Meter {
    /// Starts a frame, and returns its start.
    pub fn restart(&mut self) -> Instant {
        (self.reading, self.steps) = ((Duration::ZERO, 0), 0);
        self.slowest -= self.slowest / 16;
        Instant::now()
    }

    /// The steps in the next slice, or `None` once the budget is spent.
    pub fn slice(&mut self, budget: Budget, elapsed: Duration) -> Option<u32> {
        let affordable = match budget {
            Budget::Steps(steps) => steps.saturating_sub(self.steps),
            Budget::Time(time) => {
                let (then, steps_then) =
                    std::mem::replace(&mut self.reading, (elapsed, self.steps));
                let moved = elapsed.saturating_sub(then);
                if !moved.is_zero() {
                    self.grain = Some(self.grain.map_or(moved, |grain| grain.min(moved)));
                }
                let grain = self.grain.unwrap_or_default();
                let each = moved.saturating_sub(grain) / (self.steps - steps_then).max(1);
                // The cap keeps one interruption by the system from starving the next frames.
                self.slowest = self.slowest.max(each).min(time / 4);
                // Half of what seems to fit, so that the estimate may be out by as much.
                let left = time.saturating_sub(elapsed + grain);
                let steps = (left.as_nanos() / (2 * self.slowest.max(SLOW_STEP)).as_nanos())
                    .min(LONGEST_SLICE.into());
                (steps as u32).max(u32::from(self.steps == 0))
            }
        };
        (affordable > 0).then_some(affordable.min(LONGEST_SLICE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The true time spent in the third frame of 2 ms, given what a step takes and the clock's tick.
    fn micros_spent(step: u64, grain: u64, phase: u64) -> u64 {
        let mut meter = Meter::default();
        let mut frame = |step: u64| {
            meter.restart();
            let read = |meter: &Meter| {
                Duration::from_micros((u64::from(meter.steps) * step + phase) / grain * grain)
            };
            while let Some(steps) = meter.slice(Budget::default(), read(&meter)) {
                meter.steps += steps;
            }
            u64::from(meter.steps) * step
        };
        [frame(1), frame(step), frame(step)][2]
    }

    #[test]
    fn the_budget_holds_on_a_coarse_clock_and_with_slow_steps() {
        for (step, grain, least) in [(1, 1, 1800), (1, 100, 1700), (1, 1000, 1), (70, 1, 1800)] {
            for phase in [0, grain / 2, grain - 1] {
                let spent = micros_spent(step, grain, phase);
                assert!((least..=2000).contains(&spent), "{spent} µs with a grain of {grain}");
            }
        }
    }

    #[test]
    fn nonsense_is_not_a_budget() {
        for text in ["", "2", "0ms", "-1ms", "0steps", "1.5steps", "nanms", "1e99ms", "2 hours"] {
            assert!(text.parse::<Budget>().is_err(), "{text}");
        }
        assert_eq!("0.5 ms".parse(), Ok(Budget::Time(Duration::from_micros(500))));
    }
}
