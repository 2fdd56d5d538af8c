//! What the overlays' colours mean.

use bevy::prelude::*;

use super::{
    age::COLOURS as AGES,
    overlays::{CLOSED, HEAT, OPEN, Overlay, Overlays, Sketch},
};
use crate::game::ui::{Panel, Widget, column, nothing, palette, row, small, swatch};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Panel::new(legend)));
}

fn legend(overlays: Res<Overlays>, sketch: Single<&Sketch>) -> Widget {
    if overlays.is_empty() {
        return nothing();
    }
    let line = |overlay: Overlay| {
        let far = format!("{:.0}", sketch.furthest);
        let entries: &[(Color, &str)] = match overlay {
            Overlay::Routes => &[(Color::WHITE, "each enemy's route")],
            Overlay::Search => &[(OPEN, "open"), (CLOSED, "closed")],
            Overlay::Heat => &[(HEAT[0], "cost 0"), (HEAT[1], "to"), (HEAT[2], &far)],
            Overlay::Arrows => &[(palette::DIM, "towards where the search began, when zoomed in")],
            Overlay::Age => &[
                (AGES[0], "enemy with a current route"),
                (AGES[1], "an older one"),
                (AGES[2], "none"),
            ],
            Overlay::Walls => &[(palette::VERMILION, "wall")],
        };
        let entries = entries
            .iter()
            .flat_map(|&(colour, text)| [swatch(colour), small(text, palette::CREAM)]);
        row([small(overlay.key(), palette::GOLD)].into_iter().chain(entries))
    };
    column(Overlay::ALL.into_iter().filter(|overlay| overlays.contains(overlay)).map(line))
        .pinned(UiRect { left: px(0), bottom: px(0), ..UiRect::AUTO })
        .padding(6.0, 2.0)
        .background(palette::INK.with_alpha(0.96))
        .click_through()
}
