//! What `stress` says beside its verdict: one cause, and nothing that its runs have ruled out.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::stress::{assert_causes, stress};
use crate::support::{BOARD, Feed, Outcome, minmoves, shell};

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
        ("J > /dev/null", &["freopen"]),
        ("exit 1", &["freopen"]),
        ("echo no such module >&2; exit 1", &[]),
        ("J | sed '/: 5/d'", &[]),
        ("J | sed '/: 0/d'", &[]),
        ("J | grep -v ': 0'", &[]),
        ("yes", &["flooding"]),
        ("mkdir ran || J", &["failure did not repeat"]),
        ("mkdir ran && exit 1; echo Case 1: 5", &["failed in another way"]),
    ] {
        assert_causes(&stress_grid("", solution), causes);
    }
    let ties = stress("hash --seed 1", "minmoves judge hash | sed s/222/444/").feed("");
    assert_causes(&ties, &["--any-shortest"]);
}

/// These mostly wait, so they do it together.
#[test]
fn a_time_out_gets_one_cause() {
    std::thread::scope(|scope| {
        for (solution, cause) in [
            ("sleep 600; J", "slow to start, or does not end"),
            ("mkdir ran && sleep 600; J", "perhaps it was slow to start"),
            ("mkdir ran && sleep 600; echo Case 1: 5", "failed in another way"),
            ("J; sleep 600", "does not exit"),
            ("J | grep -v ': 0' || sleep 600", "stuck on this one case"),
            ("cat > in; read n < in; sleep $((n < 100 ? 1 : 600)); J in", "tell slow from stuck"),
            ("J | sed s/C/c/; sleep 600", "does not exit"),
            ("echo Enter the count; sleep 600", "slow to start, or does not end"),
        ] {
            scope.spawn(move || assert_causes(&stress_grid("--time-limit 2", solution), &[cause]));
        }
    });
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
fn the_answers_are_called_right_only_if_they_are() {
    let flaw = "a judge may reject the output: it has a space at the end of a line";
    let passed = stress_grid("--cases 20", "J | sed 's/$/ /'");
    passed.saying(0, &format!("warning: the answers are right, but {flaw}"));
    stress_grid("", "J | sed 's/: 3/: 4/; s/$/ /'").saying(4, &format!("warning: {flaw}"));

    // The smallest file that it crashes on gets a right answer, but the first one did not.
    let crashed = stress_grid("", "J | sed '2s/: ./: 77/' | tee out; ! grep -q ': 1' out");
    crashed.saying(4, "It must exit with status 0, even where its answers are right.");
}

#[test]
fn a_last_line_that_ends_in_cr_has_a_cr_with_no_lf() {
    stress_grid("--cases 20", r"J | tr '\n' '\r'").saying(0, "a CR with no LF");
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
        outcome.saying(0, r"its standard error says: a.cpp:7: runtime error: \u{1b}[1m");
    }
    let warning = "WARNING: MemorySanitizer: use-of-uninitialized-value";
    stress_grid("--cases 20", &format!("{noise}; echo {warning} >&2; J")).saying(0, warning);
    stress_grid("--cases 20 --json", &format!("{noise}; J")).clean();
}
