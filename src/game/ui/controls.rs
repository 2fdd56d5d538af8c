//! What buttons, sliders and text fields do, and how they look.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusedInput, InputFocus},
    picking::hover::Hovered,
    prelude::*,
    text::{EditableText, TextEdit, TextEditChange},
    ui_widgets::{Activate, Scrollbar, ValueChange},
};

use super::{Kind, Menu, nodes::Shown, palette};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MenuSound>()
        .add_observer(press)
        .add_observer(slide)
        .add_observer(edit)
        .add_observer(type_shifted_space);
}

/// A button, a slider or a text field. Its `Name` is what it is called.
#[derive(Component)]
pub struct Control;

/// Something that the user did to a control, for the audio to answer.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum MenuSound {
    Moved,
    Chose,
}

fn press(pressed: On<Activate>, mut commands: Commands, widgets: Query<&Shown>) {
    if let Ok(Shown(widget)) = widgets.get(pressed.entity)
        && let Kind::Button(task) = &widget.kind
        && !widget.disabled
    {
        commands.write_message(MenuSound::Chose);
        commands.queue(task.clone());
    }
}

fn slide(slid: On<ValueChange<f32>>, mut commands: Commands, widgets: Query<&Shown>) {
    if let Ok(Shown(widget)) = widgets.get(slid.source)
        && let Kind::Slider { value, range, step, change } = widget.kind.clone()
    {
        let steps = ((slid.value - range.start()) / step).round();
        let new = (range.start() + steps * step).min(*range.end());
        if new != value {
            commands.write_message(MenuSound::Moved);
            commands.queue(move |world: &mut World| change.run_with(world, new));
        }
    }
}

fn edit(
    edited: On<TextEditChange>,
    mut commands: Commands,
    fields: Query<(&Shown, &EditableText)>,
) {
    if let Ok((Shown(widget), editable)) = fields.get(edited.event_target())
        && let Kind::Field { text, change, .. } = widget.kind.clone()
        && editable.value() != text.as_str()
    {
        let new = editable.value().to_string();
        commands.queue(move |world: &mut World| change.run_with(world, new));
    }
}

/// Bevy's text field drops a space while Shift is down, as it is between two capitals.
fn type_shifted_space(
    key: On<FocusedInput<KeyboardInput>>,
    held: Res<ButtonInput<Key>>,
    mut fields: Query<&mut EditableText>,
) {
    if key.input.logical_key == Key::Space
        && key.input.state.is_pressed()
        && held.pressed(Key::Shift)
        && let Ok(mut field) = fields.get_mut(key.focused_entity)
    {
        field.queue_edit(TextEdit::Insert(" ".into()));
    }
}

pub(super) fn highlight(
    (focus, menu): (Res<InputFocus>, Res<Menu>),
    mut controls: Query<(Entity, &Shown, &Hovered, &mut BackgroundColor, &mut BorderColor)>,
    mut scrollbars: Query<(&Scrollbar, &mut Visibility)>,
    areas: Query<&ComputedNode>,
) {
    for (control, Shown(widget), hovered, mut background, mut border) in &mut controls {
        let focused = focus.get() == Some(control);
        // On a page, a moving mouse takes the focus with it, and a resting one means nothing.
        let hovered = hovered.get() && !menu.is_open();
        let usual = match widget.kind {
            Kind::Field { .. } => Some(palette::SHADE),
            Kind::Button(_) if widget.disabled => None,
            Kind::Button(_) if focused || hovered || widget.selected => Some(palette::SLATE),
            _ => widget.background,
        };
        background.set_if_neq(BackgroundColor(usual.unwrap_or(Color::NONE)));
        border.set_if_neq(BorderColor::all(match (focused, widget.selected) {
            (true, _) => palette::GOLD,
            (_, true) => palette::TEAL,
            _ => Color::NONE,
        }));
    }
    for (scrollbar, mut visibility) in &mut scrollbars {
        let overflows = |area: &ComputedNode| area.content_size().y > area.size().y + 1.0;
        let is_needed = areas.get(scrollbar.target).is_ok_and(overflows);
        visibility.set_if_neq(if is_needed { Visibility::Inherited } else { Visibility::Hidden });
    }
}
