use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minmoves_core::Moves;
use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Position};
use minmoves_core::input::BadCase;
use minmoves_core::judge::INVALID;

use crate::batch::output::Output;
use crate::batch::{self, Cases, pipeline};
use crate::cli::{ApplyArgs, Positions, PuzzleName};
use crate::context::Context;
use crate::error::{Error, Status};
use crate::input::{is_from_device, is_nothing_piped};
use crate::picture::{Picture, Replay};

const JOB_LEN: usize = 1024;
const OWN_LETTERS: &str = "--letters";

pub fn run(args: &ApplyArgs, context: &Context) -> Result<Status, Error> {
    match args.puzzle {
        PuzzleName::Grid => apply::<Board>(args, context, None),
        PuzzleName::Hash if args.letters => {
            apply(args, context, Some(Colouring::from(Position::GOAL)))
        }
        PuzzleName::Hash => apply(args, context, Some(Position::GOAL)),
    }
}

/// `goal` is the puzzle's goal, if it has only one.
fn apply<S: Picture>(
    args: &ApplyArgs,
    context: &Context,
    goal: Option<S>,
) -> Result<Status, Error> {
    let moves = args.moves.as_deref().unwrap_or_default().to_string_lossy();
    let moves = moves.parse::<Moves<S::Puzzle>>();
    let moves = moves.map_err(|error| Error::BadInput(error.to_string()))?;
    let palette = args.show.then(|| context.palette());
    let print = |start: S, out: &mut dyn Write| {
        if let Some(palette) = palette {
            Replay { start, steps: &moves }.render(S::LEGEND, palette, false, false, out)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", start.after(&moves))
    };
    match single_start(&args.positions, goal)? {
        Some(start) => {
            Ok(pipeline::run_once(context, |out| print(start, out).map_err(Error::Write)))
        }
        None => apply_to_file(args, context, goal, &print),
    }
}

/// The one position to start from, or `None` if positions come from a file.
fn single_start<S: Picture>(positions: &Positions, goal: Option<S>) -> Result<Option<S>, Error> {
    if let Some(parsed) = positions.argument(goal) {
        return parsed.map(Some).map_err(|error| positions.error(&error, OWN_LETTERS));
    }
    if !positions.is_empty() || !is_nothing_piped() {
        return Ok(None);
    }
    if goal.is_none() {
        let message = "the grid has many goals, so give a board, or a file of them";
        return Err(Error::Usage(message.into()));
    }
    // An empty pipe does not mean the goal: the command before it may have failed.
    if is_from_device() { Ok(goal) } else { Err(no_position("standard input")) }
}

fn apply_to_file<S: Picture>(
    args: &ApplyArgs,
    context: &Context,
    goal: Option<S>,
    print: &(dyn Fn(S, &mut dyn Write) -> io::Result<()> + Sync),
) -> Result<Status, Error> {
    let file = args.positions.open(goal, OWN_LETTERS)?;
    let name = file.origin.name.clone();
    let has_position = AtomicBool::new(false);
    let answer = |cases: Cases<'_, S>, out: &mut Output<'_>| {
        has_position.store(true, Relaxed);
        cases.positions.iter().try_for_each(|&start| print(start, out)).map_err(Error::Write)
    };
    let refuse =
        |_: &BadCase, out: &mut Output<'_>| writeln!(out, "{INVALID}").map_err(Error::Write);
    let status = batch::run(context, file, JOB_LEN, &answer, &refuse);

    let needs_position = goal.is_some() && !args.positions.lines;
    if needs_position && !has_position.into_inner() {
        return Err(no_position(&name));
    }
    Ok(status)
}

fn no_position(source: &str) -> Error {
    let advice = "to start from the goal, write `goal` after `apply hash`";
    Error::BadInput(format!("{source} holds no valid position; {advice}"))
}
