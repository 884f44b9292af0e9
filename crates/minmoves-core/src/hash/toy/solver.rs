use std::fmt;

use super::colouring::Colouring;
use super::goal::Goal;
use crate::hash::engine::Engine;
use crate::hash::key::Key;
use crate::hash::metric::Metric;
use crate::hash::position::Position;
use crate::hash::search::Wanted;
use crate::puzzle::{Moves, Solve, Visit, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;
use crate::text::error::PositionError;

/// Solves a toy in its owner's colours, to any [`Goal`], in either [`Metric`].
///
/// Solutions are given as steps, which [`Metric::length`] counts and [`Metric::write`] groups.
/// [`Solve`] has more methods, and threads can share one solver.
///
/// ```
/// use minmoves_core::Tables;
/// use minmoves_core::hash::{Goal, GoalSolver, Metric};
///
/// let tables = Tables::embedded(minmoves_tables::FILES);
/// let solver = GoalSolver::open(&tables, Goal::USUAL, Metric::Spin)?;
/// let steps = solver.solve(".v.yyy.ccrrc.rvv.ggg.".parse()?)?;
/// assert_eq!(Metric::Spin.write(&steps), "2 3 2 33");
///
/// let solver = GoalSolver::open(&tables, Goal::ANY, Metric::Step)?;
/// let next = solver.next_moves("oo.yyy.bbb.o.ggg.rrr.".parse()?)?;
/// assert_eq!(next, ["1".parse()?, "3".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GoalSolver {
    pub(crate) goal: Goal,
    pub(crate) metric: Metric,
    engine: Engine,
}

/// Why a [`GoalSolver`] gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The position does not have the goal's pieces.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A table is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl GoalSolver {
    /// Reads `tables` only for a recolouring of the usual goal, in steps. For anything else the
    /// solver builds a pruning table in memory, as its searches need it.
    pub fn open(tables: &Tables, goal: Goal, metric: Metric) -> Result<Self, TableError> {
        Ok(Self { goal, metric, engine: Engine::open(tables, goal.keys(), metric)? })
    }

    /// The first shortest solution, in move order.
    pub fn solve(&self, position: Colouring) -> Result<Moves<Position>, SolveError> {
        Solve::solve(self, position)
    }

    /// Every move that starts a shortest solution, in order, each as its steps.
    pub fn next_moves(&self, position: Colouring) -> Result<Vec<Moves<Position>>, SolveError> {
        Solve::next_moves(self, position)
    }

    /// For the usual goal in steps, what [`Solver::farthest`](crate::hash::Solver::farthest) gives.
    /// Otherwise none.
    pub(crate) fn farthest(&self) -> Result<Vec<Position>, TableError> {
        self.engine.farthest()
    }

    fn keys(&self, positions: &[Colouring]) -> Result<Vec<Key>, PositionError> {
        positions.iter().map(|&position| self.goal.key(position)).collect()
    }
}

impl Solve<Position, Colouring> for GoalSolver {
    type Error = SolveError;

    fn distance(&self, position: Colouring) -> Result<usize, SolveError> {
        Ok(self.metric.length(&self.solve(position)?))
    }

    fn solve_many(&self, positions: &[Colouring]) -> Result<Vec<Moves<Position>>, SolveError> {
        let answers = self.engine.solve(&self.keys(positions)?, Wanted::FirstSolution)?;
        Ok(answers.into_iter().map(|answer| answer.solution).collect())
    }

    fn solve_many_with_next(
        &self,
        positions: &[Colouring],
    ) -> Result<Vec<WithNext<Position>>, SolveError> {
        Ok(self.engine.solve(&self.keys(positions)?, Wanted::NextMovesToo)?)
    }

    fn for_each_solution(
        &self,
        position: Colouring,
        visit: Visit<'_, Position>,
    ) -> Result<(), SolveError> {
        Ok(self.engine.for_each_solution(self.goal.key(position)?, visit)?)
    }

    fn expect_batch(&self, positions: u64) {
        self.engine.expect_batch(positions);
    }
}

impl fmt::Debug for GoalSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("GoalSolver");
        debug.field("goal", &self.goal).field("metric", &self.metric).finish_non_exhaustive()
    }
}
