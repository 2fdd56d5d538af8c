//! Pictures of the search that is really steering, laid over the map.

use bevy::{platform::time::Instant, prelude::*};

use super::{Reset, Searches, age, routes};
use crate::{
    chase::{ChaseGrid, centre_of, tile_at},
    game::{
        GameSystems, Mode,
        assets::Cell,
        input::{InputApp, Shortcut},
        ui::palette::{self, pixel},
        view::{Batch, Canvas, Layer, Pixel, View},
    },
};

/// Below this many pixels to a tile, routes are pixels and there are no arrows.
pub const SMALLEST_DETAIL: f32 = 12.0;
/// The picture is redrawn only so often that it takes this share of the time.
const TIME_SHARE: f32 = 0.03;
/// The cost between two contour lines of the heat map, as a share of its whole range.
const CONTOUR: f32 = 0.1;

pub fn plugin(app: &mut App) {
    for overlay in Overlay::ALL {
        let shortcut = Shortcut::new(overlay.name(), "Overlays").keys(&overlay.key().to_string());
        let modes = &[Mode::Play, Mode::Swarm, Mode::Lab];
        app.add_action(shortcut.in_modes(modes), move |mut overlays: ResMut<Overlays>| {
            if overlays.on.extract_if(.., |on| *on == overlay).count() == 0 {
                overlays.on.push(overlay);
            }
        });
    }
    app.init_resource::<Overlays>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Sketch::default(), Canvas::on_map(Layer::Overlay)));
        })
        .add_systems(OnEnter(Mode::Edit), |mut overlays: ResMut<Overlays>| overlays.on.clear())
        .add_systems(OnEnter(Mode::Title), |mut overlays: ResMut<Overlays>| overlays.on.clear())
        .add_systems(OnExit(Mode::Lab), |mut overlays: ResMut<Overlays>| {
            overlays.left_with = Some(std::mem::take(&mut overlays.on));
        })
        .add_systems(OnEnter(Mode::Lab), |mut overlays: ResMut<Overlays>| {
            match overlays.left_with.take() {
                Some(on) => overlays.on = on,
                None => overlays.show(Overlay::Routes),
            }
        })
        .add_observer(|_: On<Reset>, mut overlays: ResMut<Overlays>| overlays.left_with = None)
        .add_systems(
            Update,
            (sketch, draw, age::draw).chain().run_if(is_wanted).in_set(GameSystems::Overlays),
        );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Routes,
    Search,
    Heat,
    Arrows,
    Age,
    Walls,
}

impl Overlay {
    pub const ALL: [Self; 6] =
        [Self::Routes, Self::Search, Self::Heat, Self::Arrows, Self::Age, Self::Walls];

