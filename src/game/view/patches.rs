//! The pieces that span several tiles, and blasts.

use bevy::prelude::*;

use super::{Batch, View};
use crate::{
    chase::centre_of,
    game::{assets::Cell, ui::palette},
    map::{Map, Symbol},
    nav::Tile,
    sim::{Blast, Bridge, Gate, Level, Patch, Pen, Penned, Plate, Round, Trap, TrapPhase},
};

/// Seconds for an enemy to hop to its seat in a pen.
const HOP_TIME: f64 = 0.3;

pub(super) fn draw(
    (time, view, level): (Res<Time<Real>>, Res<View>, Res<Level>),
    patches: Query<(&Patch, AnyOf<(&Trap, &Bridge, &Plate, &Gate, &Pen)>)>,
    mut batch: ResMut<Batch>,
) {
    if view.is_far() {
        return;
    }
    let (area, now) = (view.area().inflate(1.0), time.elapsed_secs_wrapped());
    for (patch, kind) in
        patches.iter().filter(|(patch, _)| !patch.bounds.intersect(area).is_empty())
    {
        let is_wide = patch.bounds.width() > patch.bounds.height();
        let mut tint = LinearRgba::WHITE;
        let mut tremble = 0.0;
        let cell = match kind {
            (Some(trap), ..) => Cell::TRAP.frame(match trap.phase {
                TrapPhase::Armed => 0,
                TrapPhase::Set => 1,
                TrapPhase::Sprung => 2,
                TrapPhase::Spent => 3,
                TrapPhase::Broken => {
                    tint.alpha = 0.3;
                    3
                }
            }),
            (_, Some(bridge), ..) => {
                let whole = if runs_east_west(level.map(), patch) {
                    Cell::BRIDGE_EAST_WEST
                } else {
                    Cell::BRIDGE_NORTH_SOUTH
                };
                tremble = 0.04 * f32::from(*bridge != Bridge::Whole);
                whole.frame(match bridge {
                    Bridge::Whole => 0,
                    Bridge::Cracked => 1,
                    Bridge::Breaking(_) => 2,
                    Bridge::Fallen => continue,
                })
            }
            (_, _, Some(plate), ..) => Cell::PLATE.frame(plate.is_pressed().into()),
            (.., Some(gate), _) => {
                let across = is_wide
                    || patch.tiles.len() == 1
                        && is_between(level.map(), patch.tiles[0], Symbol::Wall);
                let open = if across { Cell::GATE_ACROSS } else { Cell::GATE_ALONG };
                open.frame(u32::from(gate.openness < 0.5) + u32::from(gate.openness == 0.0))
            }
            _ => Cell::PEN.frame((now * 2.0) as u32 % 2),
        };
        for centre in
            patch.tiles.iter().map(|&tile| centre_of(tile)).filter(|&at| area.contains(at))
        {
            let shift = Vec2::Y * tremble * (now * 50.0 + centre.x * 2.0).sin();
            batch.tinted(cell, centre + shift, 1.0, tint);
        }
    }
}

/// Whether `tile` has `symbol` to its east and its west.
fn is_between(map: &Map, tile: Tile, symbol: Symbol) -> bool {
    [-1, 1].iter().all(|&dx| map.get(tile.offset(dx, 0)) == symbol)
}

/// Whether a bridge has more land at its east and west than at its north and south.
fn runs_east_west(map: &Map, bridge: &Patch) -> bool {
    let Rect { min, max } = bridge.bounds;
    let middle = bridge.bounds.center();
    let land = |ends: [Vec2; 2]| {
        let symbols = ends.map(|end| map.get(crate::chase::tile_at(end)));
        symbols.iter().filter(|symbol| !matches!(symbol, Symbol::Chasm | Symbol::Wall)).count()
    };
    land([middle.with_x(min.x - 0.5), middle.with_x(max.x + 0.5)])
        >= land([middle.with_y(min.y - 0.5), middle.with_y(max.y + 0.5)])
}

