//! The one likeliest cause of a failure, from all that the runs have shown.

use std::fmt;
use std::process::ExitStatus;

use minmoves_core::judge::{Judge, Verdict};

use super::diagnosis::Diagnosis;
use super::fault::Fault;
use super::program::CRLF_IN_SCRIPT;
use super::shrink::MAX_NEEDED;
use super::trial::{Finding, Tester};
use crate::wording::counted;

const LARGER_STACK: &str = match cfg!(windows) {
    true => "the linker sets the stack's size: -Wl,--stack,BYTES for g++, /STACK:BYTES for MSVC",
    false => "`ulimit -s` sets the stack's size",
};

pub enum Cause {
    DidNotRepeat,
    SlowOnce,
    FailedOtherwise(Fault),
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
    BadAddress,
    BadStatus,
    CrlfInScript,
    OtherFiles,
}

/// `None` if the verdict says all that is known.
pub fn likeliest<P: Judge>(
    finding: &Finding<P>,
    diagnosis: Diagnosis,
    tester: &Tester<'_, P>,
) -> Option<Cause> {
    Some(match diagnosis {
        Diagnosis::DoesNotRepeat if finding.fault == Fault::TimedOut => Cause::SlowOnce,
        Diagnosis::DoesNotRepeat => Cause::DidNotRepeat,
        Diagnosis::FailsOtherwise(fault) => Cause::FailedOtherwise(fault),
        Diagnosis::Slow { piece_len } => Cause::TooSlow { cases: finding.cases.len(), piece_len },
        Diagnosis::SlowOrStuck if tester.record.has_answered => Cause::SlowOrStuck,
        Diagnosis::SlowOrStuck => Cause::NeverAnswers,
        Diagnosis::Repeats => return of_repeated_failure(finding, tester),
    })
}

/// The first arm that fits decides, so each may take it that those above do not.
fn of_repeated_failure<P: Judge>(finding: &Finding<P>, tester: &Tester<'_, P>) -> Option<Cause> {
    use Fault::{Crashed, TimedOut, Wrong};
    use Verdict::{ExtraLine, MissingLine, NotSmallest, Unreadable, WrongLabel};

    let Finding { cases, fault, mistakes, unanswered, run } = finding;
    let is_silent = !tester.record.has_printed;
    let is_about_cr = run.errors.contains(&b'\r') && tester.program.is_script_with_crlf();
    let is_blank = mistakes.first().is_some_and(|mistake| mistake.got.as_deref() == Some(""));
    let needs_several = cases.len() > 1;

    Some(match *fault {
        TimedOut if *unanswered == 0 => Cause::DoesNotExit,
        TimedOut if !tester.record.has_answered => Cause::NeverAnswers,
        Wrong(ExtraLine) if is_blank => Cause::BlankLines,

        _ if cases.len() > MAX_NEEDED => Cause::NumberOfCases,
        TimedOut if needs_several => Cause::StuckOnSeveralCases,
        Wrong(ExtraLine | MissingLine | Unreadable | WrongLabel) if needs_several => {
            Cause::BetweenAnswers
        }
        _ if needs_several => Cause::CarriesOver,

        TimedOut => Cause::StuckOnOneCase,
        Wrong(NotSmallest) => Cause::TieBreak,
        Wrong(_) if is_silent => Cause::OtherFiles,
        Crashed(status) if is_bad_address(status) => Cause::BadAddress,
        // Any other signal is a better clue than those below.
        Crashed(status) if status.code().is_none() => return None,
        Crashed(_) if mistakes.is_empty() => Cause::BadStatus,
        Crashed(_) if is_silent && is_about_cr => Cause::CrlfInScript,
        Crashed(_) if is_silent && run.errors.is_empty() => Cause::OtherFiles,
        Wrong(_) | Crashed(_) => return None,
    })
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DidNotRepeat => {
                f.write_str("The failure did not repeat when the same file was run again.")
            }
            Self::SlowOnce => f.write_str(
                "The time-out did not repeat when the same file was run again, so perhaps it was \
                 slow to start.",
            ),
            Self::FailedOtherwise(fault) => write!(
                f,
                "When the same file was run again, it failed in another way: {}.",
                fault.name()
            ),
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
                "No run got as far as one answer: it is slow to start, or does not end. Try \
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
            Self::BadAddress => write!(
                f,
                "Look for an index out of range, or for a stack overflow from deep recursion or a \
                 large local array ({LARGER_STACK})."
            ),
            Self::BadStatus => {
                f.write_str("It must exit with status 0, even where its answers are right.")
            }
            Self::CrlfInScript => write!(f, "It may not have started, since {CRLF_IN_SCRIPT}."),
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
