//! The verdicts, causes and limits of `stress`, in words.

use minmoves_core::judge::Verdict;
use minmoves_stress::{Diagnosis, Language, Limits, Report, RunVerdict};

use crate::wording::{about_flaw, counted, escaped, mebibytes, seconds, shown};

const LARGER_STACK: &str = match cfg!(windows) {
    true => "the linker sets the stack's size: -Wl,--stack,BYTES for g++, /STACK:BYTES for MSVC",
    false => "`ulimit -s` sets the stack's size",
};

/// Words that add to its name.
pub fn of_verdict(verdict: &RunVerdict) -> String {
    match verdict {
        RunVerdict::OutOfHeap => "it ran out of heap".into(),
        RunVerdict::OverCeiling { bytes, ceiling_mib } => {
            format!(
                "it was ended at {}, since no run may hold over {ceiling_mib} MiB",
                mebibytes(*bytes)
            )
        }
        RunVerdict::Crashed(status) => status.to_string(),
        RunVerdict::Threw => "a thread did not catch an exception".into(),
        RunVerdict::Flooded => "it flooded its output".into(),
        RunVerdict::TimedOut { after, used } => {
            let after = after.as_millis() as f32 / 1000.0;
            format!("still running after {after} s, with {} of processor time used", seconds(*used))
        }
        RunVerdict::Wrong(verdict) => match verdict {
            Verdict::WrongNumber => "not the fewest moves that solve the board".into(),
            Verdict::WrongLabel => "a line must start `Case N: `, with N from 1".into(),
            Verdict::MissingLine => "a case got no answer".into(),
            Verdict::ExtraLine => "it printed more than the answers".into(),
            Verdict::NotShortest => "a solution with fewer moves exists".into(),
            _ => verdict.to_string(),
        },
        RunVerdict::UndefinedBehaviour(line) => format!("a sanitiser says `{}`", shown(line)),
        RunVerdict::OverTime { took, limit } => {
            let limit = limit.as_secs_f32();
            format!("a run took {} of processor time, and the limit is {limit} s", seconds(*took))
        }
        RunVerdict::OverMemory { bytes, limit_mib } => {
            format!("it used {} of memory, and the limit is {limit_mib} MiB", mebibytes(*bytes))
        }
        RunVerdict::Presentation(flaw) => about_flaw(*flaw),
    }
}

/// `heap_mebibytes` is the limit that a JVM told of, which its own options may have raised.
pub fn of_limits(limits: Limits, heap_mebibytes: Option<u32>) -> String {
    let heading = match limits.language() {
        Language::Java => "limits for Java",
        Language::Node => "limits for Node",
        Language::Python => "limits for Python",
        Language::OtherRuntime => "limits for a program with a runtime",
        Language::Sanitised => "limits for a build with a sanitiser",
        Language::Native => "limits",
    };
    let time = limits.time().map(|time| format!("{} s of processor time, ", time.as_secs_f32()));
    let time_out = limits.time_out().as_secs_f32();
    let memory = of_memory_limit(limits, heap_mebibytes);
    format!("{heading}: {}a time-out at {time_out} s, {memory}", time.unwrap_or_default())
}

fn of_memory_limit(limits: Limits, heap_mebibytes: Option<u32>) -> String {
    let is_java = limits.language() == Language::Java;
    if is_java && let Some(heap) = heap_mebibytes {
        return format!("{heap} MiB of heap");
    }
    match (limits.mebibytes(), limits.ceiling_mebibytes()) {
        (Some(_), _) if is_java => "a heap of unknown size".into(),
        (Some(limit), _) => format!("{limit} MiB"),
        (None, Some(ceiling)) => format!("{ceiling} MiB in all"),
        (None, None) => "any memory".into(),
    }
}

/// The likeliest cause of the failure, with what is known of the program.
pub fn of_cause<P>(report: &Report<P>) -> Option<String> {
    let diagnosis = report.failure.as_ref()?.diagnosis.as_ref()?;
    let is_native = matches!(report.limits.language(), Language::Native | Language::Sanitised);
    let cause = of_diagnosis(diagnosis);
    Some(match diagnosis {
        Diagnosis::DidNotRead | Diagnosis::DidNotFlush if is_native => format!(
            "{cause} If it calls freopen unless ONLINE_JUDGE is defined, compile it with -DONLINE_JUDGE."
        ),
        // It may have been about to, so this does not rule out the cause.
        Diagnosis::Waits | Diagnosis::NeverAnswers | Diagnosis::BadAddress
            if !report.record.has_read_input =>
        {
            format!("It did not read standard input before the run ended. {cause}")
        }
        _ => cause,
    })
}

