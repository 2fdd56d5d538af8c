//! `wassa` with no command: the game, or what can be had of it without a window.

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Args;

use super::{Reading, Status, enemy_count, output::Output, terminal::Watcher};
use crate::{
    chase::Budget,
    game::{self, Launch, Mode, WindowError, session::OpenMap, storage::Folders},
    library::Source,
    map::ReadOptions,
    sim::{self, Autopilot, Rules, STEP_RATE, Setup},
};

/// The length of the chase in the terminal, in seconds.
const DEMO_TIME: u32 = 12;

#[derive(Args)]
pub struct Play {
    /// A map file, the name of a built-in level, or a level code [default: the menu]
    map: Option<PathBuf>,
    /// What to do on the map
    #[arg(long)]
    mode: Option<Mode>,
    /// Replace the map's enemies with N hunters on random tiles
    #[arg(long, value_name = "N", value_parser = enemy_count)]
    enemies: Option<u32>,
    /// Pathfinding allowed in a frame: 2ms, 500us or 5000steps
    #[arg(long, value_name = "B", default_value_t)]
    budget: Budget,
    /// Decides everything random, and the map in swarm mode
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save a PNG after a moment of play, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Play {
    pub fn run(self, out: &mut impl Write) -> Status {
        let seed = self.seed.unwrap_or_else(sim::random_seed);
        let mode = self.mode.unwrap_or(if self.map.is_some() { Mode::Play } else { Mode::Title });
        let open = match &self.map {
            Some(name) => match Source::find(name) {
                // Editing a text file that does not exist yet starts a new map.
                Ok(Source::File(path))
                    if mode == Mode::Edit
                        && !path.exists()
                        && path.extension().is_some_and(|kind| kind == "txt") =>
                {
                    OpenMap::blank(Some(path))
                }
                source => OpenMap::load_or_guess(source?, self.reading.options())?,
            },
            None if self.reading.options() != ReadOptions::default() => {
                return Err(format!("{} needs a MAP", self.reading.options()).into());
            }
            None => OpenMap::usual(mode, seed).map_err(|error| error.to_string())?,
        };
        if let Some(path) = &self.screenshot {
            Output::Screenshot.check(path, &open.loaded.files)?;
        }
        let map = open.map().clone();
        let doubt = open.loaded.doubt.clone();
        let Self { enemies, budget, screenshot, .. } = self;
        let wants_picture = screenshot.is_some();

        match game::run(Launch {
            map: open,
            mode,
            enemies,
            budget,
            seed,
            screenshot,
            folders: Folders::of_user(),
        }) {
            Err(WindowError::NoDisplay) if !wants_picture => {
                if let Some(doubt) = doubt {
                    return Err(format!("unsure how to read this map: {doubt}").into());
                }
                writeln!(out, "There is no display, so here is a chase in the terminal.")?;
                let setup = Setup { rules: Rules::Sandbox, enemies, seed };
                let mut app = sim::headless(map, setup, budget, STEP_RATE);
                app.init_resource::<Autopilot>();
                let watcher = Watcher::new(DEMO_TIME * STEP_RATE, STEP_RATE);
                let started = std::time::Instant::now();
                for frame in 0..=DEMO_TIME * STEP_RATE {
                    watcher.show(frame, app.world_mut(), out)?;
                    app.update();
                    // A vast horde runs slower than real time.
                    if started.elapsed().as_secs() > DEMO_TIME.into() {
                        break;
                    }
                }
            }
            ended => ended?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
