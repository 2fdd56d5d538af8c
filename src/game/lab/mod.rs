//! The lab: the real searches of a live chase, made visible and adjustable.

mod compare;
mod graph;
mod inspect;
mod legend;
mod overlays;
mod routes;
mod sidebar;
mod tempo;

use std::time::Duration;

use bevy::prelude::*;
pub use tempo::Tempo;

use super::{
    Mode, Phase,
    editor::{Brush, Tool},
    keys::Keys,
    stage::Opened,
};
use crate::{
    chase::{Budget, Chaser, OwnSearch},
    map::{EnemyKind, Symbol},
    nav::Moves,
    sim::{self, Autopilot, Enemy, Level},
};

/// What the keys step through, from the least to the most.
const BUDGETS: [Budget; 8] = [
    Budget::Steps(1),
    Budget::Steps(10),
    Budget::Steps(100),
    Budget::Steps(1000),
    Budget::Time(Duration::from_micros(100)),
    Budget::Time(Duration::from_micros(500)),
    Budget::Time(Duration::from_millis(2)),
    Budget::Time(Duration::from_millis(8)),
];
const HORDES: [u32; 6] = [1, 10, 100, 1000, 10_000, 100_000];
/// What the pointer does: inspect, or paint.
const HANDS: [Option<Symbol>; 4] =
    [None, Some(Symbol::Wall), Some(Symbol::Mud), Some(Symbol::Floor)];

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_plugins((
            tempo::plugin,
            overlays::plugin,
            legend::plugin,
            inspect::plugin,
            compare::plugin,
            graph::plugin,
            sidebar::plugin,
        ))
        .add_systems(OnEnter(Mode::Lab), enter)
        .add_systems(OnExit(Mode::Lab), (leave, equip_enemies).chain())
        .add_systems(
            PreUpdate,
            (adjust, equip_enemies).chain().run_if(in_state(Mode::Lab)).in_set(Phase::Input),
        )
        .add_observer(|_: On<Opened>, mut lab: ResMut<Lab>| {
            *lab = Lab { usual_budget: lab.usual_budget, ..default() }
        });
}

/// The experiment that is set up.
#[derive(Resource, Default)]
pub struct Lab {
    /// The rule for every enemy, instead of each kind's own.
    moves: Option<Moves>,
    /// Whether each enemy has a search of its own.
    separate: bool,
    hand: Option<Symbol>,
    /// The budget to go back to on leaving.
    usual_budget: Budget,
}

/// The entry of `ring` after `now` or, `backwards`, before it.
fn cycled<T: Copy + PartialEq>(ring: &[T], now: T, backwards: bool) -> T {
    let at = ring.iter().position(|&entry| entry == now).unwrap_or(0);
    ring[(at + if backwards { ring.len() - 1 } else { 1 }) % ring.len()]
}

fn enter(mut commands: Commands, budget: Res<Budget>, mut lab: ResMut<Lab>) {
    lab.usual_budget = *budget;
    commands.init_resource::<Autopilot>();
}

fn leave(
    mut commands: Commands,
    mode: Res<State<Mode>>,
    mut budget: ResMut<Budget>,
    mut lab: ResMut<Lab>,
    mut brush: ResMut<Brush>,
) {
    *budget = lab.usual_budget;
    brush.take_up(None);
    *lab = Lab::default();
    if **mode != Mode::Title {
        commands.remove_resource::<Autopilot>();
    }
}

fn adjust(
    mut commands: Commands,
    (keys, autopilot): (Res<Keys>, Option<Res<Autopilot>>),
    (mut lab, mut budget, mut brush): (ResMut<Lab>, ResMut<Budget>, ResMut<Brush>),
    enemies: Query<(), With<Enemy>>,
) {
    for press in keys.iter().filter(|press| !press.repeat) {
        match press.command() {
            Some('b') => {
                // A budget from the command line counts as the usual one.
                let now = if BUDGETS.contains(&budget) { *budget } else { Budget::default() };
                *budget = cycled(&BUDGETS, now, !press.shift);
            }
            Some('n') => {
                let now = enemies.count() as u32;
                let fewer = HORDES
                    .into_iter()
                    .rfind(|&size| size < now)
                    .unwrap_or(HORDES[HORDES.len() - 1]);
                let more = HORDES.into_iter().find(|&size| size > now).unwrap_or(HORDES[0]);
                let size = if press.shift { fewer } else { more };
                commands.queue(move |world: &mut World| sim::set_horde_size(world, size));
            }
            Some('m') => {
                let rules = [None, Some(Moves::Four), Some(Moves::Eight), Some(Moves::King)];
                lab.moves = cycled(&rules, lab.moves, press.shift);
            }
            Some('x') => lab.separate = !lab.separate,
            Some('o') => lab.hand = cycled(&HANDS, lab.hand, press.shift),
            Some('u') if autopilot.is_some() => commands.remove_resource::<Autopilot>(),
            Some('u') => commands.init_resource::<Autopilot>(),
            _ => {}
        }
    }
    brush.take_up(lab.hand.map(|symbol| (Tool::Pen, symbol)));
}

/// Gives every enemy the rule and the kind of search that the experiment calls for.
fn equip_enemies(
    mut commands: Commands,
    (lab, level): (Res<Lab>, Res<Level>),
    mut enemies: Query<(Entity, &Enemy, &mut Chaser, Has<OwnSearch>)>,
    mut equipped: Local<Option<(Entity, u32)>>,
) {
    let cast = (level.player(), level.enemies_spawned());
    if equipped.replace(cast) == Some(cast) && !lab.is_changed() {
        return;
    }
    for (entity, enemy, mut chaser, has_own) in &mut enemies {
        chaser.moves = lab.moves.unwrap_or(sim::moves_of(enemy.kind));
        match (has_own, lab.separate || enemy.kind == EnemyKind::Ambusher) {
            (false, true) => _ = commands.entity(entity).try_insert(OwnSearch::default()),
            (true, false) => _ = commands.entity(entity).try_remove::<OwnSearch>(),
            _ => {}
        }
    }
}
