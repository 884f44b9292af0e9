//! What the global options and the environment ask for.

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::ColorChoice;
use minmoves_core::{Puzzle, Tables};

use crate::cli::Global;
use crate::error::Error;
use crate::picture::Palette;

#[cfg(feature = "embedded-tables")]
use minmoves_tables::FILES as EMBEDDED;
#[cfg(not(feature = "embedded-tables"))]
const EMBEDDED: &[(&str, &[u8])] = &[];

/// The cases in flight on all threads together, which bounds memory however many cores there are.
const MAX_CASES_IN_FLIGHT: usize = 1 << 15;

pub struct Context {
    options: Global,
    tables: OnceLock<Tables>,
}

impl Context {
    pub fn new(options: Global) -> Self {
        Self { options, tables: OnceLock::new() }
    }

    pub fn tables(&self) -> Result<&Tables, Error> {
        let found = self.find_tables()?;
        Ok(self.tables.get_or_init(|| found))
    }

    /// Fails unless the answers so far came from tables as they were when they were opened.
    pub fn check_tables(&self) -> Result<(), Error> {
        Ok(self.tables.get().map_or(Ok(()), Tables::check_unchanged)?)
    }

    fn find_tables(&self) -> Result<Tables, Error> {
        let sources = [
            ("--tables", self.options.tables.clone()),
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
        Err(Error::Unavailable(format!(r#"{source} names "{}", {fault}"#, dir.display())))
    }

    pub fn solver<P: Puzzle>(&self) -> Result<&P::Solver, Error> {
        Ok(self.keep(P::solver(self.tables()?)?))
    }

    /// Never drops a solver, since the end of the process unmaps its tables more quickly.
    pub fn keep<S: 'static>(&self, solver: S) -> &S {
        Box::leak(Box::new(solver))
    }

    /// The threads for jobs of `job_len` cases. Asking the system takes a while, so this is for long
    /// batches only.
    pub fn threads(&self, job_len: usize) -> usize {
        let wanted = self.options.threads.or_else(|| std::thread::available_parallelism().ok());
        let threads = wanted.map_or(1, NonZeroUsize::get);
        threads.min(MAX_CASES_IN_FLIGHT / job_len.max(512)).min(threads_that_fit())
    }

    pub fn palette(&self) -> Palette {
        let use_colour = match self.options.color.unwrap_or_default() {
            ColorChoice::Always => {
                anstyle_query::windows::enable_ansi_colors();
                true
            }
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                io::stdout().is_terminal() && !anstyle_query::no_color() && terminal_has_colours()
            }
        };
        Palette { use_colour }
    }
}

/// The threads that `ulimit -v` and `ulimit -d` leave room for.
#[cfg(unix)]
fn threads_that_fit() -> usize {
    /// glibc reserves 64 MiB for each thread's heap, and most of the limit must stay for the work.
    const BYTES_PER_THREAD: libc::rlim_t = 256 << 20;

    let mut bytes = libc::RLIM_INFINITY;
    for resource in [libc::RLIMIT_AS, libc::RLIMIT_DATA] {
        let mut limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
        // SAFETY: the call writes only to `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        bytes = bytes.min(limit.rlim_cur);
    }
    (bytes / BYTES_PER_THREAD).max(1) as usize
}

#[cfg(not(unix))]
fn threads_that_fit() -> usize {
    usize::MAX
}

fn terminal_has_colours() -> bool {
    // A Windows console shows escape codes as text until it is asked not to. An old one refuses.
    let has_refused = anstyle_query::windows::enable_ansi_colors() == Some(false);
    match env::var_os("TERM") {
        Some(term) => term != "dumb",
        None => !has_refused,
    }
}

/// `../share/minmoves` from the executable itself, not from a link to it.
fn installed_tables() -> Option<PathBuf> {
    let mut executable = env::current_exe().ok()?;
    // Linux has resolved the links already.
    if !cfg!(target_os = "linux") {
        executable = executable.canonicalize().unwrap_or(executable);
    }
    if cfg!(windows) {
        executable = without_verbatim_prefix(executable);
    }
    Some(executable.parent()?.parent()?.join("share").join("minmoves"))
}

/// Windows puts `\\?\` before a resolved path. This gives the path as its users write it.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else {
        return path;
    };
    match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_the_verbatim_prefix() {
        for (resolved, shown) in [
            (r"\\?\C:\my tools\bin", r"C:\my tools\bin"),
            (r"\\?\UNC\server\home\bin", r"\\server\home\bin"),
            (r"\\?\Volume{1}\bin", r"\\?\Volume{1}\bin"),
            (r"C:\bin", r"C:\bin"),
        ] {
            assert_eq!(without_verbatim_prefix(resolved.into()).as_os_str(), shown);
        }
    }
}
