use std::fmt;

use super::colouring::Colouring;
use super::goal::Goal;
use crate::hash::key::Key;
use crate::hash::metric::Metric;
use crate::hash::position::Position;
use crate::hash::search::Search;
use crate::hash::solver::Solver;
use crate::hash::tables::in_memory::InMemory;
use crate::puzzle::{Moves, Solve, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;
use crate::text::error::PositionError;

/// Solves a toy in its owner's colours, to any [`Goal`], in either [`Metric`].
///
/// Solutions are given as steps, which [`Metric::length`] counts and [`Metric::write`] groups. The
/// methods mean what those of [`Solve`] do, and threads can share one solver.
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
    goal: Goal,
    metric: Metric,
    engine: Box<Engine>,
}

#[allow(clippy::large_enum_variant, reason = "it is boxed whole")]
enum Engine {
    /// For the usual goal in steps, whatever its colours.
    Stored(Solver),
    InMemory(InMemory),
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
        let goals = goal.keys();
        let engine = if metric == Metric::Step && goals == [Position::GOAL.key()] {
            Engine::Stored(Solver::open(tables)?)
        } else {
            Engine::InMemory(InMemory::new(goals, metric, 0))
        };
        Ok(Self { goal, metric, engine: Box::new(engine) })
    }

    /// The first shortest solution, in move order.
    pub fn solve(&self, position: Colouring) -> Result<Moves<Position>, SolveError> {
        Ok(self.solve_many(&[position])?.remove(0))
    }

    /// What [`solve`](Self::solve) gives for each position, in less time than one by one.
    pub fn solve_many(&self, positions: &[Colouring]) -> Result<Vec<Moves<Position>>, SolveError> {
        let keys = self.keys(positions)?;
        Ok(match &*self.engine {
            Engine::Stored(solver) => solver.solve_many(&usual_positions(&keys))?,
            Engine::InMemory(table) => {
                search(table).first_solutions(&keys)?.into_iter().flatten().map(Moves).collect()
            }
        })
    }

    /// Every move that starts a shortest solution, in order, each as its steps.
    pub fn next_moves(&self, position: Colouring) -> Result<Vec<Moves<Position>>, SolveError> {
        Ok(self.solve_many_with_next(&[position])?.remove(0).next)
    }

    /// Not part of the public API.
    #[doc(hidden)]
    pub fn solve_many_with_next(
        &self,
        positions: &[Colouring],
    ) -> Result<Vec<WithNext<Position>>, SolveError> {
        let keys = self.keys(positions)?;
        Ok(match &*self.engine {
            Engine::Stored(solver) => solver.solve_many_with_next(&usual_positions(&keys))?,
            Engine::InMemory(table) => {
                search(table).first_solutions_with_next(&keys)?.into_iter().flatten().collect()
            }
        })
    }

    /// Says that about `positions` are to be solved in all, which may make that quicker.
    pub fn expect_batch(&self, positions: u64) {
        match &*self.engine {
            Engine::Stored(solver) => solver.expect_batch(positions),
            Engine::InMemory(table) => table.expect_batch(positions),
        }
    }

    /// Calls `visit` with every shortest solution, in order, until it returns an error.
    pub fn for_each_solution<E: From<PositionError> + From<TableError>>(
        &self,
        position: Colouring,
        mut visit: impl FnMut(&Moves<Position>) -> Result<(), E>,
    ) -> Result<(), E> {
        let key = self.goal.key(position)?;
        match &*self.engine {
            Engine::Stored(solver) => solver.for_each_solution(Position(key.0), visit),
            Engine::InMemory(table) => {
                search(table).all_solutions(key, |steps| visit(&Moves(steps))).map(drop)
            }
        }
    }

    fn keys(&self, positions: &[Colouring]) -> Result<Vec<Key>, PositionError> {
        positions.iter().map(|&position| self.goal.key(position)).collect()
    }
}

/// For a recolouring of the usual goal, a toy's key is a position's.
fn usual_positions(keys: &[Key]) -> Vec<Position> {
    keys.iter().map(|key| Position(key.0)).collect()
}

/// It needs no limit, since every position with the goal's pieces has a solution.
fn search(table: &InMemory) -> Search<'_, InMemory> {
    Search::new(&table.tree, table, usize::MAX)
}

impl fmt::Debug for GoalSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("GoalSolver");
        debug.field("goal", &self.goal).field("metric", &self.metric).finish_non_exhaustive()
    }
}
