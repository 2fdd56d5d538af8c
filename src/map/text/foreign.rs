//! Tells another program's grid from ours, and guesses its legend from its border and its counts.

use std::cmp::Reverse;

use super::spelling::{Kind, Kinds, Spelling, number, usual};
use crate::map::options::MAX_PARTS;
use crate::map::{Doubt, Legend, Map, Part, PartKind, ReadOptions, Symbol};

/// The most entries that are spelled out before `other` stands for some of them.
const MAX_ENTRIES: usize = 12;

/// What other programs use for the player, the likeliest first.
const STARTS: [&str; 3] = ["P", "@", "p"];
/// What they draw walls with, besides whatever is on the border.
const WALLS: &str = "+-|*%█▓▒■─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬";

/// A legend under which every cell has a meaning. What `given` lists is kept.
pub(super) fn legend(kinds: &Kinds, given: &Legend, is_numeric: bool) -> Legend {
    let kinds: Vec<&Kind> = kinds.list.iter().filter(|kind| kind.count > 0).collect();
    let guesses = guess(&kinds, given, is_numeric);
    let listed = || kinds.iter().zip(&guesses);
    let is_new = |(kind, guess): &(&&Kind, &Symbol)| usual(kind.text) != Some(**guess);

    let mut legend = given.clone();
    let entries: Vec<_> = listed().filter(is_new).collect();
    if entries.len() <= MAX_ENTRIES {
        entries.into_iter().for_each(|(kind, &guess)| legend.set(kind.name(), guess));
    } else {
        let walls = guesses.iter().filter(|&&guess| guess == Symbol::Wall).count();
        let other = if walls * 2 > guesses.len() { Symbol::Wall } else { Symbol::Floor };
        let rest = listed().filter(|&(_, &guess)| guess != other);
        rest.take(4 * MAX_ENTRIES).for_each(|(kind, &guess)| legend.set(kind.name(), guess));
        legend.set(Legend::OTHER, other);
    }
    legend
}

fn guess(kinds: &[&Kind], given: &Legend, is_numeric: bool) -> Vec<Symbol> {
    let known = |kind: &Kind| given.get(kind.name()).or_else(|| usual(kind.text));
    let most =
        |measure: fn(&Kind) -> usize| (0..kinds.len()).rev().max_by_key(|&it| measure(kinds[it]));
    let (border, inside) = (most(|it| it.on_edge), most(|it| it.count - it.on_edge));
    let mut guesses: Vec<Option<Symbol>> = kinds.iter().map(|kind| known(kind)).collect();
    let is_open = |index: usize| given.get(kinds[index].name()).is_none();
    let has = |guesses: &[Option<Symbol>], symbol| guesses.contains(&Some(symbol));

    // Among tile ids, -1 is an empty cell.
    let empty = kinds.iter().position(|kind| number(kind.text) == Some(-1.0));
    if let Some(index) = empty.filter(|&it| is_open(it) && Some(it) == most(|kind| kind.count))
        && !has(&guesses, Symbol::Floor)
    {
        guesses[index] = Some(Symbol::Floor);
    }
    // What goes round the grid is its wall, unless it is one of our own kinds of ground.
    let edge: usize = kinds.iter().map(|kind| kind.on_edge).sum();
    if let Some(index) = border.filter(|&index| is_open(index) && kinds.len() > 1) {
        let Kind { text, count, on_edge } = *kinds[index];
        let encloses = on_edge * 5 >= edge * 4 && count > 4;
        let is_wall = match (guesses[index], number(text)) {
            (Some(Symbol::Floor), Some(_)) => {
                encloses && !(border == inside && has(&guesses, Symbol::Wall))
            }
            (Some(symbol), _) => !symbol.is_terrain() && symbol != Symbol::Plate,
            (None, _) => encloses || border != inside || has(&guesses, Symbol::Floor),
        };
        if is_wall {
            guesses[index] = Some(Symbol::Wall);
        }
    }
    // Plates with no gate to open are floor, and so is whatever else fills a grid that has none.
    let plates = guesses.iter().position(|&guess| guess == Some(Symbol::Plate));
    if let Some(index) = plates.filter(|&index| is_open(index) && !has(&guesses, Symbol::Gate)) {
        guesses[index] = Some(Symbol::Floor);
    }
    let is_candidate = |&index: &usize| {
        is_open(index) && (guesses[index].is_none() || (is_numeric && Some(index) != border))
    };
    if !has(&guesses, Symbol::Floor)
        && let Some(index) = (0..kinds.len()).filter(is_candidate).max_by_key(|&it| kinds[it].count)
    {
        guesses[index] = Some(Symbol::Floor);
    }

    for (guess, kind) in guesses.iter_mut().zip(kinds) {
        if *guess == Some(Symbol::Start) && kind.count > 1 && given.get(kind.name()).is_none() {
            *guess = Some(Symbol::Floor);
        }
    }
    let lone = |text: &str| kinds.iter().position(|kind| kind.text == text && kind.count == 1);
    let start = STARTS.into_iter().filter_map(lone).find(|&index| guesses[index].is_none());
    if let Some(index) = start.filter(|_| !has(&guesses, Symbol::Start)) {
        guesses[index] = Some(Symbol::Start);
    }
    let has_walls = has(&guesses, Symbol::Wall);
    let by_looks = |kind: &Kind| {
        let is_on_border = kind.on_edge > 1 && kind.on_edge * 2 >= kind.count;
        let is_wall = !has_walls || is_on_border || (kind.count > 1 && WALLS.contains(kind.text));
        if is_wall { Symbol::Wall } else { Symbol::Floor }
    };
    guesses
        .into_iter()
        .zip(kinds)
        .map(|(guess, kind)| guess.unwrap_or_else(|| by_looks(kind)))
        .collect()
}

