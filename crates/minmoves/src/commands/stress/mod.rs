mod plan;
mod report;
mod shrink;
mod trial;

use std::hash::{BuildHasher, RandomState};

use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;

use self::plan::Plan;
use self::report::{Outcome, Progress};
use self::trial::Tester;
use crate::cli::Stress;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::program::Program;

pub fn run<P: Scramble + Judge>(args: &Stress, context: &Context) -> Result<Status, Failure> {
    let solver = context.solver::<P>()?;
    // Short enough to type, and for any JSON reader to keep exact.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let tester = Tester::<P> {
        solver,
        program: Program { words: &args.program, time_limit: args.time_limit },
        any_shortest: args.any_shortest,
    };
    let (mut plan, progress) = (Plan::<P>::new(solver, seed)?, Progress::new());

    let (mut passed, total) = (0, args.cases.get());
    let outcome = loop {
        if passed == total {
            break Outcome::Passed(passed);
        }
        progress.show(format_args!("{passed} of {total} cases passed (seed {seed})"));
        let mut cases = plan.next_file()?;
        cases.truncate(total - passed);
        if let Some(found) = tester.test(&cases)? {
            let (finding, repeats) = shrink::shrink(found, |cases| {
                progress.show(format_args!("found a failure; trying {} of its cases", cases.len()));
                tester.test(cases)
            })?;
            break Outcome::Failed { finding, repeats };
        }
        passed += cases.len();
    };
    drop(progress);

    let status =
        if matches!(outcome, Outcome::Passed(_)) { Status::Done } else { Status::WrongAnswer };
    match outcome.report(seed, args.json) {
        Ok(()) => Ok(status),
        Err(error) => Failure::from(error).unless_closed_pipe(status),
    }
}
