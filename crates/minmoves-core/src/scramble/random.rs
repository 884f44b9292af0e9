//! Each puzzle's random positions. The order of the draws must never change.

use rand_xoshiro::rand_core::Rng;

use crate::grid::{Board, Colour};
use crate::hash::Position;
use crate::judge::Judge;
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub trait Draw: Puzzle {
    /// Up to this distance, random moves from a goal hit it more often than random positions do.
    const MAX_WALK: usize;
    /// Past this distance, random positions hit it too seldom.
    const MAX_UNIFORM: usize;

    fn uniform(random: &mut Random) -> Self;

    fn goal(random: &mut Random) -> Self;

    fn distances(solver: &Self::Solver, positions: &[Self]) -> Result<Vec<usize>, TableError>;

    /// The positions at the greatest distance, if they are too rare to find by chance.
    fn farthest(_: &Self::Solver) -> Result<Vec<Self>, TableError> {
        Ok(Vec::new())
    }
}

pub(super) fn walk<P: Puzzle>(mut position: P, mut steps: usize, random: &mut Random) -> P {
    let mut undo = None;
    while steps > 0 {
        let step = P::MOVES[below(random, P::MOVES.len())];
        if undo != Some(step) {
            (position, undo, steps) = (position.apply(step), Some(P::inverse(step)), steps - 1);
        }
    }
    position
}

impl Draw for Board {
    const MAX_WALK: usize = 4;
    const MAX_UNIFORM: usize = 9;

    fn uniform(random: &mut Random) -> Self {
        let mut cells = std::array::from_fn(|cell| COLOURS[cell / 8]);
        shuffle(random, &mut cells);
        board_of(cells)
    }

    fn goal(random: &mut Random) -> Self {
        let mut colours = COLOURS;
        shuffle(random, &mut colours);
        let mut cells = std::array::from_fn(|cell| colours[cell / 8]);
        shuffle(random, &mut cells[..16]);
        // Move the last eight cells to the centre.
        cells[7..].rotate_right(4);
        cells[13..].rotate_right(4);
        board_of(cells)
    }

    fn distances(solver: &Self::Solver, boards: &[Self]) -> Result<Vec<usize>, TableError> {
        Self::answers(solver, boards)
    }
}

pub(super) const COLOURS: [Colour; 3] = [Colour::Black, Colour::White, Colour::Grey];

pub(super) fn board_of(cells: [Colour; 24]) -> Board {
    Board::from_cells(cells).expect("eight cells of each colour")
}

impl Draw for Position {
    const MAX_WALK: usize = 20;
    const MAX_UNIFORM: usize = 24;

    fn uniform(random: &mut Random) -> Self {
        edited_goal(|cells| {
            for cell in (2..21).rev() {
                // Swapping cells of one parity shuffles separators and triangles apart.
                cells.swap(cell, cell - 2 * below(random, cell / 2 + 1));
            }
        })
    }

    fn goal(_: &mut Random) -> Self {
        Self::GOAL
    }

    fn distances(solver: &Self::Solver, positions: &[Self]) -> Result<Vec<usize>, TableError> {
        Ok(solver.solve_many(positions)?.iter().map(|moves| moves.len()).collect())
    }

    fn farthest(solver: &Self::Solver) -> Result<Vec<Self>, TableError> {
        solver.farthest()
    }
}

/// `edit` gets the judge's numbers, less the three that repeat.
pub(super) fn edited_goal(edit: impl FnOnce(&mut [u8; 21])) -> Position {
    let mut numbers = Position::GOAL.numbers();
    edit(numbers.first_chunk_mut().expect("21 of 24"));
    numbers.copy_within(9..12, 21);
    Position::from_numbers(numbers).expect("the goal's pieces, each in a cell of its shape")
}

pub(super) fn below(random: &mut Random, limit: usize) -> usize {
    ((u128::from(random.next_u64()) * limit as u128) >> 64) as usize
}

pub(super) fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(random, last + 1));
    }
}
