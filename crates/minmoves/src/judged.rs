//! Each judge's output: writing a line of it, and marking someone else's.

use std::io::Write;

use minmoves_core::grid::Board;
use minmoves_core::hash::{Answer, JUDGE_LIMIT, Position};
use minmoves_core::input::BadCase;
use minmoves_core::{Puzzle, Solve};

use crate::batch::INVALID;
use crate::failure::Failure;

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

    fn write_line(
        solver: &Self::Solver,
        number: u64,
        case: Result<Self, &BadCase>,
        out: &mut impl Write,
    ) -> Result<(), Failure>;

    /// Why `got` is wrong, given that it differs from the right line.
    fn verdict(self, got: &str, expected: &str) -> Verdict;
}

impl Judged for Board {
    const JUDGE_JOB_LEN: usize = 8192;
    const SOLVE_JOB_LEN: usize = 512;

    #[inline]
    fn write_line(
        solver: &Self::Solver,
        number: u64,
        case: Result<Self, &BadCase>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let distance = case.ok().map(|board| solver.distance(board)).transpose()?;
        match distance {
            // `write!` would take most of the run.
            Some(distance @ 0..=9) => {
                out.write_all(b"Case ")?;
                out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
                out.write_all(&[b':', b' ', b'0' + distance as u8, b'\n'])?;
            }
            Some(distance) => writeln!(out, "Case {number}: {distance}")?,
            None => writeln!(out, "Case {number}: {INVALID}")?,
        }
        Ok(())
    }

    fn verdict(self, got: &str, expected: &str) -> Verdict {
        fn parts(line: &str) -> (&str, &str) {
            line.split_at(line.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').len())
        }
        match (parts(got), parts(expected)) {
            ((_, ""), _) => Verdict::Unreadable,
            ((label, _), (right_label, _)) if label == right_label => Verdict::WrongNumber,
            _ => Verdict::WrongLabel,
        }
    }
}

impl Judged for Position {
    const JUDGE_JOB_LEN: usize = 1024;
    const SOLVE_JOB_LEN: usize = 64;

    fn write_line(
        solver: &Self::Solver,
        _: u64,
        case: Result<Self, &BadCase>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        match case {
            Ok(position) => writeln!(out, "{}", solver.judge(position)?)?,
            Err(case) if case.error.is_unsolvable() => writeln!(out, "{}", Answer::NoSolution)?,
            Err(_) => writeln!(out, "{INVALID}")?,
        }
        Ok(())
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
