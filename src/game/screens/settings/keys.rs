//! The page on which keys are rebound.

use bevy::{
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::keyboard::{Key as Logical, KeyboardInput},
    prelude::*,
    time::TimeSystems,
};

use crate::game::{
    Mode, Slot,
    input::{Key, Rebound, Shortcut, Shortcuts, Task, capitalised},
    storage::Stored,
    ui::{
        self, Menu, Notice, Page, UiApp, Widget, back_button, button, button_with, card, centred,
        labelled, palette, row, text,
    },
};

/// The page that waits for a key.
const WAITING: &str = "press a key";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .add_entries(Slot::Settings, 60, || vec![button("Keys", ui::show("keys", page))])
        .add_systems(First, capture.after(MessageUpdateSystems).before(TimeSystems));
}

/// The action, and which of its keys, that the next press is for.
#[derive(Resource, Default, Clone)]
struct Chosen {
    action: String,
    slot: usize,
}

/// Lists the actions of play. Esc stays, since it is the way out of everything.
fn page(shortcuts: Shortcuts) -> Widget {
    let mut actions = shortcuts.all();
    actions.retain(|action| {
        action.when.modes.contains(&Mode::Play) && !action.help.is_empty() && action.name != "pause"
    });
    actions.sort_by_key(|action| !action.has_button());
    let line = |action: &Shortcut| {
        let label = capitalised(&action.name);
        let slot = |slot: usize| {
            let key = match action.keys.get(slot) {
                Some(key) => text(key.to_string(), palette::GOLD),
                None => text("·", palette::DIM),
            };
            let chosen = Chosen { action: action.name.clone(), slot };
            button_with(format!("{label}, key {}", slot + 1), [key], ask(chosen)).width(120.0)
        };
        labelled(&label, row([slot(0), slot(1)]))
    };
    let reset = |mut rebound: Stored<Rebound>| -> Result {
        Ok(rebound.update(|rebound| rebound.keys.clear())?)
    };
    let list = ui::scrolling(actions.into_iter().map(line));
    card(
        "Keys",
        palette::CREAM,
        [list, ui::gap(8.0), button("Use the usual keys", reset), back_button()],
    )
}

fn ask(chosen: Chosen) -> Task {
    Task::new(move |mut commands: Commands, mut menu: ResMut<Menu>| {
        let question = text(format!("Press a key for {}", chosen.action), palette::GOLD);
        let page = card("", palette::CREAM, [centred([question]), button("Cancel", ui::back)]);
        menu.open(Page::new(WAITING, move || page.clone()));
        commands.insert_resource(chosen.clone());
    })
}

/// Takes the press before anything else sees it, or Space and Enter would press Cancel.
fn capture(
    mut commands: Commands,
    menu: Res<Menu>,
    mut events: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
) {
    let mut new = Vec::from_iter(cursor.read(&events).cloned());
    let is_bindable = |event: &KeyboardInput| {
        use Logical::{Alt, Control, Escape, Meta, Super};
        let is_reserved = matches!(event.logical_key, Escape | Control | Alt | Super | Meta);
        event.state.is_pressed() && !event.repeat && !is_reserved
    };
    if menu.top() == Some(WAITING)
        && let Some(at) = new.iter().position(is_bindable)
    {
        let press = new.remove(at);
        events.clear();
        events.write_batch(new);
        cursor.clear(&events);
        let meanings = Key::meanings(press.key_code, Key::typed(&press), false, false);
        commands.queue(move |world: &mut World| Task::with(bind).run_with(world, meanings));
    }
}

fn bind(
    In(meanings): In<Vec<Key>>,
    (chosen, shortcuts): (Res<Chosen>, Shortcuts),
    (mut menu, mut notice): (ResMut<Menu>, ResMut<Notice>),
    mut rebound: Stored<Rebound>,
) -> Result {
    menu.close(WAITING);
    let action = shortcuts.get(&chosen.action).ok_or("there is no such action")?;
    let changes = Rebound::after_binding(&shortcuts.all(), action, chosen.slot, &meanings)?;
    if let Some((other, keys)) = changes.keys.iter().find(|(name, _)| **name != action.name) {
        let keys = Vec::from_iter(keys.iter().map(Key::to_string)).join(" or ");
        notice.tell(&format!("{} is now {keys}", capitalised(other)));
    }
    Ok(rebound.update(|rebound| rebound.keys.extend(changes.keys.clone()))?)
}
