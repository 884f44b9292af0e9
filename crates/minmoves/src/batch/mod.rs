//! Answering every case of a file.

mod allocator;
pub mod output;
pub mod pipeline;

use minmoves_core::input::{BadCase, EventGroup, Readable};

use self::output::Output;
use self::pipeline::Job;
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::CaseFile;

/// Valid cases that follow one another.
pub struct Cases<'a, P> {
    /// The number of the first, from 1.
    pub first: u64,
    pub positions: &'a [P],
    /// How many the whole file is expected to hold.
    pub expected: u64,
}

type Answer<'a, P> = &'a (dyn Fn(Cases<'_, P>, &mut Output<'_>) -> Result<(), Error> + Sync);
type Refuse<'a> = &'a (dyn Fn(&BadCase, &mut Output<'_>) -> Result<(), Error> + Sync);

/// Reports what is wrong with the file, and prints each case with `answer` or `refuse`. A thread takes
/// `job_len` cases at once, which should be about a millisecond's work.
pub fn run<P: Readable>(
    context: &Context,
    CaseFile { origin, mut reader }: CaseFile<P>,
    job_len: usize,
    answer: Answer<'_, P>,
    refuse: Refuse<'_>,
) -> Status {
    allocator::keep_freed_memory();
    let next = || {
        let groups = reader.event_groups(job_len).map_err(|error| origin.error(error))?;
        let expected = reader.expected_cases();
        let is_worth_threads = expected > 1 && expected >= job_len as u64;
        Ok((!groups.is_empty()).then_some(Job { task: (groups, expected), is_worth_threads }))
    };
    let work = |(groups, expected): (Vec<EventGroup<P>>, u64), out: &mut Output<'_>| {
        for group in groups {
            if let Some(message) = origin.message(&group) {
                out.tell(message);
            }
            if group.is_error() {
                out.note(Status::BadInput);
            }
            match group {
                EventGroup::Cases { first, positions } => {
                    answer(Cases { first, positions: &positions, expected }, out)?;
                }
                EventGroup::Bad(case) => refuse(&case, out)?,
                EventGroup::Notice(_) => {}
            }
        }
        Ok(())
    };
    pipeline::run(context, job_len, next, work)
}
