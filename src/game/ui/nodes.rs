//! Keeps Bevy's nodes in step with widgets. Only what differs is touched, so that a ticking clock
//! does not rebuild its neighbours, and a control keeps its focus.

use std::mem::{discriminant, take};

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    text::{EditableText, FontSmoothing, TextCursorStyle, TextEdit},
    ui::InteractionDisabled,
    ui_widgets::{
        Button, ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb, SelectAllOnFocus,
        Slider, SliderOrientation, SliderRange, SliderStep, SliderValue, TextInput, TrackClick,
    },
};

use super::{Control, Kind, Lettering, Picture, Widget, palette};
use crate::game::assets::Sheets;

/// The most characters that a text field takes.
const LONGEST_FIELD: usize = 100_000;

/// The widget that a node shows, without its children.
#[derive(Component)]
pub(super) struct Shown(pub Widget);

pub(super) fn update_children(
    world: &mut World,
    parent: Entity,
    widgets: Vec<Widget>,
    in_control: bool,
) {
    let old = world.get::<Children>(parent).map_or(Vec::new(), |children| children.to_vec());
    for &spare in old.iter().skip(widgets.len()) {
        world.despawn(spare);
    }
    let mut previous = parent;
    for (index, mut widget) in widgets.into_iter().enumerate() {
        let is_alike = |&entity: &Entity| {
            let shown = world.get::<Shown>(entity);
            shown.is_some_and(|shown| discriminant(&shown.0.kind) == discriminant(&widget.kind))
        };
        let entity = old.get(index).copied().filter(is_alike).unwrap_or_else(|| {
            if let Some(&unlike) = old.get(index) {
                world.despawn(unlike);
            }
            let entity = spawn(world, &widget, previous);
            world.entity_mut(parent).insert_child(index, entity);
            entity
        });
        if !matches!(widget.kind, Kind::Scrollbar) {
            let in_control = in_control || widget.kind.is_control();
            update_children(world, entity, take(&mut widget.children), in_control);
        }
        update(world, entity, widget, in_control);
        previous = entity;
    }
}

impl Kind {
    pub(super) fn is_control(&self) -> bool {
        matches!(self, Self::Button(_) | Self::Slider { .. } | Self::Field { .. })
    }
}

/// The components that stay the same for a kind of widget.
fn spawn(world: &mut World, widget: &Widget, previous: Entity) -> Entity {
    let body = font(world.resource(), Lettering::Body);
    let mut entity = world.spawn((widget.node.clone(), Pickable::IGNORE));
    if widget.kind.is_control() {
        entity.insert((Control, Hovered::default()));
    }
    match widget.kind {
        Kind::Button(_) => entity.insert(Button),
        Kind::Slider { .. } => entity.insert(Slider {
            track_click: TrackClick::Snap,
            orientation: SliderOrientation::Horizontal,
        }),
        Kind::Field { .. } => entity.insert((
            EditableText { max_characters: Some(LONGEST_FIELD), ..default() },
            TextInput,
            SelectAllOnFocus,
            TextLayout::no_wrap(),
            TextColor(palette::TEAL),
            body,
            TextCursorStyle {
                color: palette::GOLD,
                selection_color: palette::BLUE,
                unfocused_selection_color: Color::NONE,
                selected_text_color: Some(palette::CREAM),
                ..default()
            },
        )),
        Kind::ScrollArea => entity.insert(ScrollArea),
        Kind::Scrollbar => entity
            .insert(Scrollbar::new(previous, ControlOrientation::Vertical, 16.0))
            .with_child((ScrollbarThumb::default(), BackgroundColor(palette::DIM))),
        _ => &mut entity,
    }
    .id()
}

