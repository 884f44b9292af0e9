//! What `stress` says beside its verdict: one cause, and nothing that its runs have ruled out.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::stress::{assert_causes, stress};
use crate::support::{BOARD, Feed, Outcome, minmoves, shell};

const NOT_READ: &str = "did not read standard input, which";

/// In a folder of its own. `J` in `solution` is a right program for the grid.
fn stress_grid(words: &str, solution: &str) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    let solution = solution.replace('J', "minmoves judge grid");
    stress(&format!("grid --seed 1 {words}"), &solution).current_dir(&dir).feed("")
}

#[test]
fn a_failure_gets_one_cause_or_none() {
    let carries_over = "alone, so look for something that carries over";
    for (solution, causes) in [
        ("J | sed 's/: 3/: 4/'", &[][..]),
        ("J | sed G", &["blank lines"]),
        ("echo; J", &["blank lines"]),
        ("J | sed '1!s/^/---\\n/'", &["its loop over the cases"]),
        ("J | sed 's/ [0-9]*:/ 1:/'", &["its loop over the cases"]),
        ("J | sed 1q", &["its loop over the cases"]),
        ("J | sed '2s/: ./: 77/'", &[carries_over]),
        ("J | sed '30s/: ./: 77/'", &["depends on their number"]),
        ("cat > in; read n < in; ((n > 50)) && kill -SEGV $$; J in", &["depends on their number"]),
        ("kill -SEGV $$", &["index out of range"]),
        ("kill -FPE $$", &[]),
        ("J; kill -ABRT $$", &[]),
        ("J; exit 1", &["exit with status 0"]),
        ("J > /dev/null", &["and flush"]),
        (r"read; printf 'java.lang.Error\n\tat Main.main\n' >&2", &[]),
        ("exit 1", &[NOT_READ]),
        ("read; exit 1", &[]),
        ("true", &[NOT_READ]),
        ("echo Case 1: 0", &[NOT_READ]),
        ("minmoves scramble grid -n 3 --seed 1 | J", &[NOT_READ]),
        ("J /dev/stdin | sed 's/: 3/: 4/'", &[]),
        ("yes", &[NOT_READ]),
        ("J >&2", &["belongs on standard output"]),
        ("echo no such module >&2; exit 1", &[]),
        ("J | sed '/: 5/d'", &[]),
        ("J | sed '/: 0/d'", &[]),
        ("J | grep -v ': 0'", &[]),
        ("read; yes", &["flooding"]),
        ("mkdir ran || J", &["failure did not repeat"]),
        ("mkdir ran && exit 1; echo Case 1: 5", &["failed in another way"]),
    ] {
        assert_causes(&stress_grid("", solution), causes);
    }
    let ties = stress("hash --seed 1", "minmoves judge hash | sed s/222/444/").feed("");
    assert_causes(&ties, &["--any-shortest"]);
    let cut =
        stress("hash --seed 1", "minmoves judge hash | sed -E 's/^([1-4]{8}).*/\\1/'").feed("");
    assert_causes(&cut, &["the start of the right one"]);
    cut.saying(4, "distance 9, and the cases tried at all nearer distances passed");
}

#[test]
fn a_crash_before_reading_is_told_of_both() {
    for (solution, has_read) in [("kill -SEGV $$", false), ("read; kill -SEGV $$", true)] {
        let outcome = stress_grid("", solution);
        assert_causes(&outcome, &["index out of range"]);
        assert_eq!(outcome.err.contains("did not read standard input"), !has_read);
    }
}

#[test]
fn the_headline_says_what_happened() {
    let flood = stress_grid("", "seq 0 500000; J");
    assert!(flood.err.starts_with("extra-line: it flooded its output"), "{flood:?}");
    flood.saying(4, "its first line: 0\n");
    let solution = "minmoves judge hash | sed 's/^[1-4]*$/PUZZLE ALREADY SOLVED/'";
    stress("hash", solution)
        .feed("")
        .saying(4, "does-not-solve: says solved, and the position is not");
}

#[test]
fn a_process_that_passes_on_the_output_gets_time_to_do_so() {
    stress_grid("--cases 20", "exec > >(cat); J").saying(0, "passed");
    assert_causes(&stress_grid("", "exec > >(sleep 600); J"), &["still held its output"]);
}

