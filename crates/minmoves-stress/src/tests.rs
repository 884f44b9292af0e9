//! Whole searches, on programs that only pretend to run and to take time.

use std::cell::{Cell, RefCell};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use minmoves_core::Tables;
use minmoves_core::grid::{Board, Solver};
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scrambler, seeds};

use crate::runner::{Bounds, Ending, Peak, Run};
use crate::trial::positions;
use crate::{Case, Cases, Diagnosis, Language, Limits, Record, Tester};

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
    /// Of work.
    seconds: f64,
    /// By the clock, beyond those.
    seconds_waited: f64,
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
        let clock = time + Duration::from_secs_f64(self.seconds_waited);
        let has_ended = clock <= bounds.clock;
        Run {
            ending: match has_ended {
                true => Ending::Exited(ExitStatus::from_raw(self.signal)),
                false => Ending::TimedOut,
            },
            output: if has_ended || self.flushes { self.output.into() } else { Vec::new() },
            left_output_open: false,
            errors: Vec::new(),
            sanitiser_line: self.sanitiser_line.map(String::from),
            ran_out_of_heap: false,
            blames_crlf: false,
            clock: clock.min(bounds.clock),
            time: time.min(bounds.clock),
            peak: Some(Peak::Exactly(self.mebibytes << 20)),
        }
    }
}

struct Outcome {
    verdict: &'static str,
    cause: Option<Diagnosis>,
    /// Of the cases in the failing file.
    distances: Vec<usize>,
    nearer_passed: bool,
    is_of_any_input: bool,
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
    Solver::open(&Tables::embedded(minmoves_tables::FILES)).unwrap()
}

fn usual() -> Limits {
    Limits::of_grid(Language::Other)
}

/// A run is ended after twice as long, and a second.
fn time_limit(seconds: f64) -> Limits {
    let mut limits = usual();
    limits.set_time(Duration::from_secs_f64(seconds));
    limits
}

fn stress(limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    stress_on(Cases::Generated { seed: 1, count: None }, limits, program)
}

fn stress_count(count: usize, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    stress_on(Cases::Generated { seed: 1, count: Some(count) }, limits, program)
}

/// A file with boards at the distances 2 to 8, in turn.
fn stress_file(len: usize, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    let solver = solver();
    let scrambler = Scrambler::<Board>::new(&solver, Some(2..=8), false).unwrap();
    let boards = scrambler.draw(&Vec::from_iter(seeds(1).take(len))).unwrap();
    stress_on(Cases::Own(boards), limits, program)
}

fn stress_on(cases: Cases<Board>, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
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
            seconds_waited: 0.0,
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
    let program = Box::new(pretend);
    let record = Record::default();
    let tester = Tester { solver: &solver, program, limits, any_shortest: false, record };
    let report = crate::test(tester, cases, &|_| {}).unwrap();
    let failure = report.failure.as_ref();
    let cases = failure.map_or(&[][..], |failure| &failure.trial.cases);
    Outcome {
        verdict: failure.map_or("passed", |failure| failure.trial.verdict.name()),
        distances: Board::answers(&solver, &positions(cases)).unwrap(),
        is_of_any_input: failure.is_some_and(|failure| failure.is_of_any_input),
        nearer_passed: failure.is_some_and(|failure| failure.nearer_passed),
        cause: report.failure.and_then(|failure| failure.diagnosis),
        time_outs: time_outs.take(),
        record: report.record,
    }
}

#[test]
fn files_grow_as_far_as_the_time_allows() {
    for (start_up, each_case, passed, largest) in [
        (0.0, 0.0, 15_910, 10_500),
        (0.8, 0.0, 15_910, 10_500),
        (0.0, 0.001, 11_999, 6589),
        (0.0, 0.002, 5999, 3889),
        (0.0, 0.025, 1010, 300),
    ] {
        let outcome =
            stress(usual(), |run| run.seconds = start_up + each_case * run.cases() as f64);
        let Record { passed_cases, largest_file, .. } = outcome.record;
        assert_eq!((outcome.verdict, passed_cases, largest_file), ("passed", passed, largest));
        assert!(passed == 1010 || outcome.record.total_clock <= Duration::from_secs(12));
    }
    let outcome = stress_count(2000, usual(), |run| run.seconds = 0.025 * run.cases() as f64);
    assert_eq!((outcome.verdict, outcome.record.passed_cases), ("passed", 2000));
}

