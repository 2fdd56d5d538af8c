//! The interface. Systems describe [`Panel`](panel::Panel)s as plain rows each frame, and one
//! system keeps the UI nodes in step with them.

mod help;
mod hud;
pub mod menu;
pub mod notice;
pub mod pages;
pub mod palette;
pub mod panel;
mod result;
pub mod sidebar;

use bevy::prelude::*;

use super::{Mode, Phase, Stage, view::Insets};
use crate::sim::{Outcome, Round};

/// The smallest window that the interface fits without shrinking.
const SMALLEST: Vec2 = Vec2::new(800.0, 600.0);
/// The window for which it is laid out.
const USUAL: Vec2 = Vec2::new(1280.0, 720.0);

pub fn plugin(app: &mut App) {
    app.add_plugins((
        panel::plugin,
        menu::plugin,
        hud::plugin,
        notice::plugin,
        result::plugin,
        sidebar::plugin,
    ))
    .add_systems(Update, fit_window.before(Phase::Camera))
    .add_systems(Update, name_window.in_set(Phase::Interface));
}

fn fit_window(
    window: Single<&Window>,
    mode: Res<State<Mode>>,
    mut scale: ResMut<UiScale>,
    mut insets: ResMut<Insets>,
) {
    // Growing by halves keeps the font's pixels whole.
    let grown = ((window.size() / USUAL).min_element() * 2.0).floor() / 2.0;
    let wanted = grown.max((window.size() / SMALLEST).min_element().clamp(0.1, 1.0));
    if scale.0 != wanted {
        scale.0 = wanted;
    }
    *insets = match **mode {
        Mode::Title => Insets::default(),
        Mode::Play | Mode::Swarm => Insets { top: hud::HEIGHT, right: 0.0 },
        Mode::Lab | Mode::Edit => Insets { top: 0.0, right: sidebar::WIDTH },
    };
}

fn name_window(
    mode: Res<State<Mode>>,
    stage: Res<Stage>,
    round: Res<Round>,
    mut window: Single<&mut Window>,
) {
    let state = match (**mode, round.outcome) {
        (Mode::Edit, _) => " (editor)",
        (Mode::Lab, _) => " (lab)",
        (_, Some(Outcome::Escaped)) => " (escaped)",
        (_, Some(Outcome::Caught)) => " (caught)",
        (_, None) => "",
    };
    let title = if **mode == Mode::Title {
        "Wassa".into()
    } else {
        format!("Wassa: {}{state}", shorten(&stage.name(), 80))
    };
    if window.title != title {
        window.title = title;
    }
}

/// `text`, cut to at most so many characters.
pub fn shorten(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(3)).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}

/// Minutes, seconds and tenths.
fn clock_face(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
