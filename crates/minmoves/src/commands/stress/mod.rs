//! Testing somebody's solution. A `trial` runs the `program` on one file, from the `plan` or from the
//! user. After a failure, `diagnosis` runs it on smaller files, and `cause` draws the conclusion.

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
use std::path::Path;

use minmoves_core::input::EventGroup;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;

use self::diagnosis::{Diagnosis, diagnose};
use self::fault::Fault;
use self::plan::{Plan, one_case};
use self::program::Program;
use self::progress::Progress;
use self::report::{Failed, Report};
use self::trial::{Finding, Record, Tester};
use crate::cli::Stress;
use crate::context::Context;
use crate::failure::{Failure, Status, tell};
use crate::input::{CaseFile, judge_file};

/// The most cases in a user's file, which is held in memory with the program's output.
const MAX_CASES: usize = 100_000;

pub fn run<P: Scramble + Judge>(args: &Stress, context: &Context) -> Result<Status, Failure> {
    let mut tester = Tester::<P> {
        solver: context.solver::<P>()?,
        program: Program { words: &args.program, time_limit: args.time_limit },
        any_shortest: args.any_shortest,
        record: Record::default(),
    };
    // Short enough to type, and for any JSON reader to keep exact.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let found = match &args.file {
        Some(path) => try_users_file(&mut tester, path)?,
        None => try_plan(&mut tester, seed, args.cases.get())?,
    };
    let failed = found.map(|found| investigate(&mut tester, found)).transpose()?;

    context.check_tables()?;

    let status = if failed.is_some() { Status::WrongAnswer } else { Status::Done };
    let seed = args.file.is_none().then_some(seed);
    let report = Report { puzzle: args.puzzle, seed, failed, record: tester.record };
    match report.print(args.json) {
        Ok(()) => Ok(status),
        Err(error) => Failure::Write(error).unless_closed_pipe(status),
    }
}

/// Goes on until one file fails or `total` cases have passed.
fn try_plan<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    seed: u64,
    total: usize,
) -> Result<Option<Finding<P>>, Failure> {
    let mut plan = Plan::<P>::new(tester.solver, seed)?;
    let progress = Progress::new();
    while tester.record.passed_cases < total {
        let passed = tester.record.passed_cases;
        progress.show(format_args!("{passed} of {total} cases passed (seed {seed})"));
        let mut cases = plan.next_file()?;
        cases.truncate(total - passed);
        if let Some(found) = tester.test(&cases)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn try_users_file<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    path: &Path,
) -> Result<Option<Finding<P>>, Failure> {
    let cases = read_cases(path)?;
    let progress = Progress::new();
    progress.show(format_args!("running the file"));
    let Some(found) = tester.test(&cases)? else { return Ok(None) };
    // These two may have nothing to do with the file. A solved position, which is where a plan starts,
    // shows whether the program can answer at all, and how long it takes to start.
    if found.fault == Fault::TimedOut || !tester.record.has_printed {
        tester.retest(&one_case::<P>(tester.solver, 0)?)?;
    }
    Ok(Some(found))
}

fn read_cases<P: Judge>(path: &Path) -> Result<Vec<P>, Failure> {
    let CaseFile { origin, mut reader } = judge_file::<P>(path, false)?;
    let mut cases = Vec::new();
    let mut has_error = false;
    while cases.len() <= MAX_CASES {
        let groups = reader.event_groups(1024).map_err(|error| origin.failure(error))?;
        if groups.is_empty() {
            break;
        }
        for group in groups {
            has_error |= group.is_error();
            if let Some(message) = origin.message(&group) {
                tell(message);
            }
            if let EventGroup::Cases { positions, .. } = group {
                cases.extend(positions);
            }
        }
    }
    let fault = match cases.len() {
        _ if has_error => "has errors",
        0 => "has no case",
        1..=MAX_CASES => return Ok(cases),
        _ => "has more than 100,000 cases",
    };
    Err(Failure::BadInput(format!("{} {fault}, so the program was not run", origin.name)))
}

fn investigate<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    found: Finding<P>,
) -> Result<Failed<P>, Failure> {
    let progress = Progress::new();
    progress.show(format_args!("{}; looking for a smaller file", found.fault.name()));
    let (finding, diagnosis) = diagnose(tester, found)?;
    // The solved position is a common oversight, so failing on it does not show a fault in starting.
    if !tester.record.has_answered {
        tester.retest(&one_case::<P>(tester.solver, 1)?)?;
    }
    Ok(Failed {
        right_output: tester.right_output(&finding.cases)?,
        cause: cause::likeliest(&finding, diagnosis, tester),
        repeats: diagnosis != Diagnosis::DoesNotRepeat,
        finding,
    })
}
