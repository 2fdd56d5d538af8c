//! Panels: entities that show what a system describes.

use bevy::{ecs::system::BoxedSystem, prelude::*};

use super::{Kind, Widget, menu::OnMenu, nodes, scale};
use crate::game::{Slot, input::Device};

/// A system that describes part of the interface, and is set up when it first runs.
struct Describer<T> {
    system: BoxedSystem<(), T>,
    is_set_up: bool,
}

impl<T: 'static> Describer<T> {
    fn new<M>(system: impl IntoSystem<(), T, M>) -> Self {
        Self { system: Box::new(IntoSystem::into_system(system)), is_set_up: false }
    }

    /// `None` if the system cannot run now, as when a `Single` has no match.
    fn run(&mut self, world: &mut World) -> Option<T> {
        if !std::mem::replace(&mut self.is_set_up, true) {
            self.system.initialize(world);
        }
        self.system.run((), world).ok()
    }
}

/// Covers the window, and shows one widget: in the middle, unless it is [`Widget::pinned`].
#[derive(Component)]
#[require(Node = whole_window(), Pickable = Pickable::IGNORE)]
pub struct Panel {
    /// Taken out while it runs.
    describer: Option<Describer<Widget>>,
    interval: f32,
    due: f32,
}

fn whole_window() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

impl Panel {
    pub fn new<M>(describe: impl IntoSystem<(), Widget, M>) -> Self {
        Self { describer: Some(Describer::new(describe)), interval: 0.0, due: 0.0 }
    }

    /// Describes it only at this interval, and on a key or a click, so that figures can be read.
    pub fn every(self, seconds: f32) -> Self {
        Self { interval: seconds, ..self }
    }
}

/// How much of each side of the window a panel covers, so that the camera keeps the map clear of it.
#[derive(Component, Clone, Copy, Default)]
pub struct Inset {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

#[derive(Resource, Default)]
pub(super) struct Entries(Vec<(Slot, u32, Describer<Vec<Widget>>)>);

pub trait UiApp {
    /// Adds what `describe` returns to a page of another feature. Lower ranks come first.
    fn add_entries<M>(
        &mut self,
        slot: Slot,
        rank: u32,
        describe: impl IntoSystem<(), Vec<Widget>, M>,
    ) -> &mut Self;
}

impl UiApp for App {
    fn add_entries<M>(
        &mut self,
        slot: Slot,
        rank: u32,
        describe: impl IntoSystem<(), Vec<Widget>, M>,
    ) -> &mut Self {
        let entries = &mut self.world_mut().resource_mut::<Entries>().into_inner().0;
        entries.push((slot, rank, Describer::new(describe)));
        entries.sort_by_key(|&(_, rank, _)| rank);
        self
    }
}

pub(super) fn redraw(world: &mut World, panels: &mut QueryState<(Entity, &mut Panel, &Node)>) {
    let now = world.resource::<Time<Real>>().elapsed_secs();
    let touched = world.resource::<ButtonInput<KeyCode>>().get_pressed().len() > 0
        || world.resource::<ButtonInput<MouseButton>>().get_just_released().len() > 0;
    let mut due = Vec::new();
    for (entity, mut panel, node) in panels.iter_mut(world) {
        if node.display != Display::None && (touched || now >= panel.due) {
            panel.due = now + panel.interval;
            due.extend(panel.describer.take().map(|describer| (entity, describer)));
        }
    }
    for (entity, mut describer) in due {
        let mut widgets = Vec::from_iter(describer.run(world));
        fill_slots(world, &mut widgets);
        if *world.resource::<Device>() == Device::Touch && world.get::<OnMenu>(entity).is_some() {
            scale::fit_fingers(&mut widgets, world.resource::<UiScale>().0);
        }
        nodes::update_children(world, entity, widgets, false);
        if let Some(mut panel) = world.get_mut::<Panel>(entity) {
            panel.describer = Some(describer);
        }
    }
}

fn fill_slots(world: &mut World, widgets: &mut Vec<Widget>) {
    for index in (0..widgets.len()).rev() {
        let Kind::Slot(slot) = widgets[index].kind else {
            fill_slots(world, &mut widgets[index].children);
            continue;
        };
        world.resource_scope(|world, mut entries: Mut<Entries>| {
            let added = entries.0.iter_mut().filter(|(other, ..)| *other == slot);
            let described = added.filter_map(|(.., describer)| describer.run(world));
            widgets.splice(index..=index, described.flatten());
        });
    }
}
