//! The time that `stress` counts, and the limits that each language gets.

use serde_json::{Value, json};

use crate::stress::{assert_causes, stress};
use crate::support::{Feed, Outcome, json_lines, repository, shell};

/// Works until the shell has used a second of processor time, however busy the machine is.
const WORK_A_SECOND: &str = "(ulimit -t 1; while :; do :; done) 2>&-";

fn report(outcome: &Outcome) -> Value {
    json_lines(&outcome.out).remove(0)
}

#[test]
fn waiting_is_not_counted_and_the_work_of_children_is() {
    let waits = "sleep 1.1; minmoves judge grid";
    let object =
        json_lines(&stress("grid --cases 1 --time-limit 1 --json", waits).feed("").clean())
            .remove(0);
    assert!(object["slowest_seconds"].as_f64().unwrap() < 1.0);

    let works = format!("{WORK_A_SECOND}; minmoves judge hash");
    let object = report(&stress("hash --cases 1 --json", &works).feed(""));
    assert!(object["slowest_seconds"].as_f64().unwrap() > 0.9, "{object}");
}

#[test]
fn a_time_out_tells_whether_the_program_worked_or_waited() {
    let seconds_used = |solution| {
        let outcome = stress("hash --time-limit 0.01", solution).feed("");
        let rest =
            outcome.err.strip_prefix("timed-out: still running after 1.02 s, with ").unwrap();
        rest.split_once(" s of processor time").unwrap().0.parse::<f64>().unwrap()
    };
    assert!(seconds_used("sleep 600") < seconds_used("cat /dev/zero | tail -c 1") / 2.0);
}

/// Runs `stress` with `words`, beside a stand-in for each runtime that writes its arguments to `args`.
fn with_stand_ins(words: &str, then: &str) -> (Outcome, String) {
    let dir = tempfile::tempdir().unwrap();
    let script = format!(
        r#"printf '#!/bin/bash\necho "$*" > args\n%s\n' "$THEN" | tee java node pypy3.9 > other
        echo '#!/usr/bin/env -S java --source 17' > java-script
        echo '#!'$PWD/node > node-script
        chmod +x *; PATH=$PWD:$PATH minmoves stress {words}"#
    );
    let outcome = shell(&script).env("THEN", then).current_dir(&dir).feed("");
    (outcome, std::fs::read_to_string(dir.path().join("args")).unwrap())
}

#[test]
fn limits_go_by_language() {
    let java = "limits for Java: 6 s of processor time, 13 s by the clock";
    let hungry = "dd if=/dev/zero of=/dev/null bs=40000000 count=1 2>&-; minmoves judge grid";
    for (words, status, limits, args) in [
        ("-- other a", 4, "limits: 3 s of processor time, 10 s by the clock, 32 MiB\n", "a"),
        ("-- java -Xss8m Main", 0, &format!("{java}, 32 MiB of heap"), "-Xmx32m -Xss8m Main"),
        ("-- java -Xms64m Main", 0, java, "-Xmx32m Main"),
        ("-- java -Xms64m -Xmx1g Main", 0, java, "-Xmx32m -Xms64m -Xmx1g Main"),
        ("-- ./java-script a", 0, java, "-Xmx32m --source 17 ./java-script a"),
        ("--memory-limit 0 -- java Main", 0, &format!("{java}, any memory"), "Main"),
        ("-- node a.js", 0, "limits for Node: 10 s by the clock, any memory", "a.js"),
        ("-- ./node-script", 0, "limits for Node", "./node-script"),
        (
            "--time-limit 7.5 --memory-limit 35 -- pypy3.9 a.py",
            4,
            "limits for Python: 7.5 s of processor time, 16 s by the clock, 35 MiB\n",
            "a.py",
        ),
    ] {
        let (outcome, given) = with_stand_ins(&format!("grid --cases 1 {words}"), hungry);
        assert_eq!(given.trim_end(), args);
        assert!(outcome.status == 0 || outcome.err.contains("\nover-memory: "), "{outcome:?}");
        outcome.saying(status, limits);
    }
    // This holds the name of the sanitiser's entry point, but not as a symbol.
    shell("minmoves stress grid --cases 1 -- minmoves judge grid").feed("").saying(0, "limits: ");
}

