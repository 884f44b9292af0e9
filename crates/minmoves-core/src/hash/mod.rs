//! Colour Hash, UVa 704: two wheels of twelve pieces that share three.
//!
//! [`Position`] and [`Solver`] are the judge's puzzle. [`Colouring`] and [`GoalSolver`] are the toy
//! in any colours, with any goal.

mod answer;
mod engine;
mod key;
mod metric;
#[allow(missing_docs, reason = "only `layout` shows it")]
pub(crate) mod mirrors;
mod moves;
mod nodes;
mod pieces;
mod position;
mod search;
mod solver;
#[allow(missing_docs, reason = "only `layout` shows it")]
pub(crate) mod tables;
mod text;
mod toy;
mod tree;

pub use answer::{Answer, JUDGE_LIMIT};
pub use metric::Metric;
pub use moves::Move;
pub(crate) use position::MAX_DISTANCE;
pub use position::Position;
pub use solver::Solver;
pub use toy::colouring::Colouring;
pub use toy::goal::Goal;
pub use toy::solver::{GoalSolver, SolveError};

use crate::puzzle::Puzzle;
use crate::tables::Tables;
use crate::tables::error::TableError;

impl Puzzle for Position {
    type Move = Move;
    type Solver = Solver;

    const MOVES: &'static [Move] = &Move::ALL;

    fn solver(tables: &Tables) -> Result<Solver, TableError> {
        Solver::open(tables)
    }

    #[inline]
    fn apply(self, step: Move) -> Self {
        self.turned(step)
    }

    fn inverse(step: Move) -> Move {
        step.inverse()
    }

    fn is_solved(self) -> bool {
        self == Self::GOAL
    }
}
