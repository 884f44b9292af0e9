//! `stress --file`.

use std::fs;

use serde_json::{Value, json};

use crate::stress::{assert_causes, stress};
use crate::support::{BOARD, Feed, NO_SOLUTION, Outcome, json_lines, run};

struct Tried {
    outcome: Outcome,
    /// The file of the program's last run.
    last_input: String,
    runs: usize,
}

impl Tried {
    fn json(&self) -> Value {
        json_lines(&self.outcome.out).remove(0)
    }
}

/// `solution` finds its input in the file `in`, and the count in `$n`.
fn try_file(words: &str, file: &str, solution: &str) -> Tried {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("tests.in"), file).unwrap();
    let solution = format!("echo >> runs; cat > in; read n < in; {solution}");
    let mut stress = stress(&format!("{words} -f tests.in --json"), &solution);
    let outcome = stress.current_dir(&dir).feed("");
    let read = |name| fs::read_to_string(dir.path().join(name)).unwrap_or_default();
    Tried { outcome, last_input: read("in"), runs: read("runs").len() }
}

fn boards(count: usize) -> String {
    run(&format!("scramble grid -n {count} --seed 1")).clean()
}

#[test]
fn the_program_gets_the_files_cases_in_the_judges_form_in_one_run() {
    let file = format!("\u{feff}My tests\r\n1\r\n{} # easy\r\nEND", BOARD.to_lowercase());
    let tried = try_file("grid", &file, "minmoves judge grid in");
    assert_eq!(tried.last_input, format!("1\n{}\n", BOARD.replace(' ', "\n")));
    let object = tried.json();
    let fields = ["verdict", "seed", "passed_cases"].map(|name| object.get(name).unwrap());
    assert_eq!((json!(fields), tried.runs), (json!(["passed", null, 1]), 1));
    tried.outcome.saying(0, "comes after the counted cases");
}

#[test]
fn bad_input_is_refused_before_the_program_runs() {
    for (file, message) in [
        (format!("{BOARD}\n{}\n", BOARD.replacen('G', "X", 1)), "tests.in, line 2, case 2"),
        (String::new(), "the file has no case"),
        (format!("1\n{BOARD}\n{BOARD}\n"), "the count is 1, but the number of cases is 2"),
        ("0\n".into(), "tests.in has no case"),
        (format!("{BOARD}\n").repeat(100_001), "tests.in has more than 100,000 cases"),
    ] {
        let tried = try_file("grid", &file, "true");
        assert_eq!((tried.runs, &*tried.outcome.saying(1, message)), (0, ""));
    }
    for words in ["grid --seed 1", "grid --cases 5"] {
        try_file(words, BOARD, "true").outcome.saying(2, "cannot be used with");
    }
}

#[test]
fn one_wrong_case_among_many_is_found() {
    let far = run("scramble grid -d 3..7 -n 3000 --seed 1").clean();
    let file = far.replacen("3000\n", "", 1) + BOARD + "\n" + &boards(5)[2..];
    let solution = "minmoves judge grid in | sed 's/: 2$/: 3/'";
    let tried = try_file("grid", &file, solution);
    let object = tried.json();
    assert_eq!(
        (&object["expected"], &object["case_in_file"]),
        (&json!("Case 1: 2\n"), &json!(3001))
    );
    assert!(tried.outcome.err.contains("case 1 (case 3001 of your file): "));
    assert_eq!((&object["verdict"], &object["passed_cases"]), (&json!("wrong-number"), &json!(0)));
}

#[test]
fn a_fault_above_thousands_of_cases_is_put_down_to_their_number_in_few_runs() {
    for solution in [
        "((n > 5000)) && kill -SEGV $$; minmoves judge grid in",
        "minmoves judge grid in | sed '5001,$s/: ./: 77/'",
    ] {
        let tried = try_file("grid", &boards(20_000), solution);
        assert_causes(&tried.outcome, &["depends on their number"]);
        assert!(tried.json()["input"].as_str().unwrap().starts_with("5001\n"));
        assert!(tried.runs <= 25, "{}", tried.runs);
    }
}

#[test]
fn silence_is_blamed_on_flushing_only_if_it_is_total() {
    let file = format!("{BOARD}\n{}", boards(99).replacen("99\n", "", 1));
    assert_causes(&try_file("grid", &file, "exit").outcome, &["and flush"]);
    let solution = format!("[[ $(xargs < in) == *'{BOARD}'* ]] || minmoves judge grid in");
    assert_causes(&try_file("grid", &file, &solution).outcome, &[]);
}

#[test]
fn the_longest_file_has_room_for_its_answers_and_does_not_show_in_the_memory() {
    let far = run("scramble hash --distance 20 --seed 1").clean().replacen("1\n", "", 1);
    let answers = format!("yes '{NO_SOLUTION}' | head -n $n");
    let peak = |cases, solution: &str, verdict| {
        let object = try_file("hash", &far.repeat(cases), solution).json();
        assert_eq!(object["verdict"], verdict);
        object["peak_memory_bytes"].as_u64().unwrap()
    };
    let allowed = peak(1, &answers, "passed") + (2 << 20);
    assert!(peak(100_000, &answers, "passed") < allowed);
    assert!(peak(100_000, &format!("{answers} | sed '$s/.*/1/'"), "does-not-solve") < allowed);
}

#[test]
fn what_stress_holds_while_it_cuts_a_failure_down_is_not_held_against_the_program() {
    let solution = "minmoves judge grid in --threads 1 | head -c -$((n >= 50000))";
    let own_peak = try_file("grid", &boards(100_000), "minmoves judge grid in --threads 1").json();
    let limit = own_peak["peak_memory_bytes"].as_u64().unwrap() + (2 << 20);
    let words = format!("grid --memory-limit {}", limit.div_ceil(1 << 20));
    let object = try_file(&words, &boards(100_000), solution).json();
    assert_eq!(
        (&object["verdict"], &object["warnings"]),
        (&json!("presentation"), &json!(["presentation"]))
    );
    assert!(object["input"].as_str().unwrap().starts_with("50000\n"));
    assert!(object["peak_memory_bytes"].as_u64().unwrap() < limit);
}

#[test]
fn right_cases_are_those_of_the_first_run_whatever_the_verdict() {
    for (edit, verdict, right) in [
        ("", "passed", 40),
        ("| sed 's/$/ /'", "presentation", 40),
        ("| sed '7,9s/: ./: 77/'", "wrong-number", 37),
        ("| sed 3d", "missing-line", 39),
        ("| sed 25q; exit 1", "crashed", 25),
    ] {
        let object =
            try_file("grid", &boards(40), &format!("minmoves judge grid in {edit}")).json();
        assert_eq!((&object["verdict"], &object["right_cases"]), (&json!(verdict), &json!(right)));
    }
}

#[test]
fn the_fault_that_a_file_shows_is_not_replaced_by_one_that_any_input_does() {
    let solution = "minmoves judge grid in | tee out; grep -q ': 2' out && line=9 || line=1
        echo a.cpp:$line:1: runtime error: overflow >&2";
    try_file("grid", BOARD, solution)
        .outcome
        .saying(4, "says `a.cpp:9:1: runtime error: overflow`, on a file");
}
