//! Answering every case of a file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minmoves_core::grid::Board;
use minmoves_core::hash::Position;
use minmoves_core::input::{BadCase, Event, Readable};

use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::CaseFile;
use crate::pipeline::{self, Job, Output};

/// The line of a bad case.
pub const INVALID: &str = "INVALID";

/// How many cases a thread takes at once: about a millisecond's work.
pub trait JobLen {
    const TO_JUDGE: usize;
    const TO_SOLVE: usize;
}

impl JobLen for Board {
    const TO_JUDGE: usize = 4096;
    const TO_SOLVE: usize = 512;
}

impl JobLen for Position {
    const TO_JUDGE: usize = 1024;
    const TO_SOLVE: usize = 64;
}

/// Reports what is wrong with the file, and calls `print` with each case and its number. `answer`
/// gets the valid cases a job at a time, and how many the file is expected to hold.
pub fn run<P: Readable + 'static, A>(
    context: &'static Context,
    CaseFile { origin, mut reader }: CaseFile<P>,
    job_len: usize,
    answer: impl Fn(&[P], u64) -> Result<Vec<A>, Failure> + Send + Sync + 'static,
    print: impl Fn(u64, Result<(P, A), &BadCase>, &mut Output<'_>) -> Result<(), Failure>
    + Send
    + Sync
    + 'static,
) -> Result<Status, Failure> {
    let (mut cases, reader_origin) = (0, origin.clone());
    let next = move || {
        let events = reader.batch(job_len).map_err(|error| reader_origin.failure(error))?;
        let before = cases;
        cases += events.iter().filter(|event| !matches!(event, Event::Notice(_))).count() as u64;
        let is_worth_threads = cases > 1 && cases >= job_len as u64;
        let expected = reader.expected_cases();
        Ok((!events.is_empty())
            .then_some(Job { work: (before, expected, events), is_worth_threads }))
    };

    let is_bad = Arc::new(AtomicBool::new(false));
    let found_bad = Arc::clone(&is_bad);
    pipeline::run(
        move || context.threads(job_len),
        next,
        move |(mut number, expected, events), out| {
            let mut positions = Vec::with_capacity(events.len());
            for event in &events {
                if let Event::Case(position) = event {
                    positions.push(*position);
                } else if let Some((message, is_error)) = origin.message(event) {
                    out.tell(message);
                    found_bad.fetch_or(is_error, Relaxed);
                }
            }
            let mut answers = answer(&positions, expected)?.into_iter();
            for event in &events {
                let case = match event {
                    Event::Case(position) => {
                        Ok((*position, answers.next().expect("an answer for each")))
                    }
                    Event::Bad(case) => Err(&**case),
                    Event::Notice(_) => continue,
                };
                number += 1;
                print(number, case, out)?;
            }
            Ok(())
        },
    )?;
    Ok(if is_bad.load(Relaxed) { Status::BadInput } else { Status::Done })
}
