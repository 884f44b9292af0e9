use std::fs;

use serde_json::{Value, json};

use crate::support::{BOARD, Feed, GOAL, NO_SOLUTION, Outcome, json_lines, minmoves, run, sample};

const UNREADABLE: &str = "not an answer in the judge's format";

fn check(words: &str, input: &str, output: &str) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("input"), input).unwrap();
    minmoves(&format!("check {words} input -")).current_dir(&dir).feed(output)
}

fn mistakes(puzzle: &str, input: &str, output: &str) -> Vec<Value> {
    json_lines(&check(&format!("{puzzle} --json"), input, output).saying(4, "wrong"))
}

#[test]
fn other_bytes_than_the_judges_get_a_warning_or_in_strict_mode_fail() {
    for puzzle in ["grid", "hash"] {
        let (input, output) = sample(puzzle);
        let passed = "3 cases: 3 right, 0 wrong\n";
        let strict = format!("{puzzle} --strict");
        for output in [output.clone(), output.replace('\n', "\r\n")] {
            assert_eq!(check(puzzle, &input, &output).clean(), passed);
            assert_eq!(check(&strict, &input, &output).clean(), passed);
        }
        for (output, flaw) in [
            (output.replace('\n', "  \r\n") + "\n", "a space at the end of a line"),
            (output.replace('\n', "\u{A0}\n"), "a space at the end of a line"),
            (output.trim_end().into(), "no line end after its last line"),
            (format!("{output}\r\n"), "a blank line"),
            (format!("\u{FEFF}{output}"), "a byte order mark"),
            (output.replace('\n', "\r"), "a CR with no LF"),
            (format!("{output}\x1A"), "a Ctrl-Z"),
        ] {
            assert_eq!(check(puzzle, &input, &output).saying(0, flaw), passed);
            assert_eq!(check(&strict, &input, &output).saying(4, flaw), passed);
            assert_eq!(mistakes(&strict, &input, &output)[0]["verdict"], "presentation");
        }
    }
}

#[test]
fn right_answers_in_utf_16_pass_with_a_warning() {
    let dir = tempfile::tempdir().unwrap();
    let output = "\u{FEFF}Case 1: 2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(dir.path().join("output"), Vec::from_iter(output)).unwrap();
    minmoves("check grid - output").current_dir(&dir).feed(BOARD).saying(0, "it has UTF-16");
}

#[test]
fn hidden_characters_are_escaped_in_text_and_in_json() {
    let line = "é\u{A0}\u{202E}\u{9B}\u{7F}\u{E0001}!";
    let text = check("grid", BOARD, line).saying(4, "");
    assert!(text.contains(r"é\u{a0}\u{202e}\u{9b}\u{7f}\u{e0001}!"), "{text}");
    let json = check("grid --json", BOARD, line).saying(4, "");
    assert!(json.contains(r"é\u00a0\u202e\u009b\u007f\udb40\udc01!"), "{json}");
    assert_eq!(json_lines(&json)[0]["got"], line);
}

#[test]
fn doubtful_marks_are_warned_of() {
    let input = format!("{GOAL}\n").repeat(3000);
    let output = format!("PUZZLE ALREADY SOLVED\n{}", "12\n".repeat(2990));
    check("hash", &input, &output).saying(4, "from case 2 on, the marks may be out of step");
}

#[test]
fn each_verdict_on_a_line() {
    let three_away = run("apply hash goal --moves 222").clean();
    let eighteen_away = sample("hash").0.lines().last().unwrap().to_owned();
    for (puzzle, position, got, expected, verdict, words) in [
        ("hash", &*three_away, "221", "222", "does-not-solve", "the moves do not solve it"),
        (
            "hash",
            &three_away,
            "PUZZLE ALREADY SOLVED",
            "222",
            "does-not-solve",
            "says solved, and the position is not",
        ),
        ("hash", &three_away, "13222", "222", "not-shortest", "not the shortest"),
        ("hash", GOAL, "13", "PUZZLE ALREADY SOLVED", "not-shortest", "not the shortest"),
        ("hash", &three_away, "444", "222", "not-smallest", "shortest but not the smallest"),
        ("hash", &eighteen_away, "322143414322123441", NO_SOLUTION, "over-limit", "over 16 moves"),
        (
            "hash",
            &three_away,
            NO_SOLUTION,
            "222",
            "missed-solution",
            "says no solution where there is one",
        ),
        ("hash", &three_away, "2 2 2", "222", "unreadable", UNREADABLE),
        ("grid", BOARD, "Case 1: 3", "Case 1: 2", "wrong-number", "wrong number"),
        ("grid", BOARD, "Case 1: -1", "Case 1: 2", "wrong-number", "wrong number"),
        ("grid", BOARD, "Case 1:  2", "Case 1: 2", "unreadable", UNREADABLE),
        ("grid", BOARD, "Case 1: 02", "Case 1: 2", "unreadable", UNREADABLE),
        ("grid", BOARD, "Case 1: 2.0", "Case 1: 2", "unreadable", UNREADABLE),
        ("grid", BOARD, "Case 1: 2 steps", "Case 1: 2", "unreadable", UNREADABLE),
        ("grid", BOARD, "Case 0: 2", "Case 1: 2", "wrong-label", "wrong case label"),
        ("grid", BOARD, "Case #1: 2", "Case 1: 2", "wrong-label", "wrong case label"),
    ] {
        assert_eq!(
            mistakes(puzzle, position, got),
            [json!({
                "case": 1, "verdict": verdict, "got": got, "expected": expected,
                "position": position.trim_end(),
            })]
        );
        let text = format!(
            "case 1: {words}: got {got:?}, expected {expected:?}\n1 case: 0 right, 1 wrong\n"
        );
        assert_eq!(check(puzzle, position, got).saying(4, &format!("case 1 is {position}")), text);
    }
}

