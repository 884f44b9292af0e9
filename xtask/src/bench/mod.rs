//! `cargo xtask bench`: whole processes, timed in turn with their baselines.

mod args;
mod fixture;
mod process;
mod rows;
mod twsearch;
mod work;

use std::io::{self, Write};

use anyhow::Result;

pub use self::args::Args;
use self::fixture::Fixture;
use crate::progress;

pub fn run(args: &Args) -> Result<()> {
    let fixture = Fixture::new(args)?;
    let mut out = io::stdout().lock();
    let has_previous = args.previous.is_some();
    writeln!(out, "{}", work::heading(has_previous))?;
    for (name, prepare) in rows::all(args.scale.get()) {
        if name.contains(&args.only) {
            progress::note(format_args!("timing: {name}"));
            let cells = prepare(&fixture)?.measure(has_previous)?;
            writeln!(out, "| {name} | {} |", cells.join(" | "))?;
        }
    }
    Ok(())
}