#[test]
fn a_script_that_its_crlf_breaks_is_told_so() {
    let dir = tempfile::tempdir().unwrap();
    let script = dir.path().join("sol");
    fs::write(&script, "#!/bin/bash -e\r\nexit 0\r\n").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    assert_causes(&minmoves("stress grid --").arg(&script).feed(""), &["ends in CRLF"]);

    // Here the CR ends a comment, and the script starts.
    fs::write(&script, "#!/usr/bin/env -S sh -c 'echo oops >&2; exit 1' #\r\n").unwrap();
    assert_causes(&minmoves("stress grid --").arg(&script).feed(""), &[]);
}

#[test]
fn a_wrong_answer_is_graver_than_what_comes_with_it() {
    let flaw = "a judge may reject the output: it has a space at the end of a line";
    stress_grid("--cases 20", "J | sed 's/$/ /'").saying(4, &format!("presentation: {flaw}"));
    stress_grid("", "J | sed 's/: 3/: 4/; s/$/ /'").saying(4, &format!("warning: {flaw}"));

    // The smallest file that it crashes on gets a right answer, but the first one did not.
    let crashed = stress_grid("", "J | sed '2s/: ./: 77/' | tee out; ! grep -q ': 1' out");
    crashed.saying(4, "It must exit with status 0, even where its answers are right.");
}

#[test]
fn a_last_line_that_ends_in_cr_has_a_cr_with_no_lf() {
    stress_grid("--cases 20", r"J | tr '\n' '\r'").saying(4, "a CR with no LF");
    let check = format!(r"printf 'Case 1: 2\r' | minmoves check grid <(echo {BOARD}) -");
    shell(&check).feed("").saying(0, "a CR with no LF");
}

#[test]
fn a_sanitisers_message_is_quoted_once_and_debugging_output_is_not() {
    let noise = "seq -f max_error=%g 1000 >&2";
    let solution = format!(r"{noise}; printf 'a.cpp:7: runtime error: \e[1m\n' >&2; {noise}; J");
    for words in ["--cases 20", "--cases 20 --json"] {
        let outcome = stress_grid(words, &solution);
        assert_eq!(outcome.err.matches("runtime error").count(), 1, "{outcome:?}");
        outcome.saying(4, r"a sanitiser says `a.cpp:7: runtime error: \u{1b}[1m");
    }
    let warning = "WARNING: MemorySanitizer: use-of-uninitialized-value";
    stress_grid("--cases 20", &format!("{noise}; echo {warning} >&2; J")).saying(4, warning);
    let fatal = format!(
        "echo ==7==ERROR: AddressSanitizer: overflow >&2; echo in a.cpp:9 >&2; {noise}; exit 1"
    );
    stress_grid("", &fatal).saying(4, "\n  in a.cpp:9\n");
    let chatter = "echo no runtime error >&2; echo ==7==AddressSanitizer Init done >&2";
    stress_grid("--cases 20 --json", &format!("{noise}; J; {chatter}")).clean();
}

#[test]
fn right_answers_are_said_to_be_so_and_no_case_is_blamed_for_what_any_input_shows() {
    let headline = "every answer was right: 20 cases\npresentation: ";
    let always = stress_grid("--cases 20", r#"printf %s "$(J)""#);
    assert!(
        always.err.starts_with(headline) && always.err.contains("on any input\n"),
        "{always:?}"
    );
    assert!(!always.err.contains("case 1") && !always.err.contains("distance"), "{always:?}");

    let when_solved = stress_grid("--cases 20", "J | sed 's/: 0/: 0 /'");
    assert!(when_solved.err.starts_with(headline), "{when_solved:?}");
    when_solved.saying(4, "The case is at distance 0");

    let when_alone = "cat > in; read n < in; J in | head -c -$((n == 1))";
    stress_grid("--cases 20", when_alone).saying(4, "on a file of 1 case");
}

#[test]
fn an_output_that_stops_short_is_said_to_once() {
    let solution = "cat > in; read n < in; ((n > 50)) && kill -SEGV $$; J in";
    assert_eq!(stress_grid("", solution).err.matches("got:      nothing").count(), 1);
}
