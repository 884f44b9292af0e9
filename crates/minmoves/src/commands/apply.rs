use std::io::Write;

use minmoves_core::Moves;
use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Position};
use minmoves_core::input::BadCase;

use crate::batch::output::Output;
use crate::batch::{self, Cases, INVALID, pipeline};
use crate::cli::{Apply, PuzzleName};
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::is_nothing_piped;
use crate::picture::{Picture, Replay};

const JOB_LEN: usize = 1024;
const OWN_LETTERS: &str = "--letters";

pub fn run(args: &Apply, context: &Context) -> Result<Status, Error> {
    match args.puzzle {
        PuzzleName::Grid => apply::<Board>(args, context, None),
        PuzzleName::Hash if args.letters => {
            apply(args, context, Some(Colouring::from(Position::GOAL)))
        }
        PuzzleName::Hash => apply(args, context, Some(Position::GOAL)),
    }
}

/// `goal` is where to start when no position is given.
fn apply<S: Picture>(args: &Apply, context: &Context, goal: Option<S>) -> Result<Status, Error> {
    let moves = args.moves.to_string_lossy().parse::<Moves<S::Puzzle>>();
    let moves = moves.map_err(|error| Error::BadInput(error.to_string()))?;
    let palette = args.show.then(|| context.palette());
    let print = |start: S, out: &mut dyn Write| {
        if let Some(palette) = palette {
            Replay { start, steps: &moves }.draw(S::LEGEND, palette, false, false, out)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", start.after(&moves))
    };
    let start = match args.positions.argument() {
        Some(parsed) => parsed.map_err(|error| args.positions.error(&error, OWN_LETTERS))?,
        None if args.positions.is_empty() && is_nothing_piped() => goal.ok_or_else(|| {
            Error::Usage("the grid has many goals, so give a board, or a file of them".into())
        })?,
        None => {
            let file = args.positions.open(OWN_LETTERS)?;
            let answer = |cases: Cases<'_, S>, out: &mut Output<'_>| {
                cases
                    .positions
                    .iter()
                    .try_for_each(|&start| print(start, out))
                    .map_err(Error::Write)
            };
            let refuse = |_: &BadCase, out: &mut Output<'_>| {
                writeln!(out, "{INVALID}").map_err(Error::Write)
            };
            return Ok(batch::run(context, file, JOB_LEN, &answer, &refuse));
        }
    };
    Ok(pipeline::run_once(context, |out| print(start, out).map_err(Error::Write)))
}
