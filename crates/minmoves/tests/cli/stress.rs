//! `stress`, on small faulty solutions written in the shell around `minmoves` itself.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Feed, NO_SOLUTION, json_lines, minmoves, shell};

/// `$SOLUTION` is a bash script.
fn stress(words: &str, solution: &str) -> Command {
    let mut command = shell(&format!(r#"exec minmoves stress {words} -- bash -c "$SOLUTION""#));
    command.env("SOLUTION", solution);
    command
}

/// The JSON of a failure, and the distances of the cases in its file.
#[track_caller]
fn failure(words: &str, solution: &str) -> (Value, Vec<Value>) {
    let out = stress(&format!("{words} --seed 1 --json"), solution).feed("").saying(4, "seed: 1");
    let object = json_lines(&out).remove(0);
    let solve = format!("solve {} --json", &words[..4]);
    let cases = json_lines(&minmoves(&solve).feed(object["input"].as_str().unwrap()).clean());
    (object, cases.iter().map(|case| case["distance"].clone()).collect())
}

#[test]
fn a_right_solution_passes_on_every_distance_and_the_same_files_each_time() {
    for (puzzle, last) in [("grid", 9), ("hash", 18)] {
        let dir = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|log| {
            let solution = format!("tee -a {log} | minmoves judge {puzzle} --strict");
            let mut stress = stress(&format!("{puzzle} --seed 7 --cases 250"), &solution);
            assert_eq!(stress.current_dir(&dir).feed("").saying(0, "passed: 250 cases"), "");
            fs::read_to_string(dir.path().join(log)).unwrap()
        });
        assert!(first == second);
        let cases = String::from_iter(first.split_inclusive('\n').filter(|line| line.len() > 4));
        let solved = json_lines(&minmoves(&format!("solve {puzzle} --json")).feed(&cases).clean());
        assert_eq!(solved.len(), 250);
        assert!((0..=last).all(|distance| solved[distance]["distance"] == distance));
    }
    let out = stress("grid --seed 7 --cases 1 --json", "minmoves judge grid").feed("").clean();
    let object = json_lines(&out).remove(0);
    let expected = json!({
        "verdict": "passed", "seed": 7, "warnings": [],
        "slowest_seconds": object["slowest_seconds"].as_f64().unwrap(),
        "peak_memory_bytes": object["peak_memory_bytes"].as_u64().unwrap(),
    });
    assert_eq!(object, expected);
}

#[test]
fn a_wrong_tie_break_is_shrunk_to_one_case() {
    let solution = "minmoves judge hash | sed s/222/444/";
    let (object, distances) = failure("hash", solution);
    assert_eq!((&object["verdict"], distances.len()), (&json!("not-smallest"), 1));
    assert_eq!(object["got"], object["expected"].as_str().unwrap().replacen("222", "444", 1));
    let file = stress("hash --seed 1", solution).feed("").saying(4, "not-smallest");
    assert_eq!(object["input"], file);
}

#[test]
fn a_17_move_answer_is_over_the_limit() {
    let solution = format!(
        "minmoves solve hash | sed -E 's/^0 .*/PUZZLE ALREADY SOLVED/; s/.*: //; s/[1-4]{{18,}}/{NO_SOLUTION}/'"
    );
    let (object, distances) = failure("hash", &solution);
    assert_eq!((&object["verdict"], distances), (&json!("over-limit"), vec![json!(17)]));
}

#[test]
fn a_crash_that_loses_its_buffered_output_is_blamed_on_its_own_case() {
    let solution =
        r#"out=$(minmoves judge grid); [[ $out == *": 7"* ]] && kill -SEGV $$; echo "$out""#;
    let (object, distances) = failure("grid", solution);
    assert_eq!((&object["verdict"], distances), (&json!("crashed"), vec![json!(7)]));
}

#[test]
fn a_bad_status_after_right_output_is_a_crash() {
    let solution = r"minmoves judge grid; printf 'last \e[2Jwords' >&2; exit 139";
    assert_eq!(failure("grid", solution).0["verdict"], "crashed");
    stress("grid", solution).feed("").saying(4, r"last \u{1b}[2Jwords");
}

#[test]
fn leaked_state_is_shrunk_to_two_cases() {
    let solution = r#"minmoves judge grid | awk '{ print $1, $2, (seen && $3 == 1 ? 0 : $3); if ($3 == 8) seen = 1 }'"#;
    let (object, distances) = failure("grid", solution);
    assert_eq!((&object["verdict"], distances), (&json!("wrong-number"), vec![json!(8), json!(1)]));
}

#[test]
fn a_failure_that_does_not_repeat_says_so() {
    let dir = tempfile::tempdir().unwrap();
    let solution = "mkdir ran || minmoves judge grid";
    stress("grid", solution).current_dir(&dir).feed("").saying(4, "did not repeat");
}

#[test]
fn hangs_floods_and_unread_input() {
    for (solution, limit, verdict) in [
        ("sleep 600", "0.2", "timed-out"),
        ("yes >&2", "0.2", "timed-out"),
        ("yes", "600", "unreadable"),
        ("trap '' PIPE; while :; do printf %9999s 2>&-; done", "600", "unreadable"),
        ("true", "600", "missing-line"),
    ] {
        let (object, _) = failure(&format!("hash --time-limit {limit}"), solution);
        assert_eq!(object["verdict"], verdict, "{solution}");
    }
}

#[test]
fn a_program_that_cannot_start_has_status_3() {
    minmoves("stress hash -- ./no-such-program").feed("").saying(3, "cannot run ./no-such-program");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_running_even_after_ctrl_c() {
    use std::os::unix::process::ExitStatusExt;

    let children = "sleep 600 & echo $! >> ids; setsid sleep 600 & echo $! >> ids";
    for (then, signal) in [("minmoves judge grid", None), ("kill -INT $PPID; wait", Some(2))] {
        let dir = tempfile::tempdir().unwrap();
        let mut stress = stress("grid --cases 2 --time-limit 600", &format!("{children}; {then}"));
        // A test runner in the background may have been told to ignore the signal.
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut stress, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let status = stress.current_dir(&dir).output().unwrap().status;
        assert_eq!((status.signal(), status.success()), (signal, signal.is_none()));
        let ids = fs::read_to_string(dir.path().join("ids")).unwrap();
        assert!(ids.lines().count() >= 2);
        assert!(ids.lines().all(|id| !fs::exists(format!("/proc/{id}")).unwrap()), "{ids}");
    }
}
