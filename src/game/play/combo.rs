//! The combo counter, and the hit-stop of a large combo.

use bevy::prelude::*;

use crate::{
    game::{
        Mode,
        session::{Assists, Pace},
        ui::{Panel, Widget, centred, column, heading, nothing, palette, text},
        view::View,
    },
    sim::{EventKind, GameEvent, Round},
};

/// The shortest combo that is shown.
const SHORTEST: u32 = 3;
/// Seconds of freeze for each step of the multiplier, and for a blow to the queen.
const FREEZE: f32 = 0.02;
const LONG_FREEZE: f32 = 0.35;
/// The width of the label, in pixels.
const WIDTH: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    for &mode in Mode::PLAYING {
        app.add_systems(OnEnter(mode), move |mut commands: Commands| {
            commands.spawn((Panel::new(label), DespawnOnExit(mode)));
        });
    }
}

pub(super) fn freeze(
    (time, assists): (Res<Time<Real>>, Res<Assists>),
    mut events: MessageReader<GameEvent>,
    mut pace: ResMut<Pace>,
    mut left: Local<f32>,
) {
    *left -= time.delta_secs();
    for event in events.read().filter(|_| assists.flashes) {
        *left = left.max(match event.kind {
            EventKind::Multiplied(times) => FREEZE * f32::from(times),
            EventKind::Roared => LONG_FREEZE,
            _ => 0.0,
        });
    }
    pace.set("freeze", if *left > 0.0 { 0.0 } else { 1.0 });
}

fn label(
    (round, view, ui): (Res<Round>, Res<View>, Res<UiScale>),
    mut events: MessageReader<GameEvent>,
    mut place: Local<Vec2>,
) -> Widget {
    let combo = round.combo;
    for event in events.read() {
        if let EventKind::Destroyed(_) | EventKind::Penned = event.kind {
            let is_new = combo.count <= SHORTEST || place.distance(event.at) > 12.0;
            *place = place.lerp(event.at, if is_new { 1.0 } else { 0.03 });
        }
    }
    if combo.count < SHORTEST || round.outcome.is_some() {
        return nothing();
    }
    let fade = (combo.freshness() * 3.0).min(1.0);
    let colour =
        [palette::CREAM, palette::GOLD, palette::CORAL][usize::from(combo.multiplier() / 3).min(2)];
    let count = heading(combo.count.to_string(), colour.with_alpha(fade));
    let times = (combo.multiplier() > 1)
        .then(|| text(format!("×{}", combo.multiplier()), palette::TEAL.with_alpha(fade)));
    let plaque = centred([count].into_iter().chain(times))
        .padding(8.0, 0.0)
        .background(palette::INK.with_alpha(0.75 * fade));

    // It jumps at each new victim, and floats off when they stop coming.
    let lift = 2.5 * view.scale + 50.0 + 24.0 * (1.0 - combo.freshness());
    let corner = (view.pixel_of(*place) / ui.0 - Vec2::new(WIDTH / 2.0, lift))
        .max(view.usable.min / ui.0)
        .round();
    column([centred([plaque.click_through()])]).width(WIDTH).pinned(UiRect {
        left: px(corner.x),
        top: px(corner.y),
        ..UiRect::AUTO
    })
}
