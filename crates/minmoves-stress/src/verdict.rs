//! The ways in which a run fails.

use std::process::ExitStatus;
use std::time::Duration;

use minmoves_core::input::Flaw;
use minmoves_core::judge::Verdict;

/// Why a judge would refuse a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum RunVerdict {
    /// Java ran out of heap.
    OutOfHeap,
    /// It ended with a signal, or a status other than 0.
    Crashed(ExitStatus),
    /// It was ended for printing far more than the answers.
    Flooded,
    /// It was ended `after` so long by the clock, and had `used` so much processor time.
    TimedOut { after: Duration, used: Duration },
    /// The verdict of its gravest line.
    Wrong(Verdict),
    /// The sanitiser's first line.
    UndefinedBehaviour(String),
    /// It took too much processor time.
    OverTime { took: Duration, limit: Duration },
    /// One of its processes held too much.
    OverMemory { bytes: u64, limit_mib: u32 },
    /// Its answers are right, but its bytes are not the judge's.
    Presentation(Flaw),
}

impl RunVerdict {
    /// A name for programs, such as `timed-out`.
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

    /// The same, and also about the same place in the code, or the same bytes.
    pub(crate) fn is_same_fault(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::UndefinedBehaviour(a), Self::UndefinedBehaviour(b)) => {
                a.split(' ').next() == b.split(' ').next()
            }
            (Self::Presentation(a), Self::Presentation(b)) => a == b,
            _ => self.is_like(other),
        }
    }

    /// A graver verdict is reported first, and is never shrunk into a lighter one. Each kind of failure
    /// has a number of its own.
    pub(crate) fn gravity(&self) -> u8 {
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
