//! Things that stay put: gems, doors, nests, lures and exits.

use bevy::prelude::*;

use super::{Batch, View};
use crate::{
    chase::{Body, centre_of},
    game::{Mode, assets::Cell, ui::palette},
    map::{Map, Symbol},
    nav::Tile,
    sim::{Door, Exit, Gem, Level, Lure, Nest, Player, PowerGem, Prop},
};

/// Frames a second in an idle loop.
const IDLE_RATE: f32 = 6.0;
/// A door is half open for this many seconds before it opens.
const DOOR_WARNING: f32 = 0.5;
/// The width of a door's post, in pixels of the sheet.
const DOOR_POST: f32 = 5.0;

/// The sprite that stands for `symbol`, unless it is plain terrain.
pub fn symbol_cell(symbol: Symbol) -> Option<Cell> {
    Some(match symbol {
        Symbol::Door => Cell::DOOR_ACROSS.frame(2),
        Symbol::Start => Cell::START,
        Symbol::Exit => Cell::EXIT_OPEN,
        Symbol::Gem => Cell::GEM,
        Symbol::Enemy(kind) => Cell::enemy(kind),
        Symbol::Nest => Cell::NEST,
        Symbol::Trap => Cell::TRAP,
        Symbol::Bridge => Cell::BRIDGE_EAST_WEST,
        Symbol::Plate => Cell::PLATE,
        Symbol::Gate => Cell::GATE_ACROSS.frame(2),
        Symbol::Pen => Cell::PEN,
        Symbol::Power => Cell::POWER_GEM,
        Symbol::Floor | Symbol::Wall | Symbol::Mud | Symbol::Water | Symbol::Chasm => return None,
    })
}

/// The pixels that show a door. The tiles of a wide, open door have no posts between them.
fn door_pixels(map: &Map, tile: Tile, door: &Door) -> Rect {
    let beside = |way: Vec2| map.get(tile.offset(way.x as i32, way.y as i32));
    let across = [Vec2::NEG_X, Vec2::X]
        .map(beside)
        .iter()
        .all(|side| matches!(side, Symbol::Wall | Symbol::Door));
    let (open, along) =
        if across { (Cell::DOOR_ACROSS, Vec2::X) } else { (Cell::DOOR_ALONG, Vec2::Y) };
    let frame = u32::from(door.shut_for() > 0.0) + u32::from(door.shut_for() > DOOR_WARNING);
    let trim = |way: Vec2| way * DOOR_POST * f32::from(frame == 0 && beside(way) == Symbol::Door);
    let Rect { min, max } = open.frame(frame).rect();
    Rect { min: min - trim(-along), max: max - trim(along) }
}

pub(super) fn draw(
    (time, view, level, mode): (Res<Time<Real>>, Res<View>, Res<Level>, Res<State<Mode>>),
    player: Single<&Body, With<Player>>,
    props: Query<(&Prop, AnyOf<(&Gem, &Door, &Nest, &PowerGem, &Lure, &Exit)>)>,
    mut batch: ResMut<Batch>,
) {
    let (area, now) = (view.area().inflate(1.0), time.elapsed_secs_wrapped());
    for (&Prop(tile), kind) in props.iter().filter(|(prop, _)| area.contains(centre_of(prop.0))) {
        let centre = centre_of(tile);
        // Neighbours are out of step with each other.
        let phase = now + (tile.x * 3 + tile.y * 5) as f32 * 0.13;
        let beat = (phase * IDLE_RATE) as u32;
        match kind {
            (Some(Gem), ..) => batch
                .sprite(Cell::GEM.frame(beat % 4), centre + Vec2::Y * 0.06 * (phase * 3.0).sin()),
            (_, Some(door), ..) => {
                batch.part(door_pixels(level.map(), tile, door), centre);
                if mode.is_for_playing() && door.can_be_slammed(tile, player.position) {
                    let glow = palette::GOLD.with_alpha(0.65 + 0.3 * (now * 9.0).sin());
                    batch.outline(Rect::from_center_size(centre, Vec2::ONE), 0.07, glow);
                }
            }
            (_, _, Some(nest), ..) if nest.left(&level.map().header) == Some(0) => {
                batch.tinted(Cell::NEST, centre, 1.0, palette::DIM.with_alpha(0.5));
            }
            (_, _, Some(_), ..) => batch.sprite(Cell::NEST.frame(beat % 4), centre),
            (_, _, _, Some(PowerGem), ..) => {
                batch.tinted(Cell::DOT, centre, 2.6, palette::SKY.with_alpha(0.25));
                batch.sprite(Cell::POWER_GEM.frame(beat % 4), centre);
            }
            (.., Some(lure), _) => {
                batch.sprite(Cell::LURE.frame((now * 2.0 * IDLE_RATE) as u32 % 4), centre);
                let spread = 1.0 - lure.left.fract();
                batch.circle(
                    centre,
                    spread * Lure::EARSHOT,
                    palette::GOLD.with_alpha(0.8 * (1.0 - spread)),
                );
            }
            (.., Some(Exit { open: true })) => {
                batch.tinted(
                    Cell::DOT,
                    centre,
                    3.0 + 0.4 * (now * 4.0).sin(),
                    palette::TEAL.with_alpha(0.2),
                );
                batch.sprite(Cell::EXIT_OPEN.frame(beat % 3), centre);
            }
            _ => batch.sprite(Cell::EXIT_SHUT, centre),
        }
    }
}
