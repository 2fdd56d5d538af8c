//! The meter of how much of its budget the search uses: a setting in play, and always on in the lab.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    chase::{Budget, ChaseStats},
    game::{
        Mode, Slot,
        storage::StorageApp,
        ui::{Panel, UiApp, Widget, gauge, nothing, palette, row, small, stored_toggle},
        view::View,
    },
};

/// It shows the slowest frame of so many seconds.
const PERIOD: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_stored::<Meter>().add_entries(Slot::Settings, 90, setting);
    for mode in [Mode::Play, Mode::Swarm, Mode::Lab] {
        app.add_systems(OnEnter(mode), move |mut commands: Commands| {
            commands.spawn((Panel::new(meter), DespawnOnExit(mode)));
        });
    }
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(default)]
struct Meter {
    budget_meter: bool,
}

fn setting(meter: Res<Meter>) -> Vec<Widget> {
    vec![stored_toggle("Search meter", meter.budget_meter, |it: &mut Meter, on| {
        it.budget_meter = on
    })]
}

fn meter(
    (time, stats, budget): (Res<Time<Real>>, Res<ChaseStats>, Res<Budget>),
    (meter, mode, view, ui): (Res<Meter>, Res<State<Mode>>, Res<View>, Res<UiScale>),
    (mut slowest, mut shown, mut due): (Local<ChaseStats>, Local<ChaseStats>, Local<f32>),
) -> Widget {
    if !meter.budget_meter && **mode != Mode::Lab {
        return nothing();
    }
    if stats.time >= slowest.time {
        slowest.time = stats.time;
        slowest.steps = stats.steps;
    }
    if time.elapsed_secs() >= *due {
        *due = time.elapsed_secs() + PERIOD;
        *shown = std::mem::take(&mut *slowest);
    }
    let reading = format!("Search {:.2}ms of {}", shown.time.as_secs_f32() * 1e3, *budget);
    let used = budget.share_used(&shown);
    let colour = if used > 1.0 { palette::CORAL } else { palette::TEAL };
    let corner = view.usable.min / ui.0;
    row([small(reading, palette::DIM), gauge(48.0, used, colour)])
        .pinned(UiRect { left: px(corner.x), top: px(corner.y), ..UiRect::AUTO })
        .padding(6.0, 2.0)
        .background(palette::INK.with_alpha(0.96))
        .click_through()
}
