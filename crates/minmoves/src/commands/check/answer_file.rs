//! The third file, which must be a right output. Some test runners pass their own right output second
//! and the program's third, which would otherwise pass every program.

use std::fmt::Display;

use minmoves_core::judge::{Judge, Mistake};

use crate::cli::Check;
use crate::error::Error;
use crate::input::{self, Stream};
use crate::marking::Marking;

pub struct AnswerFile<P: Judge> {
    pub marking: Marking<P, Stream>,
    is_strict: bool,
}

impl<P: Judge> AnswerFile<P> {
    /// `None` if there is no third file.
    pub fn open(args: &Check) -> Result<Option<Self>, Error> {
        let Some(path) = &args.answer else { return Ok(None) };
        if path.is_dir() {
            return Err(not_right("it is a folder"));
        }
        let (origin, stream) = input::open(path).map_err(not_right)?;
        let marking = Marking::new(origin.name, stream, args.any_shortest);
        Ok(Some(Self { marking, is_strict: args.strict }))
    }

    pub fn finish(&mut self, has_every_case: bool) -> Result<(), Error> {
        self.marking.finish(has_every_case, &mut refuse)?;
        match self.marking.flaw() {
            Some(flaw) if self.is_strict => Err(not_right(format_args!("it has {flaw}"))),
            _ => Ok(()),
        }
    }
}

pub fn refuse<P>(mistake: Mistake<P>) -> Result<(), Error> {
    Err(not_right(format_args!("case {}: {}", mistake.case, mistake.verdict)))
}

fn not_right(cause: impl Display) -> Error {
    Error::BadInput(format!(
        "the third file is not a right output ({cause}); the order is INPUT, then the OUTPUT to mark, \
         then the expected ANSWER"
    ))
}
