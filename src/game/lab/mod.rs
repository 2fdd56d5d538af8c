//! The lab: the real searches of a live chase, made visible and adjustable.

mod age;
mod compare;
mod graph;
mod inspect;
mod legend;
mod overlays;
mod routes;
mod searches;
mod sidebar;
mod tempo;

use std::time::Duration;

use bevy::prelude::*;
pub use searches::Searches;
use tempo::Tempo;

use super::{
    GameSystems, InMode, Mode, Slot,
    input::{InputApp, Shortcut},
    paint::{Brush, Tool},
    session::{self, Opened, RoundStarted},
    ui::{UiApp, button},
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
const RULES: [Option<Moves>; 4] = [None, Some(Moves::Four), Some(Moves::Eight), Some(Moves::King)];
/// What the pointer does: inspect, or paint.
const HANDS: [Option<Symbol>; 6] = [
    None,
    Some(Symbol::Wall),
    Some(Symbol::Mud),
    Some(Symbol::Water),
    Some(Symbol::Chasm),
    Some(Symbol::Floor),
];

pub fn plugin(app: &mut App) {
    use GameSystems as In;

    let input = (
        take_up_brush,
        tempo::begin_frame,
        compare::arrange,
        inspect::pick,
        equip_enemies,
        sidebar::follow_use,
    )
        .chain();
    let markers = (compare::draw, inspect::examine, graph::record.run_if(tempo::is_thinking));
    let frame = (
        compare::race.in_set(In::React),
        (markers.chain(), graph::paint).chain().in_set(In::Markers),
        tempo::end_frame.in_set(In::Present),
    );
    app.init_resource::<Lab>()
        .add_plugins((overlays::plugin, age::plugin, legend::plugin, tempo::plugin, add_settings))
        .add_plugins((inspect::plugin, compare::plugin, graph::plugin, sidebar::plugin))
        .add_entries(Slot::Title, 30, || vec![button("Lab", session::opening_usual(Mode::Lab))])
        .add_entries(Slot::Pause, 50, |mode: Res<State<Mode>>| {
            let entry = button("Take it to the lab", session::switching(Mode::Lab));
            Vec::from_iter((!matches!(**mode, Mode::Lab | Mode::Learn)).then_some(entry))
        })
        .add_systems(OnEnter(Mode::Lab), enter)
        .add_systems(OnExit(Mode::Lab), (leave, equip_enemies).chain())
        .add_systems(PreUpdate, input.in_set(In::Input).in_set(InMode(Mode::Lab)))
        .add_systems(Update, frame.in_set(InMode(Mode::Lab)))
        .add_observer(|_: On<Opened>, mut commands: Commands| commands.trigger(Reset))
        .add_observer(|_: On<Reset>, mut lab: ResMut<Lab>| {
            *lab = Lab { usual_budget: lab.usual_budget, ..default() }
        })
        .add_observer(|started: On<RoundStarted>, mut commands: Commands| {
            if started.0 == Mode::Lab {
                commands.init_resource::<Autopilot>();
            }
        });
    for mode in [Mode::Title, Mode::Play, Mode::Swarm] {
        app.add_systems(OnEnter(mode), |mut commands: Commands| commands.trigger(Reset));
    }
}

/// Puts every setting back. They last through the editor, but not into a game or another map.
#[derive(Event)]
struct Reset;

/// An action of the lab.
fn shortcut(name: &str, help: &str, keys: &str) -> Shortcut {
    Shortcut::new(name, help).keys(keys).in_modes(&[Mode::Lab])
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
    /// The lab's own budget, and whether the player ran alone, when it was last left.
    left_with: Option<(Budget, bool)>,
}

/// The entry of `ring` after `now` or, `backwards`, before it.
fn cycled<T: Copy + PartialEq>(ring: &[T], now: T, backwards: bool) -> T {
    let at = ring.iter().position(|&entry| entry == now).unwrap_or(0);
    ring[(at + if backwards { ring.len() - 1 } else { 1 }) % ring.len()]
}

fn enter(mut commands: Commands, mut budget: ResMut<Budget>, mut lab: ResMut<Lab>) {
    let (own, runs_alone) = lab.left_with.take().unwrap_or((*budget, true));
    lab.usual_budget = std::mem::replace(&mut *budget, own);
    if runs_alone {
        commands.init_resource::<Autopilot>();
    }
}

fn leave(
    mut commands: Commands,
    (mode, autopilot): (Res<State<Mode>>, Option<Res<Autopilot>>),
    mut budget: ResMut<Budget>,
    mut lab: ResMut<Lab>,
    mut brush: ResMut<Brush>,
) {
    lab.left_with = Some((*budget, autopilot.is_some()));
    *budget = lab.usual_budget;
    brush.take_up(None);
    if **mode != Mode::Title {
        commands.remove_resource::<Autopilot>();
    }
}

fn add_settings(app: &mut App) {
    for (suffix, shift, back) in [("", "", false), (" back", "Shift+", true)] {
        let stepping = |name: &str, help, key: &str| {
            shortcut(&format!("{name}{suffix}"), help, &format!("{shift}{key}"))
        };
        let budget = move |mut budget: ResMut<Budget>| {
            // A budget from the command line counts as the usual one.
            let now = if BUDGETS.contains(&budget) { *budget } else { Budget::default() };
            *budget = cycled(&BUDGETS, now, !back);
        };
        let horde = move |world: &mut World| {
            let now = world.query::<&Enemy>().iter(world).len() as u32;
            let fewer = HORDES.into_iter().rfind(|&size| size < now).or(HORDES.last().copied());
            let more = HORDES.into_iter().find(|&size| size > now);
            sim::set_horde_size(world, if back { fewer } else { more }.unwrap_or(HORDES[0]));
        };
        let moves = move |mut lab: ResMut<Lab>| lab.moves = cycled(&RULES, lab.moves, back);
        let hand = move |mut lab: ResMut<Lab>| lab.hand = cycled(&HANDS, lab.hand, back);
        app.add_action(stepping("lab budget", "Change the budget", "b"), budget)
            .add_action(stepping("lab enemies", "Change the number of enemies", "n"), horde)
            .add_action(stepping("lab moves", "Change the movement rule", "m"), moves)
            .add_action(stepping("lab pointer", "Inspect or paint", "o"), hand);
    }
    let separate = |mut lab: ResMut<Lab>| lab.separate = !lab.separate;
    let autopilot = |mut commands: Commands, autopilot: Option<Res<Autopilot>>| match autopilot {
        Some(_) => commands.remove_resource::<Autopilot>(),
        None => commands.init_resource::<Autopilot>(),
    };
    app.add_action(shortcut("lab search", "One search, or one each", "x"), separate)
        .add_action(shortcut("lab autopilot", "Let the player run alone", "u"), autopilot);
}

fn take_up_brush(lab: Res<Lab>, mut brush: ResMut<Brush>) {
    brush.take_up(lab.hand.map(|symbol| (Tool::Pencil, symbol)));
}

/// Gives every enemy the rule and the kind of search that the experiment calls for.
fn equip_enemies(
    mut commands: Commands,
    (lab, level, mode): (Res<Lab>, Res<Level>, Res<State<Mode>>),
    mut enemies: Query<(Entity, &Enemy, &mut Chaser, Has<OwnSearch>)>,
    mut equipped: Local<Option<(Entity, u32)>>,
) {
    let cast = (level.player(), level.enemies_spawned());
    if equipped.replace(cast) == Some(cast) && !lab.is_changed() {
        return;
    }
    let lab = if **mode == Mode::Lab { &*lab } else { &Lab::default() };
    for (entity, enemy, mut chaser, has_own) in &mut enemies {
        chaser.moves = lab.moves.unwrap_or(sim::moves_of(enemy.kind));
        match (has_own, lab.separate || enemy.kind == EnemyKind::Ambusher) {
            (false, true) => _ = commands.entity(entity).try_insert(OwnSearch::default()),
            (true, false) => _ = commands.entity(entity).try_remove::<OwnSearch>(),
            _ => {}
        }
    }
}
