//! Marking an output blames the lines that are wrong, and no others.

use std::cell::Cell;

use minmoves_core::grid::Board;
use minmoves_core::hash::{Answer, Position};
use minmoves_core::judge::{self, Answered, Judge, Marker, Score, Verdict};
use minmoves_core::scramble::{Scramble, Scrambler, seeds};
use minmoves_core::{Puzzle, TableError, Tables};

use crate::support::Random;

struct File<P: Judge> {
    solver: P::Solver,
    cases: Vec<P>,
    lines: Vec<String>,
}

impl<P: Judge + Scramble> File<P> {
    /// Cases at a few distances, so that many lines are equal.
    fn new(len: usize, distances: [usize; 2]) -> Self {
        let solver = P::solver(&Tables::embedded(minmoves_tables::FILES)).unwrap();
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

    /// Marks the lines as bytes, a few cases at a time, so that runs of right lines are passed over.
    fn mark(&self, cases: usize, lines: &[String]) -> (Vec<Verdict>, Score) {
        let output = String::from_iter(lines.iter().flat_map(|line| [line, "\n"]));
        let mut marker = Marker::new(output.as_bytes(), false);
        let mut verdicts = Vec::new();
        let report = &mut |mistake: judge::Mistake<P>| {
            verdicts.push(mistake.verdict);
            Ok(())
        };
        for (first, cases) in (1..).step_by(7).zip(self.cases[..cases].chunks(7)) {
            marker.add(&Answered::new(&self.solver, first, cases).unwrap(), report).unwrap();
        }
        let score = marker.finish(true, report).unwrap();
        (verdicts, score)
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
                changed.push(if at % 3 == 0 { "debug".into() } else { mistaken(line) });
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
                match random.below(4) {
                    0 => drop(lines.remove(at)),
                    1 => lines.insert(at, file.other_line(at % 30, &mut random)),
                    2 => lines[at] = file.other_line(at % 30, &mut random),
                    _ => lines[at] = "oops".into(),
                }
            }
            assert_eq!(file.mark(30, &lines).0.len(), edit_distance(&file.lines, &lines));
        }
    }
    check::<Board>([3, 5]);
    check::<Position>([15, 19]);
}

/// A right output with known faults planted in it, each in about one line of `rarity`.
struct Planted {
    lines: Vec<String>,
    /// Changed and lost lines.
    wrong: u64,
    added: u64,
}

impl Planted {
    fn new(right_lines: &[String], rarity: usize, random: &mut Random) -> Self {
        let mut planted = Self { lines: Vec::new(), wrong: 0, added: 0 };
        for (at, line) in right_lines.iter().enumerate() {
            if random.below(rarity) == 0 {
                let repeated = &right_lines[at.saturating_sub(1)];
                planted.lines.push(["debug", "", repeated][random.below(3)].into());
                planted.added += 1;
            }
            let fault = random.below(2 * rarity);
            match fault {
                0 => planted.lines.push(mistaken(line)),
                1 => planted.lines.push("oops".into()),
                2 => {}
                _ => planted.lines.push(line.clone()),
            }
            planted.wrong += u64::from(fault <= 2);
        }
        planted
    }
}

/// A line in the judge's form that is not `line`.
fn mistaken(line: &str) -> String {
    match line.ends_with(|c: char| c.is_ascii_digit()) {
        true => format!("{line}1"),
        false => "1234".into(),
    }
}

#[test]
fn no_more_is_blamed_than_was_planted() {
    fn check<P: Judge + Scramble>(distances: [usize; 2]) {
        let file = File::<P>::new(80_000, distances);
        let mut random = Random::new(15);
        let short = (0..1500).map(|round| (10 + round % 90, 4 + round % 30));
        // Past the exact alignment's reach, and then past the window too.
        for (len, rarity) in short.chain([(8000, 5), (80_000, 20), (80_000, 1000)]) {
            let planted = Planted::new(&file.lines[..len], rarity, &mut random);
            let score = file.mark(len, &planted.lines).1;
            assert!(score.wrong + score.extra <= planted.wrong + planted.added, "{len}: {score:?}");
            assert_eq!(score.doubtful_from, None, "{len} {rarity}");
        }
    }
    check::<Board>([3, 5]);
    check::<Position>([12, 17]);
}

#[test]
fn a_line_lost_at_the_end_of_a_window_is_one_mistake() {
    const WINDOW_CASES: usize = 1 << 16;
    // So few different answers that none tells its case.
    let file = File::<Position>::new(WINDOW_CASES + 100, [1, 3]);
    for lost in WINDOW_CASES - 4..WINDOW_CASES {
        let mut lines = file.lines.clone();
        // Without an early mistake, the window would move on to the lost line before pairing.
        lines[0] = mistaken(&lines[0]);
        lines.remove(lost);
        let score = file.mark(file.cases.len(), &lines).1;
        assert_eq!((score.wrong, score.extra), (2, 0), "{lost}");
    }
}