#[test]
fn a_full_heap_is_over_memory_only_for_java_and_only_if_the_run_fails() {
    let say =
        r#"echo 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space' >&2"#;
    for (program, then, verdict) in [
        ("java", "exit 1", "over-memory"),
        ("java", "exit 0", "over-memory"),
        ("java", "minmoves judge grid", "passed"),
        ("other", "exit 1", "crashed"),
    ] {
        let words = format!("grid --cases 2 --json -- {program}");
        let (outcome, _) = with_stand_ins(&words, &format!("{say}; {then}"));
        assert_eq!(report(&outcome)["verdict"], verdict);
        assert!(!outcome.err.contains("every answer was right"));
    }
}

#[test]
fn leak_detection_is_off_unless_the_user_sets_it() {
    for (own, expected) in [
        ("", "detect_leaks=0 detect_leaks=0"),
        ("ASAN_OPTIONS=verbosity=1", "verbosity=1:detect_leaks=0 detect_leaks=0"),
        ("ASAN_OPTIONS=detect_leaks=1", "detect_leaks=1"),
        ("LSAN_OPTIONS=detect_leaks=1", "detect_leaks=1"),
    ] {
        let script = format!(
            "unset ASAN_OPTIONS LSAN_OPTIONS
            {own} minmoves stress grid --json -- sh -c 'echo $ASAN_OPTIONS $LSAN_OPTIONS'"
        );
        assert_eq!(report(&shell(&script).feed(""))["got"], format!("{expected}\n"));
    }
}

#[test]
#[ignore = "needs g++, a JDK, Node and Python"]
fn real_compilers_and_runtimes() {
    let dir = tempfile::tempdir().unwrap();
    let solutions = repository("crates/minmoves/tests/solutions");
    let build = r#"set -e; cp "$SOLUTIONS"/* .
        sanitise='-w -g -fsanitize=address,undefined'
        sed 's/signed char/int/g; s/-1, 1 << 24/-1, 4 << 24/' grid.cpp > ints.cpp
        sed 's/new signed char.1 << 24./new signed char[1 << 23]/' grid.cpp > overrun.cpp
        sed 's/int best = 99/volatile int sum = 2147483647; sum = sum + number; &/' grid.cpp > overflow.cpp
        sed 's/byte/int/g; s/class Grid/class Ints/' Grid.java > Ints.java
        for name in grid hash ints; do g++ -O2 -o $name $name.cpp; done
        for name in grid hash overrun overflow; do g++ -O1 $sanitise -o $name-checked $name.cpp; done
        javac *.java"#;
    shell(build).env("SOLUTIONS", solutions).current_dir(&dir).feed("").clean();

    let stress = |puzzle: &str, program: &str| {
        let words = format!("minmoves stress {puzzle} --seed 1 --cases 30 --json -- {program}");
        shell(&words).current_dir(&dir).feed("")
    };
    for (puzzle, class) in [("grid", "Grid"), ("hash", "Hash")] {
        for program in ["./P", "./P-checked", "java C", "node P.js", "python3 P.py"] {
            let program = program.replace('P', puzzle).replace('C', class);
            assert_eq!(report(&stress(puzzle, &program))["verdict"], "passed", "{program}");
        }
    }
    for (program, verdict, warnings, causes) in [
        ("./ints", "over-memory", json!(["memory"]), &["--memory-limit"][..]),
        ("java Ints", "over-memory", json!(["memory"]), &["--memory-limit"]),
        ("./overrun-checked", "crashed", json!(["sanitiser"]), &[]),
        ("./overflow-checked", "undefined-behaviour", json!(["sanitiser"]), &[]),
    ] {
        let outcome = stress("grid", program);
        let object = report(&outcome);
        assert_eq!((&object["verdict"], &object["warnings"]), (&json!(verdict), &warnings));
        assert_causes(&outcome, causes);
    }
    assert_eq!(report(&stress("grid", "java -Xmx128m Ints"))["verdict"], "passed");
}
