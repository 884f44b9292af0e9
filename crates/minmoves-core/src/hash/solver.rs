//! The judge's puzzle, solved from the stored tables.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::answer::{Answer, JUDGE_LIMIT};
use super::complete::Complete;
use super::deep::Deep;
use super::depth8::{self, Depth8};
use super::key::Key;
use super::metric::Metric;
use super::position::{MAX_DISTANCE, Position};
use super::pruning::InMemory;
use super::search::{self, Node, PruningTable, bit_mask};
use super::turn::Move;
use crate::table_error::TableError;
use crate::tables::Tables;
use crate::{Moves, Solve};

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
        let answer =
            |steps: Option<_>| steps.map(Moves).map_or(Answer::NoSolution, Answer::Solution);
        Ok(self.search(positions, JUDGE_LIMIT)?.into_iter().map(answer).collect())
    }

    /// The positions that need the most moves, in a fixed order. This needs `hash-complete.zst`.
    pub fn farthest(&self) -> Result<Vec<Position>, TableError> {
        Complete::open(&self.tables)?.farthest()
    }

    fn search(
        &self,
        positions: &[Position],
        limit: usize,
    ) -> Result<Vec<Option<Vec<Move>>>, TableError> {
        let roots = Vec::from_iter(positions.iter().map(|position| position.key()));
        let tree = &self.in_memory.tree;
        match &self.deep {
            Some(deep) => search::first_solutions(tree, &self.around(deep), &roots, limit),
            None => search::first_solutions(tree, &self.around(&*self.in_memory), &roots, limit),
        }
    }

    fn around<'a, T>(&'a self, outer: &'a T) -> Layered<'a, T> {
        Layered { depth8: &self.depth8, outer }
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
            return Ok(complete
                .walk(&self.in_memory.tree, positions)?
                .into_iter()
                .map(Moves)
                .collect());
        }
        let found = self.search(positions, MAX_DISTANCE)?.into_iter();
        found.map(|steps| steps.map(Moves).ok_or_else(|| self.lost_solution())).collect()
    }

    fn next_moves(&self, position: Position) -> Result<Vec<Move>, TableError> {
        let Some(left) = self.distance(position)?.checked_sub(1) else { return Ok(Vec::new()) };
        let found = self.search(&Move::ALL.map(|step| position.turned(step)), left)?;
        Ok(Move::ALL
            .into_iter()
            .zip(found)
            .filter_map(|(step, rest)| rest.and(Some(step)))
            .collect())
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        position: Position,
        mut visit: impl FnMut(&Moves<Position>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut visited = Ok(());
        let visit = &mut |steps| {
            visited = visit(&Moves(steps));
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let (tree, root, limit) = (&self.in_memory.tree, position.key(), MAX_DISTANCE);
        let found = match &self.deep {
            Some(deep) => search::all_solutions(tree, &self.around(deep), root, limit, visit),
            None => search::all_solutions(tree, &self.around(&*self.in_memory), root, limit, visit),
        };
        if found? { visited } else { Err(self.lost_solution().into()) }
    }

    fn expect_batch(&self, positions: u64) {
        self.demand.fetch_max(positions.min(WALK_BATCH), Relaxed);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}

/// The exact depth-8 maps near the goal, and another pruning table beyond them.
struct Layered<'a, T> {
    depth8: &'a Depth8,
    outer: &'a T,
}

impl<T: PruningTable> PruningTable for Layered<'_, T> {
    type Node = T::Node;

    fn depth(&self, roots: usize, length: usize) -> usize {
        self.outer.depth(roots, length)
    }

    #[inline(always)]
    fn admit(&self, nodes: &[T::Node], distance: usize) -> Result<u64, TableError> {
        let key = |node: T::Node| -> Key { node.key() };
        match distance {
            0 => bit_mask(nodes, |node| Ok(key(node) == Position::GOAL.key())),
            1..=depth8::DEPTH => bit_mask(nodes, |node| self.depth8.holds(key(node), distance)),
            _ => self.outer.admit(nodes, distance),
        }
    }
}
