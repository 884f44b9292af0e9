//! The 4x6 colour grid, HDU 3278: shift rows and columns until the centre is one colour.

mod batch;
mod board;
mod exact;
#[allow(missing_docs, reason = "only `layout` shows it")]
pub(crate) mod layout;
mod lookup;
#[allow(missing_docs, reason = "only `layout` shows it")]
pub(crate) mod mask;
mod moves;
mod solver;
mod text;

pub use board::{Board, Colour};
pub(crate) use lookup::MAX_DISTANCE;
pub use moves::{Direction, Move};
pub use solver::Solver;

use self::mask::Mask;
use crate::puzzle::Puzzle;
use crate::tables::Tables;
use crate::tables::error::TableError;

impl Puzzle for Board {
    type Move = Move;
    type Solver = Solver;

    const MOVES: &'static [Move] = &Move::ALL;

    fn solver(tables: &Tables) -> Result<Solver, TableError> {
        Solver::open(tables)
    }

    fn apply(self, step: Move) -> Self {
        Self { black: self.black.apply(step), white: self.white.apply(step) }
    }

    fn inverse(step: Move) -> Move {
        step.inverse()
    }

    fn is_solved(self) -> bool {
        self.masks().contains(&Mask::CENTRE)
    }
}
