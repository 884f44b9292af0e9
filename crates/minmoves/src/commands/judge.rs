use minmoves_core::Solve;
use minmoves_core::input::BadCase;
use minmoves_core::judge::Judge;

use crate::batch::output::Output;
use crate::batch::{self, Cases};
use crate::cli::{JudgeArgs, PuzzleName};
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::judge_file;

pub fn run<P: Judge>(args: &JudgeArgs, context: &Context) -> Result<Status, Error> {
    let solver = context.solver::<P>()?;
    let file = judge_file::<P>(&args.file, args.strict)?;
    let answer = |cases: Cases<'_, P>, out: &mut Output<'_>| {
        solver.expect_batch(cases.expected);
        P::write_lines(cases.first, &P::answers(solver, cases.positions)?, out.text());
        Ok(())
    };
    let refuse = |bad: &BadCase, out: &mut Output<'_>| {
        P::write_line(bad.case, Err(&bad.error), out.text());
        Ok(())
    };
    let job_len = match args.puzzle {
        PuzzleName::Grid => 4096,
        PuzzleName::Hash => 1024,
    };
    Ok(batch::run(context, file, job_len, &answer, &refuse))
}
