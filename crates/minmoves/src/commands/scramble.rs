use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, Scrambler, Seed, TestCases, seeds};

use crate::batch::output::Output;
use crate::batch::pipeline::{self, Job};
use crate::cli::ScrambleArgs;
use crate::context::Context;
use crate::error::{Error, Status, tell};

/// From this distance on, one position is a job's worth of work.
const SLOW_DISTANCE: i64 = 25;
const DEFAULT_TESTS: u64 = 1000;
/// The test cases that are shuffled together.
const SHUFFLED_TESTS: u64 = 20_000;

pub fn run<P: Scramble + Judge>(args: &ScrambleArgs, context: &Context) -> Result<Status, Error> {
    if args.tests { write_tests::<P>(args, context) } else { write_scrambles::<P>(args, context) }
}

fn write_tests<P: Scramble + Judge>(
    args: &ScrambleArgs,
    context: &Context,
) -> Result<Status, Error> {
    let mut cases = TestCases::<P>::new(context.solver::<P>()?, seed(args))?;
    let mut left = args.count.unwrap_or(DEFAULT_TESTS);
    Ok(pipeline::run_once(context, |out| {
        writeln!(out, "{left}").map_err(Error::Write)?;
        while left > 0 {
            let count = left.min(SHUFFLED_TESTS);
            write_cases(&cases.draw_shuffled(count as usize)?, out)?;
            left -= count;
        }
        Ok(())
    }))
}

fn write_scrambles<P: Scramble + Judge>(
    args: &ScrambleArgs,
    context: &Context,
) -> Result<Status, Error> {
    let (scrambler, job_len) = match (args.distance, args.ties) {
        (None, false) => (Scrambler::<P>::uniform(), 4096),
        (distances, ties) => {
            // No distance is negative, and the scrambler says what they are.
            let unsigned = |distance| usize::try_from(distance).unwrap_or(usize::MAX);
            let range = distances.map(|(first, last)| unsigned(first)..=unsigned(last));
            let is_slow = distances.is_some_and(|(_, last)| last >= SLOW_DISTANCE);
            (Scrambler::new(context.solver::<P>()?, range, ties)?, if is_slow { 1 } else { 32 })
        }
    };
    let mut left = args.count.unwrap_or(1);
    warn_of_uncovered_range::<P>(args, left);
    let mut seeds = seeds(seed(args));
    writeln!(io::stdout(), "{left}").map_err(Error::Write)?;

    let next = || {
        let task = Vec::from_iter(seeds.by_ref().take(left.min(job_len) as usize));
        left -= task.len() as u64;
        Ok((!task.is_empty()).then_some(Job { task, is_worth_threads: left > 0 }))
    };
    let work = |seeds: Vec<Seed>, out: &mut Output<'_>| write_cases(&scrambler.draw(&seeds)?, out);
    Ok(pipeline::run(context, job_len as usize, next, work))
}

fn seed(args: &ScrambleArgs) -> u64 {
    args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(());
        tell(format_args!("seed: {seed}"));
        seed
    })
}

fn write_cases<P: Judge>(cases: &[P], out: &mut Output<'_>) -> Result<(), Error> {
    for case in cases {
        writeln!(out, "{}", case.to_input()).map_err(Error::Write)?;
    }
    Ok(())
}

/// The cases take each distance in turn, so too few never reach the last.
fn warn_of_uncovered_range<P: Scramble>(args: &ScrambleArgs, count: u64) {
    let Some((mut first, last)) = args.distance else { return };
    if args.ties {
        first = first.max(P::MIN_TIE_DISTANCE as i64);
    }
    let distances = last.abs_diff(first) + 1;
    if (1..distances).contains(&count) {
        tell(format_args!(
            "warning: the range is not covered: it takes -n {distances} to reach distance {last}"
        ));
    }
}
