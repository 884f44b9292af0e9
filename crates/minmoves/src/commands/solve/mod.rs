mod printer;

use std::ffi::OsStr;

use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Goal, GoalSolver, Position};
use minmoves_core::input::BadCase;
use minmoves_core::{PositionError, Solve};

use self::printer::Printer;
pub use self::printer::print_headline;
use crate::advice;
use crate::batch::output::Output;
use crate::batch::{self, Cases, pipeline};
use crate::cli::{PuzzleName, SolveArgs};
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::CaseFile;
use crate::picture::Picture;

/// About how many first solutions take as long as all the solutions of one position.
const ALL_COST: usize = 16;
const OWN_LETTERS: &str = "--to GOAL or --to any";

pub fn run(args: &SolveArgs, context: &Context) -> Result<Status, Error> {
    if args.puzzle == PuzzleName::Grid {
        let solver = context.solver::<Board>()?;
        return solve::<Board, Board, _>(args, context, solver, Input::open(args, None)?);
    }
    let own_goal = args.to.as_deref().map(parse_goal).transpose()?;
    let goal = own_goal.unwrap_or(Goal::USUAL);
    let solver = context.keep(GoalSolver::open(context.tables()?, goal, args.metric())?);
    if own_goal.is_some() {
        let input = Input::open(args, Goal::USUAL.colouring())?.for_goal(goal);
        solve::<Colouring, Colouring, _>(args, context, solver, input)
    } else {
        let input = Input::open(args, Some(Position::GOAL))?;
        solve::<Position, Colouring, _>(args, context, solver, input)
    }
}

pub fn parse_goal(text: &OsStr) -> Result<Goal, Error> {
    text.to_string_lossy().parse().map_err(|error| {
        Error::BadInput(format!("bad goal: {error}{}", advice::for_position(&error, None)))
    })
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
enum Input<Given: Picture> {
    Argument(Result<Given, PositionError>),
    File(CaseFile<Given>),
}

impl<Given: Picture> Input<Given> {
    /// `goal` is the position that the word `goal` stands for.
    fn open(args: &SolveArgs, goal: Option<Given>) -> Result<Self, Error> {
        Ok(match args.positions.argument(goal) {
            Some(position) => Self::Argument(position),
            None => Self::File(args.positions.open(goal, OWN_LETTERS)?),
        })
    }
}

impl Input<Colouring> {
    fn for_goal(self, goal: Goal) -> Self {
        match self {
            Self::Argument(toy) => Self::Argument(toy.and_then(|toy| goal.check(toy))),
            Self::File(file) => Self::File(CaseFile { reader: file.reader.for_goal(goal), ..file }),
        }
    }
}

/// Positions are read as `Given`, and solved as `Start`.
fn solve<Given, Start, Solver>(
    args: &SolveArgs,
    context: &Context,
    solver: &Solver,
    input: Input<Given>,
) -> Result<Status, Error>
where
    Given: Picture,
    Start: Picture + From<Given>,
    Solver: Solve<Start::Puzzle, Start>,
    Error: From<Solver::Error>,
{
    let printer = Printer::new(args, context, Given::LEGEND);
    let mut file = match input {
        Input::File(file) => file,
        Input::Argument(Ok(position)) => {
            let reply = |out: &mut Output<'_>| printer.replies(solver, 1, &[position.into()], out);
            return Ok(pipeline::run_once(context, reply));
        }
        Input::Argument(Err(error)) => {
            return Ok(pipeline::run_once(context, |out| refuse_argument(&printer, &error, out)));
        }
    };
    // The reply holds the error, and a caller that never reads standard error would block.
    file.origin.tells_of_bad_cases = !(args.positions.lines && args.json);
    let answer = |cases: Cases<'_, Given>, out: &mut Output<'_>| {
        solver.expect_batch(cases.expected);
        let starts = Vec::from_iter(cases.positions.iter().copied().map(Start::from));
        printer.replies(solver, cases.first, &starts, out)
    };
    let refuse = |bad: &BadCase, out: &mut Output<'_>| {
        printer.refuse(bad.case, bad, out).map_err(Error::Write)
    };
    Ok(batch::run(context, file, job_len(args), &answer, &refuse))
}

fn refuse_argument(
    printer: &Printer<'_>,
    error: &PositionError,
    out: &mut Output<'_>,
) -> Result<(), Error> {
    out.note(Status::BadInput);
    if printer.args.json {
        printer.refuse(1, error, out).map_err(Error::Write)?;
    }
    Err(printer.args.positions.error(error, OWN_LETTERS))
}

/// The positions that take about a millisecond.
fn job_len(args: &SolveArgs) -> usize {
    let first_solutions = match args.puzzle {
        PuzzleName::Grid => 512,
        PuzzleName::Hash => 128,
    };
    if args.all { first_solutions / ALL_COST } else { first_solutions }
}
