//! The ways in which a run fails.

use std::process::ExitStatus;
use std::time::Duration;

use minmoves_core::input::Flaw;
use minmoves_core::judge::Verdict;

use crate::runner::sanitiser_fault;

/// Why a judge would refuse a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum RunVerdict {
    /// Java ran out of heap.
    OutOfHeap,
    /// It was ended when its processes together held too much.
    OverCeiling { bytes: u64, ceiling_mib: u32 },
    /// It ended with a signal, or a status other than 0.
    Crashed(ExitStatus),
    /// One of its threads died of an exception, which cost an answer.
    Threw,
    /// It was ended for printing far more than the answers.
    Flooded,
    /// It was ended `after` so much work and sleep, and had `used` so much processor time.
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
            Self::Crashed(_) | Self::Threw => "crashed",
            Self::Flooded => Verdict::ExtraLine.name(),
            Self::TimedOut { .. } => "timed-out",
            Self::Wrong(verdict) => verdict.name(),
            Self::UndefinedBehaviour(_) => "undefined-behaviour",
            Self::OverTime { .. } => "over-time",
            Self::OverMemory { .. } | Self::OutOfHeap | Self::OverCeiling { .. } => "over-memory",
            Self::Presentation(_) => "presentation",
        }
    }

    /// Its name in a list of warnings, if it is about the run and not about the answers.
    pub fn warning_name(&self) -> Option<&'static str> {
        match self {
            Self::UndefinedBehaviour(_) => Some("sanitiser"),
            Self::OverTime { .. } => Some("time"),
            Self::OverMemory { .. } | Self::OutOfHeap | Self::OverCeiling { .. } => Some("memory"),
            Self::Presentation(_) => Some("presentation"),
            Self::Crashed(_)
            | Self::Threw
            | Self::Flooded
            | Self::TimedOut { .. }
            | Self::Wrong(_) => None,
        }
    }

    /// Whether the run lacks some right answer or a clean exit. Otherwise the search goes on, since
    /// something graver may yet turn up.
    pub fn ends_search(&self) -> bool {
        self.kind() > Kind::UndefinedBehaviour
    }

    pub(crate) fn is_time_out(&self) -> bool {
        matches!(self, Self::TimedOut { .. })
    }

    /// Whether it went on until it had used all the time or all the memory that a run may have.
    pub(crate) fn is_runaway(&self) -> bool {
        matches!(self, Self::TimedOut { .. } | Self::OverCeiling { .. })
    }

    /// Whether both are of one kind, and about the same place in the code or the same bytes.
    pub(crate) fn is_same_fault(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::UndefinedBehaviour(a), Self::UndefinedBehaviour(b)) => {
                sanitiser_fault(a) == sanitiser_fault(b)
            }
            (Self::Presentation(a), Self::Presentation(b)) => a == b,
            _ => self.kind() == other.kind(),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::OutOfHeap | Self::OverCeiling { .. } => Kind::OutOfMemory,
            Self::Crashed(_) | Self::Threw => Kind::Crash,
            Self::Flooded => Kind::Flood,
            Self::Wrong(verdict) => Kind::of_line(*verdict),
            Self::TimedOut { .. } => Kind::TimeOut,
            Self::UndefinedBehaviour(_) => Kind::UndefinedBehaviour,
            Self::OverTime { .. } => Kind::OverTime,
            Self::OverMemory { .. } => Kind::OverMemory,
            Self::Presentation(_) => Kind::Presentation,
        }
    }
}

/// A verdict without its figures, from the lightest to the gravest. A graver kind is reported first, and
/// is never shrunk into a lighter one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Presentation,
    OverMemory,
    OverTime,
    UndefinedBehaviour,
    NotSmallest,
    TimeOut,
    ExtraLine,
    MissingLine,
    BadLine,
    NotShortest,
    OverLimit,
    MissedSolution,
    WrongAnswer,
    Flood,
    Crash,
    OutOfMemory,
}

impl Kind {
    pub fn of_line(verdict: Verdict) -> Self {
        match verdict {
            Verdict::DoesNotSolve | Verdict::NotSolved | Verdict::WrongNumber => Self::WrongAnswer,
            Verdict::MissedSolution => Self::MissedSolution,
            Verdict::OverLimit => Self::OverLimit,
            Verdict::NotShortest => Self::NotShortest,
            Verdict::Unreadable | Verdict::WrongLabel => Self::BadLine,
            Verdict::MissingLine => Self::MissingLine,
            Verdict::ExtraLine => Self::ExtraLine,
            Verdict::NotSmallest => Self::NotSmallest,
        }
    }
}
