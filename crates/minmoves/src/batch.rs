//! Answering every case of a file.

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
    const TO_SOLVE: usize = 128;
}

/// Reports what is wrong with the file, and calls `print` with each case and its number. `answer`
/// gets the valid cases a job at a time, and how many the file is expected to hold.
pub fn run<P: Readable + 'static, A>(
    context: &Context,
    CaseFile { origin, mut reader }: CaseFile<P>,
    job_len: usize,
    answer: impl Fn(&[P], u64) -> Result<Vec<A>, Failure> + Sync + 'static,
    print: impl Fn(u64, Result<(P, A), &BadCase>, &mut Output<'_>) -> Result<(), Failure>
    + Sync
    + 'static,
) -> Result<Status, Failure> {
    // Leaked, since a thread that waits for input may outlive this call.
    let (origin, answer, print, is_bad) =
        &*Box::leak(Box::new((origin, answer, print, AtomicBool::new(false))));
    let work = move |events: Vec<Event<P>>, mut number, expected, out: &mut Output<'_>| {
        let mut positions = Vec::with_capacity(events.len());
        for event in &events {
            if let Event::Case(position) = event {
                positions.push(*position);
            } else if let Some((message, is_error)) = origin.message(event) {
                out.tell(message);
                is_bad.fetch_or(is_error, Relaxed);
            }
        }
        let mut answered = answer(&positions, expected)?.into_iter().zip(positions);
        for event in &events {
            let case = match event {
                Event::Case(_) => Ok(answered.next().expect("an answer for each case")),
                Event::Bad(case) => Err(&**case),
                Event::Notice(_) => continue,
            };
            number += 1;
            print(number, case.map(|(answer, position)| (position, answer)), out)?;
        }
        Ok(())
    };

    let mut cases = 0;
    let next = move || {
        let events = reader.batch(job_len).map_err(|error| origin.failure(error))?;
        let (before, expected) = (cases, reader.expected_cases());
        cases += events.iter().filter(|event| !matches!(event, Event::Notice(_))).count() as u64;
        Ok((!events.is_empty()).then(|| Job {
            work: Box::new(move |out| work(events, before, expected, out)),
            is_worth_threads: cases > 1 && cases >= job_len as u64,
        }))
    };
    pipeline::run(&|| context.threads(job_len), Box::new(next))?;
    Ok(if is_bad.load(Relaxed) { Status::BadInput } else { Status::Done })
}
