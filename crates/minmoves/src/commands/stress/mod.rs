//! Testing somebody's solution: the arguments for `minmoves_stress`, and its report in words.

mod printer;
mod words;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use minmoves_core::input::EventGroup;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;
use minmoves_stress::{Cases, Language, Limits, Program, Stage, Tester};

use self::printer::Printer;
use crate::cli::{PuzzleName, StressArgs};
use crate::context::Context;
use crate::error::{Error, Status, tell};
use crate::input::{CaseFile, judge_file};
use crate::wording::show_progress;

/// The most cases in a user's file, which is held in memory with the program's output.
const MAX_CASES: usize = 100_000;

pub fn run<P: Scramble + Judge>(args: &StressArgs, context: &Context) -> Result<Status, Error> {
    let program = Program::new(&args.program[0], &args.program[1..]);
    let limits = limits(args, program.language());
    let mut tester = Tester::<P>::new(context.solver::<P>()?, &program, limits);
    tester.any_shortest = args.any_shortest;
    // Short enough to type, and for any JSON reader to keep exact.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let cases = match &args.file {
        Some(path) => Cases::Own(read_cases(path)?),
        None => Cases::Generated { seed, count: args.cases.map(usize::from) },
    };
    let seed = args.file.is_none().then_some(seed);

    let report =
        minmoves_stress::test(tester, cases, &|stage| show_progress(&describe(stage, seed)));
    show_progress("");
    let report = report?;
    context.check_tables()?;

    let status = if report.failure.is_some() { Status::WrongAnswer } else { Status::Done };
    match (Printer { report, seed }).print(args.json) {
        Ok(()) => Ok(status),
        Err(error) => Error::Write(error).unless_closed_pipe(status),
    }
}

fn describe(stage: Stage<'_>, seed: Option<u64>) -> String {
    match (stage, seed) {
        (Stage::Searching(passed), Some(seed)) => format!("{passed} cases passed (seed {seed})"),
        (Stage::Searching(_), None) => "running the file".into(),
        (Stage::CuttingDown(verdict), _) => {
            format!("{}; looking for a smaller file", verdict.name())
        }
    }
}

fn limits(args: &StressArgs, language: Language) -> Limits {
    let mut limits = match args.puzzle {
        PuzzleName::Grid => Limits::of_grid(language),
        PuzzleName::Hash => Limits::of_hash(language),
    };
    if let Some(time) = args.time_limit {
        limits.set_time(time);
    }
    if let Some(mebibytes) = args.memory_limit {
        limits.set_mebibytes(mebibytes);
    }
    limits
}

fn read_cases<P: Judge>(path: &Path) -> Result<Vec<P>, Error> {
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
    Err(Error::BadInput(format!("{} {fault}, so the program was not run", origin.name)))
}
