//! Dragging pieces and painting tiles, by mouse, finger or keyboard.

use bevy::{
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
};

use super::{Piece, Study, layout::Layout, shortcut};
use crate::{
    game::{input::InputApp, paint, ui::Menu},
    nav::{Ground, Tile},
};

pub(super) fn plugin(app: &mut App) {
    let ways = [("Up", 0, -1), ("Left", -1, 0), ("Down", 0, 1), ("Right", 1, 0)];
    for (arrow, dx, dy) in ways {
        let name = format!("point {}", arrow.to_lowercase());
        let step = move |mut pointer: ResMut<Pointer>, mut study: ResMut<Study>| {
            let last = (study.scene().boards.len() - 1, study.setup().start);
            let (board, from) = pointer.over.unwrap_or(last);
            let to = Some(from.offset(dx, dy)).filter(|&to| study.setup().grid.contains(to));
            pointer.move_to(&mut study, board, to.unwrap_or(from));
        };
        let keys = format!("Shift+Arrow{arrow}");
        app.add_action(shortcut(name, "Point at a tile", &keys).repeating(), step);
    }
    // The key picks a piece up until it is pressed again, and paints one tile at a time.
    let press = |mut pointer: ResMut<Pointer>, mut study: ResMut<Study>| {
        if pointer.hold.take().is_none() {
            pointer.press(&mut study, false);
            pointer.hold.take_if(|hold| matches!(hold, Hold::Paint(_)));
        }
    };
    app.init_resource::<Pointer>()
        .add_action(shortcut("press tile", "Paint, lift or drop", "Enter"), press);
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// The board and the tile that it is over.
    pub over: Option<(usize, Tile)>,
    pub hold: Option<Hold>,
}

/// What moving the pointer does.
#[derive(Clone, Copy)]
pub enum Hold {
    Piece(Piece),
    Paint(Ground),
}

impl Pointer {
    /// A press on what the brush paints rubs it out.
    fn press(&mut self, study: &mut Study, erases: bool) {
        let Some((board, tile)) = self.over else { return };
        self.hold = Some(match study.setup().piece_at(tile) {
            Some(piece) if !erases => Hold::Piece(piece),
            _ if erases || study.setup().grid.get(tile) == study.brush => {
                Hold::Paint(Ground::Floor)
            }
            _ => Hold::Paint(study.brush),
        });
        self.move_to(study, board, tile);
    }

    fn move_to(&mut self, study: &mut Study, board: usize, to: Tile) {
        let before = self.over.replace((board, to));
        let from = before.filter(|&(other, _)| other == board).map_or(to, |(_, from)| from);
        match self.hold {
            Some(Hold::Piece(piece)) => study.edit(|setup| setup.place(piece, to)),
            Some(Hold::Paint(ground)) => study.edit(|setup| {
                paint::line(from, to).into_iter().filter(|&tile| setup.paint(tile, ground)).count()
                    > 0
            }),
            None => {}
        }
    }
}

pub(super) fn follow(
    mut inputs: MessageReader<PointerInput>,
    (layout, scale, menu): (Res<Layout>, Res<UiScale>, Res<Menu>),
    mut pointer: ResMut<Pointer>,
    mut study: ResMut<Study>,
    mut was_covered: Local<bool>,
) {
    // Neither the click that closes a page nor the one that opens the lessons is meant for a board.
    if std::mem::replace(&mut *was_covered, menu.is_open()) || menu.is_open() || pointer.is_added()
    {
        *pointer = default();
        return inputs.clear();
    }
    // A setting may have changed the boards under it.
    pointer.over.take_if(|(board, tile)| {
        *board >= layout.boards.len() || !study.setup().grid.contains(*tile)
    });
    for input in inputs.read() {
        match layout.tile_at(input.location.position / scale.0) {
            Some((board, tile)) => pointer.move_to(&mut study, board, tile),
            None => pointer.over = None,
        }
        match input.action {
            PointerAction::Press(button) => {
                pointer.press(&mut study, button == PointerButton::Secondary)
            }
            PointerAction::Release(_) | PointerAction::Cancel => pointer.hold = None,
            _ => {}
        }
    }
}
