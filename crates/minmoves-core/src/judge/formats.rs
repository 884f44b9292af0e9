//! Each judge's lines.

use std::fmt::Debug;

use super::grid_lines::write_grid_lines;
use super::line::{Form, LineFormat, hash};
use super::verdict::Verdict;
use crate::grid::Board;
use crate::hash::{Answer, JUDGE_LIMIT, Position};
use crate::puzzle::Puzzle;
use crate::tables::error::TableError;
use crate::text::error::PositionError;

/// The line of a case that is no position.
pub const INVALID: &str = "INVALID";

/// A puzzle as its judge poses it. Cases are numbered from 1.
pub trait Judge: Puzzle + LineFormat {
    /// The right answer to a case: the grid's distance, or a [`hash::Answer`](Answer).
    type Answer: Clone + Debug + Eq + Send;

    /// The right answer to each case.
    fn answers(solver: &Self::Solver, cases: &[Self]) -> Result<Vec<Self::Answer>, TableError>;

    /// Appends the line of output for a case, with its line end. A case that is no position gets
    /// `INVALID`, unless the judge has an answer for it.
    fn write_line(case: u64, answer: Result<&Self::Answer, &PositionError>, out: &mut Vec<u8>);

    /// Appends the lines of the cases from number `first` on, in less time than one by one. It may panic
    /// at an answer that no position has.
    fn write_lines(first: u64, answers: &[Self::Answer], out: &mut Vec<u8>) {
        for (case, answer) in (first..).zip(answers) {
            Self::write_line(case, Ok(answer), out);
        }
    }

    /// What is wrong with `line` as the output for this position, if anything.
    fn verdict(self, case: u64, answer: &Self::Answer, line: &str) -> Option<Verdict>;

    /// The case as the judge's input has it, less the last line end.
    fn to_input(self) -> String;
}

impl Judge for Board {
    type Answer = usize;

    fn answers(solver: &Self::Solver, cases: &[Self]) -> Result<Vec<usize>, TableError> {
        solver.distances(cases)
    }

    fn write_line(case: u64, answer: Result<&usize, &PositionError>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Case ");
        out.extend_from_slice(itoa::Buffer::new().format(case).as_bytes());
        match answer {
            Ok(&distance @ 0..10) => {
                out.extend_from_slice(&[b':', b' ', b'0' + distance as u8, b'\n'])
            }
            Ok(distance) => out.extend(format!(": {distance}\n").bytes()),
            Err(_) => out.extend(format!(": {INVALID}\n").bytes()),
        }
    }

    fn write_lines(first: u64, distances: &[usize], out: &mut Vec<u8>) {
        write_grid_lines(first, distances, out);
    }

    fn verdict(self, case: u64, &distance: &usize, line: &str) -> Option<Verdict> {
        match split_label(line) {
            Some((label, text)) if label == case => match plain_integer(text) {
                Some(number) => (number != distance as i128).then_some(Verdict::WrongNumber),
                None => Some(Verdict::Unreadable),
            },
            _ if line.ends_with(|c: char| c.is_ascii_digit()) => Some(Verdict::WrongLabel),
            _ => Some(Verdict::Unreadable),
        }
    }

    fn to_input(self) -> String {
        self.to_string().replace(' ', "\n")
    }
}

impl LineFormat for Board {
    const HAS_LABELS: bool = true;

    fn form(text: &str) -> Form {
        split_label(text).map_or(Form::Junk, |(label, _)| Form::Answer { subject: Some(label) })
    }
}

/// The number in `Case N: `, and what follows.
fn split_label(line: &str) -> Option<(u64, &str)> {
    let (label, rest) = line.strip_prefix("Case ")?.split_once(':')?;
    let label = plain_integer(label)?.try_into().ok()?;
    Some((label, rest.strip_prefix(' ')?))
}

/// A number as a judge would print it: with no plus sign and no leading zero.
fn plain_integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_plain = text == "0" || !digits.starts_with(['+', '0']);
    text.parse().ok().filter(|_| is_plain)
}

impl Judge for Position {
    type Answer = Answer;

    fn answers(solver: &Self::Solver, cases: &[Self]) -> Result<Vec<Answer>, TableError> {
        solver.judges_answers(cases)
    }

    fn write_line(_: u64, answer: Result<&Answer, &PositionError>, out: &mut Vec<u8>) {
        match answer {
            Ok(answer) => answer.append_to(out),
            Err(error) if error.is_unsolvable() => Answer::NoSolution.append_to(out),
            Err(_) => out.extend_from_slice(INVALID.as_bytes()),
        }
        out.push(b'\n');
    }

    fn verdict(self, _: u64, answer: &Answer, line: &str) -> Option<Verdict> {
        let Some(got) = Answer::from_line(line) else { return Some(Verdict::Unreadable) };
        Some(match (&got, answer) {
            _ if got == *answer => return None,
            (Answer::NoSolution, _) => Verdict::MissedSolution,
            (Answer::Solution(moves), _) if moves.is_empty() => Verdict::NotSolved,
            (Answer::Solution(moves), _) if !self.play(moves).is_solved() => Verdict::DoesNotSolve,
            (Answer::Solution(moves), _) if moves.len() > JUDGE_LIMIT => Verdict::OverLimit,
            (Answer::Solution(moves), Answer::Solution(best)) if moves.len() == best.len() => {
                Verdict::NotSmallest
            }
            _ => Verdict::NotShortest,
        })
    }

    fn to_input(self) -> String {
        self.to_string()
    }
}

impl LineFormat for Position {
    const HAS_LABELS: bool = false;

    fn form(text: &str) -> Form {
        match Answer::from_line(text) {
            None => Form::Junk,
            Some(Answer::NoSolution) => Form::Answer { subject: None },
            Some(Answer::Solution(moves)) => {
                let undo = |position: Self, &step| position.apply(Self::inverse(step));
                let solved = moves.iter().rev().fold(Self::GOAL, undo);
                Form::Answer { subject: Some(hash(solved)) }
            }
        }
    }
}
