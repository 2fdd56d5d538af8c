//! Selecting a rectangle, and moving, copying, pasting, flipping and rotating it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Editor, Tool,
    clip::{Clip, Turn, bounds, tiles_of},
    drawing::draw_symbol,
    shortcut,
};
use crate::{
    chase::centre_of,
    game::{
        input::{InputApp, perform},
        paint,
        session::{self, Opened, Replaced},
        ui::{Notice, palette},
        view::{Batch, Cursor, Gesture, View},
    },
    map::{Map, Symbol},
    sim::Level,
};

pub(super) fn plugin(app: &mut App) {
    for (name, help, key, turn) in [
        ("flip left to right", "Flip the selection", "3", Turn::FlipLeftRight),
        ("flip top to bottom", "Flip the selection", "4", Turn::FlipTopBottom),
        ("rotate", "Rotate the selection", "5", Turn::Clockwise),
    ] {
        app.add_action(shortcut(name, help, key), move |world: &mut World| transform(world, turn));
    }
    let cut = |world: &mut World| {
        copy(world);
        clear(world);
    };
    app.init_resource::<Selection>()
        .add_action(shortcut("select all", "Select all", "Ctrl+a"), select_all)
        .add_action(shortcut("copy", "Copy", "Ctrl+c"), copy)
        .add_action(shortcut("cut", "Cut", "Ctrl+x"), cut)
        .add_action(shortcut("paste", "Paste", "Ctrl+v"), paste)
        .add_action(shortcut("clear", "", ""), clear)
        .add_observer(|_: On<Opened>, mut selection: ResMut<Selection>| selection.drop())
        .add_observer(|_: On<Replaced>, mut selection: ResMut<Selection>| selection.drop());
}

/// What the cursor is doing with the select tool.
#[derive(Clone)]
enum Hand {
    /// Dragging out an area from this corner.
    Selecting(IVec2),
    /// Dragging the area, by this tile of it.
    Moving(Arc<Clip>, IVec2),
    /// Carrying a copy, by its middle, until a click puts it down.
    Pasting(Arc<Clip>),
}

#[derive(Resource, Default)]
pub struct Selection {
    /// Its `max` corner lies just outside it.
    pub area: Option<IRect>,
    hand: Option<Hand>,
    /// It outlasts the map, so that a room can be taken from one level to another.
    copied: Option<Arc<Clip>>,
}

impl Selection {
    pub fn exists(&self) -> bool {
        self.area.is_some() || self.hand.is_some()
    }

    pub fn is_pasting(&self) -> bool {
        matches!(self.hand, Some(Hand::Pasting(_)))
    }

    pub fn can_paste(&self) -> bool {
        self.copied.is_some()
    }

    fn drop(&mut self) {
        self.area = None;
        self.hand = None;
    }

    /// What the cursor carries, and where it would land.
    fn carried(&self, map: &Map, cursor: IVec2) -> Option<(Arc<Clip>, IRect)> {
        let (clip, grip) = match self.hand.as_ref()? {
            Hand::Selecting(_) => return None,
            Hand::Moving(clip, grip) => (clip, *grip),
            Hand::Pasting(clip) => (clip, (clip.size - 1) / 2),
        };
        Some((clip.clone(), clip.placed(map, cursor - grip)))
    }
}

fn select_all(level: Res<Level>, mut editor: ResMut<Editor>, mut selection: ResMut<Selection>) {
    editor.choose(Tool::Select);
    selection.area = Some(bounds(level.map()));
    selection.hand = None;
}

/// The selected area and what is in it. Without one, says how to make one.
fn selected(world: &mut World) -> Option<(IRect, Clip)> {
    let Some(area) = world.resource::<Selection>().area else {
        world.resource_mut::<Editor>().choose(Tool::Select);
        world.resource_mut::<Notice>().tell("First drag over what to select");
        return None;
    };
    Some((area, Clip::of(session::settle(world), area)))
}

fn copy(world: &mut World) {
    if let Some((_, clip)) = selected(world) {
        let news = format!("Copied {} × {} tiles", clip.size.x, clip.size.y);
        world.resource_mut::<Notice>().tell(&news);
        world.resource_mut::<Selection>().copied = Some(Arc::new(clip));
    }
}

fn clear(world: &mut World) {
    if let Some(area) = world.resource::<Selection>().area {
        paint::begin_step(world);
        paint::paint(world, tiles_of(area).map(|tile| (tile, Symbol::Floor)));
    }
}

/// With no tiles copied, the key pastes a whole level instead.
fn paste(mut commands: Commands, mut editor: ResMut<Editor>, mut selection: ResMut<Selection>) {
    let Some(clip) = selection.copied.clone() else {
        return commands.queue(perform("paste level"));
    };
    editor.choose(Tool::Select);
    selection.area = None;
    selection.hand = Some(Hand::Pasting(clip));
}

