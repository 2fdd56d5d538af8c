//! The interface as data: text, pictures, controls, and boxes to put them in.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::palette;
use crate::game::{
    Slot,
    assets::Cell,
    input::{IntoTask, Task},
    storage::{Section, Stored},
};

/// One node of the interface, with what is inside it. Sizes are in pixels, before `UiScale`.
#[derive(Clone, Default)]
pub struct Widget {
    pub(super) kind: Kind,
    pub(super) node: Node,
    pub(super) background: Option<Color>,
    pub(super) border: Option<Color>,
    /// Clockwise, in radians.
    pub(super) angle: f32,
    pub(super) children: Vec<Widget>,
    /// What a control is called.
    pub(super) name: String,
    pub(super) selected: bool,
    pub(super) disabled: bool,
    pub(super) preferred: bool,
    pub(super) click_through: bool,
}

#[derive(Clone, Default)]
pub(super) enum Kind {
    #[default]
    Group,
    Slot(Slot),
    Text(String, Lettering, Color),
    Image(Picture, Color),
    ScrollArea,
    Scrollbar,
    Button(Task),
    Slider {
        value: f32,
        range: RangeInclusive<f32>,
        step: f32,
        change: Task<f32>,
    },
    Field {
        text: String,
        change: Task<String>,
        submit: Option<Task>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lettering {
    Heading,
    Body,
    Small,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    Sprite(Cell),
    /// These pixels of the tile sheet.
    Tile(Rect),
    Logo,
    Image(Handle<Image>),
}

impl Widget {
    fn of(kind: Kind, node: Node) -> Self {
        Self { kind, node, ..default() }
    }

    /// Changes its layout.
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).style(|node| node.height = px(height))
    }

    pub fn width(mut self, width: f32) -> Self {
        self.node.width = px(width);
        self.node.flex_shrink = 0.0;
        self
    }

