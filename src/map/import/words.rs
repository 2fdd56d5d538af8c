//! What the names, classes and properties in a scene mean to the game.
//!
//! Names match as whole words, in any case, singular or plural.

use super::scene::{Label, Properties};
use crate::map::EnemyKind::{Ambusher, Brute, Flier, Hunter, Marcher, Queen, Sleeper, Slime};
use crate::map::Symbol;

/// When a word counts.
#[derive(Clone, Copy)]
enum Scope {
    Always,
    /// Unless the level comes out better without it. `Bounds` may be the camera's.
    Likely,
    /// Only in a map that was made for this game. In others, a `Bridge` is scenery.
    Own,
}

/// Words for walls that are only a mask, and not something to look at.
const MASK: &[&str] = &["collision", "collider", "collide", "blocking"];

const LIKELY_WALLS: &[&str] = &[
    "blocked",
    "blocker",
    "bound",
    "boundary",
    "boundaries",
    "barrier",
    "collidable",
    "impassable",
    "unwalkable",
];

/// The words for each symbol. Where a name has words for several, the first here wins.
const MEANINGS: &[(Symbol, Scope, &[&str])] = &[
    (Symbol::Wall, Scope::Always, &["wall", "obstacle", "solid"]),
    (Symbol::Wall, Scope::Always, MASK),
    (Symbol::Wall, Scope::Likely, LIKELY_WALLS),
    (Symbol::Nest, Scope::Always, &["nest", "spawner"]),
    (Symbol::Enemy(Marcher), Scope::Always, &["marcher"]),
    (Symbol::Enemy(Slime), Scope::Always, &["slime"]),
    (Symbol::Enemy(Ambusher), Scope::Always, &["ambusher"]),
    (Symbol::Enemy(Flier), Scope::Own, &["flier", "flyer"]),
    (Symbol::Enemy(Sleeper), Scope::Own, &["sleeper"]),
    (Symbol::Enemy(Brute), Scope::Own, &["brute"]),
    (Symbol::Enemy(Queen), Scope::Own, &["queen"]),
    (
        Symbol::Enemy(Hunter),
        Scope::Always,
        &["hunter", "enemy", "enemies", "monster", "mob", "zombie"],
    ),
    (Symbol::Exit, Scope::Always, &["exit", "goal", "finish"]),
    (Symbol::Door, Scope::Always, &["door"]),
    (Symbol::Power, Scope::Own, &["power"]),
    (Symbol::Gem, Scope::Always, &["gem", "coin", "treasure", "chest", "collectible"]),
    (Symbol::Plate, Scope::Own, &["plate"]),
    (Symbol::Gate, Scope::Own, &["gate"]),
    (Symbol::Trap, Scope::Own, &["trap"]),
    (Symbol::Bridge, Scope::Own, &["bridge"]),
    (Symbol::Pen, Scope::Own, &["pen"]),
    (Symbol::Chasm, Scope::Own, &["chasm"]),
    (Symbol::Water, Scope::Own, &["water"]),
    (Symbol::Mud, Scope::Always, &["mud", "swamp"]),
    (
        Symbol::Start,
        Scope::Always,
        &["player", "start", "starting", "hero", "playerstart", "playerspawn"],
    ),
];

/// Words for what can be walked on.
const FLOOR: &[&str] = &["floor", "walkable", "passable", "path", "empty"];

const SPAWN: &[&str] = &["spawn", "spawnpoint"];
/// Words that do not say what kind of thing something is.
const GENERIC: &[&str] =
    &["point", "position", "pos", "location", "marker", "object", "entity", "default", "initial"];

/// Properties that say what something is, where it has no class or name.
const NAMING_PROPERTIES: &[&str] = &["name", "type", "class", "kind", "tag"];

/// Words that take the meaning from the next one: `no collision`, `above player`.
const NEGATIONS: &[&str] = &["no", "non", "not", "above", "below", "behind", "over", "under"];

/// How much of a name is read, in characters.
const MAX_NAME: usize = 128;