#[test]
fn a_large_file_fails_a_stuck_program_and_never_a_slow_one() {
    for power in [1, 2, 3] {
        let outcome = stress_count(6000, time_limit(1.0), |run| {
            run.seconds = 0.9 * (run.cases() as f64 / 100.0).powi(power);
        });
        assert_eq!(outcome.verdict, "passed");
    }
    let outcome = stress(time_limit(0.001), |run| run.stick_if(run.cases() > 255));
    assert_eq!((outcome.verdict, outcome.cause), ("timed-out", Some(Diagnosis::NumberOfCases)));
    assert!(outcome.record.total_clock <= Duration::from_secs(30 + 6));
}

#[test]
fn a_slow_program_times_out_once_and_is_called_slow() {
    for (each_case, cases, piece_len) in [(0.04, 100, 10), (0.3, 9, 3)] {
        let outcome = stress(time_limit(0.5), |run| run.seconds = each_case * run.cases() as f64);
        assert_eq!(outcome.cause, Some(Diagnosis::TooSlow { cases, piece_len }));
        assert_eq!(outcome.time_outs, [cases]);
    }
    let outcome = stress_file(100, time_limit(0.5), |run| run.seconds = 0.06 * run.cases() as f64);
    assert_eq!(outcome.cause, Some(Diagnosis::TooSlow { cases: 100, piece_len: 10 }));
    let outcome = stress(time_limit(0.5), |run| run.seconds_waited = 0.04 * run.cases() as f64);
    assert_eq!(outcome.cause, Some(Diagnosis::MostlyWaits));
}

#[test]
fn a_stuck_program_is_shown_its_nearest_case() {
    let outcome =
        stress(usual(), |run| run.stick_if(run.distances.iter().any(|&distance| distance >= 5)));
    assert_eq!((outcome.cause, outcome.distances), (Some(Diagnosis::StuckOnOneCase), vec![5]));
    assert_eq!((outcome.time_outs, outcome.nearer_passed), (vec![9, 3, 1], true));

    let outcome =
        stress_file(20_000, time_limit(0.5), |run| run.stick_if(run.distances.contains(&8)));
    assert_eq!((outcome.cause, outcome.distances), (Some(Diagnosis::StuckOnOneCase), vec![8]));
    assert_eq!(outcome.time_outs, [20_000, 2000, 200, 20, 3, 1]);
}

#[test]
fn a_program_that_sticks_on_its_second_case_is_not_called_slow() {
    let outcome = stress(time_limit(0.5), |run| run.stick_if(run.cases() > 1));
    assert_eq!(outcome.cause, Some(Diagnosis::StuckOnSeveralCases));
    assert_eq!(outcome.time_outs, [9, 3, 2]);
}

#[test]
fn a_time_out_gets_one_cause() {
    fn print_and_stick(run: &mut Pretence, output: String) {
        run.output = output;
        run.flushes = true;
        run.stick_if(true);
    }
    let cause = |program: &dyn Fn(&mut Pretence)| stress(time_limit(0.5), program).cause.unwrap();

    assert_eq!(cause(&|run| run.stick_if(true)), Diagnosis::NeverAnswers);
    assert_eq!(
        stress_file(100, time_limit(0.5), |run| run.stick_if(true)).cause,
        Some(Diagnosis::NeverAnswers)
    );
    for no_answer in ["Enter the count\n", "1234\n", "table size: 735471\n"] {
        assert_eq!(cause(&|run| print_and_stick(run, no_answer.into())), Diagnosis::NeverAnswers);
    }
    assert_eq!(cause(&|run| print_and_stick(run, run.output.clone())), Diagnosis::DoesNotExit);
    assert_eq!(
        cause(&|run| print_and_stick(run, run.output.to_lowercase())),
        Diagnosis::NeverAnswers
    );
    assert_eq!(cause(&|run| run.stick_if(run.distances == [0])), Diagnosis::StuckOnOneCase);
    assert_eq!(cause(&|run| run.stick_if(run.earlier_runs == 0)), Diagnosis::SlowOnce);
    let stuck_then_wrong = |run: &mut Pretence| {
        run.stick_if(run.earlier_runs == 0);
        run.output = "Case 1: 5\n".into();
    };
    assert_eq!(cause(&stuck_then_wrong), Diagnosis::FailedOtherwise("wrong-number"));
    let slow_to_start =
        |run: &mut Pretence| run.seconds = if run.cases() < 100 { 1.0 } else { 9.0 };
    assert_eq!(cause(&slow_to_start), Diagnosis::SlowOrStuck);
}

