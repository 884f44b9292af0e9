//! The third file, which must be a right output. Some test runners pass their own right output second
//! and the program's third, which would otherwise pass every program.

use std::fmt::Display;

use minmoves_core::judge::{Judge, Mistake};

use crate::cli::Check;
use crate::failure::Failure;
use crate::input::{self, Stream};
use crate::marking::Marking;

pub struct AnswerFile<P: Judge> {
    pub marking: Marking<P, Stream>,
    is_strict: bool,
}

impl<P: Judge> AnswerFile<P> {
    /// `None` if there is no third file.
    pub fn open(args: &Check) -> Result<Option<Self>, Failure> {
        let Some(path) = &args.answer else { return Ok(None) };
        if path.is_dir() {
            return Err(failure("it is a folder"));
        }
        let (origin, stream) = input::open(path).map_err(failure)?;
        let marking = Marking::new(origin.name, stream, args.any_shortest);
        Ok(Some(Self { marking, is_strict: args.strict }))
    }

    pub fn finish(&mut self, has_every_case: bool) -> Result<(), Failure> {
        self.marking.finish(has_every_case, &mut refuse)?;
        match self.marking.flaw() {
            Some(flaw) if self.is_strict => Err(failure(format_args!("it has {flaw}"))),
            _ => Ok(()),
        }
    }
}

pub fn refuse<P>(mistake: Mistake<P>) -> Result<(), Failure> {
    Err(failure(format_args!("case {}: {}", mistake.case, mistake.verdict)))
}

fn failure(cause: impl Display) -> Failure {
    Failure::BadInput(format!(
        "the third file is not a right output ({cause}); the order is INPUT, then the OUTPUT to mark, \
         then the expected ANSWER"
    ))
}
