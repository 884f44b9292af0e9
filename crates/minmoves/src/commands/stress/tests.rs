//! Whole searches, on programs that only pretend to run and to take time.

use std::cell::{Cell, RefCell};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use clap::Parser;
use minmoves_core::grid::{Board, Solver};
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scrambler, seeds};
use minmoves_core::{Solve, Tables};

use super::cause::{Cause, likeliest};
use super::limits::Limits;
use super::tester::{Record, Tester};
use super::trial::{Case, positions};
use super::{Source, examine};
use crate::cli::{Cli, Command};
use crate::runner::{Bounds, Ending, Run};

const FOR_EVER: f64 = 1e9;

/// One run, which starts out as that of a right program that takes no time.
struct Pretence {
    /// Of each case.
    distances: Vec<usize>,
    /// The runs before this one.
    earlier_runs: usize,
    output: String,
    /// Whether the output is there even if the run is ended.
    flushes: bool,
    seconds: f64,
    mebibytes: u64,
    signal: i32,
    sanitiser_line: Option<&'static str>,
}

impl Pretence {
    fn cases(&self) -> usize {
        self.distances.len()
    }

    fn stick_if(&mut self, is_stuck: bool) {
        if is_stuck {
            self.seconds = FOR_EVER;
        }
    }

    fn into_run(self, bounds: Bounds) -> Run {
        let time = Duration::from_secs_f64(self.seconds);
        let has_ended = time <= bounds.time;
        Run {
            ending: match has_ended {
                true => Ending::Exited(ExitStatus::from_raw(self.signal)),
                false => Ending::TimedOut,
            },
            output: if has_ended || self.flushes { self.output.into() } else { Vec::new() },
            left_output_open: false,
            errors: Vec::new(),
            sanitiser_line: self.sanitiser_line.map(String::from),
            time: time.min(bounds.time),
            peak_memory: Some(self.mebibytes << 20),
        }
    }
}

struct Outcome {
    verdict: &'static str,
    cause: Option<Cause>,
    /// Of the cases in the failing file.
    distances: Vec<usize>,
    nearer_passed: bool,
    /// The number of cases in each run that timed out.
    time_outs: Vec<usize>,
    record: Record,
}

impl Outcome {
    fn warnings(&self) -> Vec<&'static str> {
        self.record.warnings.iter().filter_map(|warning| warning.warning_name()).collect()
    }
}

