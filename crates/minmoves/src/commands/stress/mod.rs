//! Testing somebody's solution. The `tester` runs it on the files of the `plan`, or on the user's. After
//! a failure, an `inquiry` runs it on smaller and easier files, and `cause` draws the conclusion.

mod cause;
mod inquiry;
mod limits;
mod nearer;
mod pieces;
mod plan;
mod progress;
mod record;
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
use minmoves_core::scramble::Scramble;

use self::inquiry::Evidence;
use self::limits::Limits;
use self::progress::Progress;
use self::record::Record;
use self::report::{Counterexample, Report};
use self::tester::Tester;
use self::trial::{Case, FailedTrial, JudgeInput};
use crate::cli::{PuzzleName, Stress};
use crate::context::Context;
use crate::error::{Error, Status, tell};
use crate::input::{CaseFile, judge_file};
use crate::runner::{Language, Program};

/// The most cases in a user's file, which is held in memory with the program's output.
const MAX_CASES: usize = 100_000;

/// Where the cases come from.
enum Source<P> {
    Generated { seed: u64, wanted: Option<usize> },
    File(Vec<Case<P>>),
}

pub fn run<P: Scramble + Judge>(args: &Stress, context: &Context) -> Result<Status, Error> {
    let program = Program::new(&args.program);
    let mut tester = Tester::<P> {
        solver: context.solver::<P>()?,
        program: &|cases, bounds| program.run(&JudgeInput(cases), bounds),
        limits: limits(args, program.language),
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
    let report = Report { seed, counterexample, limits: tester.limits, record: tester.record };
    match report.print(args.json) {
        Ok(()) => Ok(status),
        Err(error) => Error::Write(error).unless_closed_pipe(status),
    }
}

fn limits(args: &Stress, language: Language) -> Limits {
    let mut limits = match args.puzzle {
        PuzzleName::Grid => Limits::of_grid(language),
        PuzzleName::Hash => Limits::of_hash(language),
    };
    if let Some(time) = args.time_limit {
        limits.set_time(time);
    }
    if let Some(mebibytes) = args.memory_limit {
        limits.mebibytes = (mebibytes > 0).then_some(mebibytes);
    }
    limits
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
    inquiry::gather(tester, failed, matches!(source, Source::Generated { .. })).map(Some)
}

fn try_users_file<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    cases: &[Case<P>],
) -> Result<Option<FailedTrial<P>>, Error> {
    let progress = Progress::new();
    progress.show(format_args!("running the file"));
    let failed = tester.test(cases)?;
    if !failed.as_ref().is_some_and(|failed| failed.verdict.ends_search()) {
        tester.record.note_pass(cases.len());
    }
    Ok(failed)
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
