//! The menu: a stack of pages, worked by the keyboard or the mouse.

use bevy::prelude::*;

use super::{
    pages::{Context, Entry, Sheet},
    palette,
    panel::{Bit, Clickable, Panel, Row},
    result::Summary,
};
use crate::game::{Mode, Phase, action::Action, assets::Cell, keys::Keys};

/// The most items of a page that show at once.
const MOST_SHOWN: usize = 15;

pub fn plugin(app: &mut App) {
    let backdrop = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        padding: UiRect::all(px(24)),
        ..default()
    };
    let card = Node {
        min_width: px(340),
        max_width: percent(100),
        padding: UiRect::all(px(14)),
        border: UiRect::all(px(2)),
        row_gap: px(3),
        ..default()
    };
    app.world_mut().spawn((Backdrop, backdrop, GlobalZIndex(1))).with_child((
        Card,
        Panel::default(),
        card,
        BackgroundColor(palette::INK),
        BorderColor::all(palette::SLATE),
    ));
    app.init_resource::<Menu>()
        .add_message::<Blip>()
        .add_systems(PreUpdate, navigate.in_set(Phase::Menu))
        .add_systems(Update, show.in_set(Phase::Interface));
}

#[derive(Component)]
struct Backdrop;

#[derive(Component)]
struct Card;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    /// The level list, and the mode that a level opens in.
    Levels(Vec<Entry>, Mode),
    Settings,
    Help,
    Pause,
    Result(Summary),
    /// Asks what to do with unsaved work before this action.
    Unsaved(Box<Action>),
    /// Says why a save to `path` would overwrite something, and asks whether to go ahead.
    Overwrite {
        why: String,
        path: std::path::PathBuf,
        then: Option<Box<Action>>,
    },
    /// Asks for a file name, and then does this.
    SaveAs(Option<Box<Action>>),
    Resize,
}

/// A menu's sound.
#[derive(Message)]
pub enum Blip {
    Moved,
    Chose,
}

/// A page, and what the user has done on it.
pub struct OpenPage {
    pub page: Page,
    pub chosen: usize,
    /// What has been typed, on a page that asks for text.
    pub typed: String,
}

#[derive(Resource, Default)]
pub struct Menu(Vec<OpenPage>);

impl Menu {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, page: Page) {
        if self.0.last().is_none_or(|top| top.page != page) {
            self.0.push(OpenPage { chosen: page.first_choice(), page, typed: String::new() });
        }
    }

    /// Closes the top page, unless there is nothing to go back to.
    pub fn pop(&mut self) {
        self.0.pop_if(|top| !matches!(top.page, Page::Title | Page::Result(_)));
    }

    /// Closes the questions that a save has answered.
    pub fn close_questions(&mut self) {
        self.0.retain(|open| {
            !matches!(
                open.page,
                Page::Unsaved(_) | Page::Overwrite { .. } | Page::SaveAs(_) | Page::Resize
            )
        });
    }
}

pub fn is_closed(menu: Res<Menu>) -> bool {
    menu.is_empty()
}

fn navigate(
    mut menu: ResMut<Menu>,
    mut keys: ResMut<Keys>,
    context: Context,
    rows: Query<(&Interaction, &Clickable, &ChildOf), Changed<Interaction>>,
    card: Single<Entity, With<Card>>,
    (mut moves, mut actions, mut blips): (
        MessageReader<CursorMoved>,
        MessageWriter<Action>,
        MessageWriter<Blip>,
    ),
) {
    let mouse_moved = moves.read().count() > 0;
    let Some(open) = menu.0.last_mut() else { return };
    let before = open.chosen;
    let mut action = None;

    for (interaction, item, _) in rows.iter().filter(|(.., parent)| parent.0 == *card) {
        let pressed = *interaction == Interaction::Pressed;
        if let Some(item) =
            item.0.filter(|_| pressed || mouse_moved && *interaction == Interaction::Hovered)
        {
            open.chosen = item;
            action = open
                .sheet(&context)
                .items
                .get(item)
                .filter(|_| pressed)
                .map(|item| item.action.clone());
        }
    }
    for press in keys.drain(..) {
        let Sheet { items, takes_text, .. } = open.sheet(&context);
        let item = items.get(open.chosen);
        let ended = matches!(open.page, Page::Result(_));
        let asked = match (press.code, press.direction().map(<(i32, i32)>::from)) {
            (KeyCode::Enter | KeyCode::NumpadEnter, _) if !press.repeat => {
                item.map(|item| item.action.clone())
            }
            (KeyCode::Tab, _) if ended => Some(Action::Switch(Mode::Edit)),
            (KeyCode::Escape, _) if ended => Some(Action::Show(Page::Pause)),
            (KeyCode::Escape, _) => Some(Action::Back),
            (code, _) if takes_text => {
                open.typed
                    .extend(press.text.filter(|letter| !letter.is_control() && !press.control));
                if code == KeyCode::Backspace {
                    open.typed.pop();
                }
                None
            }
            // Keys still held from the chase must not work the menu.
            _ if ended && (press.repeat || press.code == KeyCode::Space) => None,
            (KeyCode::Space, _) if !press.repeat => item.map(|item| item.action.clone()),
            (_, Some((0, down))) => {
                open.chosen =
                    (open.chosen as i32 + down).rem_euclid(items.len().max(1) as i32) as usize;
                None
            }
            (_, Some((right, _))) => item
                .and_then(|item| item.sideways.clone())
                .map(|[less, more]| if right < 0 { less } else { more }),
            _ if (ended || open.page == Page::Pause) && press.command() == Some('r') => {
                Some(Action::Retry)
            }
            _ if open.page == Page::Help && press.command() == Some('h') => Some(Action::Back),
            _ => None,
        };
        action = action.or(asked);
    }

    if let Some(action) = action {
        actions.write(action);
        blips.write(Blip::Chose);
    } else if open.chosen != before {
        blips.write(Blip::Moved);
    }
}

fn show(
    menu: Res<Menu>,
    context: Context,
    mut card: Single<&mut Panel, With<Card>>,
    mut backdrop: Single<&mut Node, With<Backdrop>>,
) {
    let Some(open) = menu.0.last() else {
        card.set_if_neq(Panel::default());
        return;
    };
    let side =
        if open.page == Page::Title { JustifyContent::Start } else { JustifyContent::Center };
    if backdrop.justify_content != side {
        backdrop.justify_content = side;
    }

    let Sheet { heading: mut rows, items, footer, .. } = open.sheet(&context);
    rows.push(Row::gap(6.0));
    let first =
        open.chosen.saturating_sub(MOST_SHOWN / 2).min(items.len().saturating_sub(MOST_SHOWN));
    let hidden = items.len().saturating_sub(first + MOST_SHOWN);
    for (number, item) in items.into_iter().enumerate().skip(first).take(MOST_SHOWN) {
        let chosen = number == open.chosen;
        let (colour, arrow) =
            if chosen { (palette::GOLD, palette::GOLD) } else { (palette::CREAM, Color::NONE) };
        let label =
            [Bit::Icon(Cell::POINTER, 16.0, arrow), Bit::text(item.label, colour), Bit::Spring];
        rows.push(Row {
            chosen,
            click: Some(number),
            ..Row::of(label.into_iter().chain(item.value))
        });
    }
    let footer = if hidden > 0 { format!("↓ {hidden} more") } else { footer };
    if !footer.is_empty() {
        rows.extend([Row::gap(4.0), Row::centred([Bit::text(footer, palette::DIM)])]);
    }
    card.set_if_neq(Panel(rows));
}
