//! The command line: arguments in, text or JSON out. Each command has a file of its own.

mod check;
mod generate;
mod output;
mod play;
mod route;
mod scenario;
mod share;
mod sim;
mod terminal;

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};

use crate::{
    library::Source,
    map::{Legend, Loaded, MAX_ENEMIES, ReadOptions},
};

const EXAMPLES: &str = "\
Examples:
  wassa                                  Open the menu
  wassa my.txt --mode edit               Edit a map, or start a new one
  wassa --mode swarm --seed 7            Survive on a map that friends can play too
  wassa classic-25x10 --mode lab         Watch the searches think
  wassa route classic-8x8 --moves king   Print a cheapest route
  wassa sim classic-25x10 --watch        Run a chase in the terminal
  wassa generate caves > caves.txt       Make a level
  wassa share caves.txt                  Print it as a code to send to a friend

Exit status: 0 done, 1 no route or a wrong benchmark answer, 2 bad input.";

/// A top-down chase: collect the gems and get out, ahead of a swarm that knows the shortest way.
#[derive(Parser)]
#[command(name = "wassa", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Find a cheapest route, or check a Moving AI scenario file
    Route(route::Route),
    /// Run the chase with no window, and report how long it took
    Sim(sim::Sim),
    /// Say how a map was read, and what is wrong with it
    Check(check::Check),
    /// Print a new level
    Generate(generate::Generate),
    /// Print a level as one line, which any command takes as its MAP
    Share(share::Share),
}

/// What a command ends with. Any error is bad input.
type Status = Result<ExitCode, Box<dyn Error>>;

/// The arguments that name a map.
#[derive(Args)]
struct MapArguments {
    /// A map file, the name of a built-in level, or a level code
    map: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args, Clone, Default)]
struct Reading {
    /// In a Tiled or LDtk map, take the walls from this layer. May be given more than once
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// In a Tiled or LDtk map, what tile ids mean: '7=wall 9=mud other=floor'
    #[arg(long, value_name = "ID=MEANING …")]
    tiles: Option<Legend>,
    /// In a text or number grid, what symbols mean: '%=wall P=start other=floor'
    #[arg(long, value_name = "FROM=MEANING …", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// In an LDtk project, the level to open [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Reading {
    fn options(&self) -> ReadOptions {
        let Self { walls, tiles, legend, level } = self.clone();
        ReadOptions {
            walls,
            tiles: tiles.unwrap_or_default(),
            legend: legend.unwrap_or_default(),
            level,
        }
    }
}

impl MapArguments {
    /// Reads the map, and warns if it is only a guess.
    fn load(&self) -> Result<Loaded, Box<dyn Error>> {
        let loaded = self.read()?;
        if let Some(doubt) = &loaded.doubt {
            writeln!(io::stderr(), "warning: unsure how to read this map: {doubt}")?;
        }
        Ok(loaded)
    }

    fn read(&self) -> Result<Loaded, Box<dyn Error>> {
        Ok(Source::find(&self.map)?.load(&self.reading.options())?)
    }
}

fn enemy_count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|&count| count <= MAX_ENEMIES);
    count.ok_or(format!("there can be from 0 to {MAX_ENEMIES} enemies"))
}

/// A progress bar on standard error, which shows only on a terminal.
fn progress(length: u64) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(length).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Runs the command that the program's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, play } = Cli::parse();
    let out = &mut BufWriter::new(io::stdout());
    let status = match command {
        None => play.run(out),
        Some(Command::Route(route)) => route.run(out),
        Some(Command::Sim(sim)) => sim.run(out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::Share(share)) => share.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
    };
    status.and_then(|status| Ok(out.flush().map(|()| status)?)).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::from(2)
    })
}
