//! The title screen, and the title of the window.

use bevy::prelude::*;

use crate::{
    game::{
        GameSystems, Mode, Slot,
        input::{Device, perform},
        session::{OpenMap, RoundStarted},
        ui::{
            self, Menu, Page, Picture, Widget, button, card, centred, gap, palette, shorten, text,
        },
    },
    sim::{Autopilot, Outcome, Round},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(Update, name_window.in_set(GameSystems::Present));
}

fn open(started: On<RoundStarted>, mut commands: Commands, mut menu: ResMut<Menu>) {
    if started.0 == Mode::Title {
        commands.init_resource::<Autopilot>();
        menu.open(Page::new("title", page).on_back(|| ()));
    }
}

fn page(device: Res<Device>) -> Widget {
    let quit = cfg!(not(target_arch = "wasm32")).then(|| button("Quit", perform("quit")));
    let entries = [
        ui::entries(Slot::Title),
        button("Settings", perform("settings")),
        button("Help", perform("help")),
    ];
    let lines = [
        centred([ui::picture(Picture::Logo, Color::WHITE).size(320.0, 112.0)]),
        centred([text("They know the shortest way.", palette::TEAL)]),
        gap(10.0),
        ui::scrolling(entries.into_iter().chain(quit)),
        gap(6.0),
        centred((*device == Device::Keyboard).then(|| text("↑ ↓ and Enter", palette::DIM))),
    ];
    card("", palette::CREAM, lines).pinned(UiRect { left: px(24), ..UiRect::AUTO })
}

fn name_window(
    (mode, open, round): (Res<State<Mode>>, Res<OpenMap>, Res<Round>),
    mut window: Single<&mut Window>,
) {
    let state = match (**mode, round.outcome) {
        (Mode::Edit, _) => " (editor)",
        (Mode::Lab, _) => " (lab)",
        (_, Some(Outcome::Escaped)) => " (escaped)",
        (_, Some(Outcome::Caught)) => " (caught)",
        (_, None) => "",
    };
    let title = match **mode {
        Mode::Title => "Wassa".into(),
        _ => format!("Wassa: {}{state}", shorten(&open.name(), 80)),
    };
    if window.title != title {
        window.title = title;
    }
}
