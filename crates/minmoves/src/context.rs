//! What the global options and the environment ask for.

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ColorChoice;
use minmoves_core::{Puzzle, Solve, Tables};

use crate::cli::Global;
use crate::failure::Failure;
use crate::picture::Palette;

#[cfg(feature = "embedded-tables")]
use minmoves_tables::FILES as EMBEDDED;
#[cfg(not(feature = "embedded-tables"))]
const EMBEDDED: &[(&str, &[u8])] = &[];

/// The cases in flight on all threads together, which bounds memory however many cores there are.
const MAX_CASES_IN_FLIGHT: usize = 1 << 15;

pub struct Context(Global);

impl Context {
    pub fn new(global: Global) -> Self {
        Self(global)
    }

    pub fn tables(&self) -> Result<Tables, Failure> {
        let sources = [
            ("--tables", self.0.tables.clone()),
            ("MINMOVES_TABLES", env::var_os("MINMOVES_TABLES")),
        ];
        let named = sources.into_iter().find_map(|(source, dir)| {
            Some((source, PathBuf::from(dir.filter(|dir| !dir.is_empty())?)))
        });
        let Some((source, dir)) = named else {
            return Ok(match installed_tables() {
                Some(dir) => Tables::in_dir(dir).or_embedded(EMBEDDED),
                None => Tables::embedded(EMBEDDED),
            });
        };
        let fault = match dir.metadata() {
            Ok(found) if !found.is_dir() => "which is not a folder",
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                "but that folder does not exist"
            }
            _ => return Ok(Tables::in_dir(dir)),
        };
        Err(Failure::Unavailable(format!("{source} names {dir:?}, {fault}")))
    }

    /// Never dropped: the end of the process unmaps the tables more quickly.
    pub fn solver<P: Puzzle>(&self) -> Result<&'static P::Solver, Failure> {
        Ok(Box::leak(Box::new(P::Solver::open(&self.tables()?)?)))
    }

    /// The threads for jobs of `job_len` cases. Asking the system takes a while, so this is for long
    /// batches only.
    pub fn threads(&self, job_len: usize) -> usize {
        let wanted = self.0.threads.or_else(|| std::thread::available_parallelism().ok());
        wanted.map_or(1, NonZeroUsize::get).min(MAX_CASES_IN_FLIGHT / job_len.max(512))
    }

    pub fn palette(&self) -> Palette {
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
        Palette { use_colour: wanted }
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
