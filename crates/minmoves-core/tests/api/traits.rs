//! The standard traits that a Rust user reaches for.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Debug;

use minmoves_core::grid::{self, Board};
use minmoves_core::hash::{self, Colouring, Goal, GoalSolver, Metric, Position, SolveError};
use minmoves_core::input::{Lines, Notice, Options, Reader};
use minmoves_core::judge::{Mistake, Score};
use minmoves_core::scramble::{ScrambleError, Scrambler, Seed, TestCases};
use minmoves_core::{MoveError, Moves, PositionError, Puzzle, TableError, TableInfo, Tables};

#[test]
fn moves_iterate_and_start_empty() {
    let moves: Moves<Board> = "D0 R2".parse().unwrap();
    assert!((&moves).into_iter().eq(moves.iter()));
    assert_eq!(Moves::from_iter(moves.clone()), moves);
    assert!(Moves::<Position>::default().is_empty());
}

#[test]
fn a_grid_move_parses_as_it_prints() {
    for &step in Board::MOVES {
        assert_eq!(step.to_string().to_lowercase().parse(), Ok(step));
    }
    for text in ["", "L4", "D0 R2"] {
        assert!(text.parse::<grid::Move>().unwrap_err().to_string().contains("is not a move"));
    }
}

#[test]
fn goals_and_metrics_print_as_the_command_line_takes_them() {
    assert_eq!(format!("{} {}", Goal::USUAL, Goal::ANY), ".ccc.vvv.yyy.ggg.rrr. any");
    assert_eq!(format!("{} {}", Metric::Step, Metric::Spin), "step spin");
}

#[test]
fn equal_colourings_hash_alike_however_they_were_written() {
    let texts = [&Position::GOAL.to_string(), ".CCC.VVV.YYY.GGG.RRR.", "yy.ccc.vvv.y.ggg.rrr."];
    assert_eq!(HashSet::from(texts.map(|text| text.parse::<Colouring>().unwrap())).len(), 2);
}

#[test]
fn a_readers_debug_form_tells_where_it_is() {
    let mut reader = Reader::<Board, _>::new(&b"\n\n\n"[..], Options::default());
    assert!(format!("{reader:?}").contains("line: 1,"));
    reader.next();
    assert!(!format!("{reader:?}").contains("line: 1,"));
}

// These hold if they compile.
const _: () = {
    const fn is_error<T: Error + Send + Sync + 'static>() {}
    const fn is_shared<T: Debug + Send + Sync>() {}

    is_error::<MoveError>();
    is_error::<PositionError>();
    is_error::<TableError>();
    is_error::<Notice>();
    is_error::<ScrambleError>();
    is_error::<SolveError>();
    is_shared::<(grid::Solver, hash::Solver, GoalSolver, Tables, TableInfo)>();
    is_shared::<(Board, Position, Colouring, Goal, Metric, Mistake<Board>, Score, Seed)>();
    is_shared::<(Lines<&[u8]>, Scrambler<'_, Board>, TestCases<'_, Board>)>();
};
