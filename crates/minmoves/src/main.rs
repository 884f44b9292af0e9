//! The query tool: arguments in, answers out. `docs/commands.md` is its manual.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod advice;
mod batch;
#[cfg(unix)]
mod bus_error;
mod cli;
mod commands;
mod context;
mod error;
mod input;
mod picture;
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod start;
mod wording;

use clap::Parser;
use minmoves_core::{grid::Board, hash::Position};

use crate::cli::{Cli, Command, PuzzleName};
use crate::commands::{apply, check, completions, judge, scramble, solve, stress, tables};
use crate::context::Context;
use crate::error::{Error, Status};

fn main() -> ! {
    #[cfg(unix)]
    bus_error::catch();
    let outcome = match Cli::try_parse() {
        Ok(Cli { command, global }) => run(&command, &Context::new(global)),
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, clap would ignore a failure to write the help.
        Err(help) => help.print().map(|()| Status::Done).map_err(Error::Write),
    };
    outcome.unwrap_or_else(Error::report).exit()
}

fn run(command: &Command, context: &Context) -> Result<Status, Error> {
    if let Some(option) = command.option_of_other_puzzle() {
        return Err(Error::Usage(format!("{option} is for hash, and not for the grid")));
    }
    macro_rules! for_puzzle {
        ($command:ident, $args:ident) => {
            match $args.puzzle {
                PuzzleName::Grid => $command::run::<Board>($args, context),
                PuzzleName::Hash => $command::run::<Position>($args, context),
            }
        };
    }
    match command {
        Command::Solve(args) => solve::run(args, context),
        Command::Judge(args) => for_puzzle!(judge, args),
        Command::Check(args) => for_puzzle!(check, args),
        Command::Stress(args) => for_puzzle!(stress, args),
        Command::Scramble(args) => scramble::run(args, context),
        Command::Apply(args) => apply::run(args, context),
        Command::Tables(task) => tables::run(task, context),
        Command::Completions { shell } => completions::run(*shell),
    }
}
