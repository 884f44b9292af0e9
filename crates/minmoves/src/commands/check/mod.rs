//! Marking an output. INPUT is answered as `judge` answers it, and the marks are given in turn.

mod answer_file;
mod printer;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use minmoves_core::Solve;
use minmoves_core::input::BadCase;
use minmoves_core::judge::{Answered, Judge, Marker};

use self::answer_file::AnswerFile;
use self::printer::Printer;
use crate::batch::output::Output;
use crate::batch::{self, Cases, pipeline};
use crate::cli::CheckArgs;
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::{self, Origin, STANDARD_INPUT, Stream, judge_file};

/// More cases than one read of the file gives, so that all jobs are alike and none waits long for its turn.
const JOB_LEN: usize = 4096;

pub fn run<P: Judge>(args: &CheckArgs, context: &Context) -> Result<Status, Error> {
    let paths = [&args.input, &args.output].into_iter().chain(&args.answer);
    if paths.filter(|path| *path == Path::new(STANDARD_INPUT)).count() > 1 {
        return Err(Error::Usage("only one of the files can be standard input".into()));
    }
    let solver = context.solver::<P>()?;
    let file = judge_file::<P>(&args.input, args.strict)?;
    let checker = Mutex::new(Checker::open(args)?);
    let lock = || checker.lock().unwrap_or_else(PoisonError::into_inner);

    let answer = |cases: Cases<'_, P>, out: &mut Output<'_>| {
        solver.expect_batch(cases.expected);
        let answered = Answered::new(solver, cases.first, cases.positions)?;
        out.take_turn();
        lock().add(&answered, out)
    };
    let refuse = |_: &BadCase, out: &mut Output<'_>| {
        out.take_turn();
        lock().add_bad_case(out)
    };
    let status = batch::run(context, file, JOB_LEN, &answer, &refuse);

    let checker = checker.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(pipeline::run_once(context, |out| {
        out.note(status);
        checker.finish(status != Status::BadInput, out)
    }))
}

/// ANSWER is marked first at each step, since the marks of OUTPUT mean nothing if it is wrong.
struct Checker<'a, P: Judge> {
    answer_file: Option<AnswerFile<P>>,
    output: Marker<P, Stream>,
    origin: Origin,
    printer: Printer<'a, P>,
}

impl<'a, P: Judge> Checker<'a, P> {
    fn open(args: &'a CheckArgs) -> Result<Self, Error> {
        let (origin, stream) = input::open(&args.output)?;
        Ok(Self {
            answer_file: AnswerFile::open(args)?,
            output: Marker::new(stream, args.any_shortest),
            origin,
            printer: Printer::new(args),
        })
    }

    fn add(&mut self, cases: &Answered<'_, P>, out: &mut Output<'_>) -> Result<(), Error> {
        if let Some(file) = &mut self.answer_file {
            file.add(cases)?;
        }
        let marked = self.output.add(cases, &mut |mistake| self.printer.print(mistake, out));
        marked.map_err(|error| self.origin.error(error))
    }

    fn add_bad_case(&mut self, out: &mut Output<'_>) -> Result<(), Error> {
        if let Some(file) = &mut self.answer_file {
            file.add_bad_case()?;
        }
        let marked = self.output.add_bad_case(&mut |mistake| self.printer.print(mistake, out));
        marked.map_err(|error| self.origin.error(error))
    }

    /// If INPUT has errors, lines after its last case may be right ones for cases that were not read.
    fn finish(mut self, is_input_good: bool, out: &mut Output<'_>) -> Result<(), Error> {
        if let Some(file) = self.answer_file {
            file.finish(is_input_good)?;
        }
        let marked =
            self.output.finish(is_input_good, &mut |mistake| self.printer.print(mistake, out));
        let mut score = marked.map_err(|error| self.origin.error(error))?;
        score.flaw = score.flaw.filter(|_| is_input_good);
        self.printer.finish(score, out).map_err(Error::Write)
    }
}
