//! Answering every case of a file.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minmoves_core::Puzzle;
use minmoves_core::input::{BadCase, Event, Options, Reader};

use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input;
use crate::pipeline::{self, Job, Output};

/// The line of a bad case.
pub const INVALID: &str = "INVALID";

pub struct Batch<'a> {
    pub path: &'a Path,
    pub options: Options,
    /// The cases that a thread takes at once: about a millisecond's work.
    pub job_len: usize,
    /// Is told how many cases to expect.
    pub expect: &'a (dyn Fn(u64) + Sync),
}

impl Batch<'_> {
    /// Calls `answer` with each case and its number, and reports what is wrong with the file.
    pub fn run<P: Puzzle>(
        self,
        context: &Context,
        answer: impl Fn(u64, Result<P, &BadCase>, &mut Output<'_>) -> Result<(), Failure> + Sync,
    ) -> Result<Status, Failure> {
        let (name, stream) = input::open(self.path)?;
        let mut reader = Reader::<P, _>::new(stream, self.options);
        let mut cases = 0;
        let next = || {
            let events = reader.batch(self.job_len).map_err(|error| name.failure(error))?;
            (self.expect)(reader.expected_cases());
            let before = cases;
            cases +=
                events.iter().filter(|event| !matches!(event, Event::Notice(_))).count() as u64;
            let is_worth_threads = cases > 1 && cases >= self.job_len as u64;
            Ok((!events.is_empty()).then_some(Job { work: (before, events), is_worth_threads }))
        };

        let is_bad = AtomicBool::new(false);
        let threads = || context.threads(self.job_len);
        pipeline::run(threads, next, |(mut number, events), out| {
            for event in &events {
                if let Some((message, is_error)) = name.message(event) {
                    out.tell(message);
                    is_bad.fetch_or(is_error, Relaxed);
                }
                let case = match event {
                    Event::Case(position) => Ok(*position),
                    Event::Bad(case) => Err(&**case),
                    Event::Notice(_) => continue,
                };
                number += 1;
                answer(number, case, out)?;
            }
            Ok(())
        });
        Ok(if is_bad.into_inner() { Status::BadInput } else { Status::Done })
    }
}
