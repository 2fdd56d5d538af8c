//! One enemy or tile, looked at closely.

use bevy::prelude::*;

use super::{Lab, compare::Comparison, overlays::Searches, shortcut};
use crate::{
    chase::{Body, ChaseGrid, ChaseStatus, centre_of, tile_at},
    game::{
        assets::Cell,
        input::InputApp,
        session::Opened,
        ui::palette,
        view::{Batch, Gesture, View},
    },
    nav::{Field, Grid, Router, Tile},
    sim::Enemy,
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
        .add_observer(|_: On<Opened>, mut inspected: ResMut<Inspected>| *inspected = default());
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

/// A search's own g, h and f for `tile`. The shared search has no heuristic.
fn figures(grid: &Grid, router: Option<&Router>, field: Option<&Field>, tile: Tile) -> String {
    let score = match router {
        Some(router) => router.score(grid, tile).map(|score| (score.g, score.h)),
        None => field.and_then(|field| field.lead(grid, tile)).map(|lead| (lead.cost, 0.0)),
    };
    match score {
        _ if !grid.is_open(tile) => "a wall".into(),
        Some((g, h)) => format!("g {g:.2}  h {h:.2}  f {:.2}", g + h),
        None => "not reached by the search".into(),
    }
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
    (inspected, grid, view): (Res<Inspected>, Res<ChaseGrid>, Res<View>),
    searches: Searches,
    enemies: Query<&Enemy>,
    mut findings: ResMut<Findings>,
    mut batch: ResMut<Batch>,
) {
    let shared_route = |field: Option<&Field>, tile| {
        field.map_or(Vec::new(), |field| field.route(&grid, tile).take(MOST_TILES).collect())
    };
    let chosen = inspected
        .enemy()
        .and_then(|entity| enemies.get(entity).ok().zip(searches.chasers.get(entity).ok()));
    let (at, route) = match (*inspected, chosen) {
        (Inspected::Tile(tile), _) => {
            let (router, field) = (searches.router(), searches.field());
            let state = match field
                .filter(|_| router.is_none())
                .and_then(|field| field.lead(&grid, tile))
            {
                Some(lead) if lead.settled => "closed: its cost is final",
                Some(_) => "from an older search",
                None => "",
            };
            findings.0 =
                [format!("tile {tile}"), figures(&grid, router, field, tile), state.into()];
            (centre_of(tile), shared_route(field.filter(|_| router.is_none()), tile))
        }
        (_, Some((enemy, (chaser, body, &status, own)))) => {
            let (field, own) =
                (searches.field_of(chaser), own.filter(|own| own.ahead().next().is_some()));
            // While time stands still, a restarted search has not yet told its chasers.
            let forgotten =
                own.is_none() && field.and_then(|field| field.lead(&grid, body.tile())).is_none();
            let status = if forgotten { ChaseStatus::Waiting } else { status };
            let name = crate::map::Symbol::Enemy(enemy.kind).name();
            let score = own.map_or_else(
                || figures(&grid, None, field, body.tile()),
                |own| format!("own search: g = f = {:.2}", own.route().cost(&grid)),
            );
            findings.0 = [
                format!("{name} {} at {}", enemy.number, body.tile()),
                score,
                doing(status, body).into(),
            ];
            (
                body.position,
                own.map_or_else(
                    || shared_route(field, body.tile()),
                    |own| own.ahead().take(MOST_TILES).collect(),
                ),
            )
        }
        _ => {
            return findings.0 = [
                "nothing yet".into(),
                "Click an enemy or a tile, or use".into(),
                "Shift+arrows and Enter.".into(),
            ];
        }
    };
    for pair in route.windows(2) {
        batch.line(centre_of(pair[0]), centre_of(pair[1]), 4.0 / view.scale, palette::GOLD);
    }
    batch.tinted(Cell::RING, at, (24.0 / view.scale).max(1.5), palette::GOLD);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::{Ground, Method, Moves};

    #[test]
    fn the_figures_shown_are_the_searchs_own() {
        let grid =
            Grid::new(
                9,
                3,
                |tile| if tile == Tile::new(4, 0) { Ground::Wall } else { Ground::Floor },
            )
            .unwrap();
        let (from, to, asked) = (Tile::new(0, 0), Tile::new(8, 0), Tile::new(3, 1));
        let mut router = Router::with_method(Moves::Eight, Method::AStar);
        router.find(&grid, from, to).unwrap();
        assert_eq!(figures(&grid, Some(&router), None, asked), "g 3.41  h 5.41  f 8.83");

        let mut field = Field::new(Moves::Four);
        assert_eq!(figures(&grid, None, Some(&field), asked), "not reached by the search");
        field.advance(&grid, to, &[from], &mut 1000);
        assert_eq!(figures(&grid, None, Some(&field), asked), "g 6.00  h 0.00  f 6.00");
    }
}
