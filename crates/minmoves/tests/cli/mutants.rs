//! A mutation test of `stress`: right solutions, with realistic bugs switched on one at a time.
//! `cargo xtask mutants` runs it on more seeds.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Feed, json_lines, minmoves, repository, run, side_by_side};

// They are programs of their own, and are named here only to be formatted and linted.
#[cfg(any(clippy, rustfmt))]
#[allow(dead_code)]
#[path = "../solutions/grid.rs"]
mod grid;
#[cfg(any(clippy, rustfmt))]
#[allow(dead_code)]
#[path = "../solutions/hash.rs"]
mod hash;

/// The bugs that take more cases than `scramble --tests` gives by default.
const BUGS_OF_LARGER_FILES: [&str; 2] = ["RoomFor1000", "RoomFor5000"];

/// Looking up a backtrace's symbols would take most of the time of a run that crashes.
const BACKTRACE: &str = "RUST_BACKTRACE";

fn seeds() -> impl Iterator<Item = u32> {
    1..=env::var("MUTATION_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}

fn compile(puzzle: &str, dir: &Path) -> PathBuf {
    let source = repository(&format!("crates/minmoves/tests/solutions/{puzzle}.rs"));
    let program = dir.join(puzzle).with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "-O", "-o"]).arg(&program).arg(source);
    assert!(rustc.status().unwrap().success());
    program
}

fn bugs(program: &Path) -> Vec<String> {
    let list = Command::new(program).arg("--bugs").output().unwrap().stdout;
    String::from_utf8(list).unwrap().lines().map(String::from).collect()
}

fn stress_passes(puzzle: &str, seed: u32, program: &Path, bug: Option<&str>) -> bool {
    let mut stress = minmoves(&format!("stress {puzzle} --seed {seed} --json --"));
    let outcome = stress.arg(program).args(bug).env_remove(BACKTRACE).feed("");
    let has_passed = json_lines(&outcome.out)[0]["verdict"] == "passed";
    assert_eq!(outcome.status, if has_passed { 0 } else { 4 });
    has_passed
}

/// As a judge would mark it.
fn file_passes(puzzle: &str, file: &Path, program: &Path, bug: Option<&str>) -> bool {
    let input = std::fs::File::open(file).unwrap();
    let ran = Command::new(program).args(bug).env_remove(BACKTRACE).stdin(input).output().unwrap();
    let mut check = minmoves(&format!("check {puzzle} --strict"));
    let marked = check.arg(file).arg("-").feed(&String::from_utf8(ran.stdout).unwrap());
    ran.status.success() && marked.status == 0
}

fn misses(puzzle: &str, seed: u32, program: &Path, bugs: &[String]) -> Vec<String> {
    let file = program.with_file_name(format!("{seed}.in"));
    let cases = run(&format!("scramble {puzzle} --tests --seed {seed}")).clean();
    std::fs::write(&file, cases).unwrap();
    assert!(stress_passes(puzzle, seed, program, None), "seed {seed}");
    assert!(file_passes(puzzle, &file, program, None), "seed {seed}");

    let mut missed = Vec::new();
    for bug in bugs {
        if stress_passes(puzzle, seed, program, Some(bug)) {
            missed.push(format!("stress missed {bug} on seed {seed}"));
        }
        let fits_the_file = !BUGS_OF_LARGER_FILES.contains(&bug.as_str());
        if fits_the_file && file_passes(puzzle, &file, program, Some(bug)) {
            missed.push(format!("scramble --tests missed {bug} on seed {seed}"));
        }
    }
    missed
}

fn every_bug_is_caught(puzzle: &str) {
    let dir = tempfile::tempdir().unwrap();
    let program = &compile(puzzle, dir.path());
    let bugs = &bugs(program);
    assert!(bugs.len() >= 15);

    side_by_side(seeds(), |seed| {
        let missed = misses(puzzle, seed, program, bugs);
        assert!(missed.is_empty(), "{missed:#?}");
    });
    println!("{puzzle}: {} bugs, {} seeds, no miss", bugs.len(), seeds().count());
}

#[test]
fn every_bug_of_a_grid_solution_is_caught() {
    every_bug_is_caught("grid");
}

#[test]
fn every_bug_of_a_hash_solution_is_caught() {
    every_bug_is_caught("hash");
}
