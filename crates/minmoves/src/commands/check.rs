use std::io::{self, BufWriter, Write};
use std::path::Path;

use minmoves_core::Quote;
use minmoves_core::input::{Event, Lines};
use minmoves_core::judge::{self, Judge, Mistake, Score, Verdict};

use crate::cli::Check;
use crate::context::Context;
use crate::failure::{Failure, Status, tell};
use crate::input::{self, CaseFile, STANDARD_INPUT, judge_file};
use crate::wording::{counted, write_json_line};

#[derive(serde::Serialize)]
struct JsonMistake {
    case: u64,
    verdict: &'static str,
    got: Option<String>,
    expected: Option<String>,
    position: Option<String>,
}

pub fn run<P: Judge>(args: &Check, context: &Context) -> Result<Status, Failure> {
    if [&args.input, &args.output] == [Path::new(STANDARD_INPUT); 2] {
        return Err(Failure::Usage("INPUT and OUTPUT cannot both be standard input".into()));
    }
    let solver = context.solver::<P>()?;
    let CaseFile { origin, reader } = judge_file::<P>(&args.input, args.strict)?;
    let (output_origin, output) = input::open(&args.output)?;
    let lines = Lines::new(output).map(|line| line.map_err(|error| output_origin.failure(error)));

    let (mut has_message, mut is_input_bad) = (false, false);
    let cases = reader.filter_map(|event| {
        if let Some((message, is_error)) =
            event.as_ref().ok().and_then(|event| origin.message(event))
        {
            tell(message);
            (has_message, is_input_bad) = (true, is_input_bad || is_error);
        }
        match event {
            Ok(Event::Case(position)) => Some(Ok(Some(position))),
            Ok(Event::Bad(_)) => Some(Ok(None)),
            Ok(Event::Notice(_)) => None,
            Err(error) => Some(Err(origin.failure(error))),
        }
    });
    let (mut out, mut first_wrong) = (BufWriter::new(io::stdout().lock()), None);
    let mut ties = 0;
    let mut marked = judge::mark(solver, cases, lines, |mistake| {
        if args.any_shortest && mistake.verdict == Verdict::NotSmallest {
            ties += 1;
            return Ok(());
        }
        first_wrong = first_wrong.or(mistake.position.map(|position| (mistake.case, position)));
        Ok(print(mistake, args.json, &mut out)?)
    });
    if let Ok(score) = &mut marked {
        score.right += ties;
        score.wrong -= ties;
    }
    let status = match &marked {
        _ if is_input_bad => Status::BadInput,
        Ok(score) if score.cases() == 0 && has_message => {
            return Err(Failure::BadInput("INPUT has no case, so nothing was checked".into()));
        }
        Ok(score) if score.wrong + score.extra == 0 => Status::Done,
        _ => Status::WrongAnswer,
    };
    let finished = marked.and_then(|score| {
        out.flush()?;
        if let Some((case, position)) = first_wrong {
            tell(format_args!("case {case} is {position}"));
        }
        match args.json {
            true => tell(summary(score)),
            false => writeln!(out, "{}", summary(score)).and_then(|()| out.flush())?,
        }
        Ok(status)
    });
    finished.or_else(|failure| failure.unless_closed_pipe(status))
}

fn print<P: Judge>(mistake: Mistake<P>, json: bool, out: &mut impl Write) -> io::Result<()> {
    let Mistake { case, position, verdict, got, expected, .. } = mistake;
    if json {
        let (verdict, position) = (verdict.name(), position.map(|position| position.to_string()));
        return write_json_line(out, &JsonMistake { case, verdict, got, expected, position });
    }
    let [got, expected] = [got, expected]
        .map(|line| line.map_or("nothing".into(), |line| Quote::new(&line).to_string()));
    writeln!(out, "case {case}: {verdict}: got {got}, expected {expected}")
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
