//! A plan for playing a level, and its text: one order a line.

use std::str::FromStr;

use crate::{map::printable, nav::Tile};

/// The longest wait, in seconds.
const LONGEST_WAIT: f32 = 600.0;

/// One line of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Run to this tile by a cheapest route.
    Go(Tile),
    /// Stand for this many seconds.
    Wait(f32),
    /// Dash, straight at the tile of the next `Go`.
    Dash,
    /// Slam a door.
    Door,
    /// Drop a lure.
    Lure,
}

/// Orders, to be carried out in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan(pub Vec<Order>);

/// A line that is not an order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{line}: `{text}` is not `go X,Y`, `wait SECONDS` (0 to {LONGEST_WAIT}), `dash`, `door` or `lure`"
)]
pub struct PlanError {
    line: usize,
    text: String,
}

impl FromStr for Plan {
    type Err = PlanError;

    /// Letter case, spaces, blank lines and comments after `//` or `#` do not matter.
    fn from_str(text: &str) -> Result<Self, PlanError> {
        let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
        let bare = lines.map(|(line, number)| {
            let end = [line.find("//"), line.find('#')].into_iter().flatten().min();
            (line[..end.unwrap_or(line.len())].trim(), number)
        });
        let read = |(text, line): (&str, usize)| {
            let shown = || printable(&text.chars().take(40).collect::<String>());
            order(&text.to_lowercase()).ok_or_else(|| PlanError { line, text: shown() })
        };
        bare.filter(|(text, _)| !text.is_empty()).map(read).collect::<Result<_, _>>().map(Self)
    }
}

fn order(text: &str) -> Option<Order> {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match (word, rest.trim()) {
        ("go", place) => {
            let (x, y) = place.split_once(',')?;
            let [x, y] = [x, y].map(|number| number.trim().parse::<u16>().ok());
            Some(Order::Go(Tile::new(x?.into(), y?.into())))
        }
        ("wait", seconds) => seconds
            .parse()
            .ok()
            .filter(|seconds| (0.0..=LONGEST_WAIT).contains(seconds))
            .map(Order::Wait),
        ("dash", "") => Some(Order::Dash),
        ("door", "") => Some(Order::Door),
        ("lure", "") => Some(Order::Lure),
        _ => None,
    }
}