#[test]
fn any_shortest_accepts_a_tie_and_nothing_longer() {
    let input = run("apply hash goal --moves 222").clean();
    let out = check("hash --any-shortest", &input, "444\n").clean();
    assert_eq!(out, "1 case: 1 right, 0 wrong\n");
    let out = check("hash --any-shortest", &input, "13444\n").saying(4, "");
    assert!(out.starts_with("case 1: not the shortest"), "{out}");
}

#[test]
fn missing_and_extra_lines() {
    let (input, output) = sample("grid");
    for (output, case, verdict, got, expected) in [
        (output.replace("Case 3: 0\n", ""), 3, "missing-line", None, Some("Case 3: 0")),
        (output.replace("Case 2: 3", ""), 2, "missing-line", Some(""), Some("Case 2: 3")),
        (format!("debug\n{output}"), 1, "extra-line", Some("debug"), None),
        (output.replace("Case 2", "\nCase 2"), 2, "extra-line", Some(""), None),
        (format!("{output}\"done\"\n"), 4, "extra-line", Some("\"done\""), None),
    ] {
        let rows = Vec::from_iter(input.lines().skip(4 * case - 3).take(4));
        let position = expected.map(|_| rows.join(" "));
        assert_eq!(
            mistakes("grid", &input, &output),
            [json!({
                "case": case, "verdict": verdict, "got": got, "expected": expected,
                "position": position,
            })]
        );
    }
}

#[test]
fn labels_show_which_line_is_missing() {
    let verdicts =
        |labels: &[u8]| {
            let output: String = labels.iter().map(|label| format!("Case {label}: 2\n")).collect();
            let found = mistakes("grid", &format!("{BOARD}\n").repeat(4), &output);
            Vec::from_iter(found.iter().map(|mistake| {
                format!("{} {}", mistake["case"], mistake["verdict"].as_str().unwrap())
            }))
        };
    assert_eq!(verdicts(&[1, 3, 4]), ["2 missing-line"]);
    assert_eq!(verdicts(&[2, 3, 4]), ["1 missing-line"]);
    assert_eq!(verdicts(&[1, 4]), ["2 missing-line", "3 missing-line"]);
    assert_eq!(verdicts(&[1, 3, 3, 4]), ["2 wrong-label"]);
    assert_eq!(verdicts(&[2, 3, 4, 5]), [1, 2, 3, 4].map(|case| format!("{case} wrong-label")));
}

#[test]
fn runaway_output_is_cut_off() {
    let out = check("grid", BOARD, &format!("Case 1: 2{}", "\n".repeat(5000))).saying(4, "");
    assert!(out.ends_with("1 right, 0 wrong; at least 20 extra lines\n"), "{out}");
}

#[test]
fn a_bad_input_case_is_left_unjudged() {
    let input = format!("2\nB{}\n{BOARD}\n", &BOARD[1..]);
    let out = check("grid", &input, "anything\nCase 2: 9\n").saying(1, "input, line 2, case 1");
    assert!(out.ends_with("2 cases: 0 right, 1 wrong, 1 unjudged\n"), "{out}");
}

