//! Testing somebody's solution. The `tester` runs it on the files of the `plan`, or on the user's. After
//! a failure, an `inquiry` runs it on smaller and easier files, and `cause` draws the conclusion.

mod cause;
mod inquiry;
mod limits;
mod nearer;
mod pieces;
mod plan;
mod progress;
mod report;
mod shrink;
mod tester;
#[cfg(all(test, unix))]
mod tests;
mod trial;
mod verdict;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use minmoves_core::input::EventGroup;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use self::inquiry::Evidence;
use self::limits::Limits;
use self::progress::Progress;
use self::report::{Counterexample, Report};
use self::tester::{Record, Tester};
use self::trial::{Case, FailedTrial, JudgeInput};
use self::verdict::RunVerdict;
use crate::cli::Stress;
use crate::context::Context;
use crate::error::{Error, Status, tell};
use crate::input::{CaseFile, judge_file};
use crate::runner::Program;

/// The most cases in a user's file, which is held in memory with the program's output.
const MAX_CASES: usize = 100_000;

/// Where the cases come from.
enum Source<P> {
    Generated { seed: u64, wanted: Option<usize> },
    File(Vec<Case<P>>),
}

pub fn run<P: Scramble + Judge>(args: &Stress, context: &Context) -> Result<Status, Error> {
    let program = Program { words: &args.program };
    let mut tester = Tester::<P> {
        solver: context.solver::<P>()?,
        program: &|cases, bounds| program.run(&JudgeInput(cases), bounds),
        limits: Limits::new(args),
        any_shortest: args.any_shortest,
        record: Record::default(),
    };
    // Short enough to type, and for any JSON reader to keep exact.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let source = match &args.file {
        Some(path) => Source::File(read_cases(path)?),
        None => Source::Generated { seed, wanted: args.cases.map(usize::from) },
    };

    let mut counterexample = None;
    if let Some(evidence) = examine(&mut tester, &source)? {
        let cause = cause::likeliest(&evidence, &tester.record, program.is_script_with_crlf());
        counterexample = Some(Counterexample::new(tester.solver, evidence, cause)?);
    }
    context.check_tables()?;

    let status = if counterexample.is_some() { Status::WrongAnswer } else { Status::Done };
    let seed = args.file.is_none().then_some(seed);
    let report = Report { seed, counterexample, record: tester.record };
    match report.print(args.json) {
        Ok(()) => Ok(status),
        Err(error) => Error::Write(error).unless_closed_pipe(status),
    }
}

/// Makes all the runs. `None` is a pass.
fn examine<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    source: &Source<P>,
) -> Result<Option<Evidence<P>>, Error> {
    let failed = match *source {
        Source::Generated { seed, wanted } => plan::search(tester, seed, wanted)?,
        Source::File(ref cases) => try_users_file(tester, cases)?,
    };
    let Some(failed) = failed else { return Ok(None) };

    let progress = Progress::new();
    progress.show(format_args!("{}; looking for a smaller file", failed.verdict.name()));
    let evidence = inquiry::gather(tester, failed, matches!(source, Source::Generated { .. }))?;
    // If no run has answered, that may be only because the program overlooks the solved position.
    if !tester.record.has_answered {
        try_one_case(tester, 1)?;
    }
    Ok(Some(evidence))
}

fn try_users_file<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    cases: &[Case<P>],
) -> Result<Option<FailedTrial<P>>, Error> {
    let progress = Progress::new();
    progress.show(format_args!("running the file"));
    let failed = tester.test(cases)?;
    let verdict = failed.as_ref().map(|failed| &failed.verdict);
    if !verdict.is_some_and(RunVerdict::ends_search) {
        tester.record.note_pass(cases.len());
    }
    // These two may have nothing to do with the file. A solved position, which is where a plan starts,
    // shows whether the program can answer at all, and how long it takes to start.
    if verdict == Some(&RunVerdict::TimedOut) || !tester.record.has_printed {
        try_one_case(tester, 0)?;
    }
    Ok(failed)
}

/// Runs a position that needs `distance` moves, only for what that adds to the record.
fn try_one_case<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    distance: usize,
) -> Result<(), Error> {
    let opening = TestCases::<P>::new(tester.solver, 0)?.draw(distance + 1)?;
    tester.test(&[Case::generated(opening[distance])]).map(drop)
}

fn read_cases<P: Judge>(path: &Path) -> Result<Vec<Case<P>>, Error> {
    let CaseFile { origin, mut reader } = judge_file::<P>(path, false)?;
    let mut cases = Vec::new();
    let mut has_error = false;
    while cases.len() <= MAX_CASES {
        let groups = reader.event_groups(1024).map_err(|error| origin.error(error))?;
        if groups.is_empty() {
            break;
        }
        for group in groups {
            has_error |= group.is_error();
            if let Some(message) = origin.message(&group) {
                tell(message);
            }
            if let EventGroup::Cases { first, positions } = group {
                for (number, position) in (first as u32..).zip(positions) {
                    cases.push(Case { position, number_in_file: Some(number) });
                }
            }
        }
    }
    let fault = match cases.len() {
        _ if has_error => "has errors",
        0 => "has no case",
        1..=MAX_CASES => return Ok(cases),
        _ => "has more than 100,000 cases",
    };
    Err(Error::BadInput(format!("{} {fault}, so the program was not run", origin.name)))
}
