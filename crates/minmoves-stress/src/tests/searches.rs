//! Whole searches, on pretended programs.

use std::cell::Cell;
use std::time::Duration;

use super::pretence::{
    Pretence, memory_limit, stress, stress_count, stress_file, time_limit, usual,
};
use crate::{Diagnosis, Language, Record};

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
        assert!(passed == 1010 || outcome.record.total_time <= Duration::from_secs(12));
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
    assert!(outcome.record.total_time <= Duration::from_secs(30 + 6));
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
    assert_eq!(outcome.cause, Some(Diagnosis::Waits));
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
    assert_eq!(cause(&|run| run.stick_if(run.earlier_runs == 0)), Diagnosis::DidNotRepeat);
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
    for mebibytes in [0, 33] {
        assert_eq!(stress_count(20, memory_limit(mebibytes), flawed).verdict, "presentation");
    }

    let outcome = stress_count(2200, usual(), |run| {
        flawed(run);
        run.sanitiser_line = (run.cases() > 1000).then(|| "runtime error".into());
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

#[test]
fn a_program_that_hangs_on_every_input_costs_two_time_outs() {
    let generated = stress(usual(), |run| run.stick_if(true));
    assert_eq!((generated.time_outs, generated.is_of_any_input), (vec![1, 1], true));
    let own = stress_file(1000, usual(), |run| run.stick_if(true));
    assert_eq!((own.time_outs, own.distances), (vec![1000, 1], vec![0]));
}

#[test]
fn a_program_that_waits_is_not_called_slow() {
    let always = stress(usual(), |run| run.seconds_waited = 600.0);
    assert_eq!(always.cause, Some(Diagnosis::Waits));
    let on_one_case = stress(usual(), |run| {
        run.seconds_waited = if run.distances.contains(&5) { 600.0 } else { 0.0 };
    });
    assert_eq!((on_one_case.cause, on_one_case.distances), (Some(Diagnosis::Waits), vec![5]));
}

#[test]
fn a_slow_program_with_room_for_5000_cases_is_cut_down_in_few_long_runs() {
    // How many lines come out, if the program crashes, and the most cases that may be left.
    for (lines, signal, most_runs, most_cases) in [
        (5000, 0, 2, 5001),
        (5000, libc::SIGSEGV, 2, 5001),
        (4096, libc::SIGSEGV, 4, 7500),
        (0, libc::SIGSEGV, 4, 7500),
    ] {
        let has_failed = Cell::new(false);
        let long_runs = Cell::new(0);
        let outcome = stress(usual(), |run| {
            run.seconds = 0.0006 * run.cases().min(5000) as f64;
            if has_failed.get() && run.seconds > 0.5 {
                long_runs.set(long_runs.get() + 1);
            }
            if run.cases() > 5000 {
                has_failed.set(true);
                run.signal = signal;
                run.output = run.output.split_inclusive('\n').take(lines).collect();
            }
        });
        assert_eq!(outcome.cause, Some(Diagnosis::NumberOfCases));
        assert!((5001..=most_cases).contains(&outcome.distances.len()), "{lines} lines");
        assert!(long_runs.get() <= most_runs, "{lines} lines: {long_runs:?}");
    }
}

#[test]
fn a_slow_programs_one_bad_case_is_not_put_down_to_the_length_of_the_file() {
    let outcome = stress_file(2000, time_limit(600.0), |run| {
        run.seconds = 0.1 * run.cases() as f64;
        if run.distances.contains(&8) {
            run.signal = libc::SIGSEGV;
            run.output.clear();
        }
    });
    assert_eq!((outcome.cause, outcome.distances), (Some(Diagnosis::BadAddress), vec![8]));
}

#[test]
#[cfg(target_os = "linux")]
fn the_ceiling_is_2_gib_or_twice_the_limit_in_every_language() {
    for language in [Language::Native, Language::Java, Language::Python, Language::Sanitised] {
        for (limits, mebibytes, is_ended) in [
            (usual(), 2047, false),
            (usual(), 2048, true),
            (memory_limit(1500), 2999, false),
            (memory_limit(1500), 3000, true),
            (memory_limit(0), 9000, false),
        ] {
            let outcome = stress_count(20, limits, |run| {
                run.language = language;
                run.mebibytes = mebibytes;
            });
            assert_eq!(outcome.record.passed_cases, if is_ended { 0 } else { 20 });
            if is_ended {
                assert_eq!((outcome.verdict, outcome.record.runs), ("over-memory", 2));
            }
        }
    }
}

#[test]
fn a_sanitisers_report_is_the_same_fault_in_each_process() {
    let outcome = stress_count(20, usual(), |run| {
        let id = run.earlier_runs;
        run.sanitiser_line = Some(format!("=={id}==ERROR: AddressSanitizer: overflow on 0x{id}"));
    });
    assert_eq!((outcome.verdict, outcome.is_of_any_input), ("undefined-behaviour", true));
}
