//! One enemy or tile, looked at closely.

use bevy::prelude::*;

use super::{Lab, Reset, Searches, compare::Comparison, searches::top_left, shortcut};
use crate::{
    chase::{Body, ChaseStatus, centre_of, tile_at},
    game::{
        assets::Cell,
        input::InputApp,
        ui::palette,
        view::{Batch, Gesture, View},
    },
    map::Symbol,
    nav::{Field, Tile},
    sim::{Enemy, Level},
};

/// A click this near an enemy picks it, in tiles.
const PICK_REACH: f32 = 0.7;
/// Slower than this, in tiles a second, an enemy with a route is being held up.
const HELD_UP: f32 = 0.5;
/// The most tiles of the route that are drawn.
const MOST_TILES: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Inspected>()
        .init_resource::<Findings>()
        .add_action(shortcut("lab inspect", "Inspect the next enemy", "i"), next_enemy)
        .add_observer(|_: On<Reset>, mut inspected: ResMut<Inspected>| *inspected = default());
}

#[derive(Resource, Clone, Copy, Default)]
pub enum Inspected {
    #[default]
    Nothing,
    Tile(Tile),
    Enemy(Entity),
}

impl Inspected {
    pub fn enemy(&self) -> Option<Entity> {
        if let Self::Enemy(enemy) = *self { Some(enemy) } else { None }
    }
}

/// What the sidebar says about it: what it is, its figures, and what it is doing.
#[derive(Resource, Default)]
pub struct Findings(pub [String; 3]);

pub(super) fn pick(
    mut gestures: MessageReader<Gesture>,
    (lab, comparison): (Res<Lab>, Res<Comparison>),
    enemies: Query<(Entity, &Enemy, &Body)>,
    mut inspected: ResMut<Inspected>,
) {
    for gesture in gestures.read() {
        if let Gesture::Begin { at, erase } = *gesture
            && lab.hand.is_none()
            && comparison.handle_at(at).is_none()
        {
            let distance = |(_, _, body): &(_, _, &Body)| body.position.distance(at);
            let near = enemies.iter().filter(|enemy| distance(enemy) < PICK_REACH);
            *inspected = match near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                _ if erase => Inspected::Nothing,
                Some((enemy, ..)) => Inspected::Enemy(enemy),
                None => Inspected::Tile(tile_at(at)),
            };
        }
    }
}

fn next_enemy(enemies: Query<(Entity, &Enemy, &Body)>, mut inspected: ResMut<Inspected>) {
    let last = inspected
        .enemy()
        .and_then(|enemy| enemies.get(enemy).ok())
        .map_or(0, |(_, enemy, _)| enemy.number);
    let next = enemies.iter().min_by_key(|(_, enemy, _)| (enemy.number <= last, enemy.number));
    *inspected = next.map_or(Inspected::Nothing, |(enemy, ..)| Inspected::Enemy(enemy));
}

fn figures(g: f64, h: f64) -> String {
    format!("g {g:.2}  h {h:.2}  f {:.2}", g + h)
}

/// The shown search's own figures for `tile`, and what the tile is to it. The shared search has no
/// heuristic, and tells no cost until it is final.
fn describe_tile(searches: &Searches, tile: Tile) -> [String; 2] {
    let entry = searches.field().and_then(|field| field.entry(&searches.grid, tile));
    let known = match searches.router() {
        Some(router) => {
            router.score(&searches.grid, tile).map(|score| (figures(score.g, score.h), true))
        }
        None => entry.map(|entry| (figures(entry.cost, 0.0), entry.settled)),
    };
    let is_open = searches.open_tiles().any(|open| open == tile);
    let (figures, state) = match known {
        Some((figures, true)) if is_open => (figures, "open: its cost may yet fall"),
        _ if is_open => (String::new(), "open: its cost may yet fall"),
        Some((figures, true)) => (figures, "closed: the search is done with it"),
        Some((figures, false)) => (figures, "from an older search"),
        None => (String::new(), "not reached by the search"),
    };
    [figures, state.into()]
}

fn doing(status: ChaseStatus, body: &Body) -> &'static str {
    match status {
        ChaseStatus::Waiting => "waits: no search has reached it",
        ChaseStatus::Blocked => "waits: a new wall cuts its route",
        ChaseStatus::CutOff => "no way in: gets as near as it can",
        ChaseStatus::NoTarget => "waits: it has no target",
        ChaseStatus::Unreachable => "waits: no route leads to its goal",
        ChaseStatus::Idle => "sleeps until the player is near",
        ChaseStatus::Fleeing => "runs away",
        ChaseStatus::Stunned => "is stunned",
        ChaseStatus::Arrived => "has arrived",
        ChaseStatus::Stale if body.velocity.length() < HELD_UP => "waits for a newer route",
        ChaseStatus::Stale => "follows an older route",
        ChaseStatus::Chasing if body.velocity.length() < HELD_UP => {
            "waits: the crowd is in the way"
        }
        ChaseStatus::Chasing => "follows a cheapest route",
    }
}

pub(super) fn examine(
    (inspected, level, view): (Res<Inspected>, Res<Level>, Res<View>),
    searches: Searches,
    enemies: Query<&Enemy>,
    mut findings: ResMut<Findings>,
    mut batch: ResMut<Batch>,
) {
    let chosen = inspected
        .enemy()
        .and_then(|entity| enemies.get(entity).ok().zip(searches.chasers.get(entity).ok()));
    let route: Vec<_> = match (*inspected, chosen) {
        (Inspected::Tile(tile), _) => {
            let [figures, state] = describe_tile(&searches, tile);
            findings.0 = [format!("{} at {tile}", level.map().get(tile).name()), figures, state];
            let back = std::iter::successors(Some(tile), |&tile| searches.parent(tile));
            back.take(MOST_TILES).map(centre_of).collect()
        }
        (_, Some((enemy, (entity, body, &status, own)))) => {
            let field = searches.routes.field(entity);
            let entry = |field: &Field| field.entry(&searches.grid, top_left(field, body));
            let (figures, status) = match (field.map(entry), own) {
                (Some(Some(entry)), _) => (figures(entry.cost, 0.0), status),
                // While time stands still, a restarted search has not yet told its chasers.
                (Some(None), _) if matches!(status, ChaseStatus::Chasing | ChaseStatus::Stale) => {
                    (String::new(), ChaseStatus::Waiting)
                }
                (None, Some(own)) => {
                    (format!("own route: cost {:.2}", own.route().cost(&searches.grid)), status)
                }
                _ => (String::new(), status),
            };
            let name = format!("{} {}", Symbol::Enemy(enemy.kind).name(), enemy.number);
            findings.0 =
                [format!("{name} at {}", body.tile()), figures, doing(status, body).into()];
            searches.routes.ahead(entity).take(MOST_TILES).collect()
        }
        _ => return *findings = default(),
    };
    for pair in route.windows(2) {
        batch.line(pair[0], pair[1], 4.0 / view.scale, palette::GOLD);
    }
    if let Some(&at) = route.first() {
        batch.tinted(Cell::RING, at, (24.0 / view.scale).max(1.5), palette::GOLD);
    }
}