/// Whether a grid that cannot be read is one of ours with a slip of the hand in it.
pub(super) fn is_a_slip(kinds: &Kinds) -> bool {
    let unknown = kinds.written().iter().filter(|kind| usual(kind.text).is_none());
    let has_start = kinds.written().iter().any(|kind| usual(kind.text) == Some(Symbol::Start));
    has_start && (1..=2).contains(&unknown.map(|kind| kind.count).sum::<usize>())
}

/// Tiles that lie in one thick patch, with nothing round it, are a floor and not walls.
pub(super) fn doubt_export(map: &Map) -> Option<Doubt> {
    let mut edge = map.symbols().filter(|&(tile, _)| map.is_on_edge(tile));
    let is_patch = map.share_of_inner_walls() > 0.33
        && edge.any(|(_, symbol)| symbol == Symbol::Floor)
        && map.largest_region().len() < map.count(Symbol::Wall) as usize;
    let mut suggestion = ReadOptions::default();
    suggestion.legend.set("-1", Symbol::Wall);
    suggestion.legend.set(Legend::OTHER, Symbol::Floor);
    is_patch.then(|| Doubt {
        cause: "the tiles look more like a floor than like walls".into(),
        suggestion,
    })
}

pub(super) fn parts(kinds: &Kinds, spelling: &Spelling) -> Vec<Part> {
    let used = kinds.list.iter().zip(&spelling.symbols).filter(|(kind, _)| kind.count > 0);
    let mut parts = Vec::from_iter(used.map(|(kind, &symbol)| Part {
        kind: PartKind::Cell,
        name: kind.name().into(),
        count: kind.count,
        meaning: Some(symbol),
        picture: None,
    }));
    parts.sort_by_key(|part| Reverse(part.count));
    parts.truncate(MAX_PARTS);
    parts
}

/// A piece whose character `map` seems to use as other programs do, for its walls or its floor.
pub(super) fn mistaken_piece(map: &Map) -> Option<Symbol> {
    use crate::map::EnemyKind::{Brute, Flier, Queen, Sleeper};
    use Symbol::{Bridge, Enemy, Floor, Gate, Pen, Plate, Power, Trap, Wall};

    let is_floor = map.count(Plate) > map.count(Floor) && map.count(Gate) == 0;
    let is_wall = |&symbol: &Symbol| {
        let edge = || map.symbols().filter(|&(tile, _)| map.is_on_edge(tile));
        map.count(symbol) >= 8
            && map.count(Wall) == 0
            && edge().filter(|&(_, it)| it == symbol).count() * 2 > edge().count()
    };
    let suspects = [Bridge, Plate, Gate, Trap, Pen, Power].into_iter();
    let mut suspects = suspects.chain([Brute, Flier, Queen, Sleeper].map(Enemy));
    suspects.find(is_wall).or(is_floor.then_some(Plate))
}
