//! The camera: shows a small map whole, follows the player on a large one, and zooms.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::mouse::MouseScrollPixelsPerLine,
    prelude::*,
};

use super::{Cursor, effects::Shake};
use crate::{
    chase::{Body, ChaseGrid, tile_at},
    game::{
        Mode,
        input::{InputApp, Shortcut},
        session::Opened,
        ui::{Inset, Menu},
    },
    nav::Tile,
    sim::Player,
};

/// Pixels to a tile, before the interface's scale: while following, at the least for showing a
/// map whole, and at the closest.
const FOLLOWING: f32 = 32.0;
const SMALLEST_WHOLE: f32 = 12.0;
const CLOSEST: f32 = 160.0;
/// What one key press or notch of the wheel multiplies the scale by.
const NOTCH: f32 = std::f32::consts::SQRT_2;
/// How quickly the camera catches up, as a rate of decay a second.
const EAGERNESS: f32 = 9.0;
/// With more tiles in view than this, the map is drawn as one pixel to a tile.
const MOST_TILES: f32 = 30_000.0;

pub(super) fn plugin(app: &mut App) {
    let modes = &[Mode::Play, Mode::Swarm, Mode::Lab, Mode::Edit];
    let shortcut = |name, help, keys| Shortcut::new(name, help).keys(keys).in_modes(modes);
    for (name, keys, notches) in [("zoom in", "+ =", 1.0), ("zoom out", "-", -1.0)] {
        let zoom = move |mut view: ResMut<View>| view.zoom_by(notches);
        app.add_action(shortcut(name, "Zoom", keys).repeating(), zoom);
    }
    let whole_map = |mut view: ResMut<View>| {
        let whole = view.zoom != Zoom::Whole;
        view.show_whole(whole);
    };
    app.init_resource::<View>()
        .add_action(shortcut("whole map", "See the whole map", "v"), whole_map)
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
        })
        .add_observer(|_: On<Opened>, mut view: ResMut<View>| {
            view.zoom = Zoom::Auto;
            view.cut = true;
        })
        .add_observer(wheel)
        .add_observer(pan);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Zoom {
    #[default]
    Auto,
    Whole,
    Scale(f32),
}

/// What is in view. Pixels are the window's logical ones.
#[derive(Resource)]
pub struct View {
    /// Pixels to a tile.
    pub scale: f32,
    /// The part of the window that the interface leaves free.
    pub usable: Rect,
    /// How near the camera follows the player, as a share of the usual scale.
    pub closeness: f32,
    /// The point of the map in the middle of that part.
    focus: Vec2,
    window: Vec2,
    zoom: Zoom,
    /// Whether to jump to the next view instead of gliding there.
    cut: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            scale: FOLLOWING,
            usable: Rect::default(),
            closeness: 1.0,
            focus: Vec2::ZERO,
            window: Vec2::ONE,
            zoom: Zoom::Auto,
            cut: true,
        }
    }
}

impl View {
    /// The point of the map under a pixel of the window.
    pub fn point_at(&self, pixel: Vec2) -> Vec2 {
        self.focus + (pixel - self.usable.center()) / self.scale
    }

    /// The pixel of the window that shows a point of the map.
    pub fn pixel_of(&self, point: Vec2) -> Vec2 {
        self.usable.center() + (point - self.focus) * self.scale
    }

    /// Shows the whole map, or goes back to the usual scale.
    pub fn show_whole(&mut self, whole: bool) {
        self.zoom = if whole { Zoom::Whole } else { Zoom::Auto };
    }

    fn zoom_by(&mut self, notches: f32) {
        let from = if let Zoom::Scale(scale) = self.zoom { scale } else { self.scale };
        self.zoom = Zoom::Scale(from * NOTCH.powf(notches.clamp(-8.0, 8.0)));
    }

    /// The part of the map behind the whole window.
    pub fn area(&self) -> Rect {
        Rect { min: self.point_at(Vec2::ZERO), max: self.point_at(self.window) }
    }

    /// The part of the map that the interface leaves free.
    pub fn clear_area(&self) -> Rect {
        Rect { min: self.point_at(self.usable.min), max: self.point_at(self.usable.max) }
    }