    pub fn padding(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    /// Sets the room between its children.
    pub fn spacing(mut self, gap: f32) -> Self {
        self.node.row_gap = px(gap);
        self.node.column_gap = px(gap);
        self
    }

    /// Makes it take up the room that is left.
    pub fn grow(self) -> Self {
        self.style(|node| node.flex_grow = 1.0)
    }

    /// Puts a panel's widget against the sides of the window that are not `auto()`, or between them.
    pub fn pinned(mut self, sides: UiRect) -> Self {
        self.node.position_type = PositionType::Absolute;
        self.node.left = sides.left;
        self.node.right = sides.right;
        self.node.top = sides.top;
        self.node.bottom = sides.bottom;
        self
    }

    /// A widget with a background also keeps clicks from the map.
    pub fn background(self, colour: Color) -> Self {
        Self { background: Some(colour), ..self }
    }

    /// Lets clicks through its background.
    pub fn click_through(self) -> Self {
        Self { click_through: true, ..self }
    }

    pub fn border(self, width: UiRect, colour: Color) -> Self {
        Self { border: Some(colour), ..self.style(|node| node.border = width) }
    }

    /// Turns it clockwise about its middle, by so many radians.
    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Shows it as the one in use.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn disabled(self, disabled: bool) -> Self {
        Self { disabled, ..self }
    }

    /// Gives this control the focus when its page opens, in place of the first.
    pub fn preferred(self, preferred: bool) -> Self {
        Self { preferred, ..self }
    }

    /// Sets what Enter does in a text field, in place of moving on to the next control.
    pub fn on_submit<M>(mut self, task: impl IntoTask<M>) -> Self {
        if let Kind::Field { submit, .. } = &mut self.kind {
            *submit = Some(task.into_task());
        }
        self
    }
}

pub fn nothing() -> Widget {
    Widget::of(Kind::Group, Node { display: Display::None, ..default() })
}

pub fn row(children: impl IntoIterator<Item = Widget>) -> Widget {
    let node =
        Node { align_items: AlignItems::Center, column_gap: px(6), flex_shrink: 0.0, ..default() };
    Widget { node, children: children.into_iter().collect(), ..default() }
}

/// A row whose children keep to its middle.
pub fn centred(children: impl IntoIterator<Item = Widget>) -> Widget {
    row(children).style(|node| node.justify_content = JustifyContent::Center)
}

/// A row that goes on below when it is full.
pub fn wrapped(children: impl IntoIterator<Item = Widget>) -> Widget {
    row(children).spacing(2.0).style(|node| node.flex_wrap = FlexWrap::Wrap)
}

pub fn column(children: impl IntoIterator<Item = Widget>) -> Widget {
    let node = Node { flex_direction: FlexDirection::Column, flex_shrink: 0.0, ..default() };
    Widget { node, children: children.into_iter().collect(), ..default() }
}

/// A column that shrinks to the room that there is, and then scrolls.
pub fn scrolling(children: impl IntoIterator<Item = Widget>) -> Widget {
    let mut area = Widget { kind: Kind::ScrollArea, ..column(children).grow() };
    area.node.overflow = Overflow::scroll_y();
    area.node.flex_shrink = 1.0;
    area.node.min_width = px(0);
    let bar = Widget::of(Kind::Scrollbar, default()).width(6.0);
    let node = Node { min_height: px(0), column_gap: px(2), ..default() };
    Widget { node, children: vec![area, bar], ..default() }
}

/// Stands for the entries that features have added to `slot`.
pub fn entries(slot: Slot) -> Widget {
    Widget::of(Kind::Slot(slot), default())
}

/// So many pixels of nothing, both ways.
pub fn gap(size: f32) -> Widget {
    Widget::default().size(size, size)
}

/// Takes up the room that is left.
pub fn spring() -> Widget {
    Widget::default().grow()
}

pub fn heading(text: impl Into<String>, colour: Color) -> Widget {
    Widget::of(Kind::Text(text.into(), Lettering::Heading, colour), default())
}

pub fn text(text: impl Into<String>, colour: Color) -> Widget {
    Widget::of(Kind::Text(text.into(), Lettering::Body, colour), default())
}

/// Small print of fixed width, for figures and for lines quoted from a file.
pub fn small(text: impl Into<String>, colour: Color) -> Widget {
    Widget::of(Kind::Text(text.into(), Lettering::Small, colour), default())
}

/// A picture, which needs a [`Widget::size`].
pub fn picture(picture: Picture, tint: Color) -> Widget {
    Widget::of(Kind::Image(picture, tint), default())
}

pub fn icon(cell: Cell, size: f32) -> Widget {
    picture(Picture::Sprite(cell), Color::WHITE).size(size, size)
}

pub fn swatch(colour: Color) -> Widget {
    gap(10.0).background(colour)
}

/// A bar that is filled from 0 to 1.
pub fn gauge(width: f32, fill: f32, colour: Color) -> Widget {
    let filled = px((width * fill.clamp(0.0, 1.0)).round());
    let bar = Widget::default().size(width, 8.0).background(palette::SLATE);
    bar.border(UiRect::left(filled), colour)
}

/// A button that says its name.
pub fn button<M>(name: impl Into<String>, task: impl IntoTask<M>) -> Widget {
    let name = name.into();
    button_with(name.clone(), [text(name, palette::CREAM)], task)
}

/// A button that shows these widgets in a row.
pub fn button_with<M>(
    name: impl Into<String>,
    children: impl IntoIterator<Item = Widget>,
    task: impl IntoTask<M>,
) -> Widget {
    control(name.into(), Kind::Button(task.into_task()), row(children).padding(6.0, 0.0))
}

/// A button that shows whether something is on.
pub fn toggle<M>(name: &str, on: bool, task: impl IntoTask<M>) -> Widget {
    let state = if on { text("on", palette::TEAL) } else { text("off", palette::DIM) };
    button_with(name, [text(name, palette::CREAM), spring(), state], task)
}

/// A [`toggle`] for a stored setting, which `set` changes.
pub fn stored_toggle<T: Section>(name: &str, on: bool, set: fn(&mut T, bool)) -> Widget {
    toggle(name, on, move |mut stored: Stored<T>| -> Result {
        Ok(stored.update(|section| set(section, !on))?)
    })
}

/// A slider, which hands `change` each new value: a whole number of steps from the range's start.
pub fn slider<M>(
    name: impl Into<String>,
    value: f32,
    (range, step): (RangeInclusive<f32>, f32),
    change: impl IntoSystem<In<f32>, (), M> + Clone + Send + Sync + 'static,
) -> Widget {
    let share = (value - range.start()) / (range.end() - range.start()).max(f32::EPSILON);
    let filled = Widget::default().background(palette::TEAL).style(|node| {
        node.width = percent(100.0 * share.clamp(0.0, 1.0));
        node.height = px(10);
    });
    let knob = Widget::default().size(6.0, 18.0).background(palette::CREAM);
    let track = row([filled, knob]).spacing(0.0).grow().background(palette::SLATE);
    let track = track.style(|node| node.height = px(10));
    let kind = Kind::Slider { value, range, step, change: Task::with(change) };
    control(name.into(), kind, row([track]).size(160.0, 22.0).padding(2.0, 0.0))
}

/// A field for one line, which hands `change` its text after each edit.
pub fn field<M>(
    name: impl Into<String>,
    text: impl Into<String>,
    change: impl IntoSystem<In<String>, (), M> + Clone + Send + Sync + 'static,
) -> Widget {
    let kind = Kind::Field { text: text.into(), change: Task::with(change), submit: None };
    control(name.into(), kind, Widget::default().width(320.0).padding(4.0, 0.0))
}

/// A line of a form.
pub fn labelled(label: &str, control: Widget) -> Widget {
    row([text(label, palette::CREAM), spring(), control]).padding(8.0, 1.0)
}

fn control(name: String, kind: Kind, layout: Widget) -> Widget {
    Widget { kind, name, ..layout.style(|node| node.border = UiRect::all(px(2))) }
}
