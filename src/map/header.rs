//! A level's settings, and how each is spelled in a file.

use std::fmt;
use std::ops::RangeInclusive;

use super::error::{printable, quoted};

/// The most enemies that a map may have, drawn and random together.
pub const MAX_ENEMIES: u32 = 1_000_000;

/// The enemies' speed, in tiles a second.
const SPEEDS: RangeInclusive<f32> = 0.5..=20.0;

/// A nest's output, in hunters a second.
const HATCH_RATES: RangeInclusive<f32> = 0.01..=1000.0;

/// The longest that a level may ask the player to hold out, in seconds.
const LONGEST_HOLD: u32 = 3600;

/// What must be done, besides taking every gem, before the exit opens. A level with an aim and
/// no exit is won there and then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// Nothing more.
    #[default]
    Escape,
    /// Destroy every enemy, and every nest that can still hatch one.
    Destroy,
    /// Fill every pen.
    Herd,
    /// Hold out for this many seconds.
    Survive(u32),
}

impl Aim {
    fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["escape"] => Some(Self::Escape),
            ["destroy"] => Some(Self::Destroy),
            ["herd"] => Some(Self::Herd),
            ["survive", seconds] => {
                let seconds = seconds.parse().ok()?;
                (1..=LONGEST_HOLD).contains(&seconds).then_some(Self::Survive(seconds))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Escape => write!(f, "escape"),
            Self::Destroy => write!(f, "destroy"),
            Self::Herd => write!(f, "herd"),
            Self::Survive(seconds) => write!(f, "survive {}", seconds.clamp(&1, &LONGEST_HOLD)),
        }
    }
}

/// Which of the game's own tiles a level is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Theme {
    /// Stone walls.
    #[default]
    Dungeon,
    /// Hedges.
    Garden,
    /// Rock and crystal.
    Cavern,
    /// Wax and honey.
    Hive,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 4] = [Self::Dungeon, Self::Garden, Self::Cavern, Self::Hive];

    /// Its name in a header.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::Garden => "garden",
            Self::Cavern => "cavern",
            Self::Hive => "hive",
        }
    }
}

/// A level's settings: the `key: value` lines of a text map, or the properties of a Tiled one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The level's title.
    pub name: Option<String>,
    /// A line of advice for the player.
    pub hint: Option<String>,
    /// What opens the exit.
    pub aim: Aim,
    /// Extra hunters to place at random, up to [`MAX_ENEMIES`]. Without a number, a level that has
    /// no enemies of its own is given some. `Some(0)` is written `none`.
    pub enemies: Option<u32>,
    /// The enemies' speed in tiles a second, from 0.5 to 20.
    pub speed: Option<f32>,
    /// Hunters a second from each nest, from 0.01 to 1000.
    pub hatch: Option<f32>,
    /// The hunters that each nest holds. Without a number, nests never run out.
    pub brood: Option<u32>,
    /// The enemies that it takes to press a plate.
    pub weight: Option<u32>,
    /// The seconds within which a win earns the time medal.
    pub time: Option<u32>,
    /// The score that earns the score medal.
    pub score: Option<u32>,
    /// The tiles to draw it with.
    pub theme: Theme,
}

/// Names one field of a [`Header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    Hint,
    Aim,
    Enemies,
    Speed,
    Hatch,
    Brood,
    Weight,
    Time,
    Score,
    Theme,
}

impl Key {
    /// Level codes store a key as its place here, so a new one goes at the end.
    pub const ALL: [Self; 11] = [
        Self::Name,
        Self::Hint,
        Self::Aim,
        Self::Enemies,
        Self::Speed,
        Self::Hatch,
        Self::Brood,
        Self::Weight,
        Self::Time,
        Self::Score,
        Self::Theme,
    ];

    pub const fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Hint => "hint",
            Self::Aim => "aim",
            Self::Enemies => "enemies",
            Self::Speed => "speed",
            Self::Hatch => "hatch",
            Self::Brood => "brood",
            Self::Weight => "weight",
            Self::Time => "time",
            Self::Score => "score",
            Self::Theme => "theme",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.word().eq_ignore_ascii_case(word))
    }
}

impl Header {
    /// Sets a field from its text, or says what the text should have been.
    pub(super) fn set(&mut self, key: Key, value: &str) -> Result<(), String> {
        let wrong =
            |wanted: String| format!("`{}` must be {wanted}, not {}", key.word(), quoted(value));
        let number = |range: RangeInclusive<f32>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number
                .ok_or_else(|| wrong(format!("a number from {} to {}", range.start(), range.end())))
        };
        let count = || {
            let count = value.parse().ok().filter(|&count| count > 0);
            count.ok_or_else(|| wrong(format!("a whole number from 1 to {}", u32::MAX)))
        };
        match key {
            Key::Name => self.name = Some(printable(value)),
            Key::Hint => self.hint = Some(printable(value)),
            Key::Aim => {
                self.aim = Aim::parse(value).ok_or_else(|| {
                    wrong(format!(
                        "escape, destroy, herd, or survive and 1 to {LONGEST_HOLD} seconds"
                    ))
                })?;
            }
            Key::Enemies if value.eq_ignore_ascii_case("none") => self.enemies = Some(0),
            Key::Enemies => {
                let count = value.parse().ok().filter(|&count| count <= MAX_ENEMIES);
                let count = count.ok_or_else(|| {
                    wrong(format!("a whole number from 0 to {MAX_ENEMIES}, or none"))
                })?;
                self.enemies = (count > 0).then_some(count);
            }
            Key::Brood => self.brood = Some(count()?),
            Key::Weight => self.weight = Some(count()?),
            Key::Time => self.time = Some(count()?),
            Key::Score => self.score = Some(count()?),
            Key::Speed => self.speed = Some(number(SPEEDS)?),
            Key::Hatch => self.hatch = Some(number(HATCH_RATES)?),
            Key::Theme => {
                let theme =
                    Theme::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(value));
                self.theme = theme.ok_or_else(|| {
                    wrong(format!("one of {}", Theme::ALL.map(Theme::name).join(", ")))
                })?;
            }
        }
        Ok(())
    }

    /// A field as text that [`Self::set`] accepts, or `None` while it has its default.
    pub(super) fn get(&self, key: Key) -> Option<String> {
        let number = |number: Option<f32>, range: RangeInclusive<f32>| {
            let number = number.filter(|number| !number.is_nan())?;
            Some(number.clamp(*range.start(), *range.end()).to_string())
        };
        let count = |count: Option<u32>| count.map(|count| count.max(1).to_string());
        match key {
            Key::Name => self.name.as_deref().map(printable),
            Key::Hint => self.hint.as_deref().map(printable),
            Key::Aim => (self.aim != Aim::default()).then(|| self.aim.to_string()),
            Key::Enemies => self.enemies.map(|count| match count {
                0 => "none".to_owned(),
                _ => count.min(MAX_ENEMIES).to_string(),
            }),
            Key::Brood => count(self.brood),
            Key::Weight => count(self.weight),
            Key::Time => count(self.time),
            Key::Score => count(self.score),
            Key::Speed => number(self.speed, SPEEDS),
            Key::Hatch => number(self.hatch, HATCH_RATES),
            Key::Theme => (self.theme != Theme::default()).then(|| self.theme.name().to_owned()),
        }
    }
}