    pub fn key(self) -> char {
        ['1', '2', '3', '4', '5', '0'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["routes", "open and closed", "distance", "arrows", "route age", "walls"][self as usize]
    }
}

/// The overlays that are on.
#[derive(Resource, Default, Deref)]
pub struct Overlays {
    #[deref]
    on: Vec<Overlay>,
    /// Those that were on when the lab was last left.
    left_with: Option<Vec<Overlay>>,
}

impl Overlays {
    pub fn show(&mut self, overlay: Overlay) {
        if !self.on.contains(&overlay) {
            self.on.push(overlay);
        }
    }
}

pub const OPEN: Color = palette::YELLOW;
pub const CLOSED: Color = palette::BLUE;

/// From near to far. It darkens all the way, so it reads without its hues.
pub const HEAT: [Color; 3] =
    [palette::YELLOW, palette::VERMILION, Color::srgb_u8(0x2a, 0x14, 0x6b)];

/// What was last worked out, to be drawn until it is worked out again.
#[derive(Component, Default)]
pub struct Sketch {
    lines: Vec<[Vec2; 2]>,
    pub arrows: Vec<[Vec2; 2]>,
    /// The cost at the cold end of the heat map.
    pub furthest: f32,
    due: Option<Instant>,
}

fn is_wanted(overlays: Res<Overlays>) -> bool {
    !overlays.is_empty() || overlays.is_changed()
}

fn tint(colour: Color, alpha: f32) -> Pixel {
    pixel(colour.with_alpha(alpha))
}

fn sketch(
    (overlays, view, grid): (Res<Overlays>, Res<View>, Res<ChaseGrid>),
    searches: Searches,
    sheet: Single<(&mut Sketch, &mut Canvas)>,
) {
    let (started, (mut sketch, mut canvas)) = (Instant::now(), sheet.into_inner());
    if sketch.due.is_some_and(|due| started < due) && !overlays.is_changed() {
        return;
    }
    let (sketch, canvas) = (&mut *sketch, &mut *canvas);
    let (on, detailed) = (|overlay| overlays.contains(&overlay), view.scale >= SMALLEST_DETAIL);
    let whole = grid.bounds();
    let area = view.area().inflate(view.area().width() / 16.0).intersect(whole);
    sketch.lines.clear();
    sketch.arrows.clear();
    let needs_canvas = overlays
        .iter()
        .any(|overlay| !(detailed && matches!(overlay, Overlay::Routes | Overlay::Arrows)));
    canvas.cover(if needs_canvas { area } else { Rect::default() }, (1.5 / view.scale).ceil());

    let (field, router) = (searches.field(), searches.router());
    if on(Overlay::Heat) || on(Overlay::Search) || on(Overlay::Walls) {
        let ramp: [Pixel; 64] = std::array::from_fn(|step| {
            let along = step as f32 / 63.0 * 2.0;
            let (near, far) = if along < 1.0 { (HEAT[0], HEAT[1]) } else { (HEAT[1], HEAT[2]) };
            let band = (step as f32 / 63.0 / CONTOUR) as u32 % 2;
            tint(
                near.mix(&far, if along < 1.0 { along } else { along - 1.0 }),
                0.3 + 0.12 * band as f32,
            )
        });
        let [closed, wall] = [tint(CLOSED, 0.25), tint(palette::VERMILION, 0.55)];
        let (heat, search, walls) = (on(Overlay::Heat), on(Overlay::Search), on(Overlay::Walls));
        let (range, mut furthest) = (sketch.furthest.max(1.0), 0.0f32);
        canvas.paint(area, |point| {
            let tile = tile_at(point);
            // The cost of the tile, and whether the current search found it.
            let known = match (router, field) {
                _ if !grid.is_open(tile) => return if walls { wall } else { [0; 4] },
                (Some(router), _) => router.score(&grid, tile).map(|score| (score.g, true)),
                (_, Some(field)) => {
                    field.entry(&grid, tile).map(|entry| (entry.cost, entry.settled))
                }
                _ => None,
            };
            furthest = furthest.max(known.map_or(0.0, |(cost, _)| cost as f32));
            match known {
                Some((cost, settled)) if heat && (settled || !search) => {
                    ramp[((cost as f32 / range * 63.0) as usize).min(63)]
                }
                Some((_, true)) if search => closed,
                _ => [0; 4],
            }
        });
        sketch.furthest = furthest;
    }
    if on(Overlay::Search) {
        let open = tint(OPEN, 0.5);
        searches.open_tiles().for_each(|tile| canvas.plot(centre_of(tile), open));
    }
    if on(Overlay::Routes) && searches.comparison.shown().is_none() {
        routes::trace(&searches, &grid, area, |from, to| match detailed {
            true if area.contains(from) => sketch.lines.push([from, to]),
            true => {}
            false => canvas.plot(from, [255, 255, 255, 150]),
        });
    }
    if on(Overlay::Arrows) && detailed {
        let arrow = |tile| Some([tile, searches.parent(tile)?].map(centre_of));
        sketch.arrows.extend(view.tiles(&grid).filter_map(arrow));
    }
    if on(Overlay::Age) && !age::has_marks(&searches, &view) {
        let colours = age::COLOURS.map(pixel);
        age::of_each(&searches)
            .for_each(|(body, age)| canvas.plot(body.position, colours[age as usize]));
    }
    sketch.due = Some(started + started.elapsed().div_f32(TIME_SHARE));
}

fn draw(view: Res<View>, sketch: Single<&Sketch>, mut batch: ResMut<Batch>) {
    let (faint, bright) = (LinearRgba::WHITE.with_alpha(0.5), LinearRgba::WHITE.with_alpha(0.75));
    for &[from, to] in &sketch.arrows {
        batch.turned(Cell::POINTER, from, (to - from).normalize_or_zero() * 0.45, faint);
    }
    for &[from, to] in &sketch.lines {
        batch.line(from, to, 2.0 / view.scale, bright);
    }
}