#[test]
fn over_time_takes_two_slow_runs_of_a_usual_file() {
    let outcome = stress_count(200, usual(), |run| run.seconds = 3.3);
    assert_eq!((outcome.verdict, outcome.warnings()), ("over-time", vec!["time"]));
    assert_eq!(stress_count(200, time_limit(4.0), |run| run.seconds = 3.3).verdict, "passed");
    let slow_once = stress_count(200, usual(), |run| {
        run.seconds = if run.earlier_runs == 2 { 9.0 } else { 0.1 }
    });
    assert_eq!((slow_once.verdict, slow_once.warnings()), ("passed", vec![]));
    for crashing_run in [0, 1] {
        let outcome = stress_count(1, usual(), |run| {
            run.seconds = if run.earlier_runs == 0 { 3.3 } else { 0.1 };
            run.signal = if run.earlier_runs == crashing_run { libc::SIGSEGV } else { 0 };
        });
        assert_eq!(outcome.verdict, "crashed");
    }
}

#[test]
fn the_limit_is_on_processor_time_and_holds_for_a_users_file_of_any_length() {
    assert_eq!(stress(usual(), |run| run.seconds_waited = 9.0).verdict, "passed");
    assert_eq!(stress_count(20, time_limit(1.0), |run| run.seconds = 1.1).verdict, "over-time");
    assert_eq!(stress_count(20, time_limit(1.0), |run| run.seconds_waited = 2.9).verdict, "passed");
    assert_eq!(
        stress_count(20, time_limit(1.0), |run| run.seconds_waited = 3.1).verdict,
        "timed-out"
    );

    let slow_to_start = stress_file(101, usual(), |run| run.seconds = 3.5);
    assert_eq!((slow_to_start.verdict, slow_to_start.is_of_any_input), ("over-time", true));
    let slow = |run: &mut Pretence| run.seconds = 0.001 * run.cases() as f64;
    let long_file = stress_file(3500, usual(), slow);
    assert_eq!((long_file.verdict, long_file.distances.len()), ("over-time", 3500));
    assert_eq!(stress_count(5410, usual(), slow).verdict, "passed");
}

#[test]
fn the_last_file_finds_the_end_of_a_quick_programs_array() {
    for each_case in [0.001, 0.0015] {
        let outcome = stress(usual(), |run| {
            run.seconds = each_case * run.cases() as f64;
            run.output = run.output.split_inclusive('\n').take(5000).collect();
        });
        assert_eq!((outcome.verdict, outcome.distances.len()), ("missing-line", 5001));
    }
}

#[test]
fn the_gravest_warning_becomes_the_verdict_unless_an_answer_is_wrong() {
    let flawed = |run: &mut Pretence| {
        run.output.pop();
        run.mebibytes = if run.distances.contains(&4) { 33 } else { 32 };
    };
    let outcome = stress_count(200, usual(), flawed);
    assert_eq!(
        (outcome.verdict, outcome.warnings()),
        ("over-memory", vec!["memory", "presentation"])
    );
    assert_eq!((outcome.distances, outcome.record.passed_cases), (vec![4], 200));
    for mebibytes in [None, Some(33)] {
        assert_eq!(
            stress_count(20, Limits { mebibytes, ..usual() }, flawed).verdict,
            "presentation"
        );
    }

    let outcome = stress_count(2200, usual(), |run| {
        flawed(run);
        run.sanitiser_line = (run.cases() > 1000).then_some("runtime error");
    });
    assert_eq!((outcome.verdict, outcome.distances.len()), ("undefined-behaviour", 1001));

    let outcome = stress(usual(), |run| {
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
    let outcome = stress_file(1000, usual(), crashes_from_4);
    assert_eq!((outcome.distances, outcome.cause), (vec![4], Some(Diagnosis::BadAddress)));
    assert!(!outcome.nearer_passed, "the file has no case at distance 0 or 1");
    assert!(outcome.record.runs <= 60);
}
