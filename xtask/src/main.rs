//! The project's own tasks: `cargo xtask --help`.

mod bench;
mod cargo;
mod census;
// Included as a file, since xtask must build when the binary, which embeds the tables, cannot.
#[path = "../../crates/minmoves/src/cli.rs"]
#[allow(dead_code)]
mod cli;
mod dist;
mod gen_tables;
mod mutants;
mod progress;
mod search;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Generate, count, measure and ship the minmoves tables
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    task: Task,

    /// Threads for gen-tables and census [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Task {
    /// Build the tables
    GenTables(gen_tables::Args),
    /// Count every position by its distance from the goal
    Census(census::Args),
    /// Time whole processes beside their baselines
    Bench(bench::Args),
    /// Check that stress catches every bug of our sample solutions
    Mutants(mutants::Args),
    /// Make the release archive
    Dist(dist::Args),
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            progress::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let threads = cli.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    match cli.task {
        Task::GenTables(args) => gen_tables::run(&args),
        Task::Census(args) => census::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Mutants(args) => mutants::run(&args),
        Task::Dist(args) => dist::run(&args),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}