/// The words of `name` in lower case. It splits at anything but a letter, and where a capital
/// follows a small letter.
fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small = false;
    for glyph in name.chars().take(MAX_NAME) {
        if !glyph.is_alphabetic() || (after_small && glyph.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(glyph.to_lowercase().filter(|glyph| glyph.is_alphabetic()));
        after_small = glyph.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Whether `word` is one of `words`, or the plural of one.
fn is_among(word: &str, words: &[&str]) -> bool {
    words.contains(&word) || words.contains(&word.strip_suffix('s').unwrap_or(word))
}

/// The words of a name, without those that are negated.
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut words = Vec::new();
        let mut rest = split(name).into_iter();
        while let Some(word) = rest.next() {
            if NEGATIONS.contains(&word.as_str()) {
                rest.next();
            } else {
                words.push(word);
            }
        }
        Self(words)
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(word, wanted))
    }

    pub fn is_one_word(&self) -> bool {
        self.0.len() == 1
    }

    /// Whether the name tells one kind of thing from another, as `Bat Spawn` does and `Spawn Point 2`
    /// does not.
    pub fn is_specific(&self) -> bool {
        self.0.iter().any(|word| !is_among(word, SPAWN) && !is_among(word, GENERIC))
    }

    /// Whether the name is that of a collision mask.
    pub fn is_mask(&self) -> bool {
        self.has(MASK)
    }

    pub fn is_floor(&self) -> bool {
        self.has(FLOOR)
    }

    /// Whether the name says that something appears here, which may be the player or monsters.
    pub fn is_spawn(&self) -> bool {
        self.has(SPAWN)
    }
}

/// Which words count.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    /// Whether those count that usually mean what they seem to.
    pub likely: bool,
    /// Whether the map says that it was made for this game.
    pub own: bool,
}

impl Vocabulary {
    /// All the words that may count in a map with these properties.
    pub fn of(map: &Properties) -> Self {
        let is_marker = |(name, value): (&String, &String)| {
            name.eq_ignore_ascii_case("wassa") && truth(value) != Some(false)
        };
        Self { likely: true, own: map.iter().any(is_marker) }
    }

    fn symbol(self, words: &Words) -> Option<Symbol> {
        let counts = |scope| match scope {
            Scope::Always => true,
            Scope::Likely => self.likely,
            Scope::Own => self.own,
        };
        let found = MEANINGS.iter().find(|&&(_, scope, wanted)| counts(scope) && words.has(wanted));
        found.map(|&(symbol, ..)| symbol)
    }

    /// The meaning of something's class, or else of its name, or else of its tags.
    pub fn meaning(self, label: &Label) -> Option<Symbol> {
        let is_unnamed = self.likely && label.class.is_empty() && label.name.is_empty();
        let names_it =
            |name: &str| NAMING_PROPERTIES.iter().any(|it| it.eq_ignore_ascii_case(name));
        let properties = label.properties.iter().filter(|(name, _)| is_unnamed && names_it(name));
        let names = [&label.class, &label.name, &label.tags].into_iter();
        let names = names.chain(properties.map(|(_, value)| value));
        names.filter(|name| !name.is_empty()).find_map(|name| self.symbol(&Words::of(name)))
    }

    /// What a property such as `collides`, `ge_collide` or `walkable` says, if there is one.
    pub fn collides(self, label: &Label) -> Option<bool> {
        let verdict = |(name, value): (&String, &String)| {
            // A property with no value is a flag.
            let value = truth(value).or((self.likely && value.is_empty()).then_some(true))?;
            // Only the last word counts: `wall_jump` and `ge_collide_up` are about something else.
            let mut words = split(name);
            let last = words.pop()?;
            let (last, is_negated) =
                match ["non", "not", "no"].iter().find_map(|no| last.strip_prefix(no)) {
                    Some(rest) => (rest, true),
                    None => (&*last, words.pop().is_some_and(|word| NEGATIONS.contains(&&*word))),
                };
            if self.symbol(&Words(vec![last.into()])) == Some(Symbol::Wall) {
                // That `nocollide` is false is only a default.
                if is_negated { (self.likely && value).then_some(false) } else { Some(value) }
            } else {
                (self.likely && matches!(last, "walkable" | "passable"))
                    .then_some(value == is_negated)
            }
        };
        label.properties.iter().filter_map(verdict).max()
    }
}

fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
