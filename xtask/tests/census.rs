//! The three censuses. `.ci/run` runs these.

use std::collections::HashSet;
use std::process::Command;

use minmoves_core::grid::Board;
use minmoves_core::hash::{Goal, GoalSolver, Metric, Position};
use minmoves_core::{Puzzle, Solve, Tables};
use serde::Deserialize;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[derive(Deserialize)]
struct Census {
    puzzle: String,
    counts: Vec<u64>,
    total: u64,
    mean: f64,
    farthest: Vec<String>,
}

fn run(words: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .arg("census")
        .args(words.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a census, and holds it to its column of the table in the docs.
fn census(words: &str, column: usize) -> Census {
    let census: Census =
        serde_json::from_str(&run(&format!("{words} --json --threads 2"))).unwrap();
    assert_eq!(census.total, census.counts.iter().sum::<u64>());

    let page = std::fs::read_to_string(format!("{ROOT}/docs/puzzles.md")).unwrap();
    let rows = page.split_once("## Census").unwrap().1.lines().map(|line| {
        line.split('|')
            .map(|cell| cell.trim().replace(',', "").parse::<u64>().ok())
            .collect::<Vec<_>>()
    });
    let documented: Vec<u64> =
        rows.filter_map(|cells| cells.get(1)?.and(cells[1 + column])).collect();
    assert_eq!(census.counts, documented);
    census
}

/// `--farthest` must give a judge file of `count` different positions, each at the greatest distance. It
/// runs on another number of threads than the `census` did, and must agree with it.
fn assert_lists_the_farthest<P: Puzzle>(census: &Census, count: usize) -> Vec<P> {
    let (puzzle, lines_per_case) = if census.puzzle == "grid" { ("grid", 4) } else { ("hash", 1) };
    let file = run(&format!("{puzzle} --farthest --threads 3"));
    let lines = Vec::from_iter(file.lines());
    assert_eq!(lines[0], count.to_string());
    assert_eq!(lines.len(), 1 + count * lines_per_case);
    let parse = |case: &[&str]| case.join(" ").parse::<P>().unwrap();
    let positions = Vec::from_iter(lines[1..].chunks(lines_per_case).map(parse));
    assert_eq!(HashSet::<&P>::from_iter(&positions).len(), count);

    let solver = P::solver(&Tables::in_dir(format!("{ROOT}/tables"))).unwrap();
    solver.expect_batch(count as u64);
    let solutions = solver.solve_many(&positions).unwrap();
    assert!(solutions.iter().all(|moves| moves.len() == census.counts.len() - 1));
    assert_eq!(census.farthest.len(), 5);
    assert!(census.farthest.iter().all(|example| positions.contains(&example.parse().unwrap())));
    positions
}

#[test]
#[ignore = "is slow, and takes 1 GiB"]
fn hash_by_steps() {
    let census = census("hash", 1);
    let known = [
        1, 4, 12, 34, 96, 272, 770, 2180, 6120, 17160, 47906, 133566, 370662, 1025094, 2821590,
        7719150, 20890010, 55593770, 143685190,
    ];
    assert_eq!(
        (census.total, &census.counts[..19], &census.counts[26..]),
        (6_286_896_000, &known[..], &[622][..])
    );
    assert_eq!(format!("{:.2}", census.mean), "21.46");
    // So the list does not depend on the order in which threads find them.
    assert!(assert_lists_the_farthest::<Position>(&census, 622).is_sorted());
}

#[test]
#[ignore = "is slow, and takes 1 GiB"]
fn hash_by_spins() {
    let census = census("hash --metric spin", 2);
    assert_eq!((census.total, census.farthest.len()), (6_286_896_000, 5));
    let solver = GoalSolver::open(&Tables::embedded(&[]), Goal::USUAL, Metric::Spin).unwrap();
    for position in &census.farthest {
        let steps = solver.solve(position.parse().unwrap()).unwrap();
        assert_eq!(Metric::Spin.length(&steps), census.counts.len() - 1);
        assert!(position.parse::<Position>().unwrap().play(&steps).is_solved());
    }

    let (mut seen, mut frontier) = (HashSet::from([Position::GOAL]), vec![Position::GOAL]);
    for &count in &census.counts[1..=8] {
        let spins = Position::MOVES[..2]
            .iter()
            .flat_map(|&step| (1..6).map(move |times| vec![step; times]));
        let reached =
            spins.flat_map(|spin| frontier.iter().map(move |position| position.play(&spin)));
        frontier = reached.filter(|&position| seen.insert(position)).collect();
        assert_eq!(frontier.len() as u64, count);
    }
}

#[test]
#[ignore = "is slow"]
fn grid() {
    let census = census("grid", 3);
    assert_eq!((census.total, census.counts[0], census.counts.len()), (9_465_511_770, 38_610, 10));
    assert_lists_the_farthest::<Board>(&census, 913_302);
}
