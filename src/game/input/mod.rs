//! Named actions, bound to keys, gamepads and touch through `bevy_enhanced_input`.
//!
//! A feature declares each [`Shortcut`] with the system that it runs. A key, a button, a test or
//! another feature can then ask for it by name. Help pages list the same declarations.

mod device;
mod keyboard;
mod rebinding;
mod shortcut;
mod task;

use bevy::{ecs::system::SystemParam, input::InputSystems, prelude::*};
use bevy_enhanced_input::prelude::{Press, *};
pub use device::{Device, OnScreen};
pub use keyboard::Key;
pub use rebinding::Rebound;
pub use shortcut::{Shortcut, When};
pub use task::{Failed, IntoTask, Task};

use super::{GameSystems, Mode, storage::StorageApp};
use shortcut::Trigger;

/// A held key repeats after so many seconds, and then at this interval.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_INTERVAL: f32 = 0.05;

pub fn plugin(app: &mut App) {
    let rebind = rebinding::apply.run_if(resource_changed::<Rebound>);
    app.init_resource::<Declared>()
        .init_resource::<OnScreen>()
        .init_stored::<Rebound>()
        .insert_resource(Device::likeliest())
        .init_resource::<Listener>()
        .add_input_context::<When>()
        .add_systems(Startup, spawn_actions)
        .add_systems(
            PreUpdate,
            keyboard::spread_over_frames.after(GameSystems::Focus).before(InputSystems),
        )
        .add_systems(
            PreUpdate,
            (rebind, device::follow, activate_contexts, keyboard::read)
                .chain()
                .in_set(GameSystems::Keys),
        )
        .add_observer(run_task);
}

pub trait InputApp {
    /// Declares an action that runs `task` when it is asked for.
    fn add_action<M>(&mut self, shortcut: Shortcut, task: impl IntoTask<M>) -> &mut Self;

    /// Declares an action that lasts while its key is down. Read it with [`Shortcuts::value`].
    fn add_held_action(&mut self, shortcut: Shortcut) -> &mut Self;
}

impl InputApp for App {
    fn add_action<M>(&mut self, shortcut: Shortcut, task: impl IntoTask<M>) -> &mut Self {
        let shortcut = Shortcut { task: Some(task.into_task()), ..shortcut };
        self.world_mut().resource_mut::<Declared>().add(shortcut);
        self
    }

    fn add_held_action(&mut self, mut shortcut: Shortcut) -> &mut Self {
        if shortcut.trigger != Trigger::Steering {
            shortcut.trigger = Trigger::Held;
        }
        self.world_mut().resource_mut::<Declared>().add(shortcut);
        self
    }
}

/// Runs the action with this name, whatever the mode. Without its feature, nothing happens.
pub fn perform(name: impl Into<String>) -> Task {
    let name = name.into();
    Task::new(move |mut commands: Commands, shortcuts: Shortcuts| {
        if let Some(task) = shortcuts.get(&name).and_then(|shortcut| shortcut.task.clone()) {
            commands.queue(task);
        }
    })
}

/// Who has the keyboard and the gamepad. The interface sets this.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    /// Whether a page is open or a widget has the focus. Otherwise the map is listening.
    pub widgets: bool,
    /// The name of the page on top.
    pub page: Option<&'static str>,
    /// Whether a text field has the focus, and takes the keys that edit text.
    pub typing: bool,
}

/// Every action, to read.
#[derive(SystemParam)]
pub struct Shortcuts<'w, 's> {
    actions: Query<'w, 's, (&'static Shortcut, &'static ActionValue)>,
    device: Res<'w, Device>,
    on_screen: Res<'w, OnScreen>,
}

impl Shortcuts<'_, '_> {
    pub fn get(&self, name: &str) -> Option<&Shortcut> {
        self.actions.iter().map(|(shortcut, _)| shortcut).find(|shortcut| shortcut.name == name)
    }

    /// How far a held action is pressed, from 0 to 1.
    pub fn value(&self, name: &str) -> f32 {
        let action = self.actions.iter().find(|(shortcut, _)| shortcut.name == name);
        action.map_or(0.0, |(_, value)| value.as_axis1d().min(1.0))
    }

    /// What to press for an action, as people write it: its first key, unless the device in use
    /// has a button for it.
    pub fn key(&self, name: &str) -> String {
        let Some(shortcut) = self.get(name) else { return String::new() };
        match (*self.device, shortcut.buttons.first()) {
            (Device::Gamepad, Some(&button)) => device::label(button),
            (Device::Touch, _) if self.on_screen.0.contains_key(name) => capitalised(name),
            _ => shortcut.keys.first().map(Key::to_string).unwrap_or_default(),
        }
    }

