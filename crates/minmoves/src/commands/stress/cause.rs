//! The one likeliest cause of a failure: a pure function of what the runs have shown.

use std::fmt;
use std::process::ExitStatus;

use minmoves_core::judge::{Mistake, Verdict};

use super::inquiry::{Evidence, Retry};
use super::record::Record;
use super::shrink::MAX_NEEDED;
use super::trial::FailedTrial;
use super::verdict::RunVerdict;
use crate::runner::CRLF_IN_SCRIPT;
use crate::wording::counted;

const LARGER_STACK: &str = match cfg!(windows) {
    true => "the linker sets the stack's size: -Wl,--stack,BYTES for g++, /STACK:BYTES for MSVC",
    false => "`ulimit -s` sets the stack's size",
};

#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    CouldNotRun(String),
    DidNotRepeat,
    SlowOnce,
    FailedOtherwise(&'static str),
    TooSlow { cases: usize, piece_len: usize },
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
    OtherFiles,
    WrongStream,
    LeftOutputOpen,
    Flood,
    TimeLimit,
    MemoryLimit,
}

/// `None` if the verdict says all that is known.
pub fn likeliest<P>(
    evidence: &Evidence<P>,
    record: &Record,
    is_script_with_crlf: bool,
) -> Option<Cause> {
    let trial = &evidence.trial;
    Some(match &evidence.retry {
        Retry::CouldNotRun(reason) => Cause::CouldNotRun(reason.clone()),
        Retry::Passed if trial.verdict.is_time_out() => Cause::SlowOnce,
        Retry::Passed => Cause::DidNotRepeat,
        Retry::FailedOtherwise(verdict) => Cause::FailedOtherwise(verdict.name()),
        &Retry::WasSlow { piece_len } => Cause::TooSlow { cases: trial.cases.len(), piece_len },
        Retry::WasCutShort if record.has_answered_rightly => Cause::SlowOrStuck,
        Retry::WasCutShort => Cause::NeverAnswers,
        Retry::FailedAlike => return of_repeated_failure(trial, record, is_script_with_crlf),
    })
}

/// The first arm that fits decides, so each may assume that those above did not fit.
fn of_repeated_failure<P>(
    trial: &FailedTrial<P>,
    record: &Record,
    is_script_with_crlf: bool,
) -> Option<Cause> {
    use RunVerdict::{
        Crashed, Flooded, OutOfHeap, OverMemory, OverTime, Presentation, TimedOut, Wrong,
    };
    use Verdict::{ExtraLine, MissingLine, NotSmallest, Unreadable, WrongLabel};

    let FailedTrial { cases, run, marks, verdict } = trial;
    let mistake = marks.mistakes.first();
    let is_silent = !record.has_printed;
    let is_about_cr = is_script_with_crlf && run.errors.contains(&b'\r');
    let is_blank = mistake.is_some_and(|mistake| mistake.got.as_deref() == Some(""));
    let expected = mistake.and_then(|mistake| mistake.expected.as_deref());
    let has_answer_in_errors =
        String::from_utf8_lossy(&run.errors).lines().any(|line| Some(line) == expected);
    let needs_several = cases.len() > 1;

    Some(match *verdict {
        Flooded => Cause::Flood,
        OverTime { .. } => Cause::TimeLimit,
        OverMemory { .. } | OutOfHeap => Cause::MemoryLimit,
        Presentation(_) => return None,
        TimedOut { .. } if marks.score.wrong == 0 => Cause::DoesNotExit,
        TimedOut { .. } if !record.has_answered_rightly => Cause::NeverAnswers,
        Wrong(ExtraLine) if is_blank => Cause::BlankLines,
        Wrong(MissingLine) if run.left_output_open => Cause::LeftOutputOpen,

        _ if cases.len() > MAX_NEEDED => Cause::NumberOfCases,
        TimedOut { .. } if needs_several => Cause::StuckOnSeveralCases,
        Wrong(ExtraLine | MissingLine | Unreadable | WrongLabel) if needs_several => {
            Cause::BetweenAnswers
        }
        _ if needs_several => Cause::CarriesOver,

        TimedOut { .. } => Cause::StuckOnOneCase,
        Wrong(NotSmallest) => Cause::TieBreak,
        Wrong(_) if is_silent && has_answer_in_errors => Cause::WrongStream,
        Wrong(_) if is_silent => Cause::OtherFiles,
        Wrong(_) if mistake.is_some_and(is_cut_short) => Cause::AnswerCutShort,
        Crashed(status) if is_bad_address(status) => Cause::BadAddress,
        // Any other signal, or a sanitiser's report, is a better clue than those below.
        Crashed(status) if status.code().is_none() || run.sanitiser_line.is_some() => return None,
        Crashed(_) if mistake.is_none() => Cause::BadStatus,
        Crashed(_) if is_silent && is_about_cr => Cause::CrlfInScript,
        Crashed(_) if is_silent && run.errors.is_empty() => Cause::OtherFiles,
        _ => return None,
    })
}

