//! The limits and the advice that each language gets, tried on stand-ins for its runtime.

use serde_json::json;

use crate::stress::{assert_causes, report};
use crate::support::{Feed, Outcome, shell};

/// Holds over 32 MiB, and answers the solved board.
const HUNGRY: &str = "printf -v table %36000000s; echo Case 1: 0";

/// Runs `stress grid` with `words`. Each runtime is a copy of bash, and the file `sol` holds `solution`.
fn with_stand_ins(words: &str, solution: &str) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    let script = format!(
        r#"cp "$BASH" other
        for runtime in java node pypy3.9 mono; do ln other $runtime; done
        ln -s pypy3.9 launcher
        echo "$SOLUTION" > sol
        printf '#!/usr/bin/env node\n. sol' > node-script
        printf '#!/bin/sh\njava sol\n' > starts-java
        chmod +x *; PATH=$PWD:$PATH minmoves stress grid {words}"#
    );
    shell(&script).env("SOLUTION", solution).current_dir(&dir).feed("")
}

#[test]
fn limits_go_by_the_process_that_does_the_work() {
    let java = "limits for Java: 6 s of processor time, a time-out at 13 s";
    for (words, status, limits) in [
        ("-- other sol", 4, "limits: 3 s of processor time, a time-out at 10 s, 32 MiB\n"),
        ("-- java -c 'other sol; exit'", 4, "limits: "),
        ("-- node -c 'for ((i = 0; i < 200000; i++)); do :; done; other sol; exit'", 4, "limits: "),
        ("-- timeout 20 java sol", 0, &format!("{java}, a heap of unknown size")),
        ("--memory-limit 0 -- ./starts-java", 0, &format!("{java}, any memory")),
        ("-- env X=1 node sol", 0, "limits for Node: a time-out at 10 s, 2048 MiB in all"),
        ("-- ./node-script", 0, "limits for Node"),
        ("-- mono sol", 0, "limits for a program with a runtime: 3 s"),
        (
            "--time-limit 7.5 --memory-limit 35 -- launcher sol",
            4,
            "limits for Python: 7.5 s of processor time, a time-out at 16 s, 35 MiB\n",
        ),
    ] {
        let outcome = with_stand_ins(&format!("--cases 1 {words}"), HUNGRY);
        assert!(outcome.status == 0 || outcome.err.contains("\nover-memory: "), "{outcome:?}");
        outcome.saying(status, limits);
    }
    // This holds the signs of every language, but only as a list.
    shell("minmoves stress grid --cases 1 -- minmoves judge grid").feed("").saying(0, "limits: ");
}

#[test]
fn an_exception_counts_only_if_the_run_fails_and_a_full_heap_only_for_java() {
    let full_heap = "java.lang.OutOfMemoryError: Java heap space";
    let thrown = "java.lang.NullPointerException";
    for (program, exception, then, verdict) in [
        ("java", full_heap, "exit 1", "over-memory"),
        ("java", full_heap, "exit 0", "over-memory"),
        ("java", full_heap, "echo Case 1: 0", "passed"),
        ("other", full_heap, "exit 1", "crashed"),
        ("java", thrown, "exit 0", "crashed"),
        ("java", thrown, "echo Case 1: 0", "passed"),
    ] {
        let solution = format!(r#"echo 'Exception in thread "big" {exception}' >&2; {then}"#);
        let outcome = with_stand_ins(&format!("--cases 1 --json -- {program} sol"), &solution);
        let object = report(&outcome);
        assert_eq!(object["verdict"], verdict);
        assert!(!outcome.err.contains("every answer was right"));
        if verdict == "crashed" {
            assert_eq!(object["hints"], json!([]));
            outcome.saying(4, exception);
        }
    }
}

#[test]
fn only_a_native_program_is_told_of_freopen() {
    for (solution, cause) in [("read", "and flush"), (":", "did not read standard input, which")] {
        for program in ["other", "java", "node"] {
            let outcome = with_stand_ins(&format!("-- {program} sol"), solution);
            assert_causes(&outcome, &[cause]);
            assert_eq!(outcome.err.contains("freopen"), program == "other", "{outcome:?}");
        }
    }
}

#[test]
fn a_jvm_with_no_limit_of_its_own_is_told_of_the_ceiling() {
    let script = "minmoves stress hash --json -- sh -c 'echo ${JAVA_TOOL_OPTIONS#*=}'";
    let object = report(&shell(script).feed(""));
    assert!(object["got"].as_str().unwrap().starts_with("2048m "), "{object}");
}
