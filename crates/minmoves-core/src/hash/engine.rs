//! What both solvers run on: the tables for one set of goals, and the choice between a search and a
//! walk of the complete table.

use std::io::ErrorKind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::key::Key;
use super::metric::Metric;
use super::position::{MAX_DISTANCE, Position};
use super::search::{Search, Wanted};
use super::tables::complete::Complete;
use super::tables::deep::Deep;
use super::tables::depth8::{self, Depth8};
use super::tables::in_memory::InMemory;
use super::tables::pruning::PruningTable;
use crate::cpu::Cpu;
use crate::puzzle::{Visit, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;

/// From this many positions, walking the complete table repays mapping and checking all of it.
const WALK_BATCH: u64 = 4_000;

pub(super) struct Engine {
    in_memory: Box<InMemory>,
    /// Only the usual goal, in steps, has these.
    stored: Option<StoredTables>,
}

struct StoredTables {
    source: Tables,
    depth8: Depth8,
    deep: Option<Deep>,
    /// Opened by the first long batch.
    complete: OnceLock<Option<Complete>>,
    /// The positions solved so far, or the batch announced if that is more.
    demand: AtomicU64,
}

impl Engine {
    pub(super) fn open(
        tables: &Tables,
        goals: Vec<Key>,
        metric: Metric,
    ) -> Result<Self, TableError> {
        let has_tables = metric == Metric::Step && goals == [Position::GOAL.key()];
        let stored = if has_tables { Some(StoredTables::open(tables)?) } else { None };
        let least_depth = if has_tables { depth8::DEPTH + 1 } else { 0 };
        Ok(Self { in_memory: Box::new(InMemory::new(goals, metric, least_depth)), stored })
    }

    pub(super) fn expect_batch(&self, positions: u64) {
        self.in_memory.expect_batch(positions);
        if let Some(stored) = &self.stored {
            stored.demand.fetch_max(positions.min(WALK_BATCH), Relaxed);
        }
    }

    pub(super) fn solve(
        &self,
        keys: &[Key],
        wanted: Wanted,
    ) -> Result<Vec<WithNext<Position>>, TableError> {
        if let Some(stored) = &self.stored
            && let Some(complete) = stored.complete_for(keys.len())?
        {
            let mut answers = complete.walk(&self.in_memory.tree, keys, Cpu::detect())?;
            if wanted == Wanted::NextMovesToo {
                complete.add_next(keys, &mut answers)?;
            }
            return Ok(answers);
        }
        let answers = self.search(keys, wanted, self.max_distance())?;
        answers.into_iter().map(|answer| answer.ok_or_else(|| self.lost_solution())).collect()
    }

    /// The answer for each key that has a solution of up to `limit` moves.
    pub(super) fn search(
        &self,
        keys: &[Key],
        wanted: Wanted,
        limit: usize,
    ) -> Result<Vec<Option<WithNext<Position>>>, TableError> {
        Search::new(&self.pruning_table(), limit).first_solutions(keys, wanted)
    }

    pub(super) fn for_each_solution(
        &self,
        key: Key,
        visit: Visit<'_, Position>,
    ) -> Result<(), TableError> {
        let table = self.pruning_table();
        let search = Search::new(&table, self.max_distance());
        let is_found = search.all_solutions(key, visit)?;
        if is_found { Ok(()) } else { Err(self.lost_solution()) }
    }

    /// The positions at the greatest distance, or none if no table is for these goals.
    pub(super) fn farthest(&self) -> Result<Vec<Position>, TableError> {
        match &self.stored {
            Some(stored) => Complete::open(&stored.source)?.farthest(),
            None => Ok(Vec::new()),
        }
    }

    fn pruning_table(&self) -> PruningTable<'_> {
        let stored = self.stored.as_ref();
        PruningTable {
            depth8: stored.map(|stored| &stored.depth8),
            deep: stored.and_then(|stored| stored.deep.as_ref()),
            in_memory: &self.in_memory,
        }
    }

    /// Every position has a solution, so only a wrong stored table could make a search go on for ever.
    fn max_distance(&self) -> usize {
        if self.stored.is_some() { MAX_DISTANCE } else { usize::MAX }
    }

    fn lost_solution(&self) -> TableError {
        let stored = self.stored.as_ref().expect("a search with no limit finds a solution");
        stored.deep.as_ref().map_or(&stored.depth8.table, |deep| &deep.table).inconsistent()
    }
}

impl StoredTables {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self {
            source: tables.clone(),
            depth8: Depth8::open(tables)?,
            deep: optional(Deep::open(tables))?,
            complete: OnceLock::new(),
            demand: AtomicU64::new(0),
        })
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
        let opened = optional(Complete::open(&self.source))?;
        Ok(self.complete.get_or_init(|| opened).as_ref())
    }
}

/// A table that only adds speed may be absent, or too large for the address space.
fn optional<T>(opened: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match opened {
        Err(error) if error.is_missing() => Ok(None),
        Err(error) if error.io_kind() == Some(ErrorKind::OutOfMemory) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::Goal;
    use crate::scramble::{Scrambler, seeds};

    #[test]
    fn the_portable_search_agrees_with_the_vector_one_for_every_kind_of_goal_and_metric() {
        let tables = Tables::embedded(minmoves_tables::FILES);
        let positions = Scrambler::<Position>::uniform().draw(&Vec::from_iter(seeds(1).take(301)));
        let mut roots = Vec::from_iter(positions.unwrap().into_iter().map(Position::key));
        let other_goal = roots.pop().unwrap();
        for goals in [Goal::USUAL.keys(), vec![other_goal], Goal::ANY.keys()] {
            for metric in [Metric::Step, Metric::Spin] {
                // Each builds its own table in memory.
                let [portable, vector] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
                    let engine = Engine::open(&tables, goals.clone(), metric).unwrap();
                    let table = engine.pruning_table();
                    let search = Search { cpu, ..Search::new(&table, MAX_DISTANCE) };
                    search.first_solutions(&roots, Wanted::NextMovesToo).unwrap()
                });
                assert_eq!(portable, vector);
                assert!(vector.iter().all(Option::is_some));
            }
        }
    }

    #[test]
    fn the_portable_and_the_vector_walk_agree_with_the_search() {
        let tables = Tables::embedded(minmoves_tables::FILES);
        let engine = Engine::open(&tables, vec![Position::GOAL.key()], Metric::Step).unwrap();
        let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1");
        let complete = Complete::open(&Tables::in_dir(dir)).unwrap();
        let start = [complete.farthest().unwrap()[0].key()];
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let walked = complete.walk(&engine.in_memory.tree, &start, cpu).unwrap();
            assert_eq!(walked, engine.solve(&start, Wanted::FirstSolution).unwrap());
        }
    }
}
