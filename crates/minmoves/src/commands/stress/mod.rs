mod cause;
mod diagnosis;
mod fault;
mod plan;
mod program;
mod progress;
mod report;
mod shrink;
mod trial;

use std::hash::{BuildHasher, RandomState};

use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;

use self::diagnosis::{Diagnosis, diagnose};
use self::plan::Plan;
use self::program::Program;
use self::progress::Progress;
use self::report::{Failed, Outcome, Report};
use self::trial::{Record, Tester};
use crate::cli::{PuzzleName, Stress};
use crate::context::Context;
use crate::failure::{Failure, Status};

pub fn run<P: Scramble + Judge>(args: &Stress, context: &Context) -> Result<Status, Failure> {
    // Short enough to type, and for any JSON reader to keep exact.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let solver = context.solver::<P>()?;
    let mut plan = Plan::<P>::new(solver, seed)?;
    let mut tester = Tester {
        solver,
        program: Program { words: &args.program, time_limit: args.time_limit },
        any_shortest: args.any_shortest,
        record: Record::default(),
    };
    let outcome = try_files(&mut tester, &mut plan, seed, args.cases.get())?;

    let status = match outcome {
        Outcome::Passed(_) => Status::Done,
        Outcome::Failed(_) => Status::WrongAnswer,
    };
    let memory_limit = match args.puzzle {
        PuzzleName::Grid => Some(32 << 20),
        PuzzleName::Hash => None,
    };
    let report = Report { seed, outcome, record: tester.record, memory_limit };
    match report.print(args.json) {
        Ok(()) => Ok(status),
        Err(error) => Failure::from(error).unless_closed_pipe(status),
    }
}

/// Goes on until one file fails or `total` cases have passed.
fn try_files<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    plan: &mut Plan<'_, P>,
    seed: u64,
    total: usize,
) -> Result<Outcome<P>, Failure> {
    let progress = Progress::new();
    let mut passed = 0;
    while passed < total {
        progress.show(format_args!("{passed} of {total} cases passed (seed {seed})"));
        let mut cases = plan.next_file()?;
        cases.truncate(total - passed);
        if let Some(found) = tester.test(&cases)? {
            progress.show(format_args!("{}; looking for a smaller file", found.fault.name()));
            let (finding, diagnosis) = diagnose(tester, found)?;
            let right_output = tester.right_output(&finding.cases)?;
            let cause = cause::likeliest(&finding, diagnosis, tester);
            let repeats = diagnosis != Diagnosis::DoesNotRepeat;
            let failed = Failed { finding, right_output, cause, repeats };
            return Ok(Outcome::Failed(Box::new(failed)));
        }
        passed += cases.len();
    }
    Ok(Outcome::Passed(passed))
}
