//! The menu: a stack of pages, of which the top one shows.

use bevy::prelude::*;

use super::{Panel, Widget, button, centred, column, gap, heading, palette};
use crate::game::input::{IntoTask, Task};

/// A panel that covers the game and takes the keys.
pub struct Page {
    name: &'static str,
    /// Until it is spawned.
    panel: Option<Panel>,
    pub(super) entity: Option<Entity>,
    /// The control that had the focus last.
    pub(super) focus: Option<Entity>,
    pauses: bool,
    back: Option<Task>,
}

impl Page {
    /// A page that pauses the game, and that Back closes.
    pub fn new<M>(name: &'static str, describe: impl IntoSystem<(), Widget, M>) -> Self {
        let panel = Some(Panel::new(describe));
        Self { name, panel, entity: None, focus: None, pauses: true, back: None }
    }

    /// Lets the game go on behind it.
    pub fn without_pausing(self) -> Self {
        Self { pauses: false, ..self }
    }

    /// Sets what Back does, in place of closing it.
    pub fn on_back<M>(self, task: impl IntoTask<M>) -> Self {
        Self { back: Some(task.into_task()), ..self }
    }
}

#[derive(Resource, Default)]
pub struct Menu(pub(super) Vec<Page>);

impl Menu {
    /// The name of the page on top.
    pub fn top(&self) -> Option<&'static str> {
        self.0.last().map(|page| page.name)
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn pauses(&self) -> bool {
        self.0.iter().any(|page| page.pauses)
    }

    /// Puts `page` on top, in place of any that has its name.
    pub fn open(&mut self, page: Page) {
        self.close(page.name);
        self.0.push(page);
    }

    pub fn close(&mut self, name: &str) {
        self.0.retain(|page| page.name != name);
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }
}

/// A task that opens a page.
pub fn show<M>(
    name: &'static str,
    describe: impl IntoSystem<(), Widget, M> + Clone + Send + Sync + 'static,
) -> Task {
    Task::new(move |mut menu: ResMut<Menu>| menu.open(Page::new(name, describe.clone())))
}

/// Goes back from the page on top.
pub fn back(mut commands: Commands, mut menu: ResMut<Menu>) {
    match menu.0.last().and_then(|page| page.back.clone()) {
        Some(task) => commands.queue(task),
        None => _ = menu.0.pop(),
    }
}

pub fn back_button() -> Widget {
    button("Back", back)
}

/// The usual look of a page. What may not fit belongs in a [`super::scrolling`] child.
pub fn card(title: &str, colour: Color, children: impl IntoIterator<Item = Widget>) -> Widget {
    let title = (!title.is_empty()).then(|| [centred([heading(title, colour)]), gap(4.0)]);
    column(title.into_iter().flatten().chain(children))
        .padding(14.0, 14.0)
        .background(palette::INK)
        .border(UiRect::all(px(2)), palette::SLATE)
        .style(|node| {
            node.min_width = px(340);
            node.max_width = percent(96);
            node.max_height = percent(96);
        })
}

#[derive(Component)]
pub(super) struct OnMenu;

pub(super) fn spawn_pages(
    mut commands: Commands,
    mut menu: ResMut<Menu>,
    mut pages: Query<(Entity, &mut Node), With<OnMenu>>,
) {
    for page in &mut menu.bypass_change_detection().0 {
        if let Some(panel) = page.panel.take() {
            let cover = (OnMenu, panel, Pickable::default(), GlobalZIndex(10));
            page.entity = Some(commands.spawn(cover).id());
        }
    }
    for (entity, mut node) in &mut pages {
        let display = match menu.0.iter().rev().position(|page| page.entity == Some(entity)) {
            Some(0) => Display::Flex,
            Some(_) => Display::None,
            None => {
                commands.entity(entity).despawn();
                continue;
            }
        };
        if node.display != display {
            node.display = display;
        }
    }
}
