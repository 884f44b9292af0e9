//! The judge's puzzle, solved from the stored tables.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::answer::{Answer, JUDGE_LIMIT};
use super::key::Key;
use super::metric::Metric;
use super::mirrors::Node;
use super::moves::Move;
use super::position::{MAX_DISTANCE, Position};
use super::search::{Link, PruningTable, Search};
use super::tables::complete::Complete;
use super::tables::deep::{self, Deep};
use super::tables::depth8::{self, Depth8};
use super::tables::in_memory::InMemory;
use crate::cpu::Cpu;
use crate::puzzle::{Moves, Solve, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;

/// From this many positions, walking the complete table repays mapping and checking all of it.
const WALK_BATCH: u64 = 4_000;

/// Solves Colour Hash from `hash-depth8.zst`, and faster with `hash-deep.zst` or
/// `hash-complete.zst`. The answers do not depend on which are present. See also [`Solve`].
pub struct Solver {
    tables: Tables,
    depth8: Depth8,
    deep: Option<Deep>,
    /// Stands in for `deep`.
    in_memory: Box<InMemory>,
    /// Opened by the first long batch.
    complete: OnceLock<Option<Complete>>,
    /// The positions solved so far, or the batch announced if that is more.
    demand: AtomicU64,
}

impl Solver {
    /// The judge's answer.
    pub fn judge(&self, position: Position) -> Result<Answer, TableError> {
        Ok(self.judge_many(&[position])?.remove(0))
    }

    pub(crate) fn judge_many(&self, positions: &[Position]) -> Result<Vec<Answer>, TableError> {
        let solutions = self.layers().search(JUDGE_LIMIT).first_solutions(&keys(positions))?;
        let answer =
            |steps: Option<_>| steps.map(Moves).map_or(Answer::NoSolution, Answer::Solution);
        Ok(solutions.into_iter().map(answer).collect())
    }

    pub(super) fn solve_many_with_next(
        &self,
        positions: &[Position],
    ) -> Result<Vec<WithNext<Position>>, TableError> {
        if let Some(complete) = self.complete_for(positions.len())? {
            return complete.add_next(positions, self.walk(complete, positions)?);
        }
        let answers =
            self.layers().search(MAX_DISTANCE).first_solutions_with_next(&keys(positions))?;
        answers.into_iter().map(|found| found.ok_or_else(|| self.lost_solution())).collect()
    }

    /// The positions that need the most moves, in a fixed order. This needs `hash-complete.zst`.
    pub fn farthest(&self) -> Result<Vec<Position>, TableError> {
        Complete::open(&self.tables)?.farthest()
    }

    fn walk(
        &self,
        complete: &Complete,
        positions: &[Position],
    ) -> Result<Vec<Moves<Position>>, TableError> {
        complete.walk(&self.in_memory.tree, positions, Cpu::detect())
    }

    fn layers(&self) -> Layers<'_> {
        Layers {
            depth8: &self.depth8,
            deep: self.deep.as_ref().map(Deep::view),
            in_memory: &self.in_memory,
        }
    }

    /// The complete table, if it is there and the demand for it is enough.
    fn complete_for(&self, positions: usize) -> Result<Option<&Complete>, TableError> {
        if self.demand.load(Relaxed) < WALK_BATCH
            && self.demand.fetch_add(positions as u64, Relaxed) + (positions as u64) < WALK_BATCH
        {
            return Ok(None);
        }
        if let Some(complete) = self.complete.get() {
            return Ok(complete.as_ref());
        }
        let opened = optional(Complete::open(&self.tables))?;
        Ok(self.complete.get_or_init(|| opened).as_ref())
    }

    /// Every position has a solution, so a table that hides one is wrong.
    fn lost_solution(&self) -> TableError {
        self.deep.as_ref().map_or(&self.depth8.table, |deep| &deep.table).inconsistent()
    }
}

fn keys(positions: &[Position]) -> Vec<Key> {
    positions.iter().map(|position| position.key()).collect()
}

