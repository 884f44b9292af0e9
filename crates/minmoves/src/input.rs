//! Where positions come from: the arguments, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use minmoves_core::PositionError;
use minmoves_core::input::{BadCase, Event, Notice, Options, Readable, Reader};

use crate::advice;
use crate::cli::Positions;
use crate::failure::{Failure, tell};
use crate::wording::escaped;

pub const STANDARD_INPUT: &str = "-";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

pub type Stream = Box<dyn Read + Send>;

/// A file, as messages speak of it.
pub struct Origin {
    pub name: String,
    /// The command's option for a toy's own letters.
    own_letters: Option<&'static str>,
    pub tells_of_bad_cases: bool,
}

impl Origin {
    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::Read { name: self.name.clone(), error }
    }

    pub fn about_case(&self, case: &BadCase) -> String {
        let advice = advice::for_position(&case.error, self.own_letters);
        format!("error: {}, {case}{advice}", self.name)
    }

    pub fn about_file(&self, notice: &Notice) -> String {
        let level = if notice.is_error() { "error" } else { "warning" };
        format!("{level}: {}, {notice}", self.name)
    }

    /// The message for `event`, if it needs one, and whether that is an error.
    fn message<P>(&self, event: &Event<P>) -> Option<(String, bool)> {
        match event {
            Event::Case(_) => None,
            Event::Bad(case) => Some((self.about_case(case), true)),
            Event::Notice(notice) => Some((self.about_file(notice), notice.is_error())),
        }
    }
}

pub fn open(path: &Path) -> Result<(Origin, Stream), Failure> {
    let origin = |name| Origin { name, own_letters: None, tells_of_bad_cases: true };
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

impl<P: Readable> CaseFile<P> {
    fn open(path: &Path, mut options: Options) -> Result<Self, Failure> {
        options.interactive = path == Path::new(STANDARD_INPUT) && io::stdin().is_terminal();
        if options.interactive {
            tell(format_args!("waiting for positions on standard input; end with {END_OF_INPUT}"));
        }
        let (origin, stream) = open(path)?;
        Ok(Self { origin, reader: Reader::new(stream, options) })
    }
}

/// A file of cases, read as a judge's program would: no further than its count.
pub fn judge_file<P: Readable>(path: &Path, strict: bool) -> Result<CaseFile<P>, Failure> {
    let mut options = Options::default();
    options.stop_at_count = true;
    options.strict = strict;
    CaseFile::open(path, options)
}

/// The cases of a file, with `None` for a bad one. It tells the reader's messages as it goes.
pub struct InputCases<P: Readable> {
    pub file: CaseFile<P>,
    pub is_quiet: bool,
    pub has_error: bool,
}

impl<P: Readable> InputCases<P> {
    pub fn new(file: CaseFile<P>) -> Self {
        Self { file, is_quiet: false, has_error: false }
    }
}

impl<P: Readable> Iterator for InputCases<P> {
    type Item = Result<Option<P>, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let event = match self.file.reader.next()? {
                Ok(event) => event,
                Err(error) => return Some(Err(self.file.origin.failure(error))),
            };
            if let Some((message, is_error)) = self.file.origin.message(&event) {
                self.has_error |= is_error;
                if !self.is_quiet {
                    tell(message);
                }
            }
            match event {
                Event::Case(position) => return Some(Ok(Some(position))),
                Event::Bad(_) => return Some(Ok(None)),
                Event::Notice(_) => {}
            }
        }
    }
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
        let path = self.file.as_deref().unwrap_or(STANDARD_INPUT.as_ref());
        let mut options = Options::default();
        options.lines = self.lines;
        let mut file = CaseFile::open(path, options)?;
        file.origin.own_letters = Some(own_letters);
        Ok(file)
    }

    pub fn failure(&self, error: &PositionError, own_letters: &str) -> Failure {
        let advice = match &self.position[..] {
            [only] if Path::new(only).is_file() => "; to read a file, use --file".into(),
            _ => advice::for_position(error, Some(own_letters)),
        };
        Failure::BadInput(format!("bad position: {error}{advice}"))
    }
}
