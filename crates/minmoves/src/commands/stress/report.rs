//! What `stress` tells its user.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use minmoves_core::judge::{Judge, Mistake};

use super::cause::Cause;
use super::fault::Fault;
use super::program::Ending;
use super::trial::{Finding, JudgeInput, KEPT_MISTAKES, Record};
use crate::cli::PuzzleName;
use crate::failure::tell;
use crate::marking::about_flaw;
use crate::wording::{counted, escaped, write_json_line};

const SHOWN_ERRORS_LEN: usize = 4 << 10;
const SHOWN_ERROR_LINES: usize = 20;
const SHOWN_CHARS: usize = 200;

/// What the grid's judge allows. The limits for Colour Hash are not known.
const GRID_TIME: Duration = Duration::from_secs(3);
const GRID_MEBIBYTES: u64 = 32;

pub struct Report<P> {
    pub puzzle: PuzzleName,
    /// `None` for the user's own file.
    pub seed: Option<u64>,
    pub failed: Option<Failed<P>>,
    pub record: Record,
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
    seed: Option<u64>,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
    slowest_seconds: f64,
    peak_memory_bytes: Option<u64>,
    warnings: Vec<&'static str>,
    passed_cases: usize,
}

#[derive(serde::Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: &'a str,
    got: String,
    repeats: bool,
    case: Option<u64>,
    hints: Vec<String>,
    ending: Option<String>,
    stderr: Cow<'a, str>,
}

impl<P: Judge> Report<P> {
    pub fn print(&self, json: bool) -> io::Result<()> {
        match &self.failed {
            None if json => self.tell_warnings(),
            None => {
                tell(format_args!("passed: {}", counted(self.record.passed_cases as u64, "case")));
                self.tell_record();
            }
            Some(failed) => {
                failed.tell();
                self.tell_record();
            }
        }
        let mut out = BufWriter::new(io::stdout().lock());
        match &self.failed {
            _ if json => write_json_line(&mut out, &self.json())?,
            Some(failed) => write!(out, "{}", JudgeInput(&failed.finding.cases))?,
            None => {}
        }
        out.flush()
    }

    fn tell_record(&self) {
        self.tell_warnings();
        let memory = self.record.peak_memory.map_or("unknown".into(), mebibytes);
        tell(format_args!("slowest run: {}; peak memory: {memory}", seconds(self.record.slowest)));
        if let Some(seed) = self.seed {
            tell(format_args!("seed: {seed}"));
        }
    }

    fn tell_warnings(&self) {
        if let Some(line) = self.record.complaint.as_ref().filter(|_| self.failed.is_none()) {
            tell(format_args!("note: its standard error says: {}", shown(line)));
        }
        for (_, words) in self.warnings() {
            tell(format_args!("warning: {words}"));
        }
    }

    /// Each warning's name and words.
    fn warnings(&self) -> Vec<(&'static str, String)> {
        let Record { slowest, peak_memory, flaw, .. } = self.record;
        let is_grid = matches!(self.puzzle, PuzzleName::Grid);
        let mut warnings = Vec::new();
        if let Some(peak) = peak_memory.filter(|&peak| is_grid && peak > GRID_MEBIBYTES << 20) {
            let peak = mebibytes(peak);
            let words =
                format!("it used {peak} of memory, and the judge allows {GRID_MEBIBYTES} MiB");
            warnings.push(("memory", words));
        }
        if let Some(flaw) = flaw {
            let praise = if self.failed.is_none() { "the answers are right, but " } else { "" };
            warnings.push(("presentation", format!("{praise}{}", about_flaw(flaw))));
        }
        if is_grid && slowest > GRID_TIME {
            let allowed = GRID_TIME.as_secs();
            let words =
                format!("a run took {}, and the judge allows {allowed} s", seconds(slowest));
            warnings.push(("time", words));
        }
        warnings
    }

    fn json(&self) -> Json<'_> {
        Json {
            verdict: self.failed.as_ref().map_or("passed", |failed| failed.finding.fault.name()),
            seed: self.seed,
            failure: self.failed.as_ref().map(Failed::json),
            slowest_seconds: self.record.slowest.as_secs_f64(),
            peak_memory_bytes: self.record.peak_memory,
            warnings: self.warnings().into_iter().map(|(name, _)| name).collect(),
            passed_cases: self.record.passed_cases,
        }
    }
}

impl<P: Judge> Failed<P> {
    fn tell(&self) {
        let Finding { cases, fault, mistakes, run, .. } = &self.finding;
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
            let errors = self.end_of_errors();
            let earlier = errors.lines().count().saturating_sub(SHOWN_ERROR_LINES);
            for line in errors.lines().skip(earlier) {
                tell(format_args!("  {}", shown(line)));
            }
        }
        for hint in self.hints() {
            tell(hint);
        }
    }

    fn end_of_errors(&self) -> Cow<'_, str> {
        let errors = &self.finding.run.errors;
        String::from_utf8_lossy(&errors[errors.len().saturating_sub(SHOWN_ERRORS_LEN)..])
    }

    fn hints(&self) -> Vec<String> {
        let mut hints = Vec::from_iter(self.cause.as_ref().map(Cause::to_string));
        if matches!(self.finding.run.ending, Ending::Flooded) {
            hints.push("It was stopped for flooding its output.".into());
        }
        hints
    }

    fn json(&self) -> JsonFailure<'_> {
        let Finding { cases, fault, mistakes, run, .. } = &self.finding;
        let mistake = mistakes.first().filter(|_| matches!(fault, Fault::Wrong(_)));
        JsonFailure {
            input: JudgeInput(cases).to_string(),
            expected: &self.right_output,
            got: String::from_utf8_lossy(&run.output).into_owned(),
            repeats: self.repeats,
            case: mistake.filter(|mistake| mistake.expected.is_some()).map(|mistake| mistake.case),
            hints: self.hints(),
            ending: matches!(fault, Fault::Crashed(_)).then(|| fault.to_string()),
            stderr: self.end_of_errors(),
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

/// Rounded up, like [`mebibytes`], so that a figure over a limit never looks equal to it.
fn seconds(time: Duration) -> String {
    let millis = time.as_nanos().div_ceil(1_000_000);
    format!("{}.{:03} s", millis / 1000, millis % 1000)
}

fn mebibytes(bytes: u64) -> String {
    let tenths = (10 * bytes).div_ceil(1 << 20);
    format!("{}.{} MiB", tenths / 10, tenths % 10)
}
