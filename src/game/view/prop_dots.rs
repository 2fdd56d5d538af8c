//! The things that stay put, as dots, when there are too many in view for sprites.

use bevy::prelude::*;

use super::{Canvas, Layer, View};
use crate::{
    chase::{ChaseGrid, centre_of},
    game::ui::palette,
    sim::{Exit, Gem, Nest, Prop},
};

const MOST_SPRITES: usize = 30_000;
/// The least side of a dot, in pixels.
const SMALLEST_DOT: f32 = 2.0;

#[derive(Component)]
pub(super) struct PropDots;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((PropDots, Canvas::on_map(Layer::Props)));
}

pub(super) fn are_unused(dots: Single<&Canvas, With<PropDots>>) -> bool {
    dots.is_blank()
}

pub(super) fn draw(
    (view, grid): (Res<View>, Res<ChaseGrid>),
    props: Query<(&Prop, Has<Gem>, Has<Nest>, Has<Exit>)>,
    mut dots: Single<&mut Canvas, With<PropDots>>,
) {
    let area = view.area().inflate(1.0).intersect(grid.bounds());
    let in_view = || props.iter().filter(|(prop, ..)| area.contains(centre_of(prop.0)));
    if in_view().nth(MOST_SPRITES).is_none() {
        return;
    }
    let [gem, nest, exit, other] =
        [palette::GOLD, palette::CORAL, palette::TEAL, palette::DIM].map(palette::pixel);
    let dots = &mut **dots;
    dots.cover(area, (SMALLEST_DOT / view.scale).ceil());
    for (prop, is_gem, is_nest, is_exit) in in_view() {
        let colour = match () {
            () if is_gem => gem,
            () if is_nest => nest,
            () if is_exit => exit,
            () => other,
        };
        dots.plot(centre_of(prop.0), colour);
    }
}
