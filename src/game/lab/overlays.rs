//! Pictures of the search that is really steering, laid over the map.

use bevy::{ecs::system::SystemParam, platform::time::Instant, prelude::*};

use super::{compare::Comparison, inspect::Inspected, routes};
use crate::{
    chase::{
        Body, ChaseGrid, ChaseStatus, Chaser, OwnSearch, OwnSearches, SharedSearches, centre_of,
        tile_at,
    },
    game::{
        GameSystems, Mode,
        assets::Cell,
        input::{InputApp, Shortcut},
        ui::palette::{self, pixel},
        view::{Batch, Canvas, Layer, Pixel, View},
    },
    nav::{Field, Moves, Router},
};

/// Below this many pixels to a tile, routes are pixels and there are no arrows.
const SMALLEST_DETAIL: f32 = 12.0;
/// The picture is redrawn only so often that it takes this share of the time.
const TIME_SHARE: f32 = 0.03;
/// The cost between two contour lines of the heat map, as a share of its whole range.
const CONTOUR: f32 = 0.1;

pub fn plugin(app: &mut App) {
    for overlay in Overlay::ALL {
        let shortcut = Shortcut::new(overlay.name(), "Overlays").keys(&overlay.key().to_string());
        let modes = &[Mode::Play, Mode::Swarm, Mode::Lab];
        app.add_action(shortcut.in_modes(modes), move |mut overlays: ResMut<Overlays>| {
            if overlays.0.extract_if(.., |on| *on == overlay).count() == 0 {
                overlays.0.push(overlay);
            }
        });
    }
    app.init_resource::<Overlays>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Sketch::default(), Canvas::on_map(Layer::Overlay)));
        })
        .add_systems(OnEnter(Mode::Edit), |mut overlays: ResMut<Overlays>| overlays.0.clear())
        .add_systems(OnEnter(Mode::Learn), |mut overlays: ResMut<Overlays>| overlays.0.clear())
        .add_systems(OnEnter(Mode::Title), |mut overlays: ResMut<Overlays>| overlays.0.clear())
        .add_systems(OnExit(Mode::Lab), |mut overlays: ResMut<Overlays>| overlays.0.clear())
        .add_systems(OnEnter(Mode::Lab), |mut overlays: ResMut<Overlays>| {
            if overlays.0.is_empty() {
                overlays.0 = vec![Overlay::Routes, Overlay::Search];
            }
        })
        .add_systems(
            Update,
            (sketch, draw).chain().run_if(is_wanted).in_set(GameSystems::Overlays),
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
        ["routes", "open and closed", "distance", "next steps", "route age", "walls"][self as usize]
    }
}

/// The overlays that are on.
#[derive(Resource, Default, Deref)]
pub struct Overlays(Vec<Overlay>);

pub const OPEN: Color = palette::YELLOW;
pub const CLOSED: Color = palette::BLUE;
/// Current, one sweep old, and none.
pub const AGES: [Color; 3] = [palette::SKY, palette::ORANGE, Color::WHITE];
/// From near to far. It darkens all the way, so it reads without its hues.
pub const HEAT: [Color; 3] =
    [palette::YELLOW, palette::VERMILION, Color::srgb_u8(0x2a, 0x14, 0x6b)];

/// What was last worked out, to be drawn until it is worked out again.
#[derive(Component, Default)]
pub struct Sketch {
    lines: Vec<[Vec2; 2]>,
    arrows: Vec<[Vec2; 2]>,
    /// The cost at the cold end of the heat map.
    pub furthest: f32,
    due: Option<Instant>,
}

/// The searches, and which of them to show.
#[derive(SystemParam)]
pub struct Searches<'w, 's> {
    shared: Res<'w, SharedSearches>,
    own: Res<'w, OwnSearches>,
    comparison: Res<'w, Comparison>,
    inspected: Res<'w, Inspected>,
    pub chasers: Query<
        'w,
        's,
        (&'static Chaser, &'static Body, &'static ChaseStatus, Option<&'static OwnSearch>),
    >,
}

impl Searches<'_, '_> {
    pub fn field_of(&self, chaser: &Chaser) -> Option<&Field> {
        self.shared.field(chaser.target, chaser.moves)
    }

    /// The shared search of the inspected enemy, or else of the first that follows one.
    pub fn field(&self) -> Option<&Field> {
        let inspected = self.inspected.enemy().and_then(|enemy| self.chasers.get(enemy).ok());
        let sample = || self.chasers.iter().take(64).filter(|(.., own)| own.is_none());
        let (chaser, ..) = inspected
            .filter(|(.., own)| own.is_none())
            .or_else(|| sample().min_by_key(|(chaser, ..)| chaser.moves != Moves::Eight))?;
        self.field_of(chaser)
    }

    /// The point-to-point search to show instead, if there is one.
    pub fn router(&self) -> Option<&Router> {
        self.comparison.shown().or_else(|| self.field().is_none().then(|| self.own.router()))
    }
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
        match (router, field) {
            (Some(router), _) => {
                router.frontier(&grid).for_each(|tile| canvas.plot(centre_of(tile), open))
            }
            (_, Some(field)) => {
                field.frontier(&grid).for_each(|tile| canvas.plot(centre_of(tile), open))
            }
            _ => {}
        }
    }
    if on(Overlay::Routes) && searches.comparison.shown().is_none() {
        routes::trace(&searches, &grid, area, |from, to| match detailed {
            true if area.contains(from) => sketch.lines.push([from, to]),
            true => {}
            false => canvas.plot(from, [255, 255, 255, 150]),
        });
    }
    if let Some(field) = field.filter(|_| on(Overlay::Arrows) && detailed) {
        let step = |tile| {
            Some(
                [tile, field.lead(&grid, tile).filter(|lead| lead.next != tile)?.next]
                    .map(centre_of),
            )
        };
        sketch.arrows.extend(view.tiles(&grid).filter(|&tile| grid.is_open(tile)).filter_map(step));
    }
    if on(Overlay::Age) {
        let colours = AGES.map(|colour| tint(colour, 0.85));
        for (chaser, body, status, own) in &searches.chasers {
            let shared = || searches.field_of(chaser)?.entry(&grid, body.tile());
            let age = match (own, status) {
                (None, _) => shared().map_or(2, |entry| u16::from(!entry.settled)),
                (_, ChaseStatus::Waiting | ChaseStatus::Blocked) => 2,
                (_, status) => u16::from(*status == ChaseStatus::Stale),
            };
            canvas.plot(body.position, colours[usize::from(age)]);
        }
    }
    sketch.due = Some(started + started.elapsed().div_f32(TIME_SHARE));
}

fn draw(view: Res<View>, sketch: Single<&Sketch>, mut batch: ResMut<Batch>) {
    let (faint, bright) = (LinearRgba::WHITE.with_alpha(0.3), LinearRgba::WHITE.with_alpha(0.75));
    for &[from, to] in &sketch.arrows {
        batch.turned(Cell::POINTER, from, (to - from).normalize_or_zero() * 0.45, faint);
    }
    for &[from, to] in &sketch.lines {
        batch.line(from, to, 2.0 / view.scale, bright);
    }
}