fn of_diagnosis(diagnosis: &Diagnosis) -> String {
    let text = match diagnosis {
        Diagnosis::CouldNotRun(reason) => {
            return format!(
                "The failure is cut down only so far, since a later run failed: {}.",
                escaped(reason)
            );
        }
        Diagnosis::DidNotRepeat => "The failure did not repeat when the same file was run again.",
        Diagnosis::FailedOtherwise(verdict) => {
            return format!(
                "When the same file was run again, it failed in another way: {verdict}."
            );
        }
        Diagnosis::TooSlow { cases, piece_len } => {
            return format!(
                "It is not stuck, but too slow for {}: it solves them {piece_len} at a time. Make \
                 it faster, or raise --time-limit.",
                counted(*cases as u64, "case")
            );
        }
        Diagnosis::Waits => {
            "It waited more than it worked: it sleeps, is deadlocked, or was stopped for using \
             the terminal."
        }
        Diagnosis::SlowOrStuck => {
            "Even smaller files take so long that there was no time to tell slow from stuck. \
             Raise --time-limit."
        }
        Diagnosis::NeverAnswers => {
            "No run got as far as one right answer: it is slow to start, or does not end. Try \
             a higher --time-limit."
        }
        Diagnosis::DoesNotExit => "It is stuck after its last answer: it does not exit.",
        Diagnosis::StuckOnOneCase => {
            "It is stuck on this one case: it loops without end, or this case alone needs a \
             higher --time-limit."
        }
        Diagnosis::StuckOnSeveralCases => {
            "It is stuck, but only when these cases come together, so look for something that \
             carries over from one case to the next."
        }
        Diagnosis::NumberOfCases => {
            "It takes many cases to fail, so look for something that depends on their number: \
             an array that is too small, a counter that overflows, or work that builds up."
        }
        Diagnosis::BetweenAnswers => {
            "No single case was found that fails like this alone, so look at its loop over the \
             cases, and at what it prints from one answer to the next."
        }
        Diagnosis::CarriesOver => {
            "No single case was found that fails like this alone, so look for something that \
             carries over from one case to the next."
        }
        Diagnosis::BlankLines => {
            "It prints blank lines, and the judge wants one line for each case."
        }
        Diagnosis::TieBreak => {
            "The judge asks for the smallest number. To look past ties, add --any-shortest."
        }
        Diagnosis::AnswerCutShort => {
            "Its answer is the start of the right one, so look at how the rest is found and printed."
        }
        Diagnosis::LeftOutputOpen => {
            "It exited while a process that it started still held its output. Have it wait for \
             that process."
        }
        Diagnosis::Flood => {
            "It was stopped for flooding its output. Look for debugging output, or for a loop \
             that prints without end."
        }
        Diagnosis::TimeLimit => "Make it faster or, if your judge allows more, set --time-limit.",
        Diagnosis::MemoryLimit => {
            "Look at what it holds: its largest tables, whether their entries could be bytes, \
             whether a search remembers where it has been, and what it keeps from case to case. If your judge allows more, set --memory-limit."
        }
        Diagnosis::BadAddress => {
            return format!(
                "Look for an index out of range, or for a stack overflow from deep recursion or a \
                 large local array ({LARGER_STACK})."
            );
        }
        Diagnosis::BadStatus => "It must exit with status 0, even where its answers are right.",
        Diagnosis::CrlfInScript => {
            "It may not have started, since its #! line ends in CRLF; save the file with LF line ends."
        }
        Diagnosis::WrongStream => {
            "Its answer is on standard error, and belongs on standard output."
        }
        Diagnosis::DidNotRead => {
            "It did not read standard input, which is where a judge puts the cases."
        }
        Diagnosis::DidNotFlush => {
            "It read its input and printed nothing. It must write to standard output, and flush \
             that before it exits."
        }
    };
    text.into()
}