fn transform(world: &mut World, turn: Turn) {
    if let Some(Hand::Pasting(clip)) = &mut world.resource_mut::<Selection>().hand {
        return *clip = Arc::new(clip.turned(turn));
    }
    let Some((from, clip)) = selected(world) else { return };
    let (clip, map) = (clip.turned(turn), world.resource::<Level>().map());
    if clip.size.cmpgt(bounds(map).max).any() {
        return world.resource_mut::<Notice>().tell("Turned, it would not fit on the map");
    }
    let to = clip.placed(map, from.min + (from.size() - clip.size) / 2);
    world.resource_mut::<Selection>().hand = None;
    put_down(world, &clip, to, Some(from));
}

/// Paints `clip` on `to`, and leaves floor where it was lifted from, as one step.
fn put_down(world: &mut World, clip: &Clip, to: IRect, from: Option<IRect>) {
    let map = session::settle(world);
    let (whole, start) = (bounds(map), map.start());
    // A copy of a room does not take the start away from the room itself.
    let keeps_start =
        from.is_none() && start.is_some_and(|start| !covers(to, IVec2::new(start.x, start.y)));
    let stamped = clip.stamp(to).map(|(tile, symbol)| {
        (tile, if symbol == Symbol::Start && keeps_start { Symbol::Floor } else { symbol })
    });
    let vacated = tiles_of(from.filter(|&from| from != to).unwrap_or_default())
        .map(|tile| (tile, Symbol::Floor));
    paint::begin_step(world);
    if paint::paint(world, stamped.chain(vacated)) {
        world.resource_mut::<Selection>().area = Some(to.intersect(whole));
    }
}

fn covers(area: IRect, at: IVec2) -> bool {
    at.cmpge(area.min).all() && at.cmplt(area.max).all()
}

pub(super) fn follow_gestures(
    mut commands: Commands,
    (editor, level, cursor): (Res<Editor>, Res<Level>, Res<Cursor>),
    mut gestures: MessageReader<Gesture>,
    mut selection: ResMut<Selection>,
) {
    if editor.tool != Tool::Select {
        gestures.clear();
        return selection.drop();
    }
    let map = level.map();
    let span = |a: IVec2, b: IVec2| {
        let area = IRect { min: a.min(b), max: a.max(b) + 1 }.intersect(bounds(map));
        (!area.is_empty()).then_some(area)
    };
    for &gesture in gestures.read() {
        match (gesture, selection.hand.clone()) {
            (Gesture::Begin { erase: true, .. }, None) if cursor.by_keys => commands.queue(clear),
            (Gesture::Begin { erase: true, .. }, _) | (Gesture::Cancel, None) => selection.drop(),
            (Gesture::Begin { at, .. }, None) => {
                let at = at.floor().as_ivec2();
                selection.hand = Some(match selection.area.filter(|&area| covers(area, at)) {
                    Some(area) => Hand::Moving(Arc::new(Clip::of(map, area)), at - area.min),
                    None => {
                        selection.area = span(at, at);
                        Hand::Selecting(at)
                    }
                });
            }
            (Gesture::Drag(to), Some(Hand::Selecting(from))) => {
                selection.area = span(from, IVec2::new(to.x, to.y));
            }
            (Gesture::End, Some(_)) => {
                if let Some((clip, to)) = selection.carried(map, cursor.point.floor().as_ivec2()) {
                    let from = selection.area;
                    commands.queue(move |world: &mut World| put_down(world, &clip, to, from));
                }
                selection.hand = None;
            }
            (Gesture::Cancel, Some(Hand::Moving(..))) => selection.hand = None,
            (Gesture::Cancel, _) => selection.drop(),
            _ => {}
        }
    }
}

pub(super) fn draw(
    (view, level, cursor, selection): (Res<View>, Res<Level>, Res<Cursor>, Res<Selection>),
    mut batch: ResMut<Batch>,
) {
    let carried = selection.carried(level.map(), cursor.point.floor().as_ivec2());
    if let Some((clip, area)) = carried.as_ref().filter(|_| !view.is_far()) {
        for tile in tiles_of(area.intersect(view.area().inflate(1.0).as_irect())) {
            let symbol = clip.get(IVec2::new(tile.x, tile.y) - area.min);
            let centre = centre_of(tile);
            let ground = match symbol {
                Symbol::Wall => palette::CREAM,
                Symbol::Mud => palette::VERMILION,
                Symbol::Water => palette::BLUE,
                Symbol::Chasm => Color::BLACK,
                _ => palette::SLATE,
            };
            batch.line(centre, centre, 1.0, ground.with_alpha(0.75));
            draw_symbol(&mut batch, symbol, tile, |_| Symbol::Floor);
        }
    }
    for area in selection.area.into_iter().chain(carried.map(|(_, area)| area)) {
        batch.outline(area.as_rect(), 5.0 / view.scale, palette::INK);
        batch.outline(area.as_rect(), 2.5 / view.scale, palette::TEAL);
    }
}