    /// The tiles of `grid` in view, and a few around them, row by row.
    pub fn tiles(&self, grid: &ChaseGrid) -> impl Iterator<Item = Tile> + use<> {
        let area = self
            .area()
            .inflate(1.0)
            .intersect(Rect { min: Vec2::ZERO, max: grid.bounds().max - 0.5 });
        let (first, last) = (tile_at(area.min), tile_at(area.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
    }

    /// Whether tiles are too many and too small to draw one by one.
    pub fn is_far(&self) -> bool {
        self.area().size().element_product() > MOST_TILES
    }
}

/// A pointer's event is aimed at the window itself when no widget is under it.
fn wheel(
    scroll: On<PointerScroll>,
    windows: Query<(), With<Window>>,
    line: Res<MouseScrollPixelsPerLine>,
    mut view: ResMut<View>,
) {
    if windows.contains(scroll.original_event_target()) {
        view.zoom_by(scroll.to_lines(&line).y);
    }
}

fn pan(drag: On<PointerDrag>, windows: Query<(), With<Window>>, mut view: ResMut<View>) {
    if drag.button == PointerButton::Middle && windows.contains(drag.original_event_target()) {
        let shift = drag.delta / view.scale;
        view.focus -= shift;
    }
}

pub(super) fn frame(
    (time, fixed): (Res<Time<Real>>, Res<Time<Fixed>>),
    (grid, mode, cursor, menu): (Res<ChaseGrid>, Res<State<Mode>>, Res<Cursor>, Res<Menu>),
    (insets, ui): (Query<&Inset>, Res<UiScale>),
    window: Single<&Window>,
    player: Single<&Body, With<Player>>,
    mut view: ResMut<View>,
) {
    let under_mouse = view.point_at(cursor.mouse);
    view.window = window.size().max(Vec2::ONE);
    let whole_window = Rect { min: Vec2::ZERO, max: view.window };
    view.usable = insets.iter().fold(whole_window, |usable, inset| Rect {
        min: usable.min.max(Vec2::new(inset.left, inset.top) * ui.0),
        max: usable.max.min(whole_window.max - Vec2::new(inset.right, inset.bottom) * ui.0),
    });
    let room = view.usable.size().max(Vec2::ONE);

    // A map with no wall of its own round it is shown with the one that lies outside.
    let corners = [(0, 0), (grid.width() as i32 - 1, grid.height() as i32 - 1)];
    let margin = f32::from(corners.iter().any(|&(x, y)| grid.is_open(Tile::new(x, y))));
    let size = grid.bounds().max + 2.0 * margin;
    let whole = (room / size).min_element();
    let crisp = |scale| crisp(scale * window.scale_factor()) / window.scale_factor();
    let wanted = match view.zoom {
        _ if **mode == Mode::Title => crisp((room / size).max_element() + 8.0),
        Zoom::Auto
            if whole < SMALLEST_WHOLE * ui.0
                || whole < FOLLOWING * ui.0 / 1.7 && mode.is_for_playing() =>
        {
            FOLLOWING * view.closeness * ui.0
        }
        Zoom::Auto | Zoom::Whole => crisp(whole.min(2.0 * FOLLOWING * ui.0)),
        Zoom::Scale(scale) => {
            let scale = scale.min(CLOSEST * ui.0).max(whole.min(FOLLOWING));
            view.zoom = Zoom::Scale(scale);
            scale
        }
    };

    let cut = std::mem::take(&mut view.cut);
    let ease = if cut { 1.0 } else { 1.0 - (-EAGERNESS * time.delta_secs()).exp() };
    let nearly = (wanted / view.scale - 1.0).abs() < 0.003;
    view.scale = if nearly { wanted } else { view.scale * (wanted / view.scale).powf(ease) };

    let reach = room / view.scale / 2.0;
    let free = Cursor::MODES.contains(&mode) && !cut;
    view.focus = if free && cursor.by_keys {
        view.focus
            .lerp(view.focus.clamp(cursor.point - reach * 0.7, cursor.point + reach * 0.7), ease)
    } else if free && **mode != Mode::Lab {
        // Zooming keeps the point under the mouse where it is.
        let drift = view.point_at(cursor.mouse) - under_mouse;
        view.focus - if menu.is_open() { Vec2::ZERO } else { drift }
    } else {
        view.focus.lerp(player.drawn(fixed.overstep_fraction()), ease)
    };
    let slack = (size / 2.0 - reach).max(Vec2::ZERO);
    view.focus = view.focus.clamp(grid.bounds().max / 2.0 - slack, grid.bounds().max / 2.0 + slack);
}

/// Rounds a scale down to a whole or half number of real pixels to each pixel of the art, if that
/// wastes little room.
fn crisp(scale: f32) -> f32 {
    let rounded = (scale / 8.0).floor() * 8.0;
    if rounded > 0.85 * scale { rounded } else { scale }
}

pub(super) fn aim(
    (view, grid, shake): (Res<View>, Res<ChaseGrid>, Res<Shake>),
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    // The window's corner sits on a whole real pixel of the map, so that the art does not shimmer.
    let real = view.scale * window.scale_factor();
    let corner = ((view.area().min + shake.offset()) * real).round() / real;
    transform.translation = grid.to_world(corner + view.window / 2.0 / view.scale).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.scale.recip();
    }
}
