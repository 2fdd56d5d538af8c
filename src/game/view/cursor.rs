//! A cursor on the map, which the mouse, a finger and the keyboard all work.

use bevy::{
    input::keyboard::KeyboardFocusLost,
    picking::{
        hover::HoverMap,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};

use super::View;
use crate::{
    chase::{Body, ChaseGrid, centre_of, tile_at},
    game::{
        GameSystems, Mode,
        input::{InputApp, Listener, Shortcut, Shortcuts},
        session::Opened,
    },
    nav::Tile,
    sim::Player,
};

/// Tiles that an arrow moves the cursor with Ctrl held.
const LEAP: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    const EDIT: &[Mode] = &[Mode::Edit];
    // Here the plain arrows have other work.
    const OTHERS: &[Mode] = &[Mode::Lab];
    for (name, help, modifiers, modes, stride) in [
        ("cursor", "Move the cursor", "", EDIT, 1),
        ("cursor leap", "", "Ctrl+", EDIT, LEAP),
        ("shifted cursor", "Move the cursor", "Shift+", OTHERS, 1),
        ("shifted cursor leap", "", "Ctrl+Shift+", OTHERS, LEAP),
    ] {
        let ways =
            [("Up", IVec2::NEG_Y), ("Left", IVec2::NEG_X), ("Down", IVec2::Y), ("Right", IVec2::X)];
        for (arrow, way) in ways {
            let shortcut = Shortcut::new(format!("{name} {}", arrow.to_lowercase()), help)
                .keys(&format!("{modifiers}Arrow{arrow}"));
            let step = move |mut cursor: ResMut<Cursor>| cursor.step += way * stride;
            app.add_action(shortcut.in_modes(modes).repeating(), step);
        }
    }
    let held = |name, help, keys, modes| Shortcut::new(name, help).keys(keys).in_modes(modes);
    app.init_resource::<Cursor>()
        .add_message::<Gesture>()
        .add_systems(OnExit(Mode::Edit), |mut cursor: ResMut<Cursor>| _ = cursor.cancel())
        .add_held_action(held("paint", "Paint", "Space Enter", EDIT))
        .add_held_action(held("pick", "Pick or paint", "Enter", OTHERS))
        .add_held_action(held("erase", "Erase", "Delete Backspace", Cursor::MODES))
        .add_systems(PreUpdate, (follow_pointer, follow_keys).chain().in_set(GameSystems::Cursor))
        .add_observer(
            |_: On<Opened>, mut cursor: ResMut<Cursor>, player: Single<&Body, With<Player>>| {
                cursor.point = player.position;
                cursor.holder = None;
            },
        );
}

/// What a drag lasts for.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Button(PointerButton),
    Keys,
}

#[derive(Resource, Default)]
pub struct Cursor {
    /// Where it is, in tile space.
    pub point: Vec2,
    /// Whether the keyboard moved it last, so that the camera should keep it in view.
    pub by_keys: bool,
    /// Where the mouse is in the window.
    pub mouse: Vec2,
    /// Whether a feature has put something on it, such as a copy to paste, that can be cancelled.
    pub is_carrying: bool,
    holder: Option<Holder>,
    /// The tiles that the keys have asked it to move in this frame.
    step: IVec2,
}

/// Part of a drag.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The left button, Space or Enter went down; or, to erase, the right button or Delete.
    Begin {
        at: Vec2,
        erase: bool,
    },
    Drag(Tile),
    End,
    /// It ended without being meant.
    Cancel,
}

impl Cursor {
    /// The modes that have a cursor.
    pub const MODES: &[Mode] = &[Mode::Edit, Mode::Lab];

    pub fn tile(&self) -> Tile {
        tile_at(self.point)
    }

    pub fn is_dragging(&self) -> bool {
        self.holder.is_some()
    }

    /// Drops the drag, or what it carries, if there is either.
    pub fn cancel(&mut self) -> Option<Gesture> {
        let was_carrying = std::mem::take(&mut self.is_carrying);
        (self.holder.take().is_some() || was_carrying).then_some(Gesture::Cancel)
    }

    fn move_to(&mut self, point: Vec2, by_keys: bool) -> Option<Gesture> {
        let before = self.tile();
        self.point = point;
        self.by_keys = by_keys;
        (self.is_dragging() && self.tile() != before).then(|| Gesture::Drag(self.tile()))
    }

    fn press(&mut self, holder: Holder, erase: bool) -> Option<Gesture> {
        let begins = !self.is_dragging();
        self.holder.get_or_insert(holder);
        begins.then_some(Gesture::Begin { at: self.point, erase })
    }

    fn release(&mut self, holder: Holder) -> Option<Gesture> {
        self.holder.take_if(|held| *held == holder).map(|_| Gesture::End)
    }
}

fn follow_pointer(
    mut inputs: MessageReader<PointerInput>,
    (view, hovered): (Res<View>, Res<HoverMap>),
    (mode, listener): (Res<State<Mode>>, Res<Listener>),
    widgets: Query<(), With<Node>>,
    mut cursor: ResMut<Cursor>,
    mut gestures: MessageWriter<Gesture>,
) {
    let listening = Cursor::MODES.contains(&mode) && listener.page.is_none();
    for input in inputs.read() {
        let pixel = input.location.position;
        let mut under = hovered.get(&input.pointer_id).into_iter().flat_map(|hits| hits.keys());
        let on_map =
            listening && view.usable.contains(pixel) && !under.any(|&hit| widgets.contains(hit));
        let before = std::mem::replace(&mut cursor.mouse, pixel);
        let point = view.point_at(pixel);
        let made = match input.action {
            // A window that opens under a resting mouse reports a move too.
            PointerAction::Move { .. } if before == Vec2::ZERO || before == pixel => None,
            PointerAction::Move { .. } if on_map || cursor.is_dragging() => {
                cursor.move_to(point, false)
            }
            PointerAction::Press(button) if on_map && button != PointerButton::Middle => {
                gestures.write_batch(cursor.move_to(point, false));
                cursor.press(Holder::Button(button), button == PointerButton::Secondary)
            }
            PointerAction::Release(button) => cursor.release(Holder::Button(button)),
            PointerAction::Cancel => cursor.cancel(),
            _ => None,
        };
        gestures.write_batch(made);
    }
}

fn follow_keys(
    (shortcuts, grid): (Shortcuts, Res<ChaseGrid>),
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut cursor: ResMut<Cursor>,
    mut gestures: MessageWriter<Gesture>,
    mut was_down: Local<bool>,
) {
    let [paint, pick, erase] = ["paint", "pick", "erase"].map(|name| shortcuts.value(name) > 0.5);
    let is_down = paint || pick || erase;
    match (std::mem::replace(&mut *was_down, is_down), is_down) {
        (false, true) => _ = gestures.write_batch(cursor.press(Holder::Keys, erase)),
        (true, false) => _ = gestures.write_batch(cursor.release(Holder::Keys)),
        _ => {}
    }
    let step = std::mem::take(&mut cursor.step);
    if step != IVec2::ZERO {
        let last = UVec2::new(grid.width(), grid.height()).as_ivec2() - 1;
        let to = (cursor.point.floor().as_ivec2() + step).clamp(IVec2::ZERO, last);
        gestures.write_batch(cursor.move_to(centre_of(Tile::new(to.x, to.y)), true));
    }
    if focus_lost.read().count() > 0 {
        gestures.write_batch(cursor.holder.take().map(|_| Gesture::End));
    }
}
