//! Random boards, and those that find bugs.

use std::ops::RangeInclusive;
use std::{array, iter};

use super::draw::{Draw, Drawer, Kind, at_distance};
use super::random::{Random, shuffle};
use crate::grid::{Board, Colour, Direction, MAX_DISTANCE, Move, Solver};
use crate::judge::Judge;
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

type Drawn = Result<Board, TableError>;

const INNER_CELLS: [usize; 8] = [7, 8, 9, 10, 13, 14, 15, 16];
/// After so many swaps, a fresh board is the better bet.
const MAX_SWAPS: usize = 300;

impl Draw for Board {
    const MAX_DISTANCE: usize = MAX_DISTANCE as usize;
    const MIN_TIE_DISTANCE: usize = 2;
    const MAX_WALK: usize = 4;
    const MAX_UNIFORM: usize = 9;
    const LAST_OPENING_DISTANCE: usize = 9;

    const ANSWER_SORTS: [RangeInclusive<usize>; 4] = [0..=0, 1..=3, 4..=7, 8..=9];

    const QUICK_KIND: Kind<Self> = |drawer| drawer.at(1..=5);

    const KINDS: &'static [(Kind<Self>, usize)] = &[
        (|drawer| drawer.at(0..=9), 150),
        (|drawer| drawer.at_where(5..=8, looks_are_wrong), 35),
        (no_move_to_spare, 25),
        (|drawer| drawer.at_where(2..=7, has_forced_move), 50),
        (|drawer| drawer.at_where(2..=7, must_wrap), 70),
        (with_a_far_colour, 30),
        (two_cells_swapped, 42),
        (off_centre, 25),
        (striped, 25),
    ];

    fn uniform(random: &mut Random) -> Self {
        let mut cells = array::from_fn(|cell| COLOURS[cell / 8]);
        shuffle(random, &mut cells);
        board_of(cells)
    }

    fn goal(random: &mut Random) -> Self {
        let mut colours = COLOURS;
        shuffle(random, &mut colours);
        let mut cells = array::from_fn(|cell| colours[cell / 8]);
        shuffle(random, &mut cells[..16]);
        // Move the last eight cells to the centre.
        cells[7..].rotate_right(4);
        cells[13..].rotate_right(4);
        board_of(cells)
    }

    fn distances(solver: &Self::Solver, boards: &[Self]) -> Result<Vec<usize>, TableError> {
        Self::answers(solver, boards)
    }

    fn test_case_at(drawer: &mut Drawer<'_, Self>, distance: usize) -> Drawn {
        // Only one random board in 10,000 is that far.
        if distance == Self::MAX_DISTANCE {
            with_colours_as_far_as(drawer, [distance; 3])
        } else {
            at_distance(drawer.solver, distance, &mut drawer.random)
        }
    }
}

const COLOURS: [Colour; 3] = [Colour::Black, Colour::White, Colour::Grey];

fn board_of(cells: [Colour; 24]) -> Board {
    Board::from_cells(cells).expect("eight cells of each colour")
}

/// Whether no colour that has the most inner cells is a nearest one. A move fills at most one
/// cell, so that takes a distance of 5 or more.
fn looks_are_wrong(solver: &Solver, board: Board) -> Result<bool, TableError> {
    let inner = |colour| board.inner_cells(colour);
    let most = COLOURS.into_iter().map(inner).max();
    Ok(nearest_colours(solver, board)?.into_iter().map(inner).max() < most)
}

/// Only one colour is nearest, and each move must bring in a cell of it. A search that prunes a little
/// too much loses these. At distance 8, that colour has no inner cell at all.
fn no_move_to_spare(drawer: &mut Drawer<'_, Board>) -> Drawn {
    let distance = drawer.pick(1..=8);
    loop {
        let goal = Board::goal(&mut drawer.random);
        let colour = goal.cells()[INNER_CELLS[0]];
        let walked = (0..distance).try_fold(goal, |board, _| take_cell_out(drawer, board, colour));
        let Some(board) = walked else { continue };
        let cells = board.cells();
        let other_cells = Vec::from_iter((0..24).filter(|&cell| cells[cell] != colour));
        let least = COLOURS.map(|other| if other == colour { distance } else { distance + 1 });
        if let Some(board) = swap_until_far(drawer, board, &other_cells, least)? {
            return Ok(board);
        }
    }
}

/// Makes a move that takes a cell of `colour` out of the centre, if there is one.
fn take_cell_out(drawer: &mut Drawer<'_, Board>, board: Board, colour: Colour) -> Option<Board> {
    let moves = Board::MOVES.iter().cycle().skip(drawer.pick(0..=19)).take(20);
    let mut neighbours = moves.map(|&step| board.apply(step));
    neighbours.find(|moved| moved.inner_cells(colour) < board.inner_cells(colour))
}

