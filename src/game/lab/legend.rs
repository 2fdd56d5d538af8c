//! What the overlays' colours mean.

use bevy::prelude::*;

use super::overlays::{AGES, CLOSED, HEAT, OPEN, Overlay, Overlays, Sketch};
use crate::game::{
    Phase,
    ui::{
        palette,
        panel::{Bit, Panel, Row},
    },
};

pub fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        bottom: px(0),
        padding: UiRect::vertical(px(2)),
        ..default()
    };
    app.world_mut().spawn((
        Legend,
        Panel::default(),
        node,
        BackgroundColor(palette::INK.with_alpha(0.96)),
    ));
    app.add_systems(Update, show.in_set(Phase::Interface));
}

#[derive(Component)]
struct Legend;

fn show(
    overlays: Res<Overlays>,
    sketch: Single<&Sketch>,
    mut panel: Single<&mut Panel, With<Legend>>,
) {
    let row = |overlay: Overlay| {
        let far = format!("{:.0}", sketch.furthest);
        let entries: &[(Color, &str)] = match overlay {
            Overlay::Routes => &[(Color::WHITE, "each enemy's route")],
            Overlay::Search => &[(OPEN, "open"), (CLOSED, "closed")],
            Overlay::Heat => &[(HEAT[0], "cost 0"), (HEAT[1], "to"), (HEAT[2], &far)],
            Overlay::Arrows => &[(palette::DIM, "next step, when zoomed in")],
            Overlay::Age => &[(AGES[0], "current"), (AGES[1], "a search old"), (AGES[2], "none")],
            Overlay::Walls => &[(palette::VERMILION, "wall")],
        };
        let entries = entries
            .iter()
            .flat_map(|&(colour, text)| [Bit::Swatch(colour), Bit::data(text, palette::CREAM)]);
        Row::of([Bit::data(overlay.key(), palette::GOLD)].into_iter().chain(entries))
    };
    panel.set_if_neq(Panel(
        Overlay::ALL.into_iter().filter(|overlay| overlays.contains(overlay)).map(row).collect(),
    ));
}
