use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::failure::{Failure, Status};

pub fn run(shell: Shell) -> Result<Status, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "minmoves", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