/// A program that lacks a move, or makes it wrongly, has no other way to start.
fn has_forced_move(solver: &Solver, board: Board) -> Result<bool, TableError> {
    Ok(solver.next_moves(board)?.len() == 1)
}

/// Whether the only way to start takes a cell of a nearest colour round an edge.
fn must_wrap(solver: &Solver, board: Board) -> Result<bool, TableError> {
    let [only] = &solver.next_moves(board)?[..] else { return Ok(false) };
    Ok(nearest_colours(solver, board)?.contains(&board.cells()[wrapped_cell(only[0])]))
}

fn wrapped_cell(step: Move) -> usize {
    match step.direction() {
        Direction::Left => 6 * step.line(),
        Direction::Right => 6 * step.line() + 5,
        Direction::Up => step.line(),
        Direction::Down => 18 + step.line(),
    }
}

fn nearest_colours(solver: &Solver, board: Board) -> Result<Vec<Colour>, TableError> {
    let least = solver.distance(board)?;
    let colours = COLOURS.into_iter().zip(solver.colour_distances(board)?);
    Ok(colours.filter(|&(_, distance)| distance == least).map(|(colour, _)| colour).collect())
}

/// One colour alone would need 11 or 12 moves, so it is among the last that a table gets to.
fn with_a_far_colour(drawer: &mut Drawer<'_, Board>) -> Drawn {
    let mut least = [0; 3];
    least[drawer.pick(0..=2)] = drawer.pick(11..=12);
    with_colours_as_far_as(drawer, least)
}

/// A board on which each colour alone would need at least its number of moves.
fn with_colours_as_far_as(drawer: &mut Drawer<'_, Board>, least: [usize; 3]) -> Drawn {
    let all_cells = Vec::from_iter(0..24);
    loop {
        let start = Board::uniform(&mut drawer.random);
        if let Some(board) = swap_until_far(drawer, start, &all_cells, least)? {
            return Ok(board);
        }
    }
}

/// Hill climbing: swaps random pairs of `cells` until each colour needs at least its number of moves,
/// and takes back each swap that leads away from that. `None` is a dead end.
fn swap_until_far(
    drawer: &mut Drawer<'_, Board>,
    mut board: Board,
    cells: &[usize],
    least: [usize; 3],
) -> Result<Option<Board>, TableError> {
    let mut lacking = moves_lacking(drawer.solver, board, least)?;
    for _ in 0..MAX_SWAPS {
        if lacking == 0 {
            return Ok(Some(board));
        }
        let swapped = board.with_cells_swapped(drawer.choose(cells), drawer.choose(cells));
        let lacking_then = moves_lacking(drawer.solver, swapped, least)?;
        if lacking_then <= lacking {
            board = swapped;
            lacking = lacking_then;
        }
    }
    Ok(None)
}

/// By how many moves, all together, the colours are nearer than `least`.
fn moves_lacking(solver: &Solver, board: Board, least: [usize; 3]) -> Result<usize, TableError> {
    let colours = iter::zip(least, solver.colour_distances(board)?);
    Ok(colours.map(|(least, distance)| least.saturating_sub(distance)).sum())
}

/// A goal with seven of its eight inner cells left.
fn two_cells_swapped(drawer: &mut Drawer<'_, Board>) -> Drawn {
    let goal = Board::goal(&mut drawer.random);
    let outer_cells = Vec::from_iter((0..24).filter(|cell| !INNER_CELLS.contains(cell)));
    Ok(goal.with_cells_swapped(drawer.choose(&INNER_CELLS), drawer.choose(&outer_cells)))
}

/// A goal that is shifted as a whole, so that its block is in the wrong place.
fn off_centre(drawer: &mut Drawer<'_, Board>) -> Drawn {
    let mut cells = Board::goal(&mut drawer.random).cells();
    let shift = drawer.pick(1..=23);
    cells.rotate_right(shift / 6 * 6);
    for row in cells.chunks_mut(6) {
        row.rotate_right(shift % 6);
    }
    Ok(board_of(cells))
}

/// The colours in runs, along the rows or the columns. These give a program its extreme keys.
fn striped(drawer: &mut Drawer<'_, Board>) -> Drawn {
    let mut colours = COLOURS;
    shuffle(&mut drawer.random, &mut colours);
    let run = drawer.choose(&[8, 8, 4, 2, 1]);
    let is_along_rows = drawer.pick(0..=1) == 0;
    let place = |cell: usize| if is_along_rows { cell } else { cell % 6 * 4 + cell / 6 };
    let board = board_of(array::from_fn(|cell| colours[place(cell) / run % 3]));
    Ok(drawer.walk(board, 0..=1))
}
