//! What stands beside or under a board: its open list in order, or the work of each frame.

use bevy::prelude::*;

use super::{
    Chase,
    board::{Drawing, Look},
    layout::{AXIS, LINE, STRIP, TABLE},
    narration::{self, fine_figure, rank},
    shapes::{at, layer, place, rounded},
};
use crate::{
    game::ui::{Widget, column, palette, row, small, spring, text},
    nav::{Algorithm, Node},
};

/// The height of a row of the table, and the width of an entry of the strip.
const ROW: f32 = 20.0;
const ENTRY: f32 = 54.0;
const GAP: f32 = 16.0;

impl Drawing<'_> {
    /// As many open tiles as there is room for, and a count of the rest.
    fn open_tiles(&self, room: f32, entry: impl Fn(Node) -> String) -> Vec<Widget> {
        let open = self.board.search.open_list();
        let shown =
            if open.len() > room as usize { (room as usize).saturating_sub(1) } else { open.len() };
        let entries = open[..shown].iter().enumerate().map(|(number, &node)| {
            let is_next = number == 0 && !self.board.is_finished;
            let colour = if is_next { palette::INK } else { Look::Open.colours()[2] };
            let entry = row([small(entry(node), colour)]).padding(4.0, 1.0);
            rounded(entry, 4.0).background(if is_next { palette::YELLOW } else { palette::SHADE })
        });
        let rest = match open.len() - shown {
            _ if open.is_empty() => Some("empty".into()),
            0 => None,
            rest => Some(format!("{rest} more")),
        };
        entries.chain(rest.map(|rest| small(rest, palette::DIM))).collect()
    }

    /// What the marks on the tiles mean.
    fn key(&self) -> Widget {
        let rounded = if self.is_rounded() { ", rounded" } else { "" };
        let key = match (self.board.is_tallied, self.is_bare()) {
            (true, _) => "Each tile shows how often it was closed.".into(),
            (_, true) => "Each tile shows the way to the player.".into(),
            _ => format!("Each tile shows {}{rounded}.", narration::meaning(self.board.algorithm)),
        };
        small(key, palette::DIM)
    }

    pub fn table(&self) -> Widget {
        let is_sum = matches!(self.board.algorithm, Algorithm::AStar { .. });
        let line = |name: &str, [g, h, f]: [&str; 3]| match is_sum {
            true => format!("{name:<4}{g:>6}{h:>6}{f:>6}"),
            false => format!("{name:<4}{f:>18}"),
        };
        let entries = self.open_tiles(self.area.height() / ROW - 2.0, |node| {
            let figures = [node.g, node.f - node.g, node.f].map(fine_figure);
            line(&narration::place(node.tile), figures.each_ref().map(String::as_str))
        });
        let h = match self.board.algorithm {
            Algorithm::AStar { weight, .. } if weight != 1.0 => format!("{weight}xh"),
            _ => "h".into(),
        };
        let head = [
            text("Open list, in order", palette::CREAM),
            row([small(line("tile", ["g", &h, rank(self.board.algorithm)]), palette::DIM)])
                .padding(4.0, 0.0),
        ];
        let corner = Vec2::new(self.area.max.x + GAP, self.area.min.y - AXIS - LINE);
        let size = Vec2::new(TABLE - GAP, self.area.height() + AXIS + LINE);
        place(
            column([column(head), column(entries).spacing(2.0), spring(), self.key()]),
            corner + size / 2.0,
            size,
        )
    }

    pub fn strip(&self) -> Widget {
        let heading = format!("open, by {}:", rank(self.board.algorithm));
        let entry = |node: Node| format!("{} {}", narration::place(node.tile), fine_figure(node.f));
        let width = if self.has_decimals() { ENTRY + 24.0 } else { ENTRY + 4.0 };
        let entries =
            self.open_tiles((self.area.width() - 8.0 * heading.len() as f32) / width, entry);
        let middle = Vec2::new(self.area.center().x, self.area.max.y + STRIP / 2.0 + 4.0);
        let strip = row([small(heading, palette::DIM)].into_iter().chain(entries)).spacing(4.0);
        place(column([strip, self.key()]).spacing(2.0), middle, Vec2::new(self.area.width(), STRIP))
    }

    /// A bar for each frame, to the same scale on both boards.
    pub fn work(&self, chase: &Chase) -> Widget {
        let end = self.study.end();
        let all = end.boards.iter().flat_map(|board| &board.chase).flat_map(|chase| &chase.work);
        let tallest = all.copied().max().unwrap_or(0).max(1) as f32;
        let (width, height) = (self.area.width() / end.step as f32, STRIP - AXIS + 2.0);
        let floor = self.area.max.y + 4.0 + height;
        let bars = chase.work.iter().enumerate().map(|(frame, &work)| {
            let size = Vec2::new((width - 1.0).max(1.0), (height * work as f32 / tallest).max(1.0));
            let middle =
                Vec2::new(self.area.min.x + width * (frame as f32 + 0.5), floor - size.y / 2.0);
            at(middle, size, []).background(palette::ORANGE)
        });
        let label = [small("Bars: each frame's work. Faded: the starts.", palette::DIM)];
        let middle = Vec2::new(self.area.center().x, floor + AXIS / 2.0);
        layer([at(middle, Vec2::new(self.area.width(), AXIS), label), layer(bars)])
    }
}