/// A dotted line from each gate to its plate, which runs while the plate is pressed.
pub(super) fn draw_links(
    (time, view): (Res<Time<Real>>, Res<View>),
    gates: Query<(&Patch, &Gate)>,
    plates: Query<(&Patch, &Plate)>,
    mut batch: ResMut<Batch>,
) {
    let area = view.area();
    for (patch, gate) in gates.iter().filter(|_| !view.is_far()) {
        let Some((plate_patch, plate)) = plates.iter_many(gate.plate).matched().next() else {
            continue;
        };
        let (from, to) = (plate_patch.bounds.center(), patch.bounds.center());
        if !area.contains(from) && !area.contains(to) {
            continue;
        }
        let (flow, alpha) =
            if plate.is_pressed() { (time.elapsed_secs_wrapped() * 6.0, 0.9) } else { (0.0, 0.3) };
        let dots = (0..from.distance(to) as u16)
            .map(|dot| from.move_towards(to, f32::from(dot) + flow.fract()));
        for dot in dots.filter(|&dot| area.contains(dot)) {
            batch.tinted(Cell::CHIP, dot, 1.0, palette::VIOLET.with_alpha(alpha));
        }
    }
}

pub(super) fn draw_penned(
    (view, round): (Res<View>, Res<Round>),
    penned: Query<&Penned>,
    mut batch: ResMut<Batch>,
) {
    let area = view.area().inflate(1.0);
    for sitter in penned.iter().filter(|sitter| !view.is_far() && area.contains(sitter.seat)) {
        let hop = ((round.seconds - sitter.since) / HOP_TIME).min(1.0) as f32;
        let at = sitter.entry.lerp(sitter.seat, hop) - Vec2::Y * 3.0 * hop * (1.0 - hop);
        let beat = (round.seconds * 3.0 + sitter.since * 7.0) as u32 % 4;
        let honeyed = LinearRgba::WHITE.mix(&LinearRgba::rgb(0.8, 0.7, 0.3), hop);
        batch.tinted(Cell::enemy(sitter.kind).frame(beat), at, 1.0 - 0.3 * hop, honeyed);
    }
}

/// Over each plate and pen, how far it is from pressed or full. Over each spent trap, from armed.
pub(super) fn draw_gauges(
    view: Res<View>,
    patches: Query<(&Patch, AnyOf<(&Trap, &Plate, &Pen)>)>,
    mut batch: ResMut<Batch>,
) {
    let area = view.area().inflate(2.0);
    for (patch, kind) in
        patches.iter().filter(|(patch, _)| !view.is_far() && area.contains(patch.bounds.center()))
    {
        let (share, colour) = match kind {
            (Some(trap), ..) if trap.phase == TrapPhase::Spent => (trap.readiness(), palette::DIM),
            (_, Some(plate), _) => (plate.load as f32 / plate.weight as f32, palette::VIOLET),
            (.., Some(pen)) if pen.room() > 0 => {
                (pen.held as f32 / pen.capacity as f32, palette::GOLD)
            }
            _ => continue,
        };
        let width = patch.bounds.width().min(3.0) - 0.3;
        let left = Vec2::new(patch.bounds.center().x - width / 2.0, patch.bounds.min.y - 0.15);
        batch.line(left, left + Vec2::X * width, 0.28, palette::INK);
        batch.line(left, left + Vec2::X * width, 0.14, palette::SLATE);
        if share > 0.0 {
            batch.line(left, left + Vec2::X * width * share.min(1.0), 0.14, colour);
        }
    }
}

pub(super) fn draw_blasts(blasts: Query<&Blast>, mut batch: ResMut<Batch>) {
    for blast in blasts {
        if blast.spreads {
            batch.circle(blast.centre, blast.radius, palette::CREAM);
            batch.circle(blast.centre, (blast.radius - 0.4).max(0.0), palette::GOLD);
        } else {
            let fade = LinearRgba::WHITE.with_alpha((blast.left * 3.0).min(1.0));
            batch.tinted(Cell::TRAP.frame(2), blast.centre, 1.0, fade);
        }
    }
}
