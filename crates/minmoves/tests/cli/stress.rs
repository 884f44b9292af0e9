//! `stress`, on small faulty solutions written in the shell around `minmoves` itself.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Feed, NO_SOLUTION, Outcome, json_lines, minmoves, shell};

/// `$SOLUTION` is a bash script.
pub fn stress(words: &str, solution: &str) -> Command {
    let mut command = shell(&format!(r#"exec minmoves stress {words} -- bash -c "$SOLUTION""#));
    command.env("SOLUTION", solution);
    command
}

/// Words that only one cause has, for each of them.
const CAUSES: [&str; 26] = [
    "waited more",
    "cut down only so far",
    "failure did not repeat",
    "failed in another way",
    "too slow for",
    "tell slow from stuck",
    "slow to start, or does not end",
    "does not exit",
    "stuck on this one case",
    "these cases come together",
    "depends on their number",
    "its loop over the cases",
    "alone, so look for something that carries over",
    "blank lines",
    "--any-shortest",
    "index out of range",
    "exit with status 0",
    "ends in CRLF",
    "did not read standard input, which",
    "and flush",
    "flooding",
    "belongs on standard output",
    "the start of the right one",
    "still held its output",
    "set --time-limit",
    "--memory-limit",
];

/// What `--json` printed.
pub fn report(outcome: &Outcome) -> Value {
    json_lines(&outcome.out).remove(0)
}

#[track_caller]
pub fn assert_causes(outcome: &Outcome, expected: &[&str]) {
    let given = Vec::from_iter(CAUSES.into_iter().filter(|cause| outcome.err.contains(cause)));
    assert!(outcome.status == 4 && given == expected, "{outcome:?}");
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
        "verdict": "passed", "seed": 7, "warnings": [], "passed_cases": 1, "largest_file": 1, "right_cases": null,
        "slowest_seconds": object["slowest_seconds"].as_f64().unwrap(),
        "peak_memory_bytes": object["peak_memory_bytes"].as_u64().unwrap(),
    });
    assert_eq!(object, expected);
}

#[test]
fn a_test_file_holds_the_cases_that_stress_tries() {
    let dir = tempfile::tempdir().unwrap();
    let sorted = |text: &str| {
        let mut cases =
            Vec::from_iter(text.lines().filter(|line| line.len() > 4).map(String::from));
        cases.sort();
        cases
    };
    let solution = "tee -a all | minmoves judge hash";
    stress("hash --seed 7 --cases 1000", solution).current_dir(&dir).feed("").saying(0, "passed");
    let tried = fs::read_to_string(dir.path().join("all")).unwrap();
    let written = minmoves("scramble hash --tests --seed 7").feed("").clean();
    assert!(sorted(&tried).len() == 1000 && sorted(&tried) == sorted(&written));
}

#[test]
fn a_wrong_tie_break_is_shrunk_to_one_case() {
    let solution = "minmoves judge hash | sed s/222/444/";
    let (object, distances) = failure("hash", solution);
    assert_eq!((&object["verdict"], &object["distance"]), (&json!("not-smallest"), &json!(3)));
    assert_eq!(distances, [3]);
    assert_eq!(object["got"], object["expected"].as_str().unwrap().replacen("222", "444", 1));
    let file = stress("hash --seed 1", solution)
        .feed("")
        .saying(4, "distance 3, and the cases tried at all nearer distances passed");
    assert_eq!(object["input"], file);
    stress("hash --seed 1 --cases 150 --any-shortest", solution).feed("").saying(0, "passed");
}

#[test]
fn the_gravest_mistake_of_a_file_is_the_one_shrunk() {
    let solution = "minmoves judge hash | sed 's/222/444/; s/^NO.*/1/'";
    for words in ["hash", "hash --any-shortest"] {
        let (object, distances) = failure(words, solution);
        assert_eq!((&object["verdict"], distances), (&json!("does-not-solve"), vec![json!(17)]));
    }
    // Here the bisection meets files that hold only the lighter mistake.
    let solution = "minmoves judge hash | sed 's/222/444/; 18s/.*/1/'";
    let (object, _) = failure("hash", solution);
    assert_eq!((&object["verdict"], &object["case"]), (&json!("does-not-solve"), &json!(18)));
}

#[test]
fn the_report_names_the_case_and_shows_only_the_lines_that_differ() {
    let solution = "minmoves judge grid | sed '30s/: ./: -1/'";
    let outcome = stress("grid --seed 1 --json", solution).feed("");
    let object = json_lines(&outcome.out).remove(0);
    assert_eq!(object["case"], 30);
    let right = object["expected"].as_str().unwrap().lines().last().unwrap();
    let lines = format!("  expected: {right}\n  got:      Case 30: -1\n{:21}^\n", "");
    assert!(outcome.err.contains(&lines) && outcome.err.contains("\ncase 30: "), "{outcome:?}");
    assert_eq!(outcome.err.matches("Case").count(), 2, "{outcome:?}");
    assert!(outcome.err.contains("slowest run: ") && object["slowest_seconds"].is_f64());
}

