mod script;

use std::io::{self, Write};

use clap_complete::Shell;

use crate::error::{Error, Status};

pub fn run(shell: Shell) -> Result<Status, Error> {
    io::stdout().write_all(script::for_shell(shell).as_bytes()).map_err(Error::Write)?;
    Ok(Status::Done)
}
