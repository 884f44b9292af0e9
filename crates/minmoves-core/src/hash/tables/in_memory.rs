//! A pruning table built in memory, outward from any goals, as deep as its searches repay.
//!
//! In steps, level `d` holds the positions that `d` moves lead to from a goal. In spins it holds the
//! cosets that `d - 1` moves lead to, of the wheel that would turn next. That answers the same
//! question with a fifth of the entries.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::bloom::Filter;
use super::coordinate::Coordinate;
use super::prober::Prober;
use crate::hash::key::Key;
use crate::hash::metric::Metric;
use crate::hash::mirrors::Mirrors;
use crate::hash::moves::Move;
use crate::hash::nodes::{Frontier, Link, Nodes};
use crate::hash::tree::{LastTurn, Tree};

/// The most bytes in a level, with one for each entry if that fits. Past this, most inserts miss the cache.
const MAX_BYTES: f64 = 4e6;
/// A long batch may crowd this many entries into them. The false alarms cost less than the level saves.
const MAX_CROWDED_ENTRIES: f64 = 5e6;
/// About twice the positions that repay a crowded level in spins, since one thread builds it.
const LONG_BATCH: f64 = 8e3;
/// A level with more entries outgrows the nearer caches, and each counts as two nodes searched.
const MAX_CHEAP_ENTRIES: f64 = 250e3;
const MAX_DEPTH: usize = 15;
/// The most that a search's cost is scaled up by for those still to come, since a count may lie.
const MAX_BATCH_FACTOR: f64 = 16.0;
/// The nodes expanded together while a level is built.
const BUILD_WIDTH: usize = 32;

pub(crate) struct InMemory {
    pub(crate) tree: Tree,
    goals: Vec<Key>,
    /// Whether each goal's mirror images are goals too. The least image then stands for all four.
    is_symmetric: bool,
    /// For each distance from 1.
    levels: [OnceLock<Filter>; MAX_DEPTH],
    growth: Mutex<Growth>,
}

/// What decides when the table gains a level.
#[derive(Default)]
struct Growth {
    depth: usize,
    /// The nodes searched since the depth last grew.
    spent: f64,
    /// The positions searched from so far, and those announced.
    started: f64,
    expected: f64,
}

impl InMemory {
    /// `depth` is the least to search with. No level is built before it is needed.
    pub(crate) fn new(goals: Vec<Key>, metric: Metric, depth: usize) -> Self {
        let mut images = goals.iter().flat_map(|&goal| Mirrors::of_key(goal).0);
        let is_symmetric = images.all(|image| goals.contains(&image));
        let growth = Mutex::new(Growth { depth, ..Growth::default() });
        Self { tree: Tree::new(metric), goals, is_symmetric, levels: Default::default(), growth }
    }

    pub(crate) fn expect_batch(&self, positions: u64) {
        self.growth().expected = positions as f64;
    }

    fn growth(&self) -> MutexGuard<'_, Growth> {
        self.growth.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The length of the sequences that fill a level. In spins, level 1 is never built.
    fn moves_to(&self, distance: usize) -> usize {
        match self.tree.metric {
            Metric::Step => distance,
            Metric::Spin => distance - 1,
        }
    }

    fn entries(&self, distance: usize) -> f64 {
        let sequences = self.goals.len() as f64 * self.tree.leaves(self.moves_to(distance));
        if self.is_symmetric { sequences / 4.0 } else { sequences }
    }

    fn bytes(&self, distance: usize) -> f64 {
        self.entries(distance).min(MAX_BYTES)
    }

    fn coordinate(&self) -> Coordinate {
        match (self.tree.metric, self.is_symmetric) {
            (Metric::Step, false) => Coordinate::Key,
            (Metric::Step, true) => Coordinate::LeastImage,
            (Metric::Spin, false) => Coordinate::Coset,
            (Metric::Spin, true) => Coordinate::LeastCoset,
        }
    }

    /// Follows sequences, not distinct positions. A position that is really nearer gets in too, but
    /// the search never meets it this early, since it would have ended at a shorter length.
    fn build(&self, distance: usize, prober: &mut Prober) -> Filter {
        let mut starts = Vec::new();
        for &turn in self.tree.children(LastTurn::NONE).iter() {
            // The other first moves give mirror images.
            if !self.is_symmetric || turn.step() == Move::LeftClockwise {
                for &goal in &self.goals {
                    let node = Mirrors::of_key(goal).rotate(self.tree.rotations(turn), prober.cpu);
                    starts.push((node, Link::new(0, 0, turn)));
                }
            }
        }
        let filter = Filter::new((self.bytes(distance) / 8.0).ceil() as usize);
        let mut builder = Builder { table: self, distance, prober, nodes: Nodes::new(), filter };
        builder.nodes.reset(&starts);
        builder.insert(0, self.moves_to(distance) - 1);
        builder.filter
    }

