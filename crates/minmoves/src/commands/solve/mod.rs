mod printer;
mod question;

use std::io::{self, BufWriter, Write};

use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Goal, Metric, Position};

use self::printer::Printer;
use self::question::{Question, Toy, Usual};
use crate::batch::{self, JobLen};
use crate::cli::{MetricName, PuzzleName, Solve};
use crate::context::Context;
use crate::failure::{Failure, Status};

const OWN_LETTERS: &str = "--to GOAL or --to any";

pub fn run(args: &'static Solve, context: &Context) -> Result<Status, Failure> {
    let metric = if args.metric == Some(MetricName::Spin) { Metric::Spin } else { Metric::Step };
    match (args.puzzle, &args.to, metric) {
        (PuzzleName::Grid, None, Metric::Step) => {
            solve(args, context, Usual::<Board>(context.solver::<Board>()?))
        }
        (PuzzleName::Grid, ..) => Err(Failure::Usage("--to and --metric spin are for hash".into())),
        (PuzzleName::Hash, None, Metric::Step) => {
            solve(args, context, Usual::<Position>(context.solver::<Position>()?))
        }
        (PuzzleName::Hash, None, _) => {
            solve(args, context, Toy::<Position>::open(&context.tables()?, Goal::USUAL, metric)?)
        }
        (PuzzleName::Hash, Some(goal), _) => {
            let goal = goal.to_string_lossy().parse();
            let goal = goal.map_err(|error| Failure::BadInput(format!("bad goal: {error}")))?;
            solve(args, context, Toy::<Colouring>::open(&context.tables()?, goal, metric)?)
        }
    }
}

fn solve<Q: Question>(
    args: &'static Solve,
    context: &Context,
    question: Q,
) -> Result<Status, Failure> {
    let palette = args.show.then(|| context.palette());
    let printer: &Printer<Q> = Box::leak(Box::new(Printer { args, question, palette }));
    let Some(parsed) = args.positions.argument() else {
        let file = printer.question.restrict(args.positions.open(OWN_LETTERS)?);
        let answer = |starts: &[Q::Start], expected| {
            printer.question.expect_batch(expected);
            printer.first_solutions(starts)
        };
        let job_len = if args.all { 1 } else { Q::Puzzle::TO_SOLVE };
        return batch::run(context, file, job_len, answer, |number, case, out| {
            printer.case(number, case, out)
        });
    };

    let mut out = BufWriter::new(io::stdout().lock());
    match parsed.and_then(|start| printer.question.check(start).map(|()| start)) {
        Ok(start) => {
            printer.reply(start, printer.first_solutions(&[start])?.remove(0), &mut out)?
        }
        Err(error) => {
            if args.json {
                printer.refuse(&error, &mut io::stdout())?;
            }
            return Err(args.positions.failure(&error, OWN_LETTERS));
        }
    }
    out.flush()?;
    Ok(Status::Done)
}