#[test]
fn right_lines_are_not_blamed() {
    let away = |moves: &str| run(&format!("apply hash goal --moves {moves}")).clean();
    let far = sample("hash").0.lines().last().unwrap().to_owned() + "\n";
    let [near, with_run] = [["1", "1", "2", "4"].map(away).concat(), far.repeat(2) + &away("222")];
    let grid = run("scramble grid -n 200 --seed 1").clean();
    let grid_lines = minmoves("judge grid").feed(&grid).clean();
    for (puzzle, input, output, expected) in [
        ("hash", &near, "0\n3\n4\n2\n".to_owned(), "1 unreadable"),
        ("hash", &with_run, format!("oops\n{NO_SOLUTION}\n222\n"), "1 unreadable"),
        ("hash", &near, "debug\n12\n3\n3\n4\n2\n".into(), "1 extra-line, 1 extra-line"),
        ("hash", &near, "debug\n1\n3\n4\n2\n".into(), "1 extra-line, 1 does-not-solve"),
        ("grid", &grid, format!("states: 9489\n{grid_lines}"), "1 extra-line"),
        (
            "grid",
            &grid,
            format!("Case 2: 99\n{}", &grid_lines[20..]),
            "1 missing-line, 2 wrong-number",
        ),
    ] {
        let describe = |mistake: &Value| format!("{} {}", mistake["case"], mistake["verdict"]);
        let found = Vec::from_iter(mistakes(puzzle, input, &output).iter().map(describe));
        assert_eq!(found.join(", ").replace('"', ""), expected);
    }
}

#[test]
fn an_input_with_no_case_fails_unless_its_count_is_0() {
    check("hash", "", "").saying(1, "the file has no case");
    check("hash", "3\n", "").saying(1, "the number of cases is 0");
    assert_eq!(check("hash", "0\n", "").clean(), "0 cases: 0 right, 0 wrong\n");
    assert_eq!(check("hash", "0\nend\n", "").saying(0, ""), "0 cases: 0 right, 0 wrong\n");
}

#[test]
fn a_wrong_count_is_the_inputs_fault() {
    let (input, output) = sample("grid");
    check("grid", &input.replacen('3', "0", 1), "").saying(1, "the count is 0");
    let out = check("grid", &input.replacen('3', "2", 1), &output).saying(1, "the count is 2");
    assert_eq!(out, "2 cases: 2 right, 0 wrong\n");
}

#[test]
fn a_third_file_must_be_a_right_output() {
    let (input, right) = sample("hash");
    let check = |files: &str, piped: &str| {
        minmoves(&format!("check hash {files}")).current_dir("tests/samples").feed(piped)
    };
    let passed = "3 cases: 3 right, 0 wrong\n";
    assert_eq!(check("hash.in hash.out hash.out", "").clean(), passed);
    assert_eq!(check("- hash.out hash.out", &input).clean(), passed);
    assert_eq!(check("hash.in hash.out -", right.trim_end()).clean(), passed);
    check("hash.in grid.out hash.out", "").saying(4, "");
    for (files, piped) in [
        ("hash.in hash.out grid.out", ""),
        ("- hash.out grid.out", &input),
        ("hash.in hash.out -", &right.replace("143", "134")),
        ("hash.in hash.out -", &right.repeat(2)),
        ("hash.in hash.out -", ""),
        ("hash.in hash.out - --strict", right.trim_end()),
        ("hash.in hash.out no-such-file", ""),
        ("hash.in hash.out .", ""),
    ] {
        assert_eq!(check(files, piped).saying(1, "the order is INPUT, then the OUTPUT"), "");
    }
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_does_not_hide_wrong_answers() {
    let script =
        "minmoves check grid <(minmoves scramble grid -n 5000 --seed 1) <(yes oops) | head -1
        exit ${PIPESTATUS[0]}";
    assert!(crate::support::shell(script).feed("").saying(4, "").starts_with("case 1: "));
}

#[test]
#[cfg(unix)]
fn input_and_output_may_stream_from_one_source() {
    let dir = tempfile::tempdir().unwrap();
    let script = "mkfifo input
        minmoves scramble grid -n 200000 --seed 1 | tee input | minmoves judge grid |
            minmoves check grid input -";
    let out = crate::support::shell(script).current_dir(&dir).feed("").clean();
    assert_eq!(out, "200000 cases: 200000 right, 0 wrong\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_memory_does_not_stop_the_verdict_on_any_number_of_threads() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("in"), run("scramble grid -n 100000 --seed 1").clean()).unwrap();
    let wrong = String::from_iter((1..=100_000).map(|case| format!("Case {case}: 10\n")));
    fs::write(dir.path().join("out"), wrong).unwrap();
    for (limit, threads) in [("-v", 2), ("-v", 64), ("-d", 64)] {
        let script =
            format!("ulimit {limit} 100000; minmoves check grid in out --threads {threads}");
        let outcome = crate::support::shell(&script).current_dir(&dir).feed("");
        assert_eq!(outcome.status, 4, "{script}: {}", outcome.err);
        assert!(outcome.out.ends_with("100000 cases: 0 right, 100000 wrong\n"));
    }
}
