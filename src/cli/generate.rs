//! `wassa generate`: a new level.

use std::{io::Write, process::ExitCode};

use clap::Args;

use super::Status;
use crate::map::{self, Style};

#[derive(Args)]
pub struct Generate {
    /// caves, rooms or maze
    style: Style,
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "48x27", value_parser = size)]
    size: (u32, u32),
    /// The same seed gives the same level [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()))
        .ok_or("a size looks like 48x27")
}

impl Generate {
    pub fn run(self, out: &mut impl Write) -> Status {
        let seed = self.seed.unwrap_or_else(crate::sim::random_seed);
        out.write_all(
            map::generate(self.style, self.size.0, self.size.1, seed)?.to_text().as_bytes(),
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
