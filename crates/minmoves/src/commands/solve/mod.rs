mod printer;
mod solvers;

use minmoves_core::PositionError;
use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Goal, GoalSolver, Metric, Position};
use minmoves_core::input::{BadCase, Readable};

use self::printer::Printer;
use self::solvers::Solver;
use crate::advice;
use crate::batch::output::Output;
use crate::batch::{self, Cases, pipeline};
use crate::cli::{PuzzleName, Solve};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::CaseFile;
use crate::picture::Picture;

/// About how many first solutions take as long as all the solutions of one position.
const ALL_COST: usize = 16;
const OWN_LETTERS: &str = "--to GOAL or --to any";

pub fn run(args: &Solve, context: &Context) -> Result<Status, Failure> {
    let metric = args.metric.map(Metric::from).unwrap_or_default();
    match (args.puzzle, &args.to) {
        (PuzzleName::Grid, _) => solve_grid(args, context),
        (PuzzleName::Hash, None) => solve_usual(args, context, metric),
        (PuzzleName::Hash, Some(goal)) => match goal.to_string_lossy().parse() {
            Ok(goal) => solve_to_goal(args, context, metric, goal),
            Err(error) => {
                let advice = advice::for_position(&error, None);
                Err(Failure::BadInput(format!("bad goal: {error}{advice}")))
            }
        },
    }
}

fn solve_grid(args: &Solve, context: &Context) -> Result<Status, Failure> {
    let printer = Printer::new(args, context, context.solver::<Board>()?, Board::LEGEND);
    match args.positions.argument() {
        Some(board) => solve_argument(&printer, context, board),
        None => solve_file(&printer, context, args.positions.open(OWN_LETTERS)?, |board| board),
    }
}

/// Colour Hash in the judge's colours.
fn solve_usual(args: &Solve, context: &Context, metric: Metric) -> Result<Status, Failure> {
    let solver = context.keep(GoalSolver::open(context.tables()?, Goal::USUAL, metric)?);
    let printer = Printer::new(args, context, solver, Position::LEGEND);
    match args.positions.argument() {
        Some(position) => solve_argument(&printer, context, position.map(Colouring::in_numbers)),
        None => {
            let file = args.positions.open(OWN_LETTERS)?;
            solve_file(&printer, context, file, Colouring::in_numbers)
        }
    }
}

/// Colour Hash in its owner's colours.
fn solve_to_goal(
    args: &Solve,
    context: &Context,
    metric: Metric,
    goal: Goal,
) -> Result<Status, Failure> {
    let solver = context.keep(GoalSolver::open(context.tables()?, goal, metric)?);
    let printer = Printer::new(args, context, solver, Colouring::LEGEND);
    match args.positions.argument() {
        Some(toy) => solve_argument(&printer, context, toy.and_then(|toy| goal.admit(toy))),
        None => {
            let mut file = args.positions.open(OWN_LETTERS)?;
            file.reader = file.reader.for_goal(goal);
            solve_file(&printer, context, file, |toy| toy)
        }
    }
}

fn solve_argument<S: Solver>(
    printer: &Printer<'_, S>,
    context: &Context,
    start: Result<S::Start, PositionError>,
) -> Result<Status, Failure> {
    let args = printer.args;
    Ok(pipeline::run_once(context, |out| match start {
        Ok(start) => printer.replies(1, &[start], out),
        Err(error) => {
            out.note(Status::BadInput);
            if args.json {
                printer.refuse(1, &error, out).map_err(Failure::Write)?;
            }
            Err(args.positions.failure(&error, OWN_LETTERS))
        }
    }))
}

/// `to_start` turns what the file holds into what the solver takes.
fn solve_file<P: Readable, S: Solver>(
    printer: &Printer<'_, S>,
    context: &Context,
    mut file: CaseFile<P>,
    to_start: impl Fn(P) -> S::Start + Sync,
) -> Result<Status, Failure> {
    let args = printer.args;
    // The reply holds the error, and a caller that never reads standard error would block.
    file.origin.tells_of_bad_cases = !(args.positions.lines && args.json);
    let answer = |cases: Cases<'_, P>, out: &mut Output<'_>| {
        printer.solver.expect(cases.expected);
        let starts = Vec::from_iter(cases.positions.iter().map(|&position| to_start(position)));
        printer.replies(cases.first, &starts, out)
    };
    let refuse = |bad: &BadCase, out: &mut Output<'_>| {
        printer.refuse(bad.case, bad, out).map_err(Failure::Write)
    };
    let job_len = if args.all { S::JOB_LEN / ALL_COST } else { S::JOB_LEN };
    Ok(batch::run(context, file, job_len, &answer, &refuse))
}
