//! `stress` on what real compilers and runtimes make of right and faulty solutions.

use serde_json::json;
use tempfile::TempDir;

use crate::stress::{assert_causes, report};
use crate::support::{Feed, Outcome, repository, shell};

/// A folder in which `script` has run, beside the right solutions.
fn build(script: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    let mut command = shell(&format!(r#"set -e; cp "$SOLUTIONS"/* .; {script}"#));
    command.env("SOLUTIONS", repository("crates/minmoves/tests/solutions"));
    command.current_dir(&dir).feed("").clean();
    dir
}

/// `words` are the puzzle, `--` and the program. `$CORE` is one of the machine's.
fn stress(dir: &TempDir, words: &str) -> Outcome {
    let script = format!(
        "CORE=$(awk '/Cpus_allowed_list/ {{ print $2 + 0 }}' /proc/$$/status)
        minmoves stress --seed 1 --json {words}"
    );
    shell(&script).current_dir(dir).feed("")
}

#[track_caller]
fn assert_passes(dir: &TempDir, words: &str) {
    let outcome = stress(dir, words);
    assert_eq!(report(&outcome)["verdict"], "passed", "{words}: {outcome:?}");
}

#[test]
#[ignore = "needs g++"]
fn native_programs_and_sanitisers() {
    let dir = build(
        r#"sanitise='-w -g -fsanitize=address,undefined'
        sed 's/signed char/int/g; s/-1, 1 << 24/-1, 4 << 24/' grid.cpp > ints.cpp
        sed 's/new signed char.1 << 24./new signed char[1 << 23]/' grid.cpp > overrun.cpp
        sed 's/int best = 99/volatile int sum = 2147483647; sum = sum + number; &/' grid.cpp > overflow.cpp
        for name in grid hash ints; do g++ -O2 -o $name $name.cpp; done
        for name in grid hash overrun overflow; do g++ -O1 $sanitise -o $name-checked $name.cpp; done
        echo 'int main() { static volatile char table[40 << 20];
            for (int at = 0; at < 40 << 20; at += 4096) table[at] = 1;
            __builtin_puts("Case 1: 0"); }' > large.cpp
        g++ -fsanitize=address -static-libasan -s -o stripped large.cpp
        g++ -fsanitize=thread -o threads large.cpp"#,
    );
    for puzzle in ["grid", "hash"] {
        assert_passes(&dir, &format!("{puzzle} --cases 30 -- ./{puzzle}"));
        assert_passes(&dir, &format!("{puzzle} --cases 30 -- timeout 60 ./{puzzle}-checked"));
    }
    assert_passes(&dir, "grid --cases 1 -- ./stripped");
    // An old ThreadSanitizer cannot start at the random addresses of a new kernel.
    assert_passes(&dir, "grid --cases 1 -- setarch -R ./threads");
    for (program, verdict, warnings, causes) in [
        ("./ints", "over-memory", json!(["memory"]), &["--memory-limit"][..]),
        ("./overrun-checked", "crashed", json!(["sanitiser"]), &[]),
        ("./overflow-checked", "undefined-behaviour", json!(["sanitiser"]), &[]),
    ] {
        let outcome = stress(&dir, &format!("grid --cases 30 -- {program}"));
        let object = report(&outcome);
        assert_eq!((&object["verdict"], &object["warnings"]), (&json!(verdict), &warnings));
        assert_causes(&outcome, causes);
    }
}

#[test]
#[ignore = "needs Node and Python"]
fn node_and_python() {
    let dir = build("ln -s $(python3 -c 'import sys; print(sys.executable)') py");
    for words in [
        "grid -- env X=1 node grid.js",
        "hash -- node hash.js",
        "grid -- ./py grid.py",
        "hash -- python3 hash.py",
    ] {
        assert_passes(&dir, &format!("--cases 30 {words}"));
    }
    let exits_at_once = "minmoves scramble grid -n 20000 --seed 1 > long.in
        minmoves judge grid long.in > long.out
        minmoves stress grid -f long.in -- node -e 'console.log(fs.readFileSync(\"long.out\", \"utf8\").trim()); process.exit()'";
    shell(exits_at_once).current_dir(&dir).feed("").saying(0, "passed");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let dir = build(
        "sed 's/byte/int/g; s/class Grid/class Ints/' Grid.java > Ints.java
        echo -Xms64m > options
        javac *.java",
    );
    assert_passes(&dir, "grid --cases 30 -- timeout 60 java Grid");
    assert_passes(&dir, "hash --cases 30 -- java Hash");
    assert_passes(&dir, "grid --cases 30 -- java -Xmx128m Ints");
    for program in [
        "taskset -c $CORE java Habits 25.5",
        "env JAVA_TOOL_OPTIONS=-Xms64m java Habits 1",
        "env _JAVA_OPTIONS=-Xms64m java Habits 1",
        "java @options Habits 1",
        "java -Xmn64m Habits 1",
        "sh -c 'java Habits 1 2>&1'",
    ] {
        assert_passes(&dir, &format!("grid --cases 1 -- {program}"));
    }
    let raised = "_JAVA_OPTIONS=-Xmx512m minmoves stress grid --cases 1 -- java Habits 80";
    shell(raised).current_dir(&dir).feed("").saying(0, ", 512 MiB of heap\n");
    stress(&dir, "hash -- java -Xmx1g Habits 1").saying(4, ", 1024 MiB of heap\n");

    for (program, verdict, causes, words) in [
        ("sh -c 'java Ints 2>&1; exit'", "over-memory", &["--memory-limit"][..], "32 MiB of heap"),
        ("java Habits 1 throws", "crashed", &[], "IllegalStateException"),
        ("java Habits 1 forgets-to-flush", "missing-line", &["and flush"], "limits for Java"),
    ] {
        let outcome = stress(&dir, &format!("grid --cases 30 -- {program}"));
        assert_eq!(report(&outcome)["verdict"], verdict);
        assert_causes(&outcome, causes);
        assert!(!outcome.err.contains("freopen") && !outcome.err.contains("Picked up"));
        outcome.saying(4, words);
    }
}