fn update(world: &mut World, id: Entity, widget: Widget, in_control: bool) {
    let old = world.get::<Shown>(id).map(|shown| &shown.0.kind);
    match (&widget.kind, old) {
        (Kind::Text(text, lettering, colour), Some(Kind::Text(a, b, c)))
            if (text, lettering, colour) == (a, b, c) => {}
        (Kind::Text(text, lettering, colour), _) => {
            // Figures overflow rather than break a table's rows.
            let is_figure = *lettering == Lettering::Small && text.len() < 32;
            let linebreak = if is_figure { LineBreak::NoWrap } else { LineBreak::WordOrCharacter };
            let font = font(world.resource(), *lettering);
            let layout = TextLayout { linebreak, ..default() };
            world.entity_mut(id).insert((Text::new(text), font, TextColor(*colour), layout));
        }
        (Kind::Image(picture, tint), Some(Kind::Image(a, b)))
            if (picture, tint) == (a, b) && !world.is_resource_changed::<Sheets>() => {}
        (Kind::Image(picture, tint), _) => {
            let image = image(world.resource(), picture).with_color(*tint);
            world.entity_mut(id).insert(image);
        }
        (Kind::Slider { value, range, step, .. }, _) => {
            let range = SliderRange::from_range(range.clone());
            world.entity_mut(id).insert((SliderValue(*value), range, SliderStep(*step)));
        }
        // While it has the focus, the text is the user's.
        (Kind::Field { text, .. }, Some(Kind::Field { text: before, .. }))
            if world.resource::<InputFocus>().get() == Some(id)
                && !is_set_elsewhere(world, id, text, before) => {}
        (Kind::Field { text, .. }, _) => {
            let mut editable = world.get_mut::<EditableText>(id).expect("a field is editable");
            if editable.value() != text.as_str() {
                editable.editor_mut().set_text(text);
                editable.queue_edit(TextEdit::TextStart(false));
            }
        }
        _ => {}
    }

    let mut entity = world.entity_mut(id);
    let blocks_clicks = widget.background.is_some() && !in_control && !widget.click_through
        || widget.kind.is_control()
        || matches!(widget.kind, Kind::ScrollArea | Kind::Scrollbar);
    set(&mut entity, if blocks_clicks { Pickable::default() } else { Pickable::IGNORE });
    set(&mut entity, widget.node.clone());
    set(&mut entity, UiTransform::from_rotation(Rot2::radians(widget.angle)));
    if !widget.kind.is_control() {
        let usual = if widget.selected { palette::SLATE } else { Color::NONE };
        set(&mut entity, BackgroundColor(widget.background.unwrap_or(usual)));
        set(&mut entity, BorderColor::all(widget.border.unwrap_or(Color::NONE)));
    } else if entity.get::<Name>().is_none_or(|name| name.as_str() != widget.name) {
        entity.insert(Name::new(widget.name.clone()));
    }
    match (widget.disabled, entity.contains::<InteractionDisabled>()) {
        (true, false) => _ = entity.insert(InteractionDisabled),
        (false, true) => _ = entity.remove::<InteractionDisabled>(),
        _ => {}
    }
    entity.insert(Shown(widget));
}

/// Whether a field's text has changed, and not to what was typed into it.
fn is_set_elsewhere(world: &World, field: Entity, text: &str, before: &str) -> bool {
    let typed = world.get::<EditableText>(field).map(|editable| editable.value().to_string());
    text != before && typed.is_some_and(|typed| crate::map::printable(typed.trim()) != text.trim())
}

fn set<C: Component + PartialEq>(entity: &mut EntityWorldMut, component: C) {
    if entity.get::<C>() != Some(&component) {
        entity.insert(component);
    }
}

fn font(sheets: &Sheets, lettering: Lettering) -> TextFont {
    let pixel = TextFont {
        font: sheets.font.clone().into(),
        font_smoothing: FontSmoothing::None,
        ..default()
    };
    match lettering {
        Lettering::Heading => pixel.with_font_size(FontSize::Px(40.0)),
        Lettering::Body => pixel.with_font_size(FontSize::Px(20.0)),
        Lettering::Small => TextFont::from_font_size(FontSize::Px(13.0)),
    }
}

fn image(sheets: &Sheets, picture: &Picture) -> ImageNode {
    match picture {
        Picture::Sprite(cell) => ImageNode::new(sheets.sprites.clone()).with_rect(cell.rect()),
        Picture::Tile(rect) => ImageNode::new(sheets.tiles.clone()).with_rect(*rect),
        Picture::Logo => ImageNode::new(sheets.logo.clone()),
        Picture::Image(image) => ImageNode::new(image.clone()),
    }
}