#[test]
fn no_report_says_its_verdict_twice() {
    for (edit, verdict) in [
        ("s/: 0/: 1/", "wrong-number"),
        ("s/ 1:/ 0:/", "wrong-label"),
        ("d", "missing-line"),
        ("p", "extra-line"),
    ] {
        let outcome = stress("grid", &format!("minmoves judge grid | sed '{edit}'")).feed("");
        assert!(outcome.err.starts_with(verdict), "{outcome:?}");
        assert!(!outcome.err.contains(&verdict.replace('-', " ")), "{outcome:?}");
    }
}

#[test]
fn right_answers_fail_if_a_judge_would_refuse_the_run() {
    let hungry = "dd if=/dev/zero of=/dev/null bs=70000000 count=1; J";
    let sanitised = "echo 'a.cpp:7: runtime error: overflow' >&2; seq 100000 >&2; J";
    for (words, solution, verdict, warnings) in [
        ("grid", hungry, "over-memory", json!(["memory"])),
        ("grid --memory-limit 0", hungry, "passed", json!([])),
        ("hash", hungry, "passed", json!([])),
        ("hash --memory-limit 64", hungry, "over-memory", json!(["memory"])),
        ("hash", sanitised, "undefined-behaviour", json!(["sanitiser"])),
        (
            "grid",
            &format!("{sanitised}; echo"),
            "undefined-behaviour",
            json!(["presentation", "sanitiser"]),
        ),
        ("grid", r"printf '\357\273\277'; J", "presentation", json!(["presentation"])),
        ("grid", "J | iconv -t UTF-16", "presentation", json!(["presentation"])),
        ("grid", r"J | sed 's/$/\xC2\xA0/'", "presentation", json!(["presentation"])),
        ("grid", r"J; printf '\32'", "presentation", json!(["presentation"])),
        ("grid", r"J | tr '\n' '\r'", "presentation", json!(["presentation"])),
        ("grid", r#"printf %s "$(J)""#, "presentation", json!(["presentation"])),
        ("grid", r#"J | awk '{ print $0 "\r" }'"#, "passed", json!([])),
    ] {
        let solution = solution.replace('J', &format!("minmoves judge {}", &words[..4]));
        let outcome = stress(&format!("{words} --cases 2 --json"), &solution).feed("");
        let object = json_lines(&outcome.out).remove(0);
        assert_eq!((&object["verdict"], &object["warnings"]), (&json!(verdict), &warnings));
        assert_eq!(outcome.status, if verdict == "passed" { 0 } else { 4 });
        assert_eq!(object["input"].is_string(), verdict != "passed");
        assert_eq!(outcome.err.contains("--memory-limit"), verdict == "over-memory");
        let peak = object["peak_memory_bytes"].as_u64().unwrap();
        assert_eq!((70_000_000..100_000_000).contains(&peak), solution.starts_with("dd"));
    }
}

#[test]
fn json_tells_what_the_text_report_does() {
    let solution = r#"echo oops >&2; out=$(minmoves judge grid); [[ $out == *": 7"* ]] && kill -SEGV $$; echo "$out""#;
    let outcome = stress("grid --seed 1 --json", solution).feed("");
    let object = json_lines(&outcome.out).remove(0);
    assert_eq!((&object["passed_cases"], &object["stderr"]), (&json!(1), &json!("oops\n")));
    assert!(object["ending"].as_str().unwrap().contains("SIGSEGV"));
    let [hint] = &object["hints"].as_array().unwrap()[..] else { panic!("{object}") };
    assert!(outcome.err.lines().any(|line| line == hint), "{outcome:?}");

    let (object, _) = failure("grid", "read; echo Case 1: 5");
    let fields =
        ["passed_cases", "hints", "ending", "stderr"].map(|name| object.get(name).unwrap());
    assert_eq!(json!(fields), json!([0, [], null, ""]));
}

#[test]
fn the_programs_output_stays_text() {
    let solution = r"printf 'Case 1:\302\240\342\200\256\302\2330\n'";
    let out = stress("grid --json", solution).feed("").saying(4, r"Case 1:\u{a0}\u{202e}\u{9b}0");
    assert!(out.contains(r"Case 1:\u00a0\u202e\u009b0"), "{out}");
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
    let solution = r"minmoves judge grid; printf '\tlast \e[2Jwords' >&2; exit 139";
    let (object, _) = failure("grid", solution);
    assert_eq!((&object["verdict"], &object["case"]), (&json!("crashed"), &Value::Null));
    stress("grid", solution).feed("").saying(4, r"      last \u{1b}[2Jwords");
}

#[test]
fn leaked_state_is_shrunk_to_two_cases() {
    let solution = r#"minmoves judge grid | awk '{ print $1, $2, (seen && $3 == 1 ? 0 : $3); if ($3 == 8) seen = 1 }'"#;
    let (object, distances) = failure("grid", solution);
    assert_eq!((&object["verdict"], distances), (&json!("wrong-number"), vec![json!(8), json!(1)]));
}

#[test]
fn floods_and_unread_input() {
    for (solution, verdict) in [
        ("yes", "extra-line"),
        ("seq 0 500000; minmoves judge hash", "extra-line"),
        ("trap '' PIPE; while :; do printf %9999s 2>&-; done", "extra-line"),
        ("true", "missing-line"),
    ] {
        let (object, _) = failure("hash --time-limit 600", solution);
        assert_eq!(object["verdict"], verdict, "{solution}");
    }
}
