//! What `stress` tells its user.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use minmoves_core::judge::{Judge, Mistake};
use minmoves_stress::{
    Case, Diagnosis, FailedTrial, Failure, JudgeInput, KEPT_MISTAKES, Report, RunVerdict,
};

use super::words;
use crate::error::tell;
use crate::wording::{counted, mebibytes, seconds, shown, write_json_line};

const SHOWN_ERRORS_LEN: usize = 4 << 10;
const SHOWN_ERROR_LINES: usize = 20;

pub struct Printer<P> {
    pub report: Report<P>,
    /// `None` for the user's own file.
    pub seed: Option<u64>,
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
    largest_file: usize,
    right_cases: Option<usize>,
}

#[derive(serde::Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: Cow<'a, str>,
    got: Cow<'a, str>,
    repeats: bool,
    case: Option<u64>,
    case_in_file: Option<u32>,
    distance: Option<usize>,
    hints: Vec<String>,
    ending: Option<String>,
    stderr: Cow<'a, str>,
}

impl<P: Judge> Printer<P> {
    pub fn print(&self, json: bool) -> io::Result<()> {
        if !json || self.report.failure.is_some() {
            self.tell_outcome();
            self.tell_record();
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if json {
            write_json_line(&mut out, &self.json())?;
        } else if let Some(failure) = &self.report.failure {
            write!(out, "{}", JudgeInput(&failure.trial.cases))?;
        }
        out.flush()
    }

    fn tell_outcome(&self) {
        let Report { failure, record, .. } = &self.report;
        let cases = counted(record.passed_cases as u64, "case");
        let Some(failure) = failure else {
            return tell(format_args!(
                "passed: {cases}; the largest file had {}",
                record.largest_file
            ));
        };
        if !failure.trial.verdict.ends_search() {
            tell(format_args!("every answer was right: {cases}"));
        }
        tell_failure(failure);
        if let Some(cause) = words::of_cause(&self.report) {
            tell(cause);
        }
    }

    fn tell_record(&self) {
        let Report { failure, limits, record } = &self.report;
        let own_name = failure.as_ref().and_then(|failure| failure.trial.verdict.warning_name());
        for warning in record.warnings.iter().filter(|warning| warning.warning_name() != own_name) {
            tell(format_args!("warning: {}", words::of_verdict(warning)));
        }
        tell(words::of_limits(*limits, record.heap_mebibytes));
        let memory = record.peak_memory.map_or("unknown".into(), mebibytes);
        tell(format_args!("slowest run: {}; peak memory: {memory}", seconds(record.slowest)));
        if let Some(seed) = self.seed {
            tell(format_args!("seed: {seed}"));
        }
    }

    fn json(&self) -> Json<'_> {
        let Report { failure, record, .. } = &self.report;
        Json {
            verdict: failure.as_ref().map_or("passed", |failure| failure.trial.verdict.name()),
            seed: self.seed,
            failure: failure
                .as_ref()
                .map(|failure| json_failure(failure, words::of_cause(&self.report))),
            slowest_seconds: record.slowest.as_secs_f64(),
            peak_memory_bytes: record.peak_memory,
            warnings: record.warnings.iter().filter_map(RunVerdict::warning_name).collect(),
            passed_cases: record.passed_cases,
            largest_file: record.largest_file,
            right_cases: self.seed.is_none().then_some(record.right_in_first_run),
        }
    }
}

fn json_failure<P: Judge>(failure: &Failure<P>, cause: Option<String>) -> JsonFailure<'_> {
    let FailedTrial { cases, verdict, mistakes, .. } = &failure.trial;
    let mistake = mistakes.first().filter(|mistake| mistake.position.is_some());
    let case =
        mistake.filter(|_| matches!(verdict, RunVerdict::Wrong(_))).map(|mistake| mistake.case);
    let blamed = case.map_or(cases.len(), |case| case as usize);
    JsonFailure {
        input: JudgeInput(cases).to_string(),
        expected: String::from_utf8_lossy(&failure.trial.right_output),
        got: String::from_utf8_lossy(failure.trial.output()),
        repeats: failure.diagnosis != Some(Diagnosis::DidNotRepeat),
        case,
        case_in_file: cases[blamed - 1].number_in_file,
        distance: failure.distance,
        hints: Vec::from_iter(cause),
        ending: matches!(verdict, RunVerdict::Crashed(_) | RunVerdict::Threw)
            .then(|| words::of_verdict(verdict)),
        stderr: end_of_errors(&failure.trial),
    }
}

fn end_of_errors<P>(trial: &FailedTrial<P>) -> Cow<'_, str> {
    let errors = trial.errors();
    String::from_utf8_lossy(&errors[errors.len().saturating_sub(SHOWN_ERRORS_LEN)..])
}

fn tell_failure<P: Judge>(failure: &Failure<P>) {
    let trial = &failure.trial;
    let headline = format!("{}: {}", trial.verdict.name(), words::of_verdict(&trial.verdict));
    if failure.is_of_any_input {
        tell(format_args!("{headline}, on any input"));
    } else {
        tell(format_args!(
            "{headline}, on a file of {}",
            counted(trial.cases.len() as u64, "case")
        ));
        tell_cases(trial);
    }
    if trial.verdict == RunVerdict::Flooded {
        let output = String::from_utf8_lossy(trial.output());
        tell(format_args!("its first line: {}", shown(output.lines().next().unwrap_or_default())));
    }
    tell_errors(trial);
    if let Some(distance) = failure.distance {
        let nearer = match failure.nearer_passed {
            true => ", and the cases tried at all nearer distances passed",
            false => "",
        };
        tell(format_args!("The case is at distance {distance}{nearer}."));
    }
}

fn tell_errors<P>(trial: &FailedTrial<P>) {
    // Java indents its traces with tabs.
    let tell_line = |line: &str| tell(format_args!("  {}", shown(&line.replace('\t', "    "))));
    let report = trial.error_report().filter(|_| trial.verdict.ends_search());
    let errors = end_of_errors(trial);
    // A report that ends the program has the place in the code at its top.
    if let Some(report) = &report {
        tell("the start of its error report:");
        report.lines().take(SHOWN_ERROR_LINES).for_each(tell_line);
    } else if !errors.is_empty() {
        tell("the end of its standard error:");
        let earlier = errors.lines().count().saturating_sub(SHOWN_ERROR_LINES);
        errors.lines().skip(earlier).for_each(tell_line);
    }
}

fn tell_cases<P: Judge>(FailedTrial { cases, verdict, mistakes, .. }: &FailedTrial<P>) {
    let is_short = cases.len() <= KEPT_MISTAKES;
    // The lines of a flood say nothing, nor do those that a long file lacks after a time-out.
    let mistakes = match verdict {
        RunVerdict::Flooded => &[],
        RunVerdict::TimedOut { .. } if !is_short => &[],
        _ => &mistakes[..],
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
