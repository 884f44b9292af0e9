mod script;

use std::io::{self, Write};

use clap_complete::Shell;

use crate::failure::{Failure, Status};

pub fn run(shell: Shell) -> Result<Status, Failure> {
    io::stdout().write_all(script::for_shell(shell).as_bytes()).map_err(Failure::Write)?;
    Ok(Status::Done)
}