/// A table that only adds speed may be absent, or too large for the address space.
fn optional<T>(opened: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match opened {
        Err(error) if error.is_missing() => Ok(None),
        Err(error) if error.io_kind() == Some(std::io::ErrorKind::OutOfMemory) => Ok(None),
        opened => opened.map(Some),
    }
}

impl Solve<Position> for Solver {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        let goals = vec![Position::GOAL.key()];
        Ok(Self {
            tables: tables.clone(),
            depth8: Depth8::open(tables)?,
            deep: optional(Deep::open(tables))?,
            in_memory: Box::new(InMemory::new(goals, Metric::Step, depth8::DEPTH + 1)),
            complete: OnceLock::new(),
            demand: AtomicU64::new(0),
        })
    }

    fn distance(&self, position: Position) -> Result<usize, TableError> {
        Ok(self.solve(position)?.len())
    }

    fn solve(&self, position: Position) -> Result<Moves<Position>, TableError> {
        Ok(self.solve_many(&[position])?.remove(0))
    }

    fn solve_many(&self, positions: &[Position]) -> Result<Vec<Moves<Position>>, TableError> {
        if let Some(complete) = self.complete_for(positions.len())? {
            return self.walk(complete, positions);
        }
        let found = self.layers().search(MAX_DISTANCE).first_solutions(&keys(positions))?;
        found
            .into_iter()
            .map(|steps| steps.map(Moves).ok_or_else(|| self.lost_solution()))
            .collect()
    }

    fn next_moves(&self, position: Position) -> Result<Vec<Move>, TableError> {
        Ok(self.solve_many_with_next(&[position])?.remove(0).next.into_iter().flatten().collect())
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        position: Position,
        mut visit: impl FnMut(&Moves<Position>) -> Result<(), E>,
    ) -> Result<(), E> {
        let visit = |steps| visit(&Moves(steps));
        let found = self.layers().search(MAX_DISTANCE).all_solutions(position.key(), visit)?;
        if found { Ok(()) } else { Err(self.lost_solution().into()) }
    }

    fn expect_batch(&self, positions: u64) {
        self.in_memory.expect_batch(positions);
        self.demand.fetch_max(positions.min(WALK_BATCH), Relaxed);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}

/// The depth-8 maps near the goal, and beyond them the deep table or its stand-in.
struct Layers<'a> {
    depth8: &'a Depth8,
    deep: Option<deep::View<'a>>,
    in_memory: &'a InMemory,
}

impl Layers<'_> {
    fn search(&self, limit: usize) -> Search<'_, Self> {
        Search::new(&self.in_memory.tree, self, limit)
    }
}

impl PruningTable for Layers<'_> {
    fn depth(&self, roots: usize, length: usize) -> usize {
        self.deep.as_ref().map_or_else(|| self.in_memory.depth(roots, length), deep::View::depth)
    }

    #[inline(always)]
    fn admit(&self, nodes: &[Node], links: &[Link], distance: usize) -> Result<u64, TableError> {
        match (distance, &self.deep) {
            (1..=depth8::DEPTH, _) => self.depth8.admit(nodes, distance),
            (1.., Some(deep)) => deep.admit(nodes, distance),
            _ => self.in_memory.admit(nodes, links, distance),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scramble::{Scrambler, seeds};

    #[test]
    fn the_portable_search_and_walk_agree_with_the_vector_ones() {
        let solver = Solver::open(&Tables::embedded(minmoves_tables::FILES)).unwrap();
        let positions = Scrambler::<Position>::uniform().draw(&Vec::from_iter(seeds(1).take(300)));
        let roots = keys(&positions.unwrap());
        let layers = solver.layers();
        let search = layers.search(MAX_DISTANCE);
        let portable = Search { cpu: Cpu::PORTABLE, ..search };
        assert_eq!(
            portable.first_solutions(&roots).unwrap(),
            search.first_solutions(&roots).unwrap()
        );

        let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1");
        let complete = Complete::open(&Tables::in_dir(dir)).unwrap();
        let start = complete.farthest().unwrap();
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let paths = complete.walk(&solver.in_memory.tree, &start, cpu).unwrap();
            assert_eq!(paths, [solver.solve(start[0]).unwrap()]);
        }
    }
}
