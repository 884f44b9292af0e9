use std::io::{self, BufWriter, Write};
use std::path::Path;

use minmoves_core::Quote;
use minmoves_core::input::Lines;
use minmoves_core::judge::{self, Judge, Mistake, Score, Verdict};

use crate::cli::Check;
use crate::context::Context;
use crate::failure::{Failure, Status, tell};
use crate::input::{self, InputCases, STANDARD_INPUT, judge_file};
use crate::presentation::{self, Presentation};
use crate::wording::{counted, write_json_line};

pub fn run<P: Judge>(args: &Check, context: &Context) -> Result<Status, Failure> {
    if [&args.input, &args.output] == [Path::new(STANDARD_INPUT); 2] {
        return Err(Failure::Usage("INPUT and OUTPUT cannot both be standard input".into()));
    }
    let solver = context.solver::<P>()?;
    let mut cases = InputCases::<P>::new(judge_file(&args.input, args.strict)?);
    let (output_origin, output) = input::open(&args.output)?;
    let mut output = Presentation::new(output);
    let mut printer = Printer::new(args);

    let lines = Lines::new(&mut output).map(|line| line.map_err(|e| output_origin.failure(e)));
    let marked = judge::mark(solver, &mut cases, lines, |mistake| {
        printer.print(mistake).map_err(Failure::Write)
    });
    let status = match &marked {
        _ if cases.has_error => Status::BadInput,
        Ok(score) if score.cases() == 0 && cases.file.reader.stated_count() != Some(0) => {
            return Err(Failure::BadInput("INPUT has no case, so nothing was checked".into()));
        }
        Ok(_) if !printer.has_printed => Status::Done,
        _ => Status::WrongAnswer,
    };
    if let Err(failure) = marked.and_then(|score| printer.finish(score).map_err(Failure::Write)) {
        return failure.unless_closed_pipe(status);
    }

    if let Some(flaw) = output.flaw().filter(|_| status == Status::Done) {
        tell(format_args!("warning: {}", presentation::warning(flaw, true)));
    }
    if let Some(fault) = fault_of_answer_file::<P>(args, solver) {
        tell(format_args!(
            "warning: the third file, ANSWER, {fault}; the one that was marked is the second, OUTPUT"
        ));
    }
    Ok(status)
}

/// Some test runners pass their files in another order, which would pass every program.
fn fault_of_answer_file<P: Judge>(args: &Check, solver: &P::Solver) -> Option<&'static str> {
    let answer = args.answer.as_deref()?;
    if answer.is_dir() {
        return Some("is a folder");
    }
    // A pipe can be read only once, and might never end.
    let is_file = |path: &Path| path != Path::new(STANDARD_INPUT) && path.is_file();
    if !is_file(&args.input) || !is_file(answer) {
        return None;
    }
    let mut cases = InputCases::<P>::new(judge_file(&args.input, false).ok()?);
    cases.is_quiet = true;
    let (origin, answer) = input::open(answer).ok()?;
    let lines = Lines::new(answer).map(|line| line.map_err(|error| origin.failure(error)));
    let mut is_wrong = false;
    let marked = judge::mark(solver, cases, lines, |mistake| {
        is_wrong |= !is_accepted(&mistake, args);
        Ok(())
    });
    (marked.is_ok() && is_wrong).then_some("is not itself right")
}

fn is_accepted<P>(mistake: &Mistake<P>, args: &Check) -> bool {
    args.any_shortest && mistake.verdict == Verdict::NotSmallest
}

#[derive(serde::Serialize)]
struct JsonMistake {
    case: u64,
    verdict: &'static str,
    got: Option<String>,
    expected: Option<String>,
    position: Option<String>,
}

struct Printer<'a, P> {
    args: &'a Check,
    out: BufWriter<io::StdoutLock<'static>>,
    has_printed: bool,
    first_wrong_case: Option<(u64, P)>,
    accepted_ties: u64,
}

impl<'a, P: Judge> Printer<'a, P> {
    fn new(args: &'a Check) -> Self {
        let out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        Self { args, out, has_printed: false, first_wrong_case: None, accepted_ties: 0 }
    }

    fn print(&mut self, mistake: Mistake<P>) -> io::Result<()> {
        if is_accepted(&mistake, self.args) {
            self.accepted_ties += 1;
            return Ok(());
        }
        let Mistake { case, position, verdict, got, expected, .. } = mistake;
        self.has_printed = true;
        self.first_wrong_case = self.first_wrong_case.or(position.map(|position| (case, position)));
        if self.args.json {
            let position = position.map(|position| position.to_string());
            let object = JsonMistake { case, verdict: verdict.name(), got, expected, position };
            return write_json_line(&mut self.out, &object);
        }
        write!(self.out, "case {case}: {verdict}: got ")?;
        self.print_quoted(got)?;
        self.out.write_all(b", expected ")?;
        self.print_quoted(expected)?;
        self.out.write_all(b"\n")
    }

    fn print_quoted(&mut self, line: Option<String>) -> io::Result<()> {
        match line {
            Some(line) => write!(self.out, "{}", Quote::new(&line)),
            None => self.out.write_all(b"nothing"),
        }
    }

    fn finish(&mut self, mut score: Score) -> io::Result<()> {
        score.right += self.accepted_ties;
        score.wrong -= self.accepted_ties;
        self.out.flush()?;
        if let Some((case, position)) = self.first_wrong_case {
            tell(format_args!("case {case} is {position}"));
        }
        if let Some(case) = score.doubtful_from.filter(|_| self.has_printed) {
            tell(format_args!(
                "warning: from case {case} on, the marks may be out of step: there are too many \
                 mistakes to be sure which line answers which case"
            ));
        }
        if self.args.json {
            tell(summary(score));
            return Ok(());
        }
        writeln!(self.out, "{}", summary(score))?;
        self.out.flush()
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
