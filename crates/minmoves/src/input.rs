//! Where positions come from: the arguments, a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use minmoves_core::PositionError;
use minmoves_core::input::{Event, Options, Readable, Reader};

use crate::advice;
use crate::cli::Positions;
use crate::failure::Failure;
use crate::wording::escaped;

pub const STANDARD_INPUT: &str = "-";

pub type Stream = Box<dyn Read + Send>;

/// A file, as messages speak of it.
pub struct Origin {
    name: String,
    /// The command's option for a toy's own letters.
    pub own_letters: Option<&'static str>,
}

impl Origin {
    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::Read { name: self.name.clone(), error }
    }

    /// The message for `event`, if it needs one, and whether that is an error.
    #[inline]
    pub fn message<P>(&self, event: &Event<P>) -> Option<(String, bool)> {
        let (text, is_error) = match event {
            Event::Case(_) => return None,
            Event::Bad(case) => {
                (format!("{case}{}", advice::for_position(&case.error, self.own_letters)), true)
            }
            Event::Notice(notice) => (notice.to_string(), notice.is_error()),
        };
        let level = if is_error { "error" } else { "warning" };
        Some((format!("{level}: {}, {text}", self.name), is_error))
    }
}

pub fn open(path: &Path) -> Result<(Origin, Stream), Failure> {
    let origin = |name| Origin { name, own_letters: None };
    if path == Path::new(STANDARD_INPUT) {
        return Ok((origin("standard input".into()), Box::new(io::stdin())));
    }
    let origin = origin(escaped(&path.to_string_lossy()));
    let file = File::open(path).map_err(|error| origin.failure(error))?;
    Ok((origin, Box::new(file)))
}

pub struct CaseFile<P: Readable> {
    pub origin: Origin,
    pub reader: Reader<P, Stream>,
}

/// A file of cases, read as a judge's program would: no further than its count.
pub fn judge_file<P: Readable>(path: &Path, strict: bool) -> Result<CaseFile<P>, Failure> {
    let ((origin, stream), mut options) = (open(path)?, Options::default());
    (options.stop_at_count, options.strict) = (true, strict);
    Ok(CaseFile { origin, reader: Reader::new(stream, options) })
}

impl Positions {
    /// Whether there is neither a position nor a sign of a file.
    pub fn is_empty(&self) -> bool {
        self.position.is_empty() && self.file.is_none() && !self.lines
    }

    /// The position in the arguments, or `None` if positions come from a file.
    pub fn argument<P: Readable>(&self) -> Option<Result<P, PositionError>> {
        let is_given = !self.position.is_empty() && self.position != [STANDARD_INPUT];
        is_given.then(|| self.position.join(" ".as_ref()).to_string_lossy().parse())
    }

    pub fn open<P: Readable>(&self, own_letters: &'static str) -> Result<CaseFile<P>, Failure> {
        let (origin, stream) = open(self.file.as_deref().unwrap_or(STANDARD_INPUT.as_ref()))?;
        let mut options = Options::default();
        options.lines = self.lines;
        let origin = Origin { own_letters: Some(own_letters), ..origin };
        Ok(CaseFile { origin, reader: Reader::new(stream, options) })
    }

    pub fn failure(&self, error: &PositionError, own_letters: &str) -> Failure {
        let advice = match &self.position[..] {
            [only] if Path::new(only).is_file() => "; to read a file, use --file".into(),
            _ => advice::for_position(error, Some(own_letters)),
        };
        Failure::BadInput(format!("bad position: {error}{advice}"))
    }
}
