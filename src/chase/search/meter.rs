//! Time slicing: estimates the time of a search step, and sizes slices to fit the [`Budget`].

use std::time::Duration;

use super::Budget;

/// About the longest that a search step takes in warm memory.
const SLOW_STEP: Duration = Duration::from_micros(2);
/// The most steps that one search takes before the next has its turn.
const LONGEST_SLICE: u32 = 64;
/// A slow step is forgotten over about this many later ones.
const REMEMBERED_STEPS: u32 = 1024;
/// A clock that ticks fewer times than this in a budget is too coarse to stop by.
const FEWEST_TICKS: u32 = 4;
/// The mean step time is taken over about this many frames.
const AVERAGED_FRAMES: f64 = 512.0;
/// Before anything is measured, the mean is that of this many slow steps.
const ASSUMED_STEPS: f64 = 2048.0;

pub(in crate::chase) struct Meter {
    /// The steps taken in this frame.
    pub steps: u32,
    /// The least that the clock has been seen to move. Browsers round it to 100 µs or more, so a
    /// reading may be that far from the truth.
    tick: Option<Duration>,
    /// The slowest step of late. One that is first to touch some memory can take a hundred times
    /// the usual, and such steps come in runs. Slices shrink by it as the time runs out.
    slowest: Duration,
    /// The clock, and the count of steps, when the last slice began.
    last_reading: Duration,
    last_steps: u32,
    /// Decaying sums over recent frames. Frames begin anywhere within a tick, so the errors of
    /// even a coarse clock cancel out.
    recent_seconds: f64,
    recent_steps: f64,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            steps: 0,
            tick: None,
            slowest: Duration::ZERO,
            last_reading: Duration::ZERO,
            last_steps: 0,
            recent_seconds: SLOW_STEP.as_secs_f64() * ASSUMED_STEPS,
            recent_steps: ASSUMED_STEPS,
        }
    }
}

impl Meter {
    /// Starts a frame.
    pub fn restart(&mut self) {
        if self.last_steps > 0 {
            let kept = 1.0 - AVERAGED_FRAMES.recip();
            self.recent_seconds = self.recent_seconds * kept + self.last_reading.as_secs_f64();
            self.recent_steps = self.recent_steps * kept + f64::from(self.last_steps);
        }
        self.steps = 0;
        self.last_reading = Duration::ZERO;
        self.last_steps = 0;
        self.slowest -= self.slowest / 16;
    }

    /// The steps in the next slice, or `None` once the budget is spent.
    pub fn slice(&mut self, budget: Budget, elapsed: Duration) -> Option<u32> {
        let affordable = match budget {
            Budget::Steps(steps) => steps.saturating_sub(self.steps),
            Budget::Time(time) => {
                self.read_clock(time, elapsed);
                let left = time.saturating_sub(self.spent(time, elapsed));
                // Half of what seems to fit, so that the estimate may be out by as much.
                let step = self.slowest.max(self.mean_time(1).min(time / 4)).max(SLOW_STEP);
                let steps = left.div_duration_f64(2 * step) as u32;
                steps.max(u32::from(self.steps == 0))
            }
        };
        (affordable > 0).then_some(affordable.min(LONGEST_SLICE))
    }

    fn read_clock(&mut self, budget: Duration, elapsed: Duration) {
        let moved = elapsed.saturating_sub(self.last_reading);
        if !moved.is_zero() {
            self.tick = Some(self.tick.map_or(moved, |tick| tick.min(moved)));
        }
        let steps = (self.steps - self.last_steps).max(1);
        let each = moved.saturating_sub(self.tick.unwrap_or_default()) / steps;
        self.slowest -= self.slowest * steps / REMEMBERED_STEPS;
        // The cap keeps one interruption by the system from starving the next frames.
        self.slowest = self.slowest.max(each).min(budget / 4);
        self.last_reading = elapsed;
        self.last_steps = self.steps;
    }

    /// What so many steps have taken of late.
    fn mean_time(&self, steps: u32) -> Duration {
        Duration::from_secs_f64(self.recent_seconds / self.recent_steps * f64::from(steps))
    }

    /// The time used so far: the most that a fine clock's reading can mean, or else an estimate
    /// from the count of steps.
    fn spent(&self, budget: Duration, elapsed: Duration) -> Duration {
        let estimate = self.mean_time(self.steps);
        match self.tick {
            Some(tick) if tick * FEWEST_TICKS <= budget => elapsed + tick,
            Some(tick) => estimate.clamp(elapsed.saturating_sub(tick), elapsed + 2 * tick),
            None => estimate,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    /// The true time that one frame takes, given what a step takes, the clock's tick, and how far
    /// into a tick the frame begins. All are in microseconds.
    fn frame(meter: &mut Meter, budget: u64, step: u64, tick: u64, phase: u64) -> u64 {
        let budget = Budget::Time(Duration::from_micros(budget));
        let spent = |meter: &Meter| u64::from(meter.steps) * step;
        let read = |meter: &Meter| Duration::from_micros((spent(meter) + phase) / tick * tick);
        meter.restart();
        while let Some(steps) = meter.slice(budget, read(meter)) {
            meter.steps += steps;
        }
        spent(meter)
    }

    #[test]
    fn the_budget_holds_on_a_coarse_clock_and_with_slow_steps() {
        for (step, tick, least) in [(1, 1, 1800), (1, 100, 1700), (1, 1000, 1), (70, 1, 1800)] {
            for phase in [0, tick / 2, tick - 1] {
                let mut meter = Meter::default();
                let [.., spent] =
                    [1, step, step].map(|step| frame(&mut meter, 2000, step, tick, phase));
                assert!((least..=2000).contains(&spent), "{spent} µs with a tick of {tick}");
            }
        }
    }

    #[test]
    fn a_clock_that_ticks_about_once_a_budget_still_gives_about_the_budget() {
        let mut rng = StdRng::seed_from_u64(1);
        for (budget, tick) in [(100, 100), (100, 1000), (500, 1000), (1000, 1000), (2000, 1000)] {
            for step in [1, 5] {
                let mut meter = Meter::default();
                let mut run = || frame(&mut meter, budget, step, tick, rng.random_range(0..tick));
                let spent: Vec<_> = (0..11_000).map(|_| run()).skip(1000).collect();
                let share = spent.iter().sum::<u64>() as f64 / (10_000 * budget) as f64;
                assert!((0.75..1.25).contains(&share), "{share} of {budget} µs, tick {tick}");
                assert!(spent.iter().all(|&spent| spent < 2 * budget));
            }
        }
    }
}
