//! Colour Hash, UVa 704: two wheels of twelve pieces that share three.
//!
//! [`Position`] and [`Solver`] are the judge's puzzle. [`Colouring`] and [`GoalSolver`] are the toy
//! in any colours, with any goal.

mod answer;
mod colouring;
#[doc(hidden)]
pub(crate) mod complete;
#[doc(hidden)]
pub(crate) mod deep;
#[doc(hidden)]
pub(crate) mod depth8;
mod exact;
#[doc(hidden)]
pub(crate) mod filter;
mod goal;
mod goal_solver;
mod key;
mod metric;
#[doc(hidden)]
pub(crate) mod mirrors;
mod pieces;
mod position;
mod pruning;
mod rank;
mod search;
mod shape;
mod solver;
mod text;
mod tree;
mod turn;

pub use answer::{Answer, JUDGE_LIMIT};
pub use colouring::Colouring;
pub use goal::Goal;
pub use goal_solver::{GoalSolver, SolveError};
pub use metric::Metric;
pub(crate) use position::MAX_DISTANCE;
pub use position::Position;
pub use solver::Solver;
pub use turn::Move;

use crate::puzzle::Puzzle;

impl Puzzle for Position {
    type Move = Move;
    type Solver = Solver;

    const MOVES: &'static [Move] = &Move::ALL;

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
