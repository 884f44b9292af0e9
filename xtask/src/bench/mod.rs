//! `cargo xtask bench`: whole processes, timed in turn with their baselines.

mod args;
mod process;
mod rows;
mod twsearch;
mod work;
mod workshop;

use std::io::{self, Write};

use anyhow::Result;

pub use self::args::Args;
use self::workshop::Workshop;
use crate::progress;

pub fn run(args: &Args) -> Result<()> {
    let workshop = Workshop::new(args)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", work::HEADING)?;
    for (name, prepare) in rows::all(args.scale.get()) {
        if name.contains(&args.only) {
            progress::note(format_args!("timing: {name}"));
            writeln!(out, "| {name} | {} |", prepare(&workshop)?.measure()?.join(" | "))?;
        }
    }
    Ok(())
}
