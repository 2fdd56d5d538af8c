//! Handing a level to a friend: as a code, as a link, or in a browser as a file.

use bevy::{
    clipboard::{Clipboard, ClipboardRead},
    prelude::*,
};

use super::{
    GameSystems, Mode, Slot,
    input::{InputApp, Shortcut, Task, perform},
    session::{self, Linked, OpenMap, Session},
    storage::page::{self, IN_BROWSER},
    ui::{
        self, Menu, Notice, Page, UiApp, Widget, back_button, button, card, centred, field, gap,
        palette, shorten, small, text,
    },
};
use crate::{
    library::Source,
    map::{self, Map},
};

const SHARE: &str = "share";
const PASTE: &str = "paste level";
/// A link to a run of Swarm has this and its seed after the `#`.
const SWARM: &str = "swarm=";

pub fn plugin(app: &mut App) {
    let share = Shortcut::new("share", "Share").keys("Ctrl+k").in_modes(&[Mode::Edit]);
    let entry = |mode: Res<State<Mode>>| {
        Vec::from_iter((**mode != Mode::Learn).then(|| button("Share", perform("share"))))
    };
    let arrivals = (take_clipboard, take_file).chain();
    app.init_resource::<Pasted>()
        .add_action(share, open_share_page)
        .add_action(
            Shortcut::new("paste level", "").keys("Ctrl+v").on_pages(&["my levels", SHARE]),
            ask_clipboard,
        )
        .add_action(Shortcut::new("open a file", ""), page::pick_file)
        .add_entries(Slot::Pause, 45, entry)
        .add_entries(Slot::Result, 20, entry)
        .add_systems(PreUpdate, arrivals.after(GameSystems::Paint).before(GameSystems::Session))
        .add_observer(follow_link);
}

#[derive(Resource, Default)]
struct Pasted {
    /// A browser answers some frames later, once its user agrees.
    asked: Option<ClipboardRead>,
    /// What is in the field, for when the clipboard has no level or cannot be read.
    typed: String,
}

/// What opens the same game elsewhere: a link in a browser, and otherwise a code or a command.
fn shareable(world: &mut World) -> Result<String> {
    let session = world.resource::<Session>();
    let (seed, is_swarm) = (session.seed, session.first_mode == Mode::Swarm);
    let is_generated = world.resource::<OpenMap>().source.is_none();
    if is_swarm && is_generated && !world.resource::<session::Edits>().unsaved {
        let link = session::link_to(&format!("{SWARM}{seed}"));
        return Ok(link.unwrap_or(format!("wassa --mode swarm --seed {seed}")));
    }
    let map = session::settle(world);
    if let Some((_, cause)) = map.flaw() {
        return Err(format!("This level cannot be shared: {cause}").into());
    }
    let code = map.to_code();
    Ok(session::link_to(&code).unwrap_or(code))
}

fn open_share_page(world: &mut World) -> Result {
    let line = shareable(world)?;
    let (label, advice) = match line.starts_with("wassa ") {
        true => ("Copy command", "This command gives a friend the same run."),
        false if IN_BROWSER => ("Copy link", "This link opens straight into the game."),
        false => ("Copy level", "This code is the whole level. A friend pastes it in My levels."),
    };
    let mut lines = vec![
        centred([text(advice, palette::CREAM)]),
        centred([small(shorten(&line, 480), palette::TEAL)]).padding(8.0, 8.0),
    ];
    let copy = move |mut clipboard: ResMut<Clipboard>,
                     mut menu: ResMut<Menu>,
                     mut notice: ResMut<Notice>|
          -> Result {
        clipboard
            .set_text(line.clone())
            .map_err(|error| format!("It could not be copied: {error}"))?;
        notice.tell(&format!("Copied {} characters", line.len()));
        menu.close(SHARE);
        Ok(())
    };
    lines.extend([button(label, copy), button("Paste level", perform("paste level"))]);
    lines.extend(IN_BROWSER.then(|| button("Download", download)));
    lines.push(back_button());
    let page = move || card("Share", palette::CREAM, lines.clone()).width(640.0);
    world.resource_mut::<Menu>().open(Page::new(SHARE, page));
    Ok(())
}

fn download(world: &mut World) {
    let text = session::settle(world).to_text();
    page::download(&world.resource::<OpenMap>().file_name(), &text);
}

fn ask_clipboard(mut clipboard: ResMut<Clipboard>, mut pasted: ResMut<Pasted>) {
    pasted.asked = Some(clipboard.fetch_text());
}

fn take_clipboard(mut commands: Commands, mut pasted: ResMut<Pasted>, mut menu: ResMut<Menu>) {
    let Some(answer) = pasted.asked.as_mut().and_then(ClipboardRead::poll_result) else { return };
    *pasted = default();
    match answer {
        Ok(text) if map::is_code(&text) => commands.queue(opening_code(text)),
        _ => menu.open(Page::new(PASTE, paste_page)),
    }
}

fn paste_page(pasted: Res<Pasted>) -> Widget {
    let typing = |In(typed), mut pasted: ResMut<Pasted>| pasted.typed = typed;
    let open = opening_code(pasted.typed.clone());
    let lines = [
        centred([text("Copy a level's code or link, and paste it here.", palette::CREAM)]),
        gap(6.0),
        field("Code", &pasted.typed, typing).width(560.0).on_submit(open.clone()),
        gap(6.0),
        button("Open", open),
        button("Cancel", ui::back),
    ];
    card("Paste level", palette::CREAM, lines)
}

/// A level from outside opens in the editor if that is where the user is, and otherwise in play.
fn mode_for(world: &World) -> Mode {
    if **world.resource::<State<Mode>>() == Mode::Edit { Mode::Edit } else { Mode::Play }
}

fn opening_code(text: String) -> Task {
    Task::new(move |world: &mut World| -> Result {
        // Written afresh, so that one level has one record however its code arrived.
        let code = Map::from_code(&text)?.to_code();
        session::opening(Source::Code(code), mode_for(world)).run(world);
        Ok(())
    })
}

fn take_file(mut commands: Commands) {
    if let Some((name, bytes)) = page::take_file() {
        commands.queue(Task::new(move |world: &mut World| -> Result {
            let plain = map::parse(&name, &bytes).ok().filter(|loaded| loaded.parts.is_empty());
            // Another program's map keeps its bytes, so that it can be read in other ways.
            let Some(mut map) = plain.map(|loaded| loaded.map) else {
                let source = Source::Bytes(name.clone(), bytes.as_slice().into());
                session::opening(source, mode_for(world)).run(world);
                return Ok(());
            };
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            map.header.name.get_or_insert_with(|| map::printable(stem));
            opening_code(map.to_code()).run(world);
            Ok(())
        }));
    }
}

fn follow_link(linked: On<Linked>, mut commands: Commands) {
    if map::is_code(&linked.0) {
        commands.queue(opening_code(linked.0.clone()));
    } else if let Some(seed) = linked.0.strip_prefix(SWARM) {
        commands.queue(match seed.parse() {
            Ok(seed) => session::opening_seeded(Mode::Swarm, seed),
            Err(_) => Task::new(|| -> Result {
                Err("The seed in this link is not a whole number.".into())
            }),
        });
    }
}