    /// Adds a level once searching without it would have cost as much as building it.
    pub(crate) fn depth(&self, roots: usize, length: usize) -> usize {
        let mut growth = self.growth();
        if length == 0 {
            growth.started += roots as f64;
        }
        let batch_factor = (growth.expected / growth.started).clamp(1.0, MAX_BATCH_FACTOR);
        let max_entries =
            if growth.expected < LONG_BATCH { MAX_BYTES } else { MAX_CROWDED_ENTRIES };
        while growth.depth < length {
            growth.spent += batch_factor * roots as f64 * self.tree.leaves(length - growth.depth);
            let entries = self.entries(growth.depth + 1);
            let cost = if entries > MAX_CHEAP_ENTRIES { 2.0 * entries } else { entries };
            if growth.depth == MAX_DEPTH || entries > max_entries || cost > growth.spent {
                break;
            }
            growth.depth += 1;
            growth.spent = 0.0;
        }
        growth.depth
    }

    /// Keeps the nodes that may be at `distance`.
    pub(crate) fn prune(&self, frontier: Frontier<'_>, distance: usize, prober: &mut Prober) {
        if distance == 0 {
            return self.keep_goals(frontier);
        }
        // A root may turn either wheel, so it has no one coset. The last spin is simply tried.
        if self.tree.metric == Metric::Spin && (frontier.links()[0].is_root() || distance == 1) {
            return;
        }
        let filter = self.levels[distance - 1].get_or_init(|| self.build(distance, prober));
        prober.prune(filter.words(), self.coordinate(), frontier, distance);
    }

    fn keep_goals(&self, frontier: Frontier<'_>) {
        let mut kept = Vec::new();
        for (place, node) in (0..).zip(frontier.mirrors()) {
            if self.goals.contains(&node.key()) {
                kept.push(place);
            }
        }
        frontier.keep(&kept);
    }
}

/// Builds the level of `table` for `distance`.
struct Builder<'a> {
    table: &'a InMemory,
    distance: usize,
    prober: &'a mut Prober,
    nodes: Nodes,
    filter: Filter,
}

impl Builder<'_> {
    /// Inserts what `left` more moves lead to from the nodes that begin at `start`.
    fn insert(&mut self, start: usize, left: usize) {
        if left == 0 {
            let frontier = self.nodes.frontier(start);
            self.prober.insert(&mut self.filter, self.table.coordinate(), &frontier, self.distance);
            return;
        }
        let end = self.nodes.len();
        for first in (start..end).step_by(BUILD_WIDTH) {
            let parents = first..end.min(first + BUILD_WIDTH);
            self.nodes.push_children(&self.table.tree, parents, self.prober.cpu);
            self.insert(end, left - 1);
            self.nodes.truncate(end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{Goal, Position};

    /// The depth at each length, asked as a search of `roots` positions asks it.
    fn depths(table: &InMemory, roots: usize, last_length: usize) -> Vec<usize> {
        (0..=last_length).map(|length| table.depth(roots, length)).collect()
    }

    #[test]
    fn one_search_meets_the_table_near_the_middle_and_a_batch_grows_it_sooner() {
        for (metric, length) in [(Metric::Step, 16), (Metric::Spin, 10)] {
            let depths_for = |roots, expected| {
                let table = InMemory::new(vec![Key(0o12345)], metric, 0);
                table.expect_batch(expected);
                depths(&table, roots, length)
            };
            let single = depths_for(1, 1);
            let announced = depths_for(1, 1000);
            let batch = depths_for(1000, 1000);
            assert!(single[length].abs_diff(length / 2) <= 1, "{metric}: {single:?}");
            for (later, sooner) in [(&single, &announced), (&announced, &batch)] {
                let is_never_behind = later.iter().zip(sooner).all(|(late, soon)| late <= soon);
                assert!(is_never_behind && later != sooner, "{metric}: {later:?}, {sooner:?}");
            }
        }
    }

    #[test]
    fn only_a_long_batch_gets_a_crowded_level() {
        let depth_for = |expected| {
            let table = InMemory::new(vec![Position::GOAL.key()], Metric::Spin, 0);
            table.expect_batch(expected);
            depths(&table, 1000, 20)[20]
        };
        assert_eq!([1000, 10_000].map(depth_for), [10, 11]);
    }

    #[test]
    fn the_longest_batch_gets_no_level_over_4_mb() {
        for goals in [vec![Position::GOAL.key()], vec![Key(0o12345)], Goal::ANY.keys()] {
            for metric in [Metric::Step, Metric::Spin] {
                let table = InMemory::new(goals.clone(), metric, 0);
                table.expect_batch(u64::MAX);
                let depth = depths(&table, 1000, 30)[30];
                assert!((5e5..=4e6).contains(&table.bytes(depth)), "{metric:?} {depth}");
                let bits_each = 8.0 * table.bytes(depth) / table.entries(depth);
                assert!(bits_each > 6.0, "{metric:?} {depth}");
            }
        }
    }
}
