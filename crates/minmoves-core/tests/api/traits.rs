//! The standard traits that a Rust user reaches for.

use std::collections::HashSet;

use minmoves_core::grid::{self, Board};
use minmoves_core::hash::{Colouring, Goal, Metric, Position};
use minmoves_core::input::{Lines, Options, Reader};
use minmoves_core::scramble::Scrambler;
use minmoves_core::{Moves, Puzzle};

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
fn readers_and_scramblers_have_a_debug_form() {
    let reader = Reader::<Board, _>::new(std::io::empty(), Options::default());
    let text = format!("{reader:?} {:?} {:?}", Lines::new(&b""[..]), Scrambler::<Board>::uniform());
    assert!(
        ["Reader {", "Lines {", "Scrambler {"].iter().all(|name| text.contains(name)),
        "{text}"
    );
}
