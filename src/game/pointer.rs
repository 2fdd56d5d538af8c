//! A cursor on the map, which the mouse and the keyboard both work.

use bevy::{prelude::*, window::WindowEvent};

use super::{Mode, Phase, keys::Keys, stage::Opened, ui::menu::Menu, view::View};
use crate::{
    chase::{Body, ChaseGrid, centre_of, tile_at},
    nav::Tile,
    sim::Player,
};

/// Tiles that an arrow moves the cursor with Ctrl held.
const LEAP: i32 = 8;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .add_message::<Gesture>()
        .add_systems(PreUpdate, track.after(Phase::Listen).before(Phase::Menu))
        .add_observer(
            |_: On<Opened>, mut pointer: ResMut<Pointer>, player: Single<&Body, With<Player>>| {
                (pointer.point, pointer.down) = (player.position, false);
            },
        );
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// Where it is, in tile space.
    pub point: Vec2,
    /// Whether the keyboard moved it last, so that the camera should keep it in view.
    pub by_keys: bool,
    /// Where the mouse is in the window.
    pub mouse: Vec2,
    down: bool,
}

impl Pointer {
    pub fn tile(&self) -> Tile {
        tile_at(self.point)
    }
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
}

fn track(
    mut events: MessageReader<WindowEvent>,
    (view, grid, keys): (Res<View>, Res<ChaseGrid>, Res<Keys>),
    (mode, menu): (Res<State<Mode>>, Res<Menu>),
    mut pointer: ResMut<Pointer>,
    mut gestures: MessageWriter<Gesture>,
) {
    let editing = **mode == Mode::Edit;
    let listening = menu.is_empty() && (editing || **mode == Mode::Lab);
    let last = UVec2::new(grid.width(), grid.height()).as_ivec2() - 1;
    for event in events.read() {
        let before = pointer.tile();
        // Whether a button went down or up, and whether it is one that erases.
        let mut button = None;
        match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.mouse = moved.position;
                // A window that opens under a resting mouse reports it too.
                let on_map = pointer.down || view.usable.contains(moved.position);
                if on_map && moved.delta.is_some_and(|delta| delta != Vec2::ZERO) {
                    (pointer.point, pointer.by_keys) = (view.point_at(moved.position), false);
                }
            }
            WindowEvent::MouseButtonInput(input) if input.button != MouseButton::Middle => {
                let down = input.state.is_pressed();
                if !down || view.usable.contains(pointer.mouse) {
                    (pointer.point, pointer.by_keys) = (view.point_at(pointer.mouse), false);
                    button = Some((down, input.button == MouseButton::Right));
                }
            }
            WindowEvent::KeyboardInput(input) => match input.key_code {
                KeyCode::Space if !editing => {}
                KeyCode::Space | KeyCode::Enter | KeyCode::Delete | KeyCode::Backspace
                    if !input.repeat =>
                {
                    let erases = matches!(input.key_code, KeyCode::Delete | KeyCode::Backspace);
                    button = Some((input.state.is_pressed(), erases));
                }
                code @ (KeyCode::ArrowUp
                | KeyCode::ArrowLeft
                | KeyCode::ArrowDown
                | KeyCode::ArrowRight) => {
                    let press =
                        keys.iter().find(|press| press.code == code && (editing || press.shift));
                    if let Some(press) = press.filter(|_| listening && input.state.is_pressed()) {
                        let step = press.direction().unwrap_or_default()
                            * if press.control { LEAP } else { 1 };
                        let to = (IVec2::new(before.x, before.y) + step).clamp(IVec2::ZERO, last);
                        (pointer.point, pointer.by_keys) = (centre_of(Tile::new(to.x, to.y)), true);
                    }
                }
                _ => {}
            },
            WindowEvent::KeyboardFocusLost(_) => button = Some((false, false)),
            _ => {}
        }

        if pointer.down && pointer.tile() != before {
            gestures.write(Gesture::Drag(pointer.tile()));
        }
        match button {
            Some((true, erase)) if listening && !pointer.down => {
                gestures.write(Gesture::Begin { at: pointer.point, erase });
                pointer.down = true;
            }
            Some((false, _)) if pointer.down => {
                gestures.write(Gesture::End);
                pointer.down = false;
            }
            _ => {}
        }
    }
}