    pub fn device(&self) -> Device {
        *self.device
    }

    /// `text`, with each action's name in braces replaced by its [`key`](Self::key), and `{move}`
    /// by how to run.
    pub fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, piece| match piece.split_once('}') {
            Some(("move", rest)) => filled + &self.steering() + rest,
            Some((name, rest)) if self.get(name).is_some() => filled + &self.key(name) + rest,
            _ => filled + "{" + piece,
        })
    }

    fn steering(&self) -> String {
        let set = |slot: usize| {
            let key = |name| Some(self.get(name)?.keys.get(slot)?.to_string());
            let keys = ["up", "left", "down", "right"].map(key).into_iter();
            let keys = keys.collect::<Option<Vec<_>>>()?.join(" ");
            Some(keys.replace("Up Left Down Right", "arrows").replace("W A S D", "WASD"))
        };
        match *self.device {
            Device::Keyboard => Vec::from_iter((0..2).filter_map(set)).join(" or "),
            Device::Gamepad => "the left stick".into(),
            Device::Touch => "drag a finger".into(),
        }
    }

    /// All of them, in the order in which they were declared.
    pub fn all(&self) -> Vec<&Shortcut> {
        let mut all = Vec::from_iter(self.actions.iter().map(|(shortcut, _)| shortcut));
        all.sort_by_key(|shortcut| shortcut.number);
        all
    }
}

/// An action's name, as a label.
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The actions, until start-up spawns them.
#[derive(Resource, Default)]
struct Declared(Vec<Shortcut>);

impl Declared {
    fn add(&mut self, shortcut: Shortcut) {
        let name = &shortcut.name;
        assert!(self.0.iter().all(|other| other.name != *name), "two actions are called {name}");
        self.0.push(shortcut);
    }
}

/// The type of every action's entity. Its [`Shortcut`] says which it is.
#[derive(InputAction)]
#[action_output(f32)]
struct Named;

/// The binding through which an action's keys, and its control on the screen, reach it.
/// `bevy_enhanced_input` knows keys by their position only, and most of ours go by their label.
#[derive(Component)]
struct KeyInput(CustomInput);

/// One input context for each [`When`], and in it an entity for each action.
fn spawn_actions(
    mut commands: Commands,
    mut declared: ResMut<Declared>,
    mut custom: ResMut<CustomInputs>,
) {
    let mut contexts: Vec<(When, Entity)> = Vec::new();
    for (number, shortcut) in declared.0.drain(..).enumerate() {
        let known = contexts.iter().find(|(when, _)| *when == shortcut.when);
        let context = known.map(|&(_, context)| context).unwrap_or_else(|| {
            let context = commands.spawn(shortcut.when).id();
            contexts.push((shortcut.when, context));
            context
        });
        let keys = custom.register_input();
        // A button that opens a page must be let go before it counts there.
        let require_reset = shortcut.trigger != Trigger::Steering;
        let mut action = commands.spawn((
            Action::<Named>::new(),
            ActionOf::<When>::new(context),
            ActionSettings { require_reset, ..default() },
            KeyInput(keys),
        ));
        match shortcut.trigger {
            Trigger::Once => _ = action.insert(Press::default()),
            Trigger::Repeating => {
                action.insert(Pulse::new(REPEAT_INTERVAL).with_initial_delay(REPEAT_DELAY));
            }
            Trigger::Held | Trigger::Steering => {}
        }
        action.with_related_entities::<BindingOf>(|bindings| {
            bindings.spawn(Binding::Custom(keys));
            for &button in &shortcut.buttons {
                bindings.spawn(Binding::from(button));
            }
            for &(axis, sign) in &shortcut.sticks {
                let half = (Scale::splat(sign), Clamp::pos(), DeadZone::default());
                bindings.spawn((Binding::from(axis), half));
            }
        });
        action.insert(Shortcut { number, usual_keys: shortcut.keys.clone(), ..shortcut });
    }
}

fn activate_contexts(
    mut commands: Commands,
    mode: Res<State<Mode>>,
    listener: Res<Listener>,
    contexts: Query<(Entity, &When, &ContextActivity<When>)>,
) {
    // `require_reset` ignores a key that is down when its binding is first read, so every binding
    // is read once before any key can be.
    if **mode == Mode::Loading {
        return;
    }
    for (context, when, activity) in &contexts {
        if **activity != when.holds(**mode, &listener) {
            commands.entity(context).insert(activity.toggled());
        }
    }
}

fn run_task(fired: On<Fire<Named>>, mut commands: Commands, shortcuts: Query<&Shortcut>) {
    if let Some(task) = shortcuts.get(fired.action).ok().and_then(|shortcut| shortcut.task.clone())
    {
        commands.queue(task);
    }
}
