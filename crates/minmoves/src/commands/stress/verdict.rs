//! The ways in which a run fails.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use minmoves_core::input::Flaw;
use minmoves_core::judge::Verdict;

use crate::wording::{about_flaw, mebibytes, seconds, shown};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunVerdict {
    OutOfHeap,
    Crashed(ExitStatus),
    Flooded,
    TimedOut {
        after: Duration,
        used: Duration,
    },
    /// The verdict of its gravest line.
    Wrong(Verdict),
    /// The sanitiser's first line.
    UndefinedBehaviour(String),
    OverTime {
        took: Duration,
        limit: Duration,
    },
    OverMemory {
        bytes: u64,
        limit_mib: u32,
    },
    Presentation(Flaw),
}

impl RunVerdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Crashed(_) => "crashed",
            Self::Flooded => Verdict::ExtraLine.name(),
            Self::TimedOut { .. } => "timed-out",
            Self::Wrong(verdict) => verdict.name(),
            Self::UndefinedBehaviour(_) => "undefined-behaviour",
            Self::OverTime { .. } => "over-time",
            Self::OverMemory { .. } | Self::OutOfHeap => "over-memory",
            Self::Presentation(_) => "presentation",
        }
    }

    /// Its name in a list of warnings, if it is about the run and not about the answers.
    pub fn warning_name(&self) -> Option<&'static str> {
        match self {
            Self::UndefinedBehaviour(_) => Some("sanitiser"),
            Self::OverTime { .. } => Some("time"),
            Self::OverMemory { .. } | Self::OutOfHeap => Some("memory"),
            Self::Presentation(_) => Some("presentation"),
            Self::Crashed(_) | Self::Flooded | Self::TimedOut { .. } | Self::Wrong(_) => None,
        }
    }

    /// Whether the run lacks some right answer or a clean exit. Otherwise the search goes on, since
    /// something graver may yet turn up.
    pub fn ends_search(&self) -> bool {
        self.warning_name().is_none() || *self == Self::OutOfHeap
    }

    pub(crate) fn is_time_out(&self) -> bool {
        matches!(self, Self::TimedOut { .. })
    }

    /// Whether both are the same kind of failure, whatever their figures.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.gravity() == other.gravity()
    }

    /// A graver verdict is reported first, and is never shrunk into a lighter one.
    pub fn gravity(&self) -> u8 {
        match self {
            Self::OutOfHeap => 15,
            Self::Crashed(_) => 14,
            Self::Flooded => 13,
            Self::Wrong(Verdict::DoesNotSolve | Verdict::NotSolved | Verdict::WrongNumber) => 12,
            Self::Wrong(Verdict::MissedSolution) => 11,
            Self::Wrong(Verdict::OverLimit) => 10,
            Self::Wrong(Verdict::NotShortest) => 9,
            Self::Wrong(Verdict::Unreadable | Verdict::WrongLabel) => 8,
            Self::Wrong(Verdict::MissingLine) => 7,
            Self::Wrong(Verdict::NotSmallest) => 4,
            Self::Wrong(_) => 6,
            Self::TimedOut { .. } => 5,
            Self::UndefinedBehaviour(_) => 3,
            Self::OverTime { .. } => 2,
            Self::OverMemory { .. } => 1,
            Self::Presentation(_) => 0,
        }
    }
}

/// Words that add to the name.
impl fmt::Display for RunVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(status) => status.fmt(f),
            Self::Flooded => f.write_str("it flooded its output"),
            Self::OutOfHeap => f.write_str("it ran out of heap"),
            Self::TimedOut { after, used } => write!(
                f,
                "still running after {} s, with {} of processor time used",
                after.as_millis() as f32 / 1000.0,
                seconds(*used)
            ),
            Self::Wrong(verdict) => f.write_str(match verdict {
                Verdict::WrongNumber => "not the fewest moves that solve the board",
                Verdict::WrongLabel => "a line must start `Case N: `, with N from 1",
                Verdict::MissingLine => "a case got no answer",
                Verdict::ExtraLine => "it printed more than the answers",
                Verdict::NotShortest => "a solution with fewer moves exists",
                _ => return verdict.fmt(f),
            }),
            Self::UndefinedBehaviour(line) => write!(f, "a sanitiser says `{}`", shown(line)),
            Self::OverTime { took, limit } => {
                write!(
                    f,
                    "a run took {} of processor time, and the limit is {} s",
                    seconds(*took),
                    limit.as_secs_f32()
                )
            }
            Self::OverMemory { bytes, limit_mib } => {
                write!(
                    f,
                    "it used {} of memory, and the limit is {limit_mib} MiB",
                    mebibytes(*bytes)
                )
            }
            Self::Presentation(flaw) => f.write_str(&about_flaw(*flaw)),
        }
    }
}
