//! What keeps a level from being won, going by its aim and the counts of its symbols.

use super::{Aim, EnemyKind, Map, Symbol};

/// The enemies that one tile of a pen holds.
pub const PEN_PLACES: u32 = 4;

/// A note for each piece that the map's aim, or another of its pieces, needs and does not have.
pub fn lacks(map: &Map) -> impl Iterator<Item = &'static str> {
    use Symbol::{Bridge, Enemy, Gate, Nest, Pen, Plate, Power, Trap};

    let (has, header) = (|symbol| map.count(symbol) > 0, &map.header);
    let (destroys, herds) = (header.aim == Aim::Destroy, header.aim == Aim::Herd);
    let has_weapon = [Trap, Bridge, Pen, Power].into_iter().any(has);
    let has_queen = has(Enemy(EnemyKind::Queen));
    let is_endless = has(Nest) && header.brood.is_none();
    let hatched = u64::from(map.count(Nest)) * u64::from(header.brood.unwrap_or(0));
    let enemies = u64::from(map.drawn_enemies()) + u64::from(header.enemies.unwrap_or(0)) + hatched;
    let is_counted = !has_queen && !is_endless && (map.threats() > 0 || header.enemies.is_some());
    let rules = [
        (herds && !has(Pen), "there is no pen to herd them into"),
        (
            herds && is_counted && enemies < u64::from(PEN_PLACES * map.count(Pen)),
            "there are too few enemies to fill the pens, at four to a tile",
        ),
        (destroys && !has_weapon, "no trap, bridge, pen or power gem destroys them"),
        (
            destroys && has_weapon && has(Enemy(EnemyKind::Flier)) && !has(Power) && !has_queen,
            "the fliers need a power gem to destroy them",
        ),
        (destroys && is_endless && !has(Power), "the nests never run out: give them a brood"),
        (has(Gate) && !has(Plate), "no plate opens the gates"),
        (has(Plate) && !has(Gate), "the plates have no gate to open"),
    ];
    rules.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}
