use crate::batch::Batch;
use crate::cli::Judge;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::judge_options;
use crate::judged::Judged;

pub fn run<P: Judged>(args: &Judge, context: &Context) -> Result<Status, Failure> {
    let solver = context.solver::<P>()?;
    let options = judge_options(args.strict);
    Batch { path: &args.file, options, job_len: P::JUDGE_JOB_LEN, expect: &|_| () }
        .run(context, |number, case, out| P::write_line(&solver, number, case, out))
}
