//! Choosing the quickest table for each question.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::complete::Complete;
use super::deep::Deep;
use super::near::Near;
use super::search::{MAX_DISTANCE, Search, Visit};
use super::spare::Spare;
use super::{Answer, JUDGE_LIMIT, Move, Position};
use crate::tables::OpenTable;
use crate::{Moves, Solve, TableError, TableKind, Tables};

/// With only the depth-8 maps, a spare filter repays its cost past this length, or in a batch of
/// this many positions.
const NEAR_LIMIT: usize = 20;
const SPARE_BATCH: u64 = 100;

/// From this many positions, walking the complete table repays mapping and checking all of it.
const WALK_BATCH: u64 = 4_000;

/// Solves Colour Hash from `hash-depth8.zst`, and faster with `hash-deep.zst` or
/// `hash-complete.zst`. The answers do not depend on which are present. See also [`Solve`].
pub struct Solver {
    tables: Tables,
    near: OpenTable,
    deep: Option<Deep>,
    complete: Option<Complete>,
    /// Stand-ins for `deep`: one for the judge's short searches, and one for long ones.
    small_spare: OnceLock<Spare>,
    large_spare: OnceLock<Spare>,
    batch_len: AtomicU64,
    /// Stands in for `batch_len` when the caller gives none.
    solved: AtomicU64,
}

impl Solver {
    /// The judge's answer.
    pub fn judge(&self, position: Position) -> Result<Answer, TableError> {
        Ok(self.first_within(position, JUDGE_LIMIT)?.map_or(Answer::NoSolution, Answer::Solution))
    }

    /// The positions that need the most moves, in a fixed order. This needs `hash-complete.zst`.
    pub fn farthest(&self) -> Result<Vec<Position>, TableError> {
        match &self.complete {
            Some(complete) => complete.farthest(),
            None => Err(self.tables.missing(TableKind::HashComplete)),
        }
    }

    fn first_within(
        &self,
        position: Position,
        limit: usize,
    ) -> Result<Option<Moves<Position>>, TableError> {
        let mut first = None;
        self.search(position, limit, false, &mut |path| {
            first = Some(Moves(path.to_vec()));
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Visits the shortest solutions if they have at most `limit` moves, and says whether they do.
    fn search(
        &self,
        position: Position,
        limit: usize,
        ties: bool,
        visit: Visit<'_>,
    ) -> Result<bool, TableError> {
        let near = Near::new(&self.near)?;
        let mut search = Search::new(&near, ties, visit);
        if let Some(deep) = &self.deep {
            return search.run(deep, position, 0..=limit);
        }
        let spare = || match limit {
            ..=NEAR_LIMIT => self.small_spare.get_or_init(|| Spare::search(12)),
            _ => self.large_spare.get_or_init(|| Spare::search(14)),
        };
        if self.batch_len.load(Relaxed) >= SPARE_BATCH
            || (limit > NEAR_LIMIT && self.large_spare.get().is_some())
        {
            return search.run(spare(), position, 0..=limit);
        }
        Ok(search.run(&near, position, 0..=limit.min(NEAR_LIMIT))?
            || (limit > NEAR_LIMIT && search.run(spare(), position, NEAR_LIMIT + 1..=limit)?))
    }

    /// Searches for as long as that is the quicker way, and then walks.
    fn search_then_walk(
        &self,
        complete: &Complete,
        position: Position,
    ) -> Result<Moves<Position>, TableError> {
        let batch_len = self.batch_len.load(Relaxed).max(1 + self.solved.fetch_add(1, Relaxed));
        // Until the table is mapped, a walk's page faults cost as much as a search to these lengths.
        let (limit, frugal) = match (batch_len, &self.deep) {
            (..WALK_BATCH, Some(_)) => (24, true),
            (1, None) => (19, true),
            _ => (16, false),
        };
        match self.first_within(position, limit)? {
            Some(moves) => Ok(moves),
            None => complete.walk(position, frugal).map(Moves),
        }
    }

    /// Every position has a solution, so a table that hides it is wrong.
    fn misled(&self) -> TableError {
        self.deep.as_ref().map_or(&self.near, |deep| &deep.table).inconsistent()
    }
}

impl Solve<Position> for Solver {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self {
            tables: tables.clone(),
            near: tables.open(TableKind::HashDepth8)?,
            deep: tables.open_if_present(TableKind::HashDeep)?.map(Deep::new),
            complete: tables
                .open_if_present(TableKind::HashComplete)?
                .map(|table| Complete { table }),
            small_spare: OnceLock::new(),
            large_spare: OnceLock::new(),
            batch_len: AtomicU64::new(0),
            solved: AtomicU64::new(0),
        })
    }

    fn distance(&self, position: Position) -> Result<usize, TableError> {
        Ok(self.solve(position)?.len())
    }

    fn solve(&self, position: Position) -> Result<Moves<Position>, TableError> {
        match &self.complete {
            Some(complete) => self.search_then_walk(complete, position),
            None => self.first_within(position, MAX_DISTANCE)?.ok_or_else(|| self.misled()),
        }
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        position: Position,
        mut visit: impl FnMut(&Moves<Position>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut visited = Ok(());
        let mut visit = |path: &[Move]| {
            visited = visit(&Moves(path.to_vec()));
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let found = self.search(position, MAX_DISTANCE, true, &mut visit)?;
        if found { visited } else { Err(self.misled().into()) }
    }

    fn expect_batch(&self, positions: u64) {
        self.batch_len.store(positions, Relaxed);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}
