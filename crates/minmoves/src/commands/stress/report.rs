//! What `stress` tells its user.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use minmoves_core::judge::{Answered, Judge, Mistake};
use minmoves_core::{Solve, TableError};

use super::cause::Cause;
use super::inquiry::{Evidence, Retry};
use super::limits::Limits;
use super::record::Record;
use super::trial::{Case, FailedTrial, JudgeInput, KEPT_MISTAKES, positions};
use super::verdict::RunVerdict;
use crate::error::tell;
use crate::wording::{counted, mebibytes, seconds, shown, write_json_line};

const SHOWN_ERRORS_LEN: usize = 4 << 10;
const SHOWN_ERROR_LINES: usize = 20;

pub struct Report<P> {
    /// `None` for the user's own file.
    pub seed: Option<u64>,
    /// `None` for a pass.
    pub counterexample: Option<Counterexample<P>>,
    pub limits: Limits,
    pub record: Record,
}

/// A failing file, with all that is said of it.
pub struct Counterexample<P> {
    evidence: Evidence<P>,
    cause: Option<Cause>,
    right_output: String,
    /// If the file is one case, and that is to blame.
    distance: Option<usize>,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    verdict: &'static str,
    seed: Option<u64>,
    #[serde(flatten)]
    counterexample: Option<JsonCounterexample<'a>>,
    slowest_seconds: f64,
    peak_memory_bytes: Option<u64>,
    warnings: Vec<&'static str>,
    passed_cases: usize,
    largest_file: usize,
    right_cases: Option<usize>,
}

#[derive(serde::Serialize)]
struct JsonCounterexample<'a> {
    input: String,
    expected: &'a str,
    got: Cow<'a, str>,
    repeats: bool,
    case: Option<u64>,
    case_in_file: Option<u32>,
    distance: Option<usize>,
    hints: Vec<String>,
    ending: Option<String>,
    stderr: Cow<'a, str>,
}

impl<P: Judge> Report<P> {
    pub fn print(&self, json: bool) -> io::Result<()> {
        match &self.counterexample {
            None if json => {}
            None => {
                let cases = counted(self.record.passed_cases as u64, "case");
                let largest = self.record.largest_file;
                tell(format_args!("passed: {cases}; the largest file had {largest}"));
                self.tell_record();
            }
            Some(counterexample) => {
                if !counterexample.trial().verdict.ends_search() {
                    let cases = counted(self.record.passed_cases as u64, "case");
                    tell(format_args!("every answer was right: {cases}"));
                }
                counterexample.tell();
                self.tell_record();
            }
        }
        let mut out = BufWriter::new(io::stdout().lock());
        match &self.counterexample {
            _ if json => write_json_line(&mut out, &self.json())?,
            Some(counterexample) => write!(out, "{}", JudgeInput(&counterexample.trial().cases))?,
            None => {}
        }
        out.flush()
    }

    fn verdict_name(&self) -> &'static str {
        self.counterexample.as_ref().map_or("passed", |found| found.trial().verdict.name())
    }

    fn tell_record(&self) {
        for warning in &self.record.warnings {
            if warning.name() != self.verdict_name() {
                tell(format_args!("warning: {warning}"));
            }
        }
        tell(self.limits);
        let memory = self.record.peak_memory.map_or("unknown".into(), mebibytes);
        tell(format_args!("slowest run: {}; peak memory: {memory}", seconds(self.record.slowest)));
        if let Some(seed) = self.seed {
            tell(format_args!("seed: {seed}"));
        }
    }

    fn json(&self) -> Json<'_> {
        Json {
            verdict: self.verdict_name(),
            seed: self.seed,
            counterexample: self.counterexample.as_ref().map(Counterexample::json),
            slowest_seconds: self.record.slowest.as_secs_f64(),
            peak_memory_bytes: self.record.peak_memory,
            warnings: self.record.warnings.iter().filter_map(RunVerdict::warning_name).collect(),
            passed_cases: self.record.passed_cases,
            largest_file: self.record.largest_file,
            right_cases: self.seed.is_none().then_some(self.record.right_in_first_run),
        }
    }
}

impl<P: Judge> Counterexample<P> {
    pub fn new(
        solver: &P::Solver,
        evidence: Evidence<P>,
        cause: Option<Cause>,
    ) -> Result<Self, TableError> {
        let positions = positions(&evidence.trial.cases);
        let right_output =
            String::from_utf8_lossy(Answered::new(solver, 1, &positions)?.right_lines()).into();
        let distance = match positions[..] {
            [position] if !evidence.is_of_any_input => Some(solver.distance(position)?),
            _ => None,
        };
        Ok(Self { evidence, cause, right_output, distance })
    }

