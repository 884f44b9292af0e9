use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;

use minmoves_core::Quote;
use minmoves_core::input::{Event, Lines, Reader};

use super::{counted, write_json_line};
use crate::cli::Check;
use crate::context::Context;
use crate::failure::{Failure, Status, tell};
use crate::input::{self, Name, STANDARD_INPUT, Stream, judge_options};
use crate::judged::{Judged, Verdict};

/// After this many extra lines the output is runaway, and the rest is not read.
const MAX_EXTRA_LINES: u64 = 20;
/// Blank lines at the end are forgiven up to here.
const MAX_BLANK_LINES: u64 = 1000;

#[derive(serde::Serialize)]
struct Mistake<'a> {
    case: u64,
    verdict: Verdict,
    got: Option<&'a str>,
    expected: Option<&'a str>,
}

struct Marker {
    name: Name,
    lines: Lines<Stream>,
    /// Lines read but not yet marked.
    ahead: VecDeque<String>,
    json: bool,
    right: u64,
    wrong: u64,
    unjudged: u64,
    extra: u64,
}

pub fn run<P: Judged>(args: &Check, context: &Context) -> Result<Status, Failure> {
    if [&args.input, &args.output] == [Path::new(STANDARD_INPUT); 2] {
        return Err(Failure::Usage("INPUT and OUTPUT cannot both be standard input".into()));
    }
    let solver = context.solver::<P>()?;
    let (input_name, input) = input::open(&args.input)?;
    let (name, output) = input::open(&args.output)?;
    let (lines, ahead) = (Lines::new(output), VecDeque::new());
    let mut marker =
        Marker { name, lines, ahead, json: args.json, right: 0, wrong: 0, unjudged: 0, extra: 0 };

    let mut is_input_bad = false;
    for event in Reader::<P, _>::new(input, judge_options(args.strict)) {
        let event = event.map_err(|error| input_name.failure(error))?;
        if let Some((message, is_error)) = input_name.message(&event) {
            tell(message);
            is_input_bad |= is_error;
        }
        match event {
            Event::Case(position) => {
                let mut expected = Vec::new();
                P::write_line(marker.next_case(), Ok(position.answer(solver)?), &mut expected)?;
                marker.mark(position, String::from_utf8_lossy(&expected).trim_end())?;
            }
            Event::Bad(_) => {
                marker.next_line()?;
                marker.unjudged += 1;
            }
            Event::Notice(_) => {}
        }
    }
    marker.finish()?;
    Ok(match (is_input_bad, marker.wrong + marker.extra) {
        (true, _) => Status::BadInput,
        (false, 0) => Status::Done,
        (false, _) => Status::WrongAnswer,
    })
}

impl Marker {
    fn next_case(&self) -> u64 {
        self.right + self.wrong + self.unjudged + 1
    }

    fn next_line(&mut self) -> Result<Option<String>, Failure> {
        self.peek()?;
        Ok(self.ahead.pop_front())
    }

    fn peek(&mut self) -> Result<Option<&str>, Failure> {
        if self.ahead.is_empty()
            && let Some(line) = self.lines.next()
        {
            self.ahead.push_back(line.map_err(|error| self.name.failure(error))?);
        }
        Ok(self.ahead.front().map(String::as_str))
    }

    fn mark<P: Judged>(&mut self, position: P, expected: &str) -> Result<(), Failure> {
        let got = match self.next_line()? {
            Some(line) if line != expected => self.realign(position, line, expected)?,
            got => got,
        };
        let verdict = match got.as_deref() {
            Some(got) if got == expected => {
                self.right += 1;
                return Ok(());
            }
            None | Some("") => Verdict::MissingLine,
            Some(got) => position.verdict(got, expected),
        };
        self.report(verdict, got.as_deref(), Some(expected))?;
        self.wrong += 1;
        Ok(())
    }

    /// The line for this case, where the lines after a wrong one show that one was added or left out.
    fn realign<P: Judged>(
        &mut self,
        position: P,
        line: String,
        expected: &str,
    ) -> Result<Option<String>, Failure> {
        let case = self.next_case();
        let is_no_answer = P::label(&line).is_none()
            && matches!(position.verdict(&line, expected), Verdict::Unreadable);
        // Labels that are all one too high are wrong labels, not a missing line.
        let were_labels_right = self.right > 0;
        let Some(next) = self.peek()? else { return Ok(Some(line)) };
        if is_no_answer && (next == expected || P::label(next) == Some(case)) {
            self.report(Verdict::ExtraLine, Some(&line), None)?;
            self.extra += 1;
            self.next_line()
        } else if were_labels_right
            && (P::label(&line), P::label(next)) == (Some(case + 1), Some(case + 2))
        {
            self.ahead.push_front(line);
            Ok(None)
        } else {
            Ok(Some(line))
        }
    }

    fn report(
        &self,
        verdict: Verdict,
        got: Option<&str>,
        expected: Option<&str>,
    ) -> io::Result<()> {
        let (case, out) = (self.next_case(), &mut io::stdout().lock());
        if self.json {
            return write_json_line(out, &Mistake { case, verdict, got, expected });
        }
        let [got, expected] = [got, expected]
            .map(|line| line.map_or("nothing".into(), |line| Quote::new(line).to_string()));
        writeln!(out, "case {case}: {}: got {got}, expected {expected}", verdict.in_words())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let (mut left, mut trailing) = (MAX_EXTRA_LINES, 0);
        while left > 0
            && let Some(line) = self.next_line()?
        {
            trailing += 1;
            if !line.is_empty() || trailing > MAX_BLANK_LINES {
                self.report(Verdict::ExtraLine, Some(&line), None)?;
                (self.extra, left) = (self.extra + 1, left - 1);
            }
        }
        let cases = counted(self.next_case() - 1, "case");
        let mut summary = format!("{cases}: {} right, {} wrong", self.right, self.wrong);
        if self.unjudged > 0 {
            summary += &format!(", {} unjudged", self.unjudged);
        }
        if self.extra > 0 {
            let at_least = if left == 0 { "at least " } else { "" };
            summary += &format!("; {at_least}{}", counted(self.extra, "extra line"));
        }
        if self.json {
            tell(summary);
        } else {
            writeln!(io::stdout(), "{summary}")?;
        }
        Ok(())
    }
}
