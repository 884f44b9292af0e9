use minmoves_core::Solve;
use minmoves_core::judge::Judge;

use crate::batch::{self, JobLen};
use crate::cli;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::judge_file;

pub fn run<P: Judge + JobLen + 'static>(
    args: &cli::Judge,
    context: &Context,
) -> Result<Status, Failure> {
    let solver = context.solver::<P>()?;
    let file = judge_file::<P>(&args.file, args.strict)?;
    batch::run(
        context,
        file,
        P::TO_JUDGE,
        |cases, expected| {
            solver.expect_batch(expected);
            Ok(P::answers(solver, cases)?)
        },
        |number, case, out| {
            let answer = case.as_ref().map(|(_, answer)| answer).map_err(|bad| &bad.error);
            P::write_line(number, answer, out.text());
            Ok(())
        },
    )
}
