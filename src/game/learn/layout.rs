//! Where the boards are. Lengths are the interface's pixels.
//!
//! The text above and below them has a fixed height, so that nothing jumps as the sentences change.

use bevy::prelude::*;

use super::Study;
use crate::{chase::tile_at, nav::Tile};

pub const MARGIN: f32 = 10.0;
pub const HEADER: f32 = 34.0;
/// A line of text, a row of small buttons, and the row of the slider.
pub const LINE: f32 = 24.0;
pub const TRANSPORT: f32 = 32.0;
/// Room for the columns' letters and the rows' numbers.
pub const AXIS: f32 = 17.0;
/// The width of the open list when it stands beside a board, and its height when it lies under one.
pub const TABLE: f32 = 200.0;
pub const STRIP: f32 = 42.0;
/// Text is set no wider than this.
const WIDEST: f32 = 1260.0;
/// From this width, a lesson's text takes two lines.
const WIDE: f32 = 1200.0;
const LARGEST_TILE: f32 = 72.0;

#[derive(Resource, Default)]
pub struct Layout {
    /// The part of the window that is written on.
    pub page: Rect,
    pub text_height: f32,
    pub settings_height: f32,
    /// Each board's tiles.
    pub boards: Vec<Rect>,
    pub tile: f32,
    /// Whether the open list is a table beside the board.
    pub has_table: bool,
}

impl Layout {
    fn new(window: Vec2, study: &Study) -> Self {
        let size = Vec2::new((window.x - 2.0 * MARGIN).min(WIDEST), window.y);
        let page = Rect::from_center_size(window / 2.0, size);
        let (setup, count) = (study.setup(), study.scene().boards.len());
        let text_height = LINE * if size.x < WIDE { 3.0 } else { 2.0 };
        let settings_height = match setup.lesson.settings.len() {
            0 => 0.0,
            1 => LINE,
            _ => 2.0 * LINE,
        };
        // The exercise and a caption above; the sentence and the tools below.
        let top = HEADER + text_height + 2.0 * LINE + AXIS + MARGIN;
        let bottom = window.y - settings_height - TRANSPORT - 3.0 * LINE - MARGIN;

        let tiles = UVec2::new(setup.grid.width(), setup.grid.height()).as_vec2();
        let share = size.x / count as f32;
        let fit = |extra: Vec2| {
            let room = Vec2::new(share - AXIS - MARGIN, bottom - top) - extra;
            (room / tiles).min_element().clamp(1.0, LARGEST_TILE).floor()
        };

        let [beside, under] = [Vec2::X * TABLE, Vec2::Y * STRIP];
        let has_table = count == 1 && fit(beside) >= fit(under);
        let extra = if has_table { beside } else { under };
        let tile = fit(extra);
        let board = |number| {
            let middle = page.min.x + share * (number as f32 + 0.5) + AXIS / 2.0;
            let corner = Vec2::new(middle, top.midpoint(bottom)) - (tiles * tile + extra) / 2.0;
            Rect { min: corner.round(), max: corner.round() + tiles * tile }
        };
        let boards = (0..count).map(board).collect();
        Self { page, text_height, settings_height, boards, tile, has_table }
    }

    /// The board and the tile under a point.
    pub fn tile_at(&self, point: Vec2) -> Option<(usize, Tile)> {
        let number = self.boards.iter().position(|board| board.inflate(-0.1).contains(point))?;
        Some((number, tile_at((point - self.boards[number].min) / self.tile)))
    }
}

pub(super) fn fit(
    window: Single<&Window>,
    (scale, study): (Res<UiScale>, Res<Study>),
    mut layout: ResMut<Layout>,
) {
    *layout = Layout::new(window.size() / scale.0, &study);
}
