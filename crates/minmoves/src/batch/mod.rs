//! Answering every case of a file.

pub mod output;
pub mod pipeline;

use std::io;

use minmoves_core::input::{BadCase, EventGroup, Readable};

use self::output::Output;
use self::pipeline::Job;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::CaseFile;

/// The line of a bad case.
pub const INVALID: &str = "INVALID";

/// Valid cases that follow one another.
pub struct Cases<'a, P> {
    /// The number of the first, from 1.
    pub first: u64,
    pub positions: &'a [P],
    /// How many the whole file is expected to hold.
    pub expected: u64,
}

type Answer<'a, P> = &'a (dyn Fn(Cases<'_, P>, &mut Output<'_>) -> Result<(), Failure> + Sync);
type Refuse<'a> = &'a (dyn Fn(&BadCase, &mut Output<'_>) -> io::Result<()> + Sync);

/// Reports what is wrong with the file, and prints each case with `answer` or `refuse`. A thread takes
/// `job_len` cases at once, which should be about a millisecond's work.
pub fn run<P: Readable>(
    context: &Context,
    CaseFile { origin, mut reader }: CaseFile<P>,
    job_len: usize,
    answer: Answer<'_, P>,
    refuse: Refuse<'_>,
) -> Status {
    let mut status = Status::Done;
    let mut cases = 0;
    let next = || {
        let groups = reader.event_groups(job_len).map_err(|error| origin.failure(error))?;
        for group in &groups {
            match group {
                EventGroup::Cases { positions, .. } => cases += positions.len(),
                EventGroup::Notice(notice) if !notice.is_error() => {}
                EventGroup::Bad(_) | EventGroup::Notice(_) => status = Status::BadInput,
            }
        }
        let is_worth_threads = cases > 1 && cases >= job_len;
        let expected = reader.expected_cases();
        Ok((!groups.is_empty()).then_some(Job { task: (groups, expected), is_worth_threads }))
    };
    let work = |(groups, expected): (Vec<EventGroup<P>>, u64), out: &mut Output<'_>| {
        for group in groups {
            match group {
                EventGroup::Cases { first, positions } => {
                    answer(Cases { first, positions: &positions, expected }, out)?;
                }
                EventGroup::Bad(case) => {
                    if origin.tells_of_bad_cases {
                        out.tell(origin.about_case(&case));
                    }
                    refuse(&case, out).map_err(Failure::Write)?;
                }
                EventGroup::Notice(notice) => out.tell(origin.about_file(&notice)),
            }
        }
        Ok(())
    };
    pipeline::run(&|| context.threads(job_len), next, work);
    status
}
