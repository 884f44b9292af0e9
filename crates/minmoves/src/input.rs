//! Where positions come from: the arguments, a file or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use minmoves_core::input::{Event, Options};
use minmoves_core::{PositionError, Puzzle};

use crate::cli::Positions;
use crate::failure::Failure;

pub const STANDARD_INPUT: &str = "-";

pub type Stream = Box<dyn Read + Send>;

/// A file's name in messages.
pub struct Name(String);

impl Name {
    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::Read { name: self.0.clone(), error }
    }

    /// The message for `event`, if it needs one, and whether that is an error.
    #[inline]
    pub fn message<P>(&self, event: &Event<P>) -> Option<(String, bool)> {
        let (text, is_error): (&dyn Display, _) = match event {
            Event::Case(_) => return None,
            Event::Bad(case) => (case, true),
            Event::Notice(notice) => (notice, notice.is_error()),
        };
        let level = if is_error { "error" } else { "warning" };
        Some((format!("{level}: {}, {text}", self.0), is_error))
    }
}

pub fn open(path: &Path) -> Result<(Name, Stream), Failure> {
    if path == Path::new(STANDARD_INPUT) {
        return Ok((Name("standard input".into()), Box::new(io::stdin())));
    }
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    let name = Name(path.to_string_lossy().chars().map(escape).collect());
    let file = File::open(path).map_err(|error| name.failure(error))?;
    Ok((name, Box::new(file)))
}

pub fn judge_options(strict: bool) -> Options {
    let mut options = Options::default();
    (options.stop_at_count, options.strict) = (true, strict);
    options
}

pub enum Source<'a, P> {
    Arguments(Result<P, PositionError>),
    File(&'a Path),
    Unnamed,
}

impl Positions {
    pub fn source<P: Puzzle>(&self) -> Source<'_, P> {
        match (&self.file, &self.position[..]) {
            (Some(file), _) => Source::File(file),
            (None, []) => Source::Unnamed,
            (None, [only]) if only == STANDARD_INPUT => Source::File(Path::new(only)),
            (None, words) => Source::Arguments(words.join(" ".as_ref()).to_string_lossy().parse()),
        }
    }

    pub fn failure(&self, error: &PositionError) -> Failure {
        let hint = match &self.position[..] {
            [only] if Path::new(only).is_file() => "; to read a file, use --file",
            _ => "",
        };
        Failure::BadInput(format!("bad position: {error}{hint}"))
    }
}