    fn trial(&self) -> &FailedTrial<P> {
        &self.evidence.trial
    }

    fn tell(&self) {
        let FailedTrial { cases, verdict, run, .. } = self.trial();
        if self.evidence.is_of_any_input {
            tell(format_args!("{}: {verdict}, on any input", verdict.name()));
        } else {
            let size = counted(cases.len() as u64, "case");
            tell(format_args!("{}: {verdict}, on a file of {size}", verdict.name()));
            self.tell_cases();
        }
        if !run.errors.is_empty() {
            tell("the end of its standard error:");
            let errors = self.end_of_errors();
            let earlier = errors.lines().count().saturating_sub(SHOWN_ERROR_LINES);
            for line in errors.lines().skip(earlier) {
                tell(format_args!("  {}", shown(line)));
            }
        }
        if let Some(distance) = self.distance {
            let nearer = match self.evidence.nearer_passed {
                true => ", and the cases tried at all nearer distances passed",
                false => "",
            };
            tell(format_args!("The case is at distance {distance}{nearer}."));
        }
        if let Some(cause) = &self.cause {
            tell(cause);
        }
    }

    fn tell_cases(&self) {
        let FailedTrial { cases, verdict, marks, .. } = self.trial();
        let is_short = cases.len() <= KEPT_MISTAKES;
        // The lines of a flood say nothing, nor do those that a long file lacks after a time-out.
        let mistakes = match verdict {
            RunVerdict::Flooded => &[],
            RunVerdict::TimedOut { .. } if !is_short => &[],
            _ => &marks.mistakes[..],
        };
        // Cases that are right may be what sets the failure up.
        for (number, case) in (1..).zip(cases) {
            let is_mistaken =
                |mistake: &Mistake<P>| mistake.case == number && mistake.position.is_some();
            let is_told = is_short || (mistakes.is_empty() && number == cases.len() as u64);
            if is_told && !mistakes.iter().any(is_mistaken) {
                tell_case(number, case);
            }
        }
        // Where the output stops short, the first case without a line says it all.
        for alike in mistakes.chunk_by(|a, b| a.got.is_none() && b.got.is_none()) {
            tell_mistake(&alike[0], cases);
        }
    }

    fn end_of_errors(&self) -> Cow<'_, str> {
        let errors = &self.trial().run.errors;
        String::from_utf8_lossy(&errors[errors.len().saturating_sub(SHOWN_ERRORS_LEN)..])
    }

    fn json(&self) -> JsonCounterexample<'_> {
        let FailedTrial { cases, verdict, marks, run } = self.trial();
        let mistake = marks.mistakes.first().filter(|mistake| mistake.position.is_some());
        let case =
            mistake.filter(|_| matches!(verdict, RunVerdict::Wrong(_))).map(|mistake| mistake.case);
        let blamed = case.map_or(cases.len(), |case| case as usize);
        JsonCounterexample {
            input: JudgeInput(cases).to_string(),
            expected: &self.right_output,
            got: String::from_utf8_lossy(&run.output),
            repeats: self.evidence.retry != Retry::Passed,
            case,
            case_in_file: cases[blamed - 1].number_in_file,
            distance: self.distance,
            hints: self.cause.iter().map(Cause::to_string).collect(),
            ending: matches!(verdict, RunVerdict::Crashed(_)).then(|| verdict.to_string()),
            stderr: self.end_of_errors(),
        }
    }
}

fn tell_case<P: Judge>(number: u64, case: &Case<P>) {
    let origin = case.number_in_file.map(|number| format!(" (case {number} of your file)"));
    tell(format_args!("case {number}{}: {}", origin.unwrap_or_default(), case.position));
}

fn tell_mistake<P: Judge>(mistake: &Mistake<P>, cases: &[Case<P>]) {
    let number = mistake.case;
    let got = match mistake.got.as_deref() {
        None => "nothing".into(),
        Some("") => "a blank line".into(),
        Some(line) => shown(line),
    };
    let Some(case) = cases.get(number as usize - 1) else {
        return tell(format_args!("after the last case: {got}"));
    };
    let Some(expected) = &mistake.expected else {
        return tell(format_args!("before case {number}: {got}"));
    };
    tell_case(number, case);
    tell(format_args!("  expected: {expected}"));
    tell(format_args!("  got:      {got}"));
    if let Some(line) = mistake.got.as_deref().filter(|line| !line.is_empty()) {
        let agreed = expected.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
        tell(format_args!("            {}^", " ".repeat(agreed)));
    }
}
