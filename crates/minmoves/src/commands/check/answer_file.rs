//! The third file, which must be a right output. Some test runners pass their own right output second
//! and the program's third, which would otherwise pass every program.

use std::fmt::Display;
use std::io;

use minmoves_core::judge::{Answered, Judge, Marker, Mistake};

use crate::cli::CheckArgs;
use crate::error::Error;
use crate::input::{self, Origin, Stream};

pub struct AnswerFile<P: Judge> {
    marker: Marker<P, Stream>,
    origin: Origin,
    is_strict: bool,
}

impl<P: Judge> AnswerFile<P> {
    /// `None` if there is no third file.
    pub fn open(args: &CheckArgs) -> Result<Option<Self>, Error> {
        let Some(path) = &args.answer else { return Ok(None) };
        if path.is_dir() {
            return Err(not_right("it is a folder"));
        }
        let (origin, stream) = input::open(path).map_err(not_right)?;
        let marker = Marker::new(stream, args.any_shortest);
        Ok(Some(Self { marker, origin, is_strict: args.strict }))
    }

    pub fn add(&mut self, cases: &Answered<'_, P>) -> Result<(), Error> {
        self.marker.add(cases, &mut refuse).map_err(|error| explain(error, &self.origin))
    }

    pub fn add_bad_case(&mut self) -> Result<(), Error> {
        self.marker.add_bad_case(&mut refuse).map_err(|error| explain(error, &self.origin))
    }

    pub fn finish(self, has_every_case: bool) -> Result<(), Error> {
        let marked = self.marker.finish(has_every_case, &mut refuse);
        match marked.map_err(|error| explain(error, &self.origin))?.flaw {
            Some(flaw) if self.is_strict => Err(not_right(format_args!("it has {flaw}"))),
            _ => Ok(()),
        }
    }
}

/// Stops the marking at the first mistake.
fn refuse<P>(mistake: Mistake<P>) -> io::Result<()> {
    Err(io::Error::other(not_right(format_args!("case {}: {}", mistake.case, mistake.verdict))))
}

/// The refusal, or else a failure to read.
fn explain(error: io::Error, origin: &Origin) -> Error {
    error.downcast().unwrap_or_else(|error| origin.error(error))
}

fn not_right(cause: impl Display) -> Error {
    Error::BadInput(format!(
        "the third file is not a right output ({cause}); the order is INPUT, then the OUTPUT to mark, \
         then the expected ANSWER"
    ))
}
