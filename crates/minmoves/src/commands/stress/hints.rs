//! The likely causes of a failure, in words.

use std::process::ExitStatus;

use minmoves_core::judge::Verdict;

use super::diagnosis::Diagnosis;
use super::fault::Fault;
use super::program::Ending;
use super::trial::Finding;
use crate::wording::counted;

const NO_OUTPUT: &str = "It printed nothing. It must read standard input and write standard \
    output: if it calls freopen unless ONLINE_JUDGE is defined, compile it with -DONLINE_JUDGE.";
const BAD_ADDRESS: &str = "Look for an index out of range, or for a stack overflow from deep \
    recursion or a large local array (`ulimit -s` sets the stack's size).";
const CARRIES_OVER: &str = "No single case was found that fails alone, so look for something that \
    carries over from one case to the next, or that depends on their number.";
const TIE: &str = "The judge asks for the smallest number. To look past ties, add --any-shortest.";
const STUCK: &str = "It is stuck on this one case: it loops without end, or this case alone needs a \
    higher --time-limit.";
const STUCK_ON_SOLVED: &str = "This case needs no search, so it may be slow to start, or fail to \
    stop at the end of its input.";
const STUCK_TOGETHER: &str = "It is stuck, but only when these cases come together, so look for \
    something that carries over from one case to the next.";
const SLOW_OR_STUCK: &str = "Even small files take so long that there was no time to tell slow from \
    stuck. Raise --time-limit.";

/// `is_trivial` says that the file is the first, which holds one solved position.
pub fn hints<P>(finding: &Finding<P>, diagnosis: &Diagnosis, is_trivial: bool) -> Vec<String> {
    let Finding { cases, fault, mistakes, run } = finding;
    let is_timed_out = *fault == Fault::TimedOut;
    let mut hints = Vec::new();

    match diagnosis {
        Diagnosis::DoesNotRepeat => {
            hints.push("The failure did not repeat when the same file was run again.".into());
        }
        Diagnosis::Slow { piece_len } => hints.push(format!(
            "It is not stuck, but too slow for {}: it solves them {piece_len} at a time. Make it \
             faster, or raise --time-limit.",
            counted(cases.len() as u64, "case")
        )),
        Diagnosis::SlowOrStuck => hints.push(SLOW_OR_STUCK.into()),
        Diagnosis::Repeats if is_timed_out && mistakes.is_empty() => {
            hints.push("It is stuck after its answers, which were right: it does not exit.".into());
        }
        Diagnosis::Repeats if is_timed_out && cases.len() > 1 => hints.push(STUCK_TOGETHER.into()),
        Diagnosis::Repeats if is_timed_out => hints.push(STUCK.into()),
        Diagnosis::Repeats if cases.len() > 1 => hints.push(CARRIES_OVER.into()),
        Diagnosis::Repeats => {}
    }
    match *fault {
        Fault::TimedOut if is_trivial && !mistakes.is_empty() => hints.push(STUCK_ON_SOLVED.into()),
        Fault::Crashed(status) if is_bad_address(status) => hints.push(BAD_ADDRESS.into()),
        Fault::Crashed(_) if mistakes.is_empty() => {
            hints.push("Its answers were right, but it must also exit with status 0.".into());
        }
        Fault::Wrong(Verdict::NotSmallest) => hints.push(TIE.into()),
        _ => {}
    }
    if matches!(run.ending, Ending::Flooded) {
        hints.push("It was stopped for flooding its output.".into());
    }
    // A program that uses other files fails at once, and without a better clue.
    let has_clue = match *fault {
        Fault::Crashed(status) => is_bad_address(status) || !run.errors.is_empty(),
        _ => false,
    };
    if is_trivial && run.output.is_empty() && !has_clue {
        hints.push(NO_OUTPUT.into());
    }
    hints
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