#[test]
fn lines_between_the_answers_shift_nothing() {
    fn check<P: Judge + Scramble>(distances: [usize; 2]) {
        let file = File::<P>::new(100_000, distances);
        let spaced = file.lines.iter().flat_map(|line| [line.clone(), String::new()]);
        let score = file.mark(100_000, &Vec::from_iter(spaced)).1;
        assert_eq!((score.wrong, score.extra, score.doubtful_from), (0, 99_999, None));

        let mut lines = Vec::new();
        for (number, line) in (1..).zip(&file.lines[..2000]) {
            lines.push(format!("debug {number}"));
            lines.push(if number % 3 == 0 { mistaken(line) } else { line.clone() });
        }
        let score = file.mark(2000, &lines).1;
        assert_eq!((score.wrong, score.extra), (666, 2000));
    }
    check::<Board>([3, 5]);
    // So few different answers that none tells its case.
    check::<Position>([1, 3]);
}

#[test]
fn labels_from_0_are_blamed_and_the_distances_are_not() {
    let file = File::<Board>::new(70_000, [3, 5]);
    for len in [100, 70_000] {
        let relabel = |(label, line): (usize, &String)| {
            format!("Case {label}:{}", line.split_once(':').unwrap().1)
        };
        let mut lines = Vec::from_iter(file.lines[..len].iter().enumerate().map(relabel));
        lines[50].push('0');
        assert!(file.mark(len, &lines).0 == vec![Verdict::WrongLabel; len]);
    }
}

#[test]
fn a_wrong_line_stays_with_the_case_that_it_names() {
    let grid = File::<Board>::new(3, [3, 5]);
    let lines = [mistaken(&grid.lines[1]), "debug".into(), grid.lines[2].clone()];
    let verdicts = [Verdict::MissingLine, Verdict::WrongNumber, Verdict::ExtraLine];
    assert_eq!(grid.mark(3, &lines).0, verdicts);

    let hash = File::<Position>::new(3, [10, 12]);
    let lines = [format!("13{}", hash.lines[1]), hash.lines[2].clone()];
    assert_eq!(hash.mark(3, &lines).0, [Verdict::MissingLine, Verdict::NotShortest]);
}

#[test]
fn marks_that_may_be_out_of_step_are_called_doubtful() {
    let file = File::<Position>::new(5000, [10, 12]);
    let mut lines = file.lines[..700].to_vec();
    lines.extend(file.lines[701..].iter().map(|line| mistaken(line)));
    let score = file.mark(5000, &lines).1;
    assert_eq!((score.right, score.doubtful_from), (700, Some(701)));
}

#[test]
fn bytes_and_lines_get_the_same_marks_and_a_flaw_is_seen_after_right_lines() {
    let file = File::<Board>::new(100, [3, 5]);
    for place in 0..100 {
        let mut lines = file.lines.clone();
        lines[place] += " ";
        let (verdicts, score) = file.mark(100, &lines);
        assert!(verdicts.is_empty() && score.right == 100 && score.flaw.is_some());

        lines.remove(place);
        let cases = file.cases.iter().map(|&case| Ok::<_, TableError>(Some(case)));
        let by_line = judge::mark(&file.solver, cases, lines.iter().cloned().map(Ok), |_| Ok(()));
        assert_eq!(file.mark(100, &lines), (vec![Verdict::MissingLine], by_line.unwrap()));
    }
}

#[test]
fn long_lines_are_not_read_far_ahead() {
    const LINE_LEN: usize = 256 << 10;
    let file = File::<Board>::new(200, [3, 5]);
    let held = Cell::new(0);
    let lines = (0..200).map(|_| {
        held.set(held.get() + LINE_LEN);
        assert!(held.get() <= 16 << 20);
        Ok("x".repeat(LINE_LEN))
    });
    let cases = file.cases.iter().map(|&case| Ok(Some(case)));
    let score = judge::mark(&file.solver, cases, lines, |mistake| {
        held.set(held.get() - mistake.got.unwrap().len());
        Ok::<_, TableError>(())
    });
    assert_eq!(score.unwrap().wrong, 200);
}

#[test]
fn sixteen_moves_are_within_the_limit_and_seventeen_are_not() {
    let verdict = |best: &str, line: &str| {
        let answer = Answer::from_line(best).unwrap();
        let Answer::Solution(moves) = &answer else { unreachable!() };
        let undo = Vec::from_iter(moves.iter().rev().map(|&step| Position::inverse(step)));
        Position::GOAL.play(&undo).verdict(1, &answer, line)
    };
    assert_eq!(verdict("12", &format!("{}12", "13".repeat(7))), Some(Verdict::NotShortest));
    assert_eq!(verdict("1", &format!("{}1", "13".repeat(8))), Some(Verdict::OverLimit));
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
