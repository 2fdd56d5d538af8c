//! Working the controls by keyboard or gamepad.
//!
//! Bevy's own widgets answer Enter, Space and the arrows. The actions here move the focus between
//! them, and do for other keys and for a gamepad what those keys do.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
    },
    math::CompassOctant::{self, East, North, South, West},
    prelude::*,
    ui::UiSystems,
    ui_widgets::{Activate, ScrollArea, ScrollIntoView, SetSliderValue, SliderValueChange},
};

use super::{Control, Kind, Menu, MenuSound, Widget, menu, nodes::Shown};
use crate::game::{
    GameSystems,
    input::{InputApp, Listener, Shortcut},
};

/// How far Up and Down scroll a list of text, in pixels.
const SCROLL_STEP: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    use {GamepadAxis::*, GamepadButton as Pad};

    let action = |name: &str, keys| Shortcut::new(name, "").keys(keys).on_widgets();
    for (name, keys, button, (axis, sign), way) in [
        ("menu up", "ArrowUp KeyW", Pad::DPadUp, (LeftStickY, 1.0), North),
        ("menu left", "ArrowLeft KeyA", Pad::DPadLeft, (LeftStickX, -1.0), West),
        ("menu down", "ArrowDown KeyS", Pad::DPadDown, (LeftStickY, -1.0), South),
        ("menu right", "ArrowRight KeyD", Pad::DPadRight, (LeftStickX, 1.0), East),
    ] {
        let shortcut = action(name, keys).button(button).stick(axis, sign).repeating();
        app.add_action(shortcut, move |mut focus: Focus| focus.go(way));
    }
    app.add_action(action("menu next", "Tab"), |mut focus: Focus| focus.cycle(1))
        .add_action(action("menu previous", "Shift+Tab"), |mut focus: Focus| focus.cycle(-1))
        .add_action(action("menu choose", "Enter NumpadEnter").button(Pad::South), choose)
        .add_action(action("menu back", "Escape").button(Pad::East), leave)
        .add_systems(PreUpdate, tell_input.in_set(GameSystems::Focus))
        .add_systems(PostUpdate, reveal.after(UiSystems::PostLayout))
        .add_observer(follow_mouse)
        .add_observer(follow_press);
}

/// The control that should be scrolled into view once it is laid out.
#[derive(Component)]
struct Reveal;

