//! Gives each object of a Tiled map its part: wall, start, enemy, or none.

use tiled::{DrawOrder, Object};

use super::scene::{Scene, Sheet};
use super::shape::Outline;
use super::sprite::Sprite;
use super::words::{self, Words};
use crate::map::{EnemyKind, Symbol};

/// The longest side of a spawn that can be the player's, in tiles. Monsters spawn in areas.
const MAX_SPAWN_SIDE: f64 = 2.0;

/// An object, and what it is to the game.
pub(super) struct Actor<'m> {
    pub object: Object<'m>,
    /// Its picture, if it is a tile object.
    pub sprite: Option<Sprite<'m>>,
    /// In the level's pixels.
    pub outline: Outline,
    pub part: Option<Symbol>,
    /// Whether its part is inferred, so that as a start it gives way to one that is named.
    pub is_understudy: bool,
}

/// The actors of each of the scene's sheets, in the order they are drawn.
pub(super) type Cast<'m> = Vec<Vec<Actor<'m>>>;

pub(super) fn of<'m>(scene: &Scene<'m>) -> Cast<'m> {
    scene.sheets.iter().map(|sheet| actors(scene, sheet)).collect()
}

fn actors<'m>(scene: &Scene, sheet: &Sheet<'m>) -> Vec<Actor<'m>> {
    let Some(layer) = sheet.layer.as_object_layer() else {
        return Vec::new();
    };
    let mut actors: Vec<Actor> =
        layer.objects().filter_map(|object| Actor::new(scene, sheet, object)).collect();

    // A layer that names its walls one by one, among other pieces, does not make a wall of
    // whatever else has a name there.
    let has = |wanted: fn(Symbol) -> bool| actors.iter().filter_map(|actor| actor.part).any(wanted);
    let is_mixed = has(|part| part == Symbol::Wall) && has(|part| part != Symbol::Wall);
    for actor in actors.iter_mut().filter(|actor| actor.part.is_none()) {
        actor.take_part_from(scene, sheet, is_mixed);
    }
    if layer.draw_order == DrawOrder::TopDown {
        actors.sort_by(|a, b| a.object.y.total_cmp(&b.object.y));
    }
    actors
}

impl<'m> Actor<'m> {
    /// The object in the part that its own class, name or properties give it.
    fn new(scene: &Scene, sheet: &Sheet, object: Object<'m>) -> Option<Self> {
        let sprite = Sprite::of_object(sheet, &object);
        let outline = match &sprite {
            Some(sprite) => sprite.outline(),
            None => {
                Outline::of(&object)?.mapped(|[x, y]| [x + sheet.offset[0], y + sheet.offset[1]])
            }
        };
        let part = words::meaning(&object.user_type, &object.name)
            .or_else(|| words::meaning(&sprite?.data()?.user_type, ""))
            .or((words::collides(&object.properties) == Some(true)).then_some(Symbol::Wall))
            .filter(|&part| part != Symbol::Wall || sheet.is_picked || !scene.has_pick);
        Some(Self { object, sprite, outline, part, is_understudy: false })
    }

    /// Finds a part for an object that claims none: its layer's, or that of a spawn.
    fn take_part_from(&mut self, scene: &Scene, sheet: &Sheet, is_mixed: bool) {
        let (name, class) = (&self.object.name, &self.object.user_type);
        let is_spawn = |name: &str| Words::of(name).is_spawn();
        self.part = match sheet.meaning {
            Some(part) if part != Symbol::Wall => Some(part),
            _ if is_spawn(name) || is_spawn(class) || is_spawn(&sheet.layer.name) => {
                // A spawn with a name of its own, such as `Maggot`, is that creature's.
                let is_nameless = name.is_empty() || is_spawn(name);
                let size = scene.in_tiles(self.outline.bounds().size());
                let is_small = size.iter().all(|&side| side <= MAX_SPAWN_SIDE);
                Some(if is_nameless && is_small {
                    Symbol::Start
                } else {
                    Symbol::Enemy(EnemyKind::Hunter)
                })
            }
            _ if is_mixed && !name.is_empty() => None,
            wall => wall.filter(|_| words::collides(&self.object.properties) != Some(false)),
        };
        self.is_understudy = true;
    }
}
