//! Marking an output reports the fewest mistakes.

use minmoves_core::grid::Board;
use minmoves_core::hash::Position;
use minmoves_core::judge::{self, Judge, Score, Verdict};
use minmoves_core::scramble::{Scramble, Scrambler, seeds};
use minmoves_core::{Solve, TableError, Tables};

use crate::support::Random;

struct File<P: Judge> {
    solver: P::Solver,
    cases: Vec<P>,
    lines: Vec<String>,
}

impl<P: Judge + Scramble> File<P> {
    /// Cases at a few distances, so that many lines are equal.
    fn new(len: usize, distances: [usize; 2]) -> Self {
        let solver = P::Solver::open(&Tables::embedded(minmoves_tables::FILES)).unwrap();
        let scrambler = Scrambler::<P>::new(&solver, Some(distances[0]..=distances[1]), false);
        let mut seeds = Vec::from_iter(seeds(12).take(len));
        seeds.sort();
        let (cases, mut text) = (scrambler.unwrap().draw(&seeds).unwrap(), Vec::new());
        for (number, answer) in (1..).zip(P::answers(&solver, &cases).unwrap()) {
            P::write_line(number, Ok(&answer), &mut text);
        }
        let lines = String::from_utf8(text).unwrap().lines().map(String::from).collect();
        Self { solver, cases, lines }
    }

    fn mark(&self, cases: usize, lines: &[String]) -> (Vec<Verdict>, Score) {
        let (cases, mut verdicts) = (self.cases[..cases].iter(), Vec::new());
        let (cases, lines) = (cases.map(|&case| Ok(Some(case))), lines.iter().cloned().map(Ok));
        let score = judge::mark(&self.solver, cases, lines, |mistake| {
            verdicts.push(mistake.verdict);
            Ok::<_, TableError>(())
        });
        (verdicts, score.unwrap())
    }

    /// A line that is not the one at `at`: junk, or another case's.
    fn other_line(&self, at: usize, random: &mut Random) -> String {
        let line = &self.lines[(at + random.below(3)) % self.lines.len()];
        if *line == self.lines[at] { "debug".into() } else { line.clone() }
    }

    fn check_exactly_k(&self, len: usize, k: usize, random: &mut Random) {
        let mut places = Vec::from_iter(0..len);
        let mut places =
            Vec::from_iter((0..k).map(|_| places.swap_remove(random.below(places.len()))));
        places.sort();
        let (mut changed, mut added, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        for (at, line) in self.lines[..len].iter().enumerate() {
            if places.binary_search(&at).is_ok() {
                // A grid line that names another case is that case's, wherever it stands.
                changed.push(if line.starts_with("Case") {
                    format!("{line}0")
                } else {
                    self.other_line(at, random)
                });
                added.push(self.other_line(at, random));
            } else {
                changed.push(line.clone());
                removed.push(line.clone());
            }
            added.push(line.clone());
        }
        let score = self.mark(len, &changed).1;
        assert_eq!((score.wrong, score.extra), (k as u64, 0));
        assert!(self.mark(len, &added).0 == vec![Verdict::ExtraLine; k]);
        assert!(self.mark(len, &removed).0 == vec![Verdict::MissingLine; k]);
    }
}

#[test]
fn k_lines_changed_added_or_removed_are_k_mistakes() {
    fn check<P: Judge + Scramble>(distances: [usize; 2]) {
        let (file, mut random) = (File::<P>::new(150_000, distances), Random::new(13));
        for round in 0..600 {
            file.check_exactly_k(40, round % 20, &mut random);
        }
        file.check_exactly_k(5000, 3000, &mut random);
        // Longer than the window.
        file.check_exactly_k(150_000, 700, &mut random);
    }
    check::<Board>([3, 5]);
    check::<Position>([15, 19]);
}

fn edit_distance(a: &[String], b: &[String]) -> usize {
    let mut row = Vec::from_iter(0..=b.len());
    for (i, a) in a.iter().enumerate() {
        let mut next = vec![i + 1];
        for (j, b) in b.iter().enumerate() {
            next.push((row[j] + usize::from(a != b)).min(row[j + 1] + 1).min(next[j] + 1));
        }
        row = next;
    }
    row[b.len()]
}

#[test]
fn mixed_faults_give_the_edit_distance() {
    fn check<P: Judge + Scramble>(distances: [usize; 2]) {
        let (file, mut random) = (File::<P>::new(30, distances), Random::new(14));
        for round in 0..2000 {
            let mut lines = file.lines.clone();
            for _ in 0..round % 12 {
                let at = random.below(lines.len());
                match random.below(3) {
                    0 => drop(lines.remove(at)),
                    1 => lines.insert(at, file.other_line(at % 30, &mut random)),
                    _ => lines[at] = "oops".into(),
                }
            }
            if lines.len() != 30 {
                assert_eq!(file.mark(30, &lines).0.len(), edit_distance(&file.lines, &lines));
            }
        }
    }
    check::<Board>([3, 5]);
    check::<Position>([15, 19]);
}

#[test]
fn grid_lines_have_the_usual_digits() {
    let edges = (1..12).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
    for number in (1..100_000_000).step_by(997).chain(edges) {
        let mut line = Vec::new();
        Board::write_line(number, Ok(&7), &mut line);
        assert_eq!(line, format!("Case {number}: 7\n").as_bytes());
    }
}
