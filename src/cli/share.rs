//! `wassa share`: a level as one line.

use std::{io::Write, process::ExitCode};

use clap::Args;

use super::{MapArguments, Status};

#[derive(Args)]
pub struct Share {
    #[command(flatten)]
    map: MapArguments,
}

impl Share {
    pub fn run(self, out: &mut impl Write) -> Status {
        writeln!(out, "{}", self.map.load()?.map.to_code())?;
        Ok(ExitCode::SUCCESS)
    }
}
