//! A small picture of the whole map, when the whole map is not in view.

use bevy::prelude::*;

use super::{Canvas, Outdated, View, horde::dot_colour, overview::terrain_colours};
use crate::{
    chase::{Body, ChaseGrid, centre_of},
    game::{Mode, assets::Sheets, input::Device, ui::palette},
    sim::{Enemy, Exit, Gem, Level, Player, Prop},
};

/// The longer side, in pixels.
const SIDE: f32 = 150.0;
/// Seconds between two pictures.
const INTERVAL: f32 = 0.1;
/// More gems than this would hide the enemies, and are left out.
const MOST_GEMS: usize = 60;

pub(super) fn spawn(mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, ..default() };
    let frame = Outline::new(px(2), px(0), palette::INK);
    commands.spawn((
        Minimap,
        Canvas::default(),
        ImageNode::default(),
        node,
        frame,
        Pickable::IGNORE,
    ));
}

#[derive(Component)]
pub(super) struct Minimap;

pub(super) fn paint(
    device: Res<Device>,
    (time, view, grid, level): (Res<Time<Real>>, Res<View>, Res<ChaseGrid>, Res<Level>),
    (sheets, outdated, mode, ui): (Res<Sheets>, Res<Outdated>, Res<State<Mode>>, Res<UiScale>),
    minimap: Single<(&mut Canvas, &mut Node), With<Minimap>>,
    enemies: Query<(&Enemy, &Body)>,
    goals: Query<(&Prop, Has<Gem>), Or<(With<Gem>, With<Exit>)>>,
    player: Single<&Body, With<Player>>,
    mut due: Local<f32>,
) {
    if time.elapsed_secs() < *due && *outdated != Outdated::Everything {
        return;
    }
    *due = time.elapsed_secs() + INTERVAL;
    let (mut canvas, mut node) = minimap.into_inner();
    let (whole, seen) = (grid.bounds(), view.clear_area());
    if **mode == Mode::Title || seen.size().cmpge(whole.size() - 0.5).all() {
        return *canvas = Canvas::default();
    }

    let pixel = whole.max.max_element() / SIDE;
    canvas.cover(whole, pixel);
    let terrain = terrain_colours(&sheets, level.map());
    let inner = seen.inflate(-pixel);
    canvas.paint(whole, |point| {
        if seen.contains(point) && !inner.contains(point) {
            palette::pixel(palette::DIM)
        } else {
            terrain(point)
        }
    });
    enemies.iter().for_each(|(enemy, body)| canvas.plot(body.position, dot_colour(enemy.kind)));
    let mut mark = |point, colour| {
        canvas.paint(Rect::from_center_size(point, Vec2::splat(3.0 * pixel)), |_| {
            palette::pixel(colour)
        })
    };
    let gems_fit = goals.count() <= MOST_GEMS;
    for (prop, is_gem) in goals.iter().filter(|&(_, is_gem)| gems_fit || !is_gem) {
        mark(centre_of(prop.0), if is_gem { palette::GOLD } else { palette::TEAL });
    }
    mark(player.position, Color::WHITE);

    let size = whole.max / pixel;
    (node.width, node.height) = (px(size.x), px(size.y));
    // On a touch screen, the pause button has the very corner.
    let margin = if *device == Device::Touch { 64.0 / ui.0 } else { 10.0 };
    // It keeps to the top right, unless the player runs under it there.
    let in_corner = ((player.position - seen.min.with_x(seen.max.x)).abs() * view.scale / ui.0)
        .cmplt(size + Vec2::new(50.0 + margin, 60.0))
        .all();
    node.left = px(if in_corner { 10.0 } else { view.usable.max.x / ui.0 - size.x - margin });
    node.top = px(view.usable.min.y / ui.0 + 10.0);
}