fn solver() -> Solver {
    Solver::open(&Tables::in_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tables"))).unwrap()
}

fn stress(options: &str, program: impl Fn(&mut Pretence)) -> Outcome {
    stress_on(None, options, program)
}

/// A file with boards at the distances 2 to 8, in turn.
fn stress_file(len: usize, program: impl Fn(&mut Pretence)) -> Outcome {
    let solver = solver();
    let scrambler = Scrambler::<Board>::new(&solver, Some(2..=8), false).unwrap();
    let boards = scrambler.draw(&Vec::from_iter(seeds(1).take(len))).unwrap();
    stress_on(Some(boards.into_iter().map(Case::generated).collect()), "--time-limit 2", program)
}

fn stress_on(
    file: Option<Vec<Case<Board>>>,
    options: &str,
    program: impl Fn(&mut Pretence),
) -> Outcome {
    let words = format!("minmoves stress grid {options} -- program");
    let Command::Stress(args) = Cli::parse_from(words.split_whitespace()).command else {
        unreachable!()
    };
    let solver = solver();
    let runs = Cell::new(0);
    let time_outs = RefCell::new(Vec::new());
    let pretend = |cases: &[Case<Board>], bounds| {
        let distances = Board::answers(&solver, &positions(cases))?;
        let mut output = Vec::new();
        Board::write_lines(1, &distances, &mut output);
        let mut pretence = Pretence {
            distances,
            earlier_runs: runs.replace(runs.get() + 1),
            output: String::from_utf8(output).unwrap(),
            flushes: false,
            seconds: 0.0,
            mebibytes: 1,
            signal: 0,
            sanitiser_line: None,
        };
        program(&mut pretence);
        let run = pretence.into_run(bounds);
        if matches!(run.ending, Ending::TimedOut) {
            time_outs.borrow_mut().push(cases.len());
        }
        Ok(run)
    };
    let mut tester = Tester::<Board> {
        solver: &solver,
        program: &pretend,
        limits: Limits::new(&args),
        any_shortest: false,
        record: Record::default(),
    };
    let generated = Source::Generated { seed: 1, wanted: args.cases.map(usize::from) };
    let evidence = examine(&mut tester, &file.map_or(generated, Source::File)).unwrap();
    let cases = evidence.as_ref().map_or(&[][..], |evidence| &evidence.trial.cases);
    Outcome {
        verdict: evidence.as_ref().map_or("passed", |evidence| evidence.trial.verdict.name()),
        cause: evidence.as_ref().and_then(|evidence| likeliest(evidence, &tester.record, false)),
        distances: Board::answers(&solver, &positions(cases)).unwrap(),
        nearer_passed: evidence.is_some_and(|evidence| evidence.nearer_passed),
        time_outs: time_outs.take(),
        record: tester.record,
    }
}

#[test]
fn files_grow_as_far_as_the_time_allows() {
    for (start_up, each_case, passed, largest) in [
        (0.0, 0.0, 15_910, 10_500),
        (0.8, 0.0, 15_910, 10_500),
        (0.0, 0.002, 5410, 3300),
        (0.0, 0.025, 1010, 300),
    ] {
        let outcome = stress("", |run| run.seconds = start_up + each_case * run.cases() as f64);
        let Record { passed_cases, largest_file, .. } = outcome.record;
        assert_eq!((outcome.verdict, passed_cases, largest_file), ("passed", passed, largest));
    }
    let outcome = stress("--cases 2000", |run| run.seconds = 0.025 * run.cases() as f64);
    assert_eq!((outcome.verdict, outcome.record.passed_cases), ("passed", 2000));
}

#[test]
fn a_large_file_fails_a_stuck_program_and_never_a_slow_one() {
    for power in [1, 2, 3] {
        let outcome = stress("--time-limit 1 --cases 6000", |run| {
            run.seconds = 0.9 * (run.cases() as f64 / 100.0).powi(power);
        });
        assert_eq!(outcome.verdict, "passed");
    }
    let outcome = stress("--time-limit 1", |run| run.stick_if(run.cases() > 255));
    assert_eq!((outcome.verdict, outcome.cause), ("timed-out", Some(Cause::NumberOfCases)));
    assert!(outcome.record.total_time <= Duration::from_secs(30 + 6));
}

#[test]
fn a_slow_program_times_out_once_and_is_called_slow() {
    for (each_case, cases, piece_len) in [(0.04, 100, 10), (0.3, 9, 3)] {
        let outcome = stress("--time-limit 2", |run| run.seconds = each_case * run.cases() as f64);
        assert_eq!(outcome.cause, Some(Cause::TooSlow { cases, piece_len }));
        assert_eq!(outcome.time_outs, [cases]);
    }
    let outcome = stress_file(100, |run| run.seconds = 0.06 * run.cases() as f64);
    assert_eq!(outcome.cause, Some(Cause::TooSlow { cases: 100, piece_len: 10 }));
}

#[test]
fn a_stuck_program_is_shown_its_nearest_case() {
    let outcome =
        stress("", |run| run.stick_if(run.distances.iter().any(|&distance| distance >= 5)));
    assert_eq!((outcome.cause, outcome.distances), (Some(Cause::StuckOnOneCase), vec![5]));
    assert_eq!((outcome.time_outs, outcome.nearer_passed), (vec![9, 3, 1], true));

    let outcome = stress_file(20_000, |run| run.stick_if(run.distances.contains(&8)));
    assert_eq!((outcome.cause, outcome.distances), (Some(Cause::StuckOnOneCase), vec![8]));
    assert_eq!(outcome.time_outs, [20_000, 2000, 200, 20, 3, 1]);
}

#[test]
fn a_program_that_sticks_on_its_second_case_is_not_called_slow() {
    let outcome = stress("--time-limit 2", |run| run.stick_if(run.cases() > 1));
    assert_eq!(outcome.cause, Some(Cause::StuckOnSeveralCases));
    assert_eq!(outcome.time_outs, [9, 3, 2]);
}

#[test]
fn a_time_out_gets_one_cause() {
    fn print_and_stick(run: &mut Pretence, output: String) {
        run.output = output;
        run.flushes = true;
        run.stick_if(true);
    }
    let cause = |program: &dyn Fn(&mut Pretence)| stress("--time-limit 2", program).cause.unwrap();

    assert_eq!(cause(&|run| run.stick_if(true)), Cause::NeverAnswers);
    assert_eq!(stress_file(100, |run| run.stick_if(true)).cause, Some(Cause::NeverAnswers));
    for no_answer in ["Enter the count\n", "1234\n", "table size: 735471\n"] {
        assert_eq!(cause(&|run| print_and_stick(run, no_answer.into())), Cause::NeverAnswers);
    }
    assert_eq!(cause(&|run| print_and_stick(run, run.output.clone())), Cause::DoesNotExit);
    assert_eq!(cause(&|run| print_and_stick(run, run.output.to_lowercase())), Cause::DoesNotExit);
    assert_eq!(cause(&|run| run.stick_if(run.distances == [0])), Cause::StuckOnOneCase);
    assert_eq!(cause(&|run| run.stick_if(run.earlier_runs == 0)), Cause::SlowOnce);
    let stuck_then_wrong = |run: &mut Pretence| {
        run.stick_if(run.earlier_runs == 0);
        run.output = "Case 1: 5\n".into();
    };
    assert_eq!(cause(&stuck_then_wrong), Cause::FailedOtherwise("wrong-number"));
    let slow_to_start =
        |run: &mut Pretence| run.seconds = if run.cases() < 100 { 1.0 } else { 9.0 };
    assert_eq!(cause(&slow_to_start), Cause::SlowOrStuck);
}

#[test]
fn over_time_takes_two_slow_runs_of_a_usual_file() {
    let outcome = stress("--cases 200", |run| run.seconds = 3.3);
    assert_eq!((outcome.verdict, outcome.warnings()), ("over-time", vec!["time"]));
    assert_eq!(stress("--time-limit 4 --cases 200", |run| run.seconds = 3.3).verdict, "passed");
    let slow_once =
        stress("--cases 200", |run| run.seconds = if run.earlier_runs == 2 { 9.0 } else { 0.1 });
    assert_eq!((slow_once.verdict, slow_once.warnings()), ("passed", vec![]));
    for crashing_run in [0, 1] {
        let outcome = stress("--cases 1", |run| {
            run.seconds = if run.earlier_runs == 0 { 3.3 } else { 0.1 };
            run.signal = if run.earlier_runs == crashing_run { libc::SIGSEGV } else { 0 };
        });
        assert_eq!(outcome.verdict, "crashed");
    }
}

#[test]
fn the_gravest_warning_becomes_the_verdict_unless_an_answer_is_wrong() {
    let flawed = |run: &mut Pretence| {
        run.output.pop();
        run.mebibytes = if run.distances.contains(&4) { 33 } else { 32 };
    };
    let outcome = stress("--cases 200", flawed);
    assert_eq!(
        (outcome.verdict, outcome.warnings()),
        ("over-memory", vec!["memory", "presentation"])
    );
    assert_eq!((outcome.distances, outcome.record.passed_cases), (vec![4], 200));
    for options in ["--memory-limit 0 --cases 20", "--memory-limit 33 --cases 20"] {
        assert_eq!(stress(options, flawed).verdict, "presentation");
    }

    let outcome = stress("--cases 2200", |run| {
        flawed(run);
        run.sanitiser_line = (run.cases() > 1000).then_some("runtime error");
    });
    assert_eq!((outcome.verdict, outcome.distances.len()), ("undefined-behaviour", 1001));

    let outcome = stress("", |run| {
        flawed(run);
        run.output = run.output.replace("Case 200: ", "Case 200: 1");
    });
    assert_eq!(
        (outcome.verdict, outcome.warnings()),
        ("wrong-number", vec!["memory", "presentation"])
    );
}

#[test]
fn a_failure_in_a_users_file_is_shown_on_its_nearest_case() {
    let crashes_from_4 = |run: &mut Pretence| {
        if run.distances.iter().any(|&distance| distance >= 4) {
            run.signal = libc::SIGSEGV;
            run.output = "Case 1: 3\n".into();
        }
    };
    let outcome = stress_file(1000, crashes_from_4);
    assert_eq!((outcome.distances, outcome.cause), (vec![4], Some(Cause::BadAddress)));
    assert!(!outcome.nearer_passed, "the file has no case at distance 0 or 1");
    assert!(outcome.record.runs <= 60);
}
