//! How much pathfinding one frame may do.

use std::{fmt, str::FromStr, time::Duration};

use bevy::prelude::*;

use super::ChaseStats;

/// The pathfinding allowed in one frame, for all searches together. The default is 2 ms.
///
/// ```
/// use wassa::chase::Budget;
///
/// assert_eq!("5000steps".parse(), Ok(Budget::Steps(5000)));
/// assert_eq!("2ms".parse(), Ok(Budget::default()));
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Default)]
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
            Self::Time(time) => write!(f, "{}ms", time.as_nanos() as f64 / 1e6),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_shown_in_milliseconds() {
        let shown = ["2ms", "100us"].map(|text| text.parse::<Budget>().unwrap().to_string());
        assert_eq!(shown, ["2ms", "0.1ms"]);
    }

    #[test]
    fn nonsense_is_not_a_budget() {
        for text in ["", "2", "0ms", "-1ms", "0steps", "1.5steps", "nanms", "1e99ms", "2 hours"] {
            assert!(text.parse::<Budget>().is_err(), "{text}");
        }
        assert_eq!("0.5 ms".parse(), Ok(Budget::Time(Duration::from_micros(500))));
    }
}
