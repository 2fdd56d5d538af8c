//! What the names, classes and properties in a Tiled map mean to the game.
//!
//! Names match as whole words, in any case, singular or plural.

use tiled::{Properties, PropertyValue};

use crate::map::{EnemyKind, Symbol};

/// Words for walls that are only a mask, and not something to look at.
const MASK: &[&str] = &["collision", "collider", "collide", "blocking"];

/// The words for each symbol. Where a name has words for several, the first here wins.
const MEANINGS: &[(Symbol, &[&str])] = &[
    (Symbol::Wall, &["wall", "obstacle", "solid"]),
    (Symbol::Wall, MASK),
    (Symbol::Nest, &["nest", "spawner"]),
    (Symbol::Enemy(EnemyKind::Marcher), &["marcher"]),
    (Symbol::Enemy(EnemyKind::Slime), &["slime"]),
    (Symbol::Enemy(EnemyKind::Ambusher), &["ambusher"]),
    (Symbol::Enemy(EnemyKind::Hunter), &["hunter", "enemy", "enemies", "monster", "mob", "zombie"]),
    (Symbol::Exit, &["exit", "goal", "finish"]),
    (Symbol::Door, &["door"]),
    (Symbol::Gem, &["gem", "coin", "treasure", "chest", "collectible"]),
    (Symbol::Mud, &["mud", "swamp"]),
    (Symbol::Start, &["player", "start", "starting", "hero", "playerstart", "playerspawn"]),
];

/// Words that take the meaning from the next one: `no collision`, `above player`.
const NEGATIONS: &[&str] = &["no", "non", "not", "above", "below", "behind", "over", "under"];

/// How much of a name is read, in characters.
const MAX_NAME: usize = 128;

/// The words of a name, in lower case, without those that are negated.
pub(super) struct Words(Vec<String>);

impl Words {
    /// Splits `name` at anything but a letter, and where a capital follows a small letter.
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut after_small = false;
        for glyph in name.chars().take(MAX_NAME) {
            if !glyph.is_alphabetic() || (after_small && glyph.is_uppercase()) {
                spaced.push(' ');
            }
            spaced.extend(glyph.to_lowercase().filter(|glyph| glyph.is_alphabetic()));
            after_small = glyph.is_lowercase();
        }
        let mut words = Vec::new();
        let mut rest = spaced.split_whitespace();
        while let Some(word) = rest.next() {
            if NEGATIONS.contains(&word) {
                rest.next();
            } else {
                words.push(word.to_owned());
            }
        }
        Self(words)
    }

    fn has(&self, wanted: &[&str]) -> bool {
        let singular = |word: &String| wanted.contains(&word.strip_suffix('s').unwrap_or(word));
        self.0.iter().any(|word| wanted.contains(&word.as_str()) || singular(word))
    }

    /// The symbol that the name stands for.
    pub fn meaning(&self) -> Option<Symbol> {
        MEANINGS.iter().find(|(_, words)| self.has(words)).map(|&(symbol, _)| symbol)
    }

    /// Whether the name is that of a collision mask.
    pub fn is_mask(&self) -> bool {
        self.has(MASK)
    }

    /// Whether the name says that something appears here, which may be the player or monsters.
    pub fn is_spawn(&self) -> bool {
        self.has(&["spawn", "spawnpoint"])
    }
}

/// The meaning of something's class, or else of its name.
pub(super) fn meaning(class: &str, name: &str) -> Option<Symbol> {
    Words::of(class).meaning().or_else(|| Words::of(name).meaning())
}

/// What a property such as `collides`, `ge_collide` or `isSolid` says, if there is one.
pub(super) fn collides(properties: &Properties) -> Option<bool> {
    let verdict = |(name, value): (&String, &PropertyValue)| {
        // Only the last word counts: `wall_jump` and `ge_collide_up` are about something else.
        let last = Words(Words::of(name).0.pop().into_iter().collect());
        let (Some(Symbol::Wall), PropertyValue::StringValue(value)) = (last.meaning(), value)
        else {
            return None;
        };
        match value.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        }
    };
    properties.iter().filter_map(verdict).max()
}
