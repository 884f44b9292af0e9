use minmoves_core::Solve;

use crate::batch::Batch;
use crate::cli::Judge;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::judge_options;
use crate::judged::Judged;

pub fn run<P: Judged>(args: &Judge, context: &Context) -> Result<Status, Failure> {
    let solver = context.solver::<P>()?;
    let options = judge_options(args.strict);
    let expect = &|cases| solver.expect_batch(cases);
    let batch = Batch { path: &args.file, options, job_len: P::JUDGE_JOB_LEN, expect };
    batch.run(context, |number, case: Result<P, _>, out| {
        let answer = match case {
            Ok(position) => Ok(position.answer(solver)?),
            Err(bad) => Err(bad),
        };
        Ok(P::write_line(number, answer, &mut out.text)?)
    })
}