#[derive(SystemParam)]
pub struct Focus<'w, 's> {
    commands: Commands<'w, 's>,
    focus: ResMut<'w, InputFocus>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    controls: Query<
        'w,
        's,
        (&'static Shown, &'static ComputedNode, &'static UiGlobalTransform),
        With<Control>,
    >,
    areas: Query<'w, 's, (&'static mut ScrollPosition, &'static ComputedNode), With<ScrollArea>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl Focus<'_, '_> {
    fn widget(&self, control: Entity) -> Option<&Widget> {
        self.controls.get(control).ok().map(|(shown, ..)| &shown.0)
    }

    fn current(&self) -> Option<Entity> {
        self.focus.get().filter(|&control| self.controls.contains(control))
    }

    /// The usable controls under `root`, in reading order.
    fn within(&self, root: Entity) -> Vec<Entity> {
        let all = self.children.iter_descendants_depth_first(root);
        all.filter(|&entity| self.widget(entity).is_some_and(|widget| !widget.disabled)).collect()
    }

    fn set(&mut self, control: Entity) {
        self.focus.set(control, FocusCause::Navigated);
        self.commands.entity(control).try_insert(Reveal);
    }

    fn enter(&mut self, root: Entity) {
        let controls = self.within(root);
        let is_preferred = |&&control: &&Entity| self.widget(control).is_some_and(|w| w.preferred);
        match controls.iter().find(is_preferred).or(controls.first()) {
            Some(&control) => self.set(control),
            None => self.focus.clear(),
        }
    }

    fn cycle(&mut self, step: isize) {
        let Some(current) = self.current() else { return };
        let controls = self.within(self.parents.root_ancestor(current));
        let at = controls.iter().position(|&control| control == current).unwrap_or(0);
        let next = (at as isize + step).rem_euclid(controls.len().max(1) as isize);
        if let Some(&next) = controls.get(next as usize) {
            self.set(next);
            self.commands.write_message(MenuSound::Moved);
        }
    }

    /// Scrolls a list on the page of `control` that has no control to move to, if it overflows.
    fn scroll_text(&mut self, control: Entity, way: CompassOctant) -> bool {
        let mut nodes = self.children.iter_descendants(self.parents.root_ancestor(control));
        let list = nodes.find(|&list| self.areas.contains(list) && self.within(list).is_empty());
        let Some((mut at, node)) = list.and_then(|list| self.areas.get_mut(list).ok()) else {
            return false;
        };
        let hidden = ((node.content_size().y - node.size().y) * node.inverse_scale_factor).max(0.0);
        at.y = (at.y + if way == South { SCROLL_STEP } else { -SCROLL_STEP }).clamp(0.0, hidden);
        hidden > 0.0
    }

    fn go(&mut self, way: CompassOctant) {
        let Some(current) = self.current() else { return };
        let sideways = matches!(way, East | West);
        if sideways && self.widget(current).is_some_and(|w| matches!(w.kind, Kind::Slider { .. })) {
            if !self.keys.any_pressed([KeyCode::ArrowLeft, KeyCode::ArrowRight]) {
                let change = SliderValueChange::RelativeStep(if way == East { 1.0 } else { -1.0 });
                self.commands.trigger(SetSliderValue { entity: current, change });
            }
            return;
        }
        if !sideways && self.scroll_text(current, way) {
            return;
        }
        let area = |entity| {
            let (_, node, transform) = self.controls.get(entity).ok()?;
            Some(FocusableArea { entity, position: transform.translation, size: node.size() })
        };
        let Some(origin) = area(current) else { return };
        // Only what lies wholly beyond it counts, and for Left and Right only on the same line.
        let is_beyond = |other: &FocusableArea| {
            let gap = (other.position - origin.position).abs() - (other.size + origin.size) / 2.0;
            if sideways { gap.y < -1.0 } else { gap.y > -1.0 }
        };
        let nearest = |root| {
            let all = self.within(root).into_iter().filter_map(area).filter(is_beyond);
            let config = AutoNavigationConfig { prefer_aligned: true, ..default() };
            find_best_candidate(&origin, way, &Vec::from_iter(all), &config)
        };
        // What is scrolled out of a list comes before what lies under the list.
        let list = self.parents.iter_ancestors(current).find(|&above| self.areas.contains(above));
        let root = self.parents.root_ancestor(current);
        let round_the_end = || match way {
            North => self.within(root).last().copied(),
            South => self.within(root).first().copied(),
            _ => None,
        };
        if let Some(next) = list.and_then(nearest).or_else(|| nearest(root)).or_else(round_the_end)
        {
            self.set(next);
            self.commands.write_message(MenuSound::Moved);
        }
    }
}

fn choose(mut focus: Focus) {
    let Some(entity) = focus.current() else { return };
    match focus.widget(entity).map(|widget| widget.kind.clone()) {
        Some(Kind::Field { submit: Some(task), .. }) => focus.commands.queue(task),
        Some(Kind::Field { .. }) => {
            let later = focus.within(focus.parents.root_ancestor(entity));
            let later = later.into_iter().skip_while(|&control| control != entity).skip(1);
            let is_field = |&control: &Entity| {
                focus
                    .widget(control)
                    .is_some_and(|widget| matches!(widget.kind, Kind::Field { .. }))
            };
            match { later }.find(is_field) {
                Some(next) => focus.set(next),
                None => focus.cycle(1),
            }
        }
        _ if focus.keys.just_pressed(KeyCode::Enter) => {}
        _ => focus.commands.trigger(Activate { entity }),
    }
}

fn leave(mut commands: Commands, menu: Res<Menu>, mut focus: ResMut<InputFocus>) {
    if menu.is_open() {
        commands.write_message(MenuSound::Chose);
        commands.run_system_cached(menu::back);
    } else {
        focus.clear();
    }
}

/// The page on top has the focus, and gets it back where it was.
pub(super) fn keep_on_page(mut menu: ResMut<Menu>, mut focus: Focus) {
    let Some(page) = menu.bypass_change_detection().0.last_mut() else { return };
    let Some(root) = page.entity else { return };
    let is_on_page = |&control: &Entity| {
        focus.controls.contains(control) && focus.parents.root_ancestor(control) == root
    };
    match (focus.current().filter(is_on_page), page.focus.filter(is_on_page)) {
        (Some(current), _) => page.focus = Some(current),
        (None, Some(last)) => focus.set(last),
        (None, None) => focus.enter(root),
    }
}

fn tell_input(
    menu: Res<Menu>,
    focus: Res<InputFocus>,
    controls: Query<&Shown>,
    mut listener: ResMut<Listener>,
) {
    let focused = focus.get().and_then(|control| controls.get(control).ok());
    *listener = Listener {
        widgets: menu.is_open() || focused.is_some(),
        page: menu.top(),
        typing: focused.is_some_and(|shown| matches!(shown.0.kind, Kind::Field { .. })),
    };
}

fn reveal(mut commands: Commands, controls: Query<Entity, With<Reveal>>) {
    for entity in &controls {
        commands.entity(entity).remove::<Reveal>();
        commands.trigger(ScrollIntoView { entity });
    }
}

/// On a page, the button under a moving mouse has the focus. Nothing scrolls for it.
fn follow_mouse(
    moved: On<PointerMove>,
    listener: Res<Listener>,
    controls: Query<&Shown, With<Control>>,
    mut focus: ResMut<InputFocus>,
    mut sounds: MessageWriter<MenuSound>,
) {
    if let Ok(Shown(widget)) = controls.get(moved.entity)
        && listener.page.is_some()
        && !listener.typing
        && !widget.disabled
        && !matches!(widget.kind, Kind::Field { .. })
        && focus.get() != Some(moved.entity)
    {
        focus.set(moved.entity, FocusCause::Pressed);
        sounds.write(MenuSound::Moved);
    }
}

/// A press on the map takes the keyboard back there, and one on a page's control takes it to that.
fn follow_press(
    pressed: On<PointerPress>,
    listener: Res<Listener>,
    (windows, controls): (Query<(), With<Window>>, Query<(), With<Control>>),
    mut focus: ResMut<InputFocus>,
) {
    let target = pressed.original_event_target();
    if windows.contains(target) {
        focus.clear();
    } else if listener.page.is_some() && controls.contains(target) && focus.get() != Some(target) {
        focus.set(target, FocusCause::Pressed);
    }
}
