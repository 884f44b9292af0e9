//! What `check` tells its user.

use std::io::{self, Write};

use minmoves_core::Quote;
use minmoves_core::input::Flaw;
use minmoves_core::judge::{Judge, Mistake, Score};

use crate::batch::output::Output;
use crate::cli::CheckArgs;
use crate::error::Status;
use crate::wording::{about_flaw, counted, write_json_line};

#[derive(Default, serde::Serialize)]
struct JsonMistake {
    case: Option<u64>,
    verdict: &'static str,
    got: Option<String>,
    expected: Option<String>,
    position: Option<String>,
}

pub struct Printer<'a, P> {
    args: &'a CheckArgs,
    first_wrong_case: Option<(u64, P)>,
}

impl<'a, P: Judge> Printer<'a, P> {
    pub fn new(args: &'a CheckArgs) -> Self {
        Self { args, first_wrong_case: None }
    }

    pub fn print(&mut self, mistake: Mistake<P>, out: &mut Output<'_>) -> io::Result<()> {
        out.note(Status::WrongAnswer);
        if let Some(position) = mistake.position {
            self.first_wrong_case.get_or_insert((mistake.case, position));
        }
        if self.args.json { print_json(mistake, out) } else { print_text(mistake, out) }
    }

    pub fn finish(&self, score: Score, out: &mut Output<'_>) -> io::Result<()> {
        // The mistakes come before what is said of them.
        out.flush()?;
        if let Some((case, position)) = self.first_wrong_case {
            out.tell(format!("case {case} is {position}"));
        }
        let has_mistakes = score.wrong + score.extra > 0;
        if let Some(case) = score.doubtful_from.filter(|_| has_mistakes) {
            out.tell(format!(
                "warning: from case {case} on, the marks may be out of step: there are too many \
                 mistakes to be sure which line answers which case"
            ));
        }
        if let Some(flaw) = score.flaw.filter(|_| !has_mistakes) {
            self.print_flaw(flaw, out)?;
        }
        if self.args.json {
            out.tell(summary(score));
            return Ok(());
        }
        writeln!(out, "{}", summary(score))
    }

    fn print_flaw(&self, flaw: Flaw, out: &mut Output<'_>) -> io::Result<()> {
        let level = if self.args.strict { "error" } else { "warning" };
        out.tell(format!("{level}: the answers are right, but {}", about_flaw(flaw)));
        if self.args.strict {
            out.note(Status::WrongAnswer);
            if self.args.json {
                write_json_line(out, &JsonMistake { verdict: "presentation", ..<_>::default() })?;
            }
        }
        Ok(())
    }
}

fn print_json<P: Judge>(mistake: Mistake<P>, out: &mut Output<'_>) -> io::Result<()> {
    let object = JsonMistake {
        case: Some(mistake.case),
        verdict: mistake.verdict.name(),
        got: mistake.got,
        expected: mistake.expected,
        position: mistake.position.map(|position| position.to_string()),
    };
    write_json_line(out, &object)
}

fn print_text<P>(mistake: Mistake<P>, out: &mut Output<'_>) -> io::Result<()> {
    write!(out, "case {}: {}: got ", mistake.case, mistake.verdict)?;
    print_quoted(mistake.got, out)?;
    out.write_all(b", expected ")?;
    print_quoted(mistake.expected, out)?;
    out.write_all(b"\n")
}

fn print_quoted(line: Option<String>, out: &mut Output<'_>) -> io::Result<()> {
    match line {
        Some(line) => write!(out, "{}", Quote::new(&line)),
        None => out.write_all(b"nothing"),
    }
}

fn summary(score: Score) -> String {
    let cases = counted(score.cases(), "case");
    let mut summary = format!("{cases}: {} right, {} wrong", score.right, score.wrong);
    if score.unjudged > 0 {
        summary += &format!(", {} unjudged", score.unjudged);
    }
    if score.extra > 0 {
        let at_least = if score.is_cut_off { "at least " } else { "" };
        summary += &format!("; {at_least}{}", counted(score.extra, "extra line"));
    }
    summary
}
