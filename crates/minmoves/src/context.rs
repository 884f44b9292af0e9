//! What the global options and the environment ask for.

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ColorChoice;
use minmoves_core::{Puzzle, Solve, TableError, Tables};

use crate::cli::Global;

#[cfg(feature = "embedded-tables")]
use minmoves_tables::FILES as EMBEDDED;
#[cfg(not(feature = "embedded-tables"))]
const EMBEDDED: &[(&str, &[u8])] = &[];

pub struct Context(Global);

impl Context {
    pub fn new(global: Global) -> Self {
        Self(global)
    }

    pub fn tables(&self) -> Tables {
        let mut named = self.0.tables.clone().into_iter().chain(env::var_os("MINMOVES_TABLES"));
        match named.find(|dir| !dir.is_empty()) {
            Some(dir) => Tables::in_dir(dir),
            None => match installed_tables() {
                Some(dir) => Tables::in_dir(dir).or_embedded(EMBEDDED),
                None => Tables::embedded(EMBEDDED),
            },
        }
    }

    /// Never dropped: the end of the process unmaps the tables more quickly.
    pub fn solver<P: Puzzle>(&self) -> Result<&'static P::Solver, TableError> {
        Ok(Box::leak(Box::new(P::Solver::open(&self.tables())?)))
    }

    /// Asking the system takes a while, so this is for long batches only.
    pub fn threads(&self) -> usize {
        self.0
            .threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    pub fn use_colour(&self) -> bool {
        let wanted = match self.0.color.unwrap_or_default() {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                io::stdout().is_terminal()
                    && !anstyle_query::no_color()
                    && env::var_os("TERM").is_none_or(|term| term != "dumb")
            }
        };
        if wanted {
            anstyle_query::windows::enable_ansi_colors();
        }
        wanted
    }
}

/// `../share/minmoves` from the executable itself, not from a link to it.
fn installed_tables() -> Option<PathBuf> {
    let mut executable = env::current_exe().ok()?;
    // Linux has resolved the links already.
    if !cfg!(target_os = "linux") {
        executable = executable.canonicalize().ok()?;
    }
    Some(executable.parent()?.parent()?.join("share").join("minmoves"))
}
