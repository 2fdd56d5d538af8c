//! The help page, made from the bindings of the mode that is open.

use bevy::prelude::*;

use crate::game::{
    Mode, Slot,
    input::{InputApp, Key, Shortcut, Shortcuts},
    ui::{self, Menu, Page, Widget, back_button, card, column, gap, palette, row, small, text},
};

pub(super) fn plugin(app: &mut App) {
    let shortcut = Shortcut::new("help", "Help").keys("h F1").in_modes(Mode::ON_A_MAP);
    app.add_action(shortcut.on_pages(&["help"]), |mut menu: ResMut<Menu>| match menu.top() {
        Some("help") => menu.close("help"),
        _ => menu.open(Page::new("help", page)),
    });
}

fn page(mode: Res<State<Mode>>, shortcuts: Shortcuts) -> Widget {
    let (mode, title) = match **mode {
        Mode::Edit => (Mode::Edit, "The editor"),
        Mode::Lab => (Mode::Lab, "The lab"),
        Mode::Learn => (Mode::Learn, "The lessons"),
        Mode::Swarm => (Mode::Swarm, "How to play"),
        _ => (Mode::Play, "How to play"),
    };
    let mut groups: Vec<(&str, Vec<&[Key]>)> = Vec::new();
    // What is special to this mode comes first.
    let mut all = shortcuts.all();
    all.sort_by_key(|shortcut| shortcut.when.modes.len());
    for shortcut in all {
        if !shortcut.when.modes.contains(&mode) || shortcut.help.is_empty() {
            continue;
        }
        match groups.iter_mut().find(|(help, _)| *help == shortcut.help) {
            Some((_, keys)) => keys.push(&shortcut.keys),
            None => groups.push((&shortcut.help, vec![&shortcut.keys])),
        }
    }
    groups.retain(|(_, keys)| keys.iter().any(|keys| !keys.is_empty()));
    let line = |(help, keys): &(&str, Vec<&[Key]>)| {
        let keys =
            ui::wrapped(list(keys).split(' ').map(|key| small(format!("{key} "), palette::GOLD)))
                .width(140.0);
        row([keys, text(*help, palette::CREAM)])
    };
    let (left, right) = groups.split_at(groups.len().div_ceil(2));
    let halves = [left, right].map(|half| column(half.iter().map(line)).width(358.0));
    let keys = row(halves).style(|node| node.align_items = AlignItems::Start);
    card(
        title,
        palette::CREAM,
        [ui::scrolling([keys, gap(8.0), ui::entries(Slot::Help)]), back_button()],
    )
}

/// The first key of each action, then the second of each.
fn list(actions: &[&[Key]]) -> String {
    let nth = |rank: usize| actions.iter().filter_map(move |keys| keys.get(rank));
    let keys = Vec::from_iter(nth(0).chain(nth(1)).map(Key::to_string));
    keys.join(" ")
        .replace("Up Left Down Right", "Arrows")
        .replace("Shift+Up Shift+Left Shift+Down Shift+Right", "Shift+arrows")
}
