mod printer;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;

use minmoves_core::Solve;
use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Goal, GoalSolver, Metric, Position};
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, Scrambler, Seed, TestCases, seeds};

use self::printer::Printer;
use crate::batch::output::Output;
use crate::batch::pipeline::{self, Job};
use crate::cli::{PuzzleName, ScrambleArgs};
use crate::commands::solve::parse_goal;
use crate::context::Context;
use crate::error::{Error, Status, tell};
use crate::picture::Picture;
use crate::wording::show_progress;

/// From this distance on, one position is a job's worth of work.
const SLOW_DISTANCE: i64 = 25;
/// Nearly every position is found in fewer tries, and so shows no progress bar.
const TRIES_FOR_EACH_TICK: u64 = 500;
const BAR_LEN: usize = 40;
const DEFAULT_TESTS: u64 = 1000;
/// The test cases that are shuffled together.
const SHUFFLED_TESTS: u64 = 20_000;

/// Prints a job's positions.
type Print<'a, P> = &'a (dyn Fn(&[P], &mut Output<'_>) -> Result<(), Error> + Sync);

pub fn run(args: &ScrambleArgs, context: &Context) -> Result<Status, Error> {
    match args.puzzle {
        PuzzleName::Grid => run_for_judge::<Board>(args, context),
        PuzzleName::Hash if args.toy_option().is_none() => run_for_judge::<Position>(args, context),
        PuzzleName::Hash => run_for_toy(args, context),
    }
}

fn run_for_judge<P: Scramble + Judge + Picture>(
    args: &ScrambleArgs,
    context: &Context,
) -> Result<Status, Error> {
    if args.tests {
        return write_tests::<P>(args, context);
    }
    let scrambler = judges_scrambler::<P>(args, context)?;
    if !args.show {
        return Ok(write_scrambles(args, context, &scrambler, &write_cases));
    }
    let printer = Printer::new(args, context, P::LEGEND);
    Ok(write_scrambles(args, context, &scrambler, &|positions, out| printer.print(positions, out)))
}

fn run_for_toy(args: &ScrambleArgs, context: &Context) -> Result<Status, Error> {
    let goal = args.to.as_deref().map_or(Ok(Goal::USUAL), parse_goal)?;
    let metric = args.metric.map(Metric::from).unwrap_or_default();
    let solver = context.keep(GoalSolver::open(context.tables()?, goal, metric)?);
    let legend = if args.to.is_some() { Colouring::LEGEND } else { Position::LEGEND };
    let printer = Printer::new(args, context, legend);
    let print = |positions: &[Colouring], out: &mut Output<'_>| {
        if args.words {
            printer.print_turns(positions, &solver.solve_many(positions)?, metric, out)
        } else if args.to.is_some() {
            printer.print(positions, out)
        } else {
            printer.print(&Vec::from_iter(positions.iter().map(in_numbers)), out)
        }
    };

    // Options that only change how a position is printed leave it as it is.
    if args.to.is_none() && args.metric.is_none() {
        let scrambler = judges_scrambler::<Position>(args, context)?;
        return Ok(write_scrambles(args, context, &scrambler, &|positions, out| {
            print(&Vec::from_iter(positions.iter().copied().map(Colouring::from)), out)
        }));
    }
    if args.distance.is_some_and(|(first, _)| first < 0) {
        return Err(Error::Usage("there is no such position: no distance is below 0".into()));
    }
    let scrambler = Scrambler::for_toy(solver, distances(args), args.ties)?;
    Ok(write_scrambles(args, context, &scrambler, &print))
}

fn in_numbers(position: &Colouring) -> Position {
    position.to_string().parse().expect("the judge's pieces")
}

fn judges_scrambler<'a, P: Scramble>(
    args: &ScrambleArgs,
    context: &'a Context,
) -> Result<Scrambler<'a, P>, Error> {
    if args.distance.is_none() && !args.ties {
        return Ok(Scrambler::uniform());
    }
    Ok(Scrambler::new(context.solver::<P>()?, distances(args), args.ties)?)
}

/// No distance is negative, and the scrambler says what they are.
fn distances(args: &ScrambleArgs) -> Option<RangeInclusive<usize>> {
    let unsigned = |distance| usize::try_from(distance).unwrap_or(usize::MAX);
    args.distance.map(|(first, last)| unsigned(first)..=unsigned(last))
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

fn write_scrambles<P: Copy>(
    args: &ScrambleArgs,
    context: &Context,
    scrambler: &Scrambler<'_, P>,
    print: Print<'_, P>,
) -> Status {
    let count = args.count.unwrap_or(1);
    warn_of_uncovered_range(scrambler.distances(), count);
    let job_len = job_len(args);
    let mut seeds = seeds(seed(args));
    // There is a first job even if it is empty, to write the count.
    let mut starts = (0..count.max(1)).step_by(job_len);

    let next = || {
        Ok(starts.next().map(|start| {
            let left = count - start;
            let task = Vec::from_iter(seeds.by_ref().take(left.min(job_len as u64) as usize));
            Job { task, is_worth_threads: left > job_len as u64 }
        }))
    };
    let work = |seeds: Vec<Seed>, out: &mut Output<'_>| {
        let positions = draw(scrambler, &seeds)?;
        if out.job == 0 && !args.words && !args.show {
            writeln!(out, "{count}").map_err(Error::Write)?;
        }
        print(&positions, out)
    };
    pipeline::run(context, job_len, next, work)
}

fn job_len(args: &ScrambleArgs) -> usize {
    let is_slow = args.distance.is_some_and(|(_, last)| last >= SLOW_DISTANCE);
    // A toy may lack the position, and each case of the job would look for it to the end.
    let may_give_up = args.to.is_some() || args.metric.is_some();
    if args.distance.is_none() && !args.ties {
        4096
    } else if is_slow || may_give_up {
        1
    } else {
        32
    }
}

fn draw<P: Copy>(scrambler: &Scrambler<'_, P>, seeds: &[Seed]) -> Result<Vec<P>, Error> {
    let mut has_bar = false;
    let drawn = scrambler.draw_with_progress(seeds, &mut |tries, max_tries| {
        if (tries + 1) % TRIES_FOR_EACH_TICK == 0 {
            let filled = "=".repeat((tries * BAR_LEN as u64 / max_tries) as usize);
            show_progress(&format!("looking [{filled:BAR_LEN$}]"));
            has_bar = true;
        }
    });
    if has_bar {
        show_progress("");
    }
    Ok(drawn?)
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
fn warn_of_uncovered_range(range: Option<RangeInclusive<usize>>, count: u64) {
    let Some((first, last)) = range.map(RangeInclusive::into_inner) else { return };
    let distances = (last - first) as u64 + 1;
    if (1..distances).contains(&count) {
        tell(format_args!(
            "warning: the range is not covered: it takes -n {distances} to reach distance {last}"
        ));
    }
}
