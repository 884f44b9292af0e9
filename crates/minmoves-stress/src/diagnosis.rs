//! The one likeliest cause of a failure, from what the runs have shown.

use std::process::ExitStatus;

use minmoves_core::judge::{Mistake, Verdict};

use crate::record::Record;
use crate::runner::has_stack_trace;
use crate::shrink::MAX_NEEDED;
use crate::trial::FailedTrial;
use crate::verdict::RunVerdict;

/// The likeliest cause of a failure.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it, and `likeliest` has the rules")]
pub enum Diagnosis {
    CouldNotRun(String),
    DidNotRepeat,
    FailedOtherwise(&'static str),
    TooSlow { cases: usize, piece_len: usize },
    Waits,
    SlowOrStuck,
    NeverAnswers,
    DoesNotExit,
    StuckOnOneCase,
    StuckOnSeveralCases,
    NumberOfCases,
    BetweenAnswers,
    CarriesOver,
    BlankLines,
    TieBreak,
    AnswerCutShort,
    BadAddress,
    BadStatus,
    CrlfInScript,
    DidNotRead,
    DidNotFlush,
    WrongStream,
    LeftOutputOpen,
    Flood,
    TimeLimit,
    MemoryLimit,
}

/// For a failure that repeated. The first arm that fits decides, so each may assume that those above did
/// not fit.
pub fn likeliest<P>(trial: &FailedTrial<P>, record: &Record) -> Option<Diagnosis> {
    use RunVerdict::{
        Crashed, Flooded, OutOfHeap, OverCeiling, OverMemory, OverTime, Presentation, TimedOut,
        Wrong,
    };
    use Verdict::{ExtraLine, MissingLine, NotSmallest, Unreadable, WrongLabel};

    let FailedTrial { cases, run, mistakes, score, verdict, .. } = trial;
    let mistake = mistakes.first();
    let is_silent = !record.has_printed;
    let is_blank = mistake.is_some_and(|mistake| mistake.got.as_deref() == Some(""));
    let expected = mistake.and_then(|mistake| mistake.expected.as_deref());
    let has_answer_in_errors =
        String::from_utf8_lossy(&run.errors).lines().any(|line| Some(line) == expected);
    let needs_several = cases.len() > 1;

    Some(match *verdict {
        OverTime { .. } => Diagnosis::TimeLimit,
        OverMemory { .. } | OutOfHeap | OverCeiling { .. } => Diagnosis::MemoryLimit,
        Presentation(_) => return None,
        TimedOut { .. } if !record.has_answered_rightly && run.has_mostly_waited() => {
            Diagnosis::Waits
        }
        TimedOut { .. } if !record.has_answered_rightly => Diagnosis::NeverAnswers,
        Flooded | TimedOut { .. } | Wrong(_) if !record.has_read_input => Diagnosis::DidNotRead,
        Flooded => Diagnosis::Flood,
        TimedOut { .. } if score.wrong == 0 => Diagnosis::DoesNotExit,
        Wrong(ExtraLine) if is_blank => Diagnosis::BlankLines,
        Wrong(MissingLine) if run.left_output_open => Diagnosis::LeftOutputOpen,

        _ if cases.len() > MAX_NEEDED => Diagnosis::NumberOfCases,
        TimedOut { .. } if needs_several => Diagnosis::StuckOnSeveralCases,
        Wrong(ExtraLine | MissingLine | Unreadable | WrongLabel) if needs_several => {
            Diagnosis::BetweenAnswers
        }
        _ if needs_several => Diagnosis::CarriesOver,

        TimedOut { .. } if run.has_mostly_waited() => Diagnosis::Waits,
        TimedOut { .. } => Diagnosis::StuckOnOneCase,
        Wrong(NotSmallest) => Diagnosis::TieBreak,
        Wrong(_) if is_silent && has_answer_in_errors => Diagnosis::WrongStream,
        Wrong(_) if is_silent && has_stack_trace(&run.errors) => return None,
        Wrong(_) if is_silent => Diagnosis::DidNotFlush,
        Wrong(_) if mistake.is_some_and(is_cut_short) => Diagnosis::AnswerCutShort,
        Crashed(status) if is_bad_address(status) => Diagnosis::BadAddress,
        // Any other signal, or a sanitiser's report, is a better clue than those below.
        Crashed(status) if status.code().is_none() || run.sanitiser_line.is_some() => return None,
        Crashed(_) if mistake.is_none() => Diagnosis::BadStatus,
        Crashed(_) if is_silent && run.blames_crlf => Diagnosis::CrlfInScript,
        Crashed(_) if !record.has_read_input && run.errors.is_empty() => Diagnosis::DidNotRead,
        _ => return None,
    })
}

fn is_cut_short<P>(mistake: &Mistake<P>) -> bool {
    match (&mistake.got, &mistake.expected) {
        (Some(got), Some(expected)) => !got.is_empty() && expected.starts_with(got),
        _ => false,
    }
}

#[cfg(unix)]
fn is_bad_address(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    matches!(status.signal(), Some(libc::SIGSEGV | libc::SIGBUS))
}

#[cfg(windows)]
fn is_bad_address(status: ExitStatus) -> bool {
    use windows_sys::Win32::Foundation::{STATUS_ACCESS_VIOLATION, STATUS_STACK_OVERFLOW};
    matches!(status.code(), Some(STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW))
}
