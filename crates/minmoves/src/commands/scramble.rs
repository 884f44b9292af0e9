use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::cli::Scramble;
use crate::context::Context;
use crate::failure::{Failure, Status, tell};
use crate::pipeline::{self, Job};
use crate::random::{Scrambled, Target};

pub fn run<P: Scrambled>(args: &Scramble, context: &Context) -> Result<Status, Failure> {
    let target = args.distance.map(|distance| target::<P>(distance, context)).transpose()?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(());
        tell(format_args!("seed: {seed}"));
        seed
    });
    writeln!(io::stdout(), "{}", args.count)?;

    // Each case has a seed of its own, so the threads do not affect the file.
    let (mut seeds, mut left) = (Random::seed_from_u64(seed), args.count);
    let job_len = match &target {
        None => 4096,
        Some(target) if target.distance > P::MAX_UNIFORM => 1,
        Some(_) => 16,
    };
    let next = || {
        let work: Vec<u64> = (0..left.min(job_len)).map(|_| seeds.next_u64()).collect();
        left -= work.len() as u64;
        Ok((!work.is_empty()).then_some(Job { work, is_worth_threads: left > 0 }))
    };
    pipeline::run(
        || context.threads(job_len as usize),
        next,
        |seeds, out| {
            for mut random in seeds.into_iter().map(Random::seed_from_u64) {
                let position = match &target {
                    Some(target) => target.draw(&mut random)?,
                    None => P::uniform(&mut random),
                };
                writeln!(out, "{}", position.judge_text())?;
            }
            Ok(())
        },
    );
    Ok(Status::Done)
}

fn target<P: Scrambled>(wanted: i64, context: &Context) -> Result<Target<P>, Failure> {
    let max = P::MAX_DISTANCE;
    match usize::try_from(wanted) {
        Ok(distance) if distance <= max => Ok(Target::new(distance, context.solver::<P>()?)?),
        _ => Err(Failure::Usage(format!(
            "no position is at distance {wanted}: the distances are 0 to {max}"
        ))),
    }
}
