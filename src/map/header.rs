//! A level's settings, and how each is spelled in a file.

use std::ops::RangeInclusive;

use super::error::{printable, quoted};

/// The most extra enemies that a map may ask for.
pub const MAX_ENEMIES: u32 = 1_000_000;

/// The enemies' speed, in tiles a second.
const SPEEDS: RangeInclusive<f32> = 0.5..=20.0;

/// A nest's output, in hunters a second.
const HATCH_RATES: RangeInclusive<f32> = 0.01..=1000.0;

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
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 3] = [Self::Dungeon, Self::Garden, Self::Cavern];

    /// Its name in a header.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::Garden => "garden",
            Self::Cavern => "cavern",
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
    /// Extra hunters to place at random, up to [`MAX_ENEMIES`].
    pub enemies: u32,
    /// The enemies' speed in tiles a second, from 0.5 to 20.
    pub speed: Option<f32>,
    /// Hunters a second from each nest, from 0.01 to 1000.
    pub hatch: Option<f32>,
    /// The tiles to draw it with.
    pub theme: Theme,
}

/// Names one field of a [`Header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    Hint,
    Enemies,
    Speed,
    Hatch,
    Theme,
}

impl Key {
    pub const ALL: [Self; 6] =
        [Self::Name, Self::Hint, Self::Enemies, Self::Speed, Self::Hatch, Self::Theme];

    pub const fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Hint => "hint",
            Self::Enemies => "enemies",
            Self::Speed => "speed",
            Self::Hatch => "hatch",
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
        match key {
            Key::Name => self.name = Some(printable(value)),
            Key::Hint => self.hint = Some(printable(value)),
            Key::Enemies => {
                let count = value.parse().ok().filter(|&count| count <= MAX_ENEMIES);
                self.enemies = count
                    .ok_or_else(|| wrong(format!("a whole number from 0 to {MAX_ENEMIES}")))?;
            }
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
        match key {
            Key::Name => self.name.as_deref().map(printable),
            Key::Hint => self.hint.as_deref().map(printable),
            Key::Enemies => (self.enemies > 0).then(|| self.enemies.min(MAX_ENEMIES).to_string()),
            Key::Speed => number(self.speed, SPEEDS),
            Key::Hatch => number(self.hatch, HATCH_RATES),
            Key::Theme => (self.theme != Theme::default()).then(|| self.theme.name().to_owned()),
        }
    }
}
