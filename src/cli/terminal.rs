//! Draws a running chase as text.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use bevy::{platform::collections::HashMap, prelude::*};
use console::{Color, Term, style};

use crate::{
    chase::{Body, ChaseGrid},
    map::Symbol,
    map::{CHASM, WATER},
    nav::{Ground, Tile},
    sim::{Enemy, Level, Round},
};

/// Pictures a second on a terminal.
const PICTURE_RATE: u32 = 20;
/// Pictures after the first, when the output is not a terminal.
const STILLS: u32 = 3;

/// Animates in real time on a terminal, and prints a few stills anywhere else.
pub struct Watcher {
    live: bool,
    /// Frames from one picture to the next.
    interval: u32,
    fps: u32,
    /// The most tiles that fit, at two characters each.
    room: IVec2,
    started: Instant,
}

impl Watcher {
    pub fn new(frames: u32, fps: u32) -> Self {
        let terminal = Term::stdout();
        let (live, (rows, columns)) =
            (terminal.is_term(), terminal.size_checked().unwrap_or((32, 100)));
        let interval = if live { fps / PICTURE_RATE } else { frames / STILLS }.max(1);
        let room = IVec2::new(i32::from(columns) / 2, i32::from(rows) - 4).max(IVec2::ONE);
        Self { live, interval, fps, room, started: Instant::now() }
    }

    /// Draws the part of the map around the player, if a picture is due.
    pub fn show(&self, frame: u32, world: &mut World, out: &mut impl Write) -> io::Result<()> {
        if !frame.is_multiple_of(self.interval) {
            return Ok(());
        }
        let mut enemies = world.query::<(&Enemy, &Body)>();
        let (grid, level) = (world.resource::<ChaseGrid>(), world.resource::<Level>());
        let player = world.get::<Body>(level.player()).map(Body::tile).unwrap_or_default();
        let whole = UVec2::new(grid.width(), grid.height()).as_ivec2();
        let size = whole.min(self.room);
        let corner = (IVec2::new(player.x, player.y) - size / 2).clamp(IVec2::ZERO, whole - size);
        let occupied: HashMap<_, _> =
            enemies.iter(world).map(|(enemy, body)| (body.tile(), enemy.kind)).collect();

        if self.live && frame > 0 {
            let due = Duration::from_secs(frame.into()) / self.fps;
            std::thread::sleep(due.saturating_sub(self.started.elapsed()));
            write!(out, "\x1b[{}A", size.y + 2)?;
        }
        for y in corner.y..corner.y + size.y {
            for tile in (corner.x..corner.x + size.x).map(|x| Tile::new(x, y)) {
                let (glyph, colour) = match (occupied.get(&tile), grid.get(tile)) {
                    _ if tile == player => ('@', Color::Cyan),
                    (Some(&kind), _) => (Symbol::Enemy(kind).glyph(), Color::Red),
                    (_, Ground::Wall) => (Symbol::Wall.glyph(), Color::Blue),
                    (_, Ground::Mud) => (Symbol::Mud.glyph(), Color::Yellow),
                    (_, WATER) => (Symbol::Water.glyph(), Color::Cyan),
                    (_, CHASM) => (Symbol::Chasm.glyph(), Color::Magenta),
                    _ => (Symbol::Floor.glyph(), Color::Color256(240)),
                };
                write!(out, "{} ", style(glyph).fg(colour))?;
            }
            writeln!(out)?;
        }
        let round = world.resource::<Round>();
        writeln!(out, "{:.1} s, {} arrived\n", round.seconds, round.arrived)?;
        out.flush()
    }
}
