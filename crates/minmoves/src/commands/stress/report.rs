//! What `stress` tells its user.

use std::io::{self, Write};

use minmoves_core::judge::{Judge, Mistake};

use super::cause::Cause;
use super::fault::Fault;
use super::program::Ending;
use super::trial::{Finding, KEPT_MISTAKES, Record, judge_input};
use crate::failure::tell;
use crate::presentation;
use crate::wording::{counted, escaped, write_json_line};

const SHOWN_ERROR_LINES: usize = 20;
const SHOWN_CHARS: usize = 200;

pub struct Report<P> {
    pub seed: u64,
    pub outcome: Outcome<P>,
    pub record: Record,
    /// The judge's limit in bytes, if it is known.
    pub memory_limit: Option<u64>,
}

pub enum Outcome<P> {
    /// So many cases.
    Passed(usize),
    Failed(Box<Failed<P>>),
}

pub struct Failed<P> {
    pub finding: Finding<P>,
    pub right_output: String,
    pub cause: Option<Cause>,
    pub repeats: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    verdict: &'static str,
    seed: u64,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
    slowest_seconds: f64,
    peak_memory_bytes: Option<u64>,
    warnings: Vec<&'static str>,
}

#[derive(serde::Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: &'a str,
    got: String,
    repeats: bool,
    case: Option<u64>,
}

impl<P: Judge> Report<P> {
    pub fn print(&self, json: bool) -> io::Result<()> {
        match &self.outcome {
            Outcome::Passed(_) if json => self.tell_warnings(),
            Outcome::Passed(cases) => {
                tell(format_args!("passed: {}", counted(*cases as u64, "case")));
                self.tell_record();
            }
            Outcome::Failed(failed) => {
                failed.tell();
                self.tell_record();
            }
        }
        let out = &mut io::stdout().lock();
        match &self.outcome {
            _ if json => write_json_line(out, &self.json()),
            Outcome::Passed(_) => Ok(()),
            Outcome::Failed(failed) => out.write_all(judge_input(&failed.finding.cases).as_bytes()),
        }
    }

    fn tell_record(&self) {
        self.tell_warnings();
        let slowest = self.record.slowest;
        let seconds = format!("{}.{:03}", slowest.as_secs(), slowest.subsec_millis());
        let memory = self.record.peak_memory.map_or("unknown".into(), mebibytes);
        tell(format_args!("slowest run: {seconds} s; peak memory: {memory}"));
        tell(format_args!("seed: {}", self.seed));
    }

    fn tell_warnings(&self) {
        if let (Outcome::Passed(_), Some(line)) = (&self.outcome, &self.record.complaint) {
            tell(format_args!("note: its standard error says: {}", shown(line)));
        }
        for (_, words) in self.warnings() {
            tell(format_args!("warning: {words}"));
        }
    }

    /// Each warning's name and words.
    fn warnings(&self) -> Vec<(&'static str, String)> {
        let mut warnings = Vec::new();
        if let Some((peak, limit)) = self.record.peak_memory.zip(self.memory_limit)
            && peak > limit
        {
            let peak = mebibytes(peak);
            let limit = limit >> 20;
            let words = format!("it used {peak} of memory, and the judge allows {limit} MiB");
            warnings.push(("memory", words));
        }
        if let Some(flaw) = self.record.flaw {
            let has_passed = matches!(self.outcome, Outcome::Passed(_));
            warnings.push(("presentation", presentation::warning(flaw, has_passed)));
        }
        warnings
    }

    fn json(&self) -> Json<'_> {
        let failed = match &self.outcome {
            Outcome::Passed(_) => None,
            Outcome::Failed(failed) => Some(failed),
        };
        Json {
            verdict: failed.map_or("passed", |failed| failed.finding.fault.name()),
            seed: self.seed,
            failure: failed.map(|failed| failed.json()),
            slowest_seconds: self.record.slowest.as_secs_f64(),
            peak_memory_bytes: self.record.peak_memory,
            warnings: self.warnings().into_iter().map(|(name, _)| name).collect(),
        }
    }
}

impl<P: Judge> Failed<P> {
    fn tell(&self) {
        let Finding { cases, fault, mistakes, run } = &self.finding;
        let size = counted(cases.len() as u64, "case");
        tell(format_args!("{}: {fault}, on a file of {size}", fault.name()));
        // The lines that a long file lacks after a time-out say nothing.
        if *fault != Fault::TimedOut || cases.len() <= KEPT_MISTAKES {
            for mistake in mistakes {
                tell_mistake(mistake, cases.len());
            }
        }
        if !run.errors.is_empty() {
            tell("the end of its standard error:");
            let errors = String::from_utf8_lossy(&run.errors);
            let earlier = errors.lines().count().saturating_sub(SHOWN_ERROR_LINES);
            for line in errors.lines().skip(earlier) {
                tell(format_args!("  {}", shown(line)));
            }
        }
        for hint in self.hints() {
            tell(hint);
        }
    }

    fn hints(&self) -> Vec<String> {
        let mut hints = Vec::from_iter(self.cause.as_ref().map(Cause::to_string));
        if matches!(self.finding.run.ending, Ending::Flooded) {
            hints.push("It was stopped for flooding its output.".into());
        }
        hints
    }

    fn json(&self) -> JsonFailure<'_> {
        let Finding { cases, fault, mistakes, run } = &self.finding;
        let mistake = mistakes.first().filter(|_| matches!(fault, Fault::Wrong(_)));
        JsonFailure {
            input: judge_input(cases),
            expected: &self.right_output,
            got: String::from_utf8_lossy(&run.output).into_owned(),
            repeats: self.repeats,
            case: mistake.filter(|mistake| mistake.expected.is_some()).map(|mistake| mistake.case),
        }
    }
}

fn tell_mistake<P: Judge>(mistake: &Mistake<P>, cases: usize) {
    let case = mistake.case;
    let got = match mistake.got.as_deref() {
        None => "nothing".into(),
        Some("") => "a blank line".into(),
        Some(line) => shown(line),
    };
    let Some((position, expected)) = mistake.position.zip(mistake.expected.as_ref()) else {
        match case > cases as u64 {
            true => tell(format_args!("after the last case: {got}")),
            false => tell(format_args!("before case {case}: {got}")),
        }
        return;
    };
    tell(format_args!("case {case}: {position}"));
    tell(format_args!("  expected: {expected}"));
    tell(format_args!("  got:      {got}"));
    if let Some(line) = mistake.got.as_deref().filter(|line| !line.is_empty()) {
        let agreed = expected.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
        tell(format_args!("            {}^", " ".repeat(agreed)));
    }
}

/// The start of one of the program's lines, fit for a terminal.
fn shown(line: &str) -> String {
    let start = String::from_iter(line.chars().take(SHOWN_CHARS));
    let ellipsis = if start.len() < line.len() { "..." } else { "" };
    escaped(&start) + ellipsis
}

fn mebibytes(bytes: u64) -> String {
    // Rounded up, so that a figure over a limit never looks equal to it.
    let tenths = (10 * bytes).div_ceil(1 << 20);
    format!("{}.{} MiB", tenths / 10, tenths % 10)
}
