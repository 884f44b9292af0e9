//! Each judge's output: writing a line of it, and marking someone else's.

use std::io::{self, Write};

use minmoves_core::grid::Board;
use minmoves_core::hash::{Answer, JUDGE_LIMIT, Position};
use minmoves_core::input::BadCase;
use minmoves_core::{Puzzle, Solve, TableError};

use crate::batch::INVALID;

/// What is wrong with a line of output. The names are in `check --json`.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    DoesNotSolve,
    NotShortest,
    NotSmallest,
    OverLimit,
    MissedSolution,
    WrongNumber,
    WrongLabel,
    Unreadable,
    MissingLine,
    ExtraLine,
}

impl Verdict {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::DoesNotSolve => "the moves do not solve it",
            Self::NotShortest => "not the shortest",
            Self::NotSmallest => "shortest but not the smallest",
            Self::OverLimit => "over 16 moves",
            Self::MissedSolution => "says no solution where there is one",
            Self::WrongNumber => "wrong number",
            Self::WrongLabel => "wrong case label",
            Self::Unreadable => "not an answer in the judge's format",
            Self::MissingLine => "missing line",
            Self::ExtraLine => "extra line",
        }
    }
}

pub trait Judged: Puzzle {
    /// How many cases take about a millisecond to judge, and to solve.
    const JUDGE_JOB_LEN: usize;
    const SOLVE_JOB_LEN: usize;

    /// The right answer to a case.
    type Answer;

    fn answer(self, solver: &Self::Solver) -> Result<Self::Answer, TableError>;

    fn write_line(
        number: u64,
        answer: Result<Self::Answer, &BadCase>,
        out: &mut Vec<u8>,
    ) -> io::Result<()>;

    /// Why `got` is wrong, given that it differs from the right line.
    fn verdict(self, got: &str, expected: &str) -> Verdict;

    /// The case that a line of output says it is for.
    fn label(_line: &str) -> Option<u64> {
        None
    }
}

impl Judged for Board {
    const JUDGE_JOB_LEN: usize = 4096;
    const SOLVE_JOB_LEN: usize = 512;

    type Answer = usize;

    #[inline(always)]
    fn answer(self, solver: &Self::Solver) -> Result<usize, TableError> {
        solver.distance(self)
    }

    #[inline(always)]
    fn write_line(
        number: u64,
        answer: Result<usize, &BadCase>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        match (number, answer) {
            (1..100_000_000, Ok(distance @ 0..10)) => write_short_line(number, distance as u8, out),
            (_, Ok(distance)) => writeln!(out, "Case {number}: {distance}")?,
            (_, Err(_)) => writeln!(out, "Case {number}: {INVALID}")?,
        }
        Ok(())
    }

    fn verdict(self, got: &str, expected: &str) -> Verdict {
        if Self::label(got) == Self::label(expected) {
            Verdict::WrongNumber
        } else if got.ends_with(|c: char| c.is_ascii_digit()) {
            Verdict::WrongLabel
        } else {
            Verdict::Unreadable
        }
    }

    fn label(line: &str) -> Option<u64> {
        let digits = line.strip_prefix("Case ")?.split_once(": ")?.0;
        digits.parse().ok().filter(|number: &u64| number.to_string() == digits)
    }
}

/// `Case {number}: {distance}` for up to eight digits. Formatting the usual way takes longer than
/// reading and solving the board.
#[inline(always)]
fn write_short_line(number: u64, distance: u8, out: &mut Vec<u8>) {
    // Halves, quarters, then single digits, a byte each with the first lowest. The products divide
    // by 100 and by 10.
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = (halves * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (halves - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - 10 * tens) << 8;
    let zeros = digits.trailing_zeros() as usize / 8;

    out.extend_from_slice(b"Case ");
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
    out.extend_from_slice(&[b':', b' ', b'0' + distance, b'\n']);
}

impl Judged for Position {
    const JUDGE_JOB_LEN: usize = 1024;
    const SOLVE_JOB_LEN: usize = 64;

    type Answer = Answer;

    fn answer(self, solver: &Self::Solver) -> Result<Answer, TableError> {
        solver.judge(self)
    }

    fn write_line(_: u64, answer: Result<Answer, &BadCase>, out: &mut Vec<u8>) -> io::Result<()> {
        match answer {
            Ok(answer) => writeln!(out, "{answer}"),
            Err(case) if case.error.is_unsolvable() => writeln!(out, "{}", Answer::NoSolution),
            Err(_) => writeln!(out, "{INVALID}"),
        }
    }

    fn verdict(self, got: &str, expected: &str) -> Verdict {
        match Answer::from_line(got) {
            None => Verdict::Unreadable,
            Some(Answer::NoSolution) => Verdict::MissedSolution,
            Some(Answer::Solution(moves)) if !self.play(&moves).is_solved() => {
                Verdict::DoesNotSolve
            }
            Some(Answer::Solution(moves)) if moves.len() > JUDGE_LIMIT => Verdict::OverLimit,
            Some(Answer::Solution(_)) if self.is_solved() || got.len() > expected.len() => {
                Verdict::NotShortest
            }
            Some(Answer::Solution(_)) => Verdict::NotSmallest,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grid_lines_have_the_usual_digits() {
        let edges = (1..12).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        for number in (1..100_000_000).step_by(997).chain(edges) {
            let mut line = Vec::new();
            Board::write_line(number, Ok(7), &mut line).unwrap();
            assert_eq!(line, format!("Case {number}: 7\n").as_bytes());
        }
    }
}