fn is_cut_short<P>(mistake: &Mistake<P>) -> bool {
    match (&mistake.got, &mistake.expected) {
        (Some(got), Some(expected)) => !got.is_empty() && expected.starts_with(got),
        _ => false,
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CouldNotRun(reason) => {
                write!(f, "The failure is cut down only so far, since a later run failed: {reason}.")
            }
            Self::DidNotRepeat => {
                f.write_str("The failure did not repeat when the same file was run again.")
            }
            Self::SlowOnce => f.write_str(
                "The time-out did not repeat when the same file was run again, so perhaps it was \
                 slow to start.",
            ),
            Self::FailedOtherwise(verdict) => {
                write!(f, "When the same file was run again, it failed in another way: {verdict}.")
            }
            Self::TooSlow { cases, piece_len } => write!(
                f,
                "It is not stuck, but too slow for {}: it solves them {piece_len} at a time. Make \
                 it faster, or raise --time-limit.",
                counted(*cases as u64, "case")
            ),
            Self::SlowOrStuck => f.write_str(
                "Even smaller files take so long that there was no time to tell slow from stuck. \
                 Raise --time-limit.",
            ),
            Self::NeverAnswers => f.write_str(
                "No run got as far as one right answer: it is slow to start, or does not end. Try \
                 a higher --time-limit.",
            ),
            Self::DoesNotExit => {
                f.write_str("It is stuck after its last answer: it does not exit.")
            }
            Self::StuckOnOneCase => f.write_str(
                "It is stuck on this one case: it loops without end, or this case alone needs a \
                 higher --time-limit.",
            ),
            Self::StuckOnSeveralCases => f.write_str(
                "It is stuck, but only when these cases come together, so look for something that \
                 carries over from one case to the next.",
            ),
            Self::NumberOfCases => f.write_str(
                "It takes many cases to fail, so look for something that depends on their number: \
                 an array that is too small, a counter that overflows, or work that builds up.",
            ),
            Self::BetweenAnswers => f.write_str(
                "No single case was found that fails like this alone, so look at its loop over the \
                 cases, and at what it prints from one answer to the next.",
            ),
            Self::CarriesOver => f.write_str(
                "No single case was found that fails like this alone, so look for something that \
                 carries over from one case to the next.",
            ),
            Self::BlankLines => {
                f.write_str("It prints blank lines, and the judge wants one line for each case.")
            }
            Self::TieBreak => f.write_str(
                "The judge asks for the smallest number. To look past ties, add --any-shortest.",
            ),
            Self::AnswerCutShort => f.write_str(
                "Its answer is the start of the right one, so look at how the rest is found and printed.",
            ),
            Self::LeftOutputOpen => f.write_str(
                "It exited while a process that it started still held its output. Have it wait for \
                 that process.",
            ),
            Self::Flood => f.write_str(
                "It was stopped for flooding its output. Look for debugging output, or for a loop \
                 that prints without end.",
            ),
            Self::TimeLimit => f.write_str(
                "Make it faster or, if your judge allows more, set --time-limit.",
            ),
            Self::MemoryLimit => f.write_str(
                "Look at what it holds: its largest tables, whether their entries could be bytes, and \
                 what it keeps from case to case. If your judge allows more, set --memory-limit.",
            ),
            Self::BadAddress => write!(
                f,
                "Look for an index out of range, or for a stack overflow from deep recursion or a \
                 large local array ({LARGER_STACK})."
            ),
            Self::BadStatus => {
                f.write_str("It must exit with status 0, even where its answers are right.")
            }
            Self::CrlfInScript => write!(f, "It may not have started, since {CRLF_IN_SCRIPT}."),
            Self::WrongStream => {
                f.write_str("Its answer is on standard error, and belongs on standard output.")
            }
            Self::OtherFiles => f.write_str(
                "It printed nothing. It must read standard input and write standard output: if it \
                 calls freopen unless ONLINE_JUDGE is defined, compile it with -DONLINE_JUDGE.",
            ),
        }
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
