//! The ways in which a run fails.

use std::fmt;
use std::process::ExitStatus;

use minmoves_core::judge::Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Crashed(ExitStatus),
    TimedOut,
    Wrong(Verdict),
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crashed(_) => "crashed",
            Self::TimedOut => "timed-out",
            Self::Wrong(verdict) => verdict.name(),
        }
    }

    /// A graver fault is reported first, and is never shrunk into a lighter one.
    pub fn gravity(self) -> u8 {
        match self {
            Self::Crashed(_) => 9,
            Self::Wrong(Verdict::DoesNotSolve | Verdict::WrongNumber) => 8,
            Self::Wrong(Verdict::MissedSolution) => 7,
            Self::Wrong(Verdict::OverLimit) => 6,
            Self::Wrong(Verdict::NotShortest) => 5,
            Self::Wrong(Verdict::Unreadable | Verdict::WrongLabel) => 4,
            Self::Wrong(Verdict::MissingLine) => 3,
            Self::Wrong(Verdict::NotSmallest) => 0,
            Self::Wrong(_) => 2,
            Self::TimedOut => 1,
        }
    }
}

/// Words that add to the name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Crashed(status) => return status.fmt(f),
            Self::TimedOut => "still running at the time limit",
            Self::Wrong(Verdict::WrongNumber) => "not the fewest moves that solve the board",
            Self::Wrong(Verdict::WrongLabel) => "a line must start `Case N: `, with N from 1",
            Self::Wrong(Verdict::MissingLine) => "a case got no answer",
            Self::Wrong(Verdict::ExtraLine) => "it printed more than the answers",
            Self::Wrong(Verdict::NotShortest) => "a solution with fewer moves exists",
            Self::Wrong(verdict) => return verdict.fmt(f),
        })
    }
}
