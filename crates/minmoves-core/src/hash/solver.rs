//! The judge's puzzle, solved from the stored tables.

use std::fmt;

use super::answer::{Answer, JUDGE_LIMIT};
use super::engine::Engine;
use super::key::Key;
use super::metric::Metric;
use super::position::Position;
use super::search::Wanted;
use crate::puzzle::{Moves, Solve, Visit, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;

/// Solves Colour Hash from `hash-depth8.zst`, and faster with `hash-deep.zst` or
/// `hash-complete.zst`. The answers do not depend on which are present. See also [`Solve`].
pub struct Solver {
    tables: Tables,
    engine: Engine,
}

impl Solver {
    /// This is cheap: most of the bytes of the tables are read only when needed.
    pub fn open(tables: &Tables) -> Result<Self, TableError> {
        let engine = Engine::open(tables, vec![Position::GOAL.key()], Metric::Step)?;
        Ok(Self { tables: tables.clone(), engine })
    }

    /// The positions that need the most moves, in a fixed order. This needs `hash-complete.zst`.
    pub fn farthest(&self) -> Result<Vec<Position>, TableError> {
        self.engine.farthest()
    }

    pub(crate) fn judges_answers(&self, positions: &[Position]) -> Result<Vec<Answer>, TableError> {
        let found = self.engine.search(&keys(positions), Wanted::FirstSolution, JUDGE_LIMIT)?;
        let answer = |found: Option<WithNext<Position>>| match found {
            Some(found) => Answer::Solution(found.solution),
            None => Answer::NoSolution,
        };
        Ok(found.into_iter().map(answer).collect())
    }
}

fn keys(positions: &[Position]) -> Vec<Key> {
    positions.iter().map(|position| position.key()).collect()
}

impl Solve<Position> for Solver {
    type Error = TableError;

    fn solve_many(&self, positions: &[Position]) -> Result<Vec<Moves<Position>>, TableError> {
        let answers = self.engine.solve(&keys(positions), Wanted::FirstSolution)?;
        Ok(answers.into_iter().map(|answer| answer.solution).collect())
    }

    fn solve_many_with_next(
        &self,
        positions: &[Position],
    ) -> Result<Vec<WithNext<Position>>, TableError> {
        self.engine.solve(&keys(positions), Wanted::NextMovesToo)
    }

    fn for_each_solution(
        &self,
        position: Position,
        visit: Visit<'_, Position>,
    ) -> Result<(), TableError> {
        self.engine.for_each_solution(position.key(), visit)
    }

    fn expect_batch(&self, positions: u64) {
        self.engine.expect_batch(positions);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}
