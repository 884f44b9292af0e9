//! A pruning table built in memory, outward from any goals, as deep as its searches repay.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::bloom::Filter;
use crate::cpu::Cpu;
use crate::hash::key::Key;
use crate::hash::metric::Metric;
use crate::hash::mirrors::Node;
use crate::hash::moves::Move;
use crate::hash::search::PruningTable;
use crate::hash::search::tree::{LastTurn, Tree};
use crate::tables::error::TableError;

/// The most entries at one distance, at a byte each. Past this, most inserts miss the cache.
const MAX_ENTRIES: f64 = 4e6;
const MAX_DEPTH: usize = 15;
/// The most that a search's cost is scaled up by for those still to come, since a count may lie.
const MAX_BATCH_FACTOR: f64 = 16.0;

pub(crate) struct InMemory {
    pub(crate) tree: Tree,
    goals: Vec<Key>,
    /// Whether each goal's mirror images are goals too. The least image then stands for all four.
    is_symmetric: bool,
    /// For each distance from 1, every position that so many moves lead to from a goal.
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
        let mut images = goals.iter().flat_map(|&goal| Node::of(goal).0);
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

    fn entries(&self, distance: usize) -> f64 {
        self.goals.len() as f64 * self.tree.leaves(distance)
            / if self.is_symmetric { 4.0 } else { 1.0 }
    }

    /// Follows sequences, not distinct positions. A position that is really nearer gets in too, but
    /// the search never meets it this early, since it would have ended at a shorter length.
    fn build(&self, distance: usize) -> Filter {
        let mut starts = Vec::new();
        for &turn in self.tree.children(LastTurn::NONE).iter() {
            // The other first moves give mirror images.
            if !self.is_symmetric || turn.step() == Move::LeftClockwise {
                let start = |&goal| (Node::of(goal).rotate(self.tree.rotations(turn)), turn);
                starts.extend(self.goals.iter().map(start));
            }
        }
        let mut filter = Filter::new(self.entries(distance) as usize / 8 + 1);
        self.insert(&starts, &mut vec![Vec::new(); distance - 1], &mut filter, distance);
        filter
    }

    /// Inserts what a move for each of `buffers` leads to, a slice at a time so that loops are long.
    fn insert(
        &self,
        nodes: &[(Node, LastTurn)],
        buffers: &mut [Vec<(Node, LastTurn)>],
        filter: &mut Filter,
        distance: usize,
    ) {
        let Some((children, buffers)) = buffers.split_first_mut() else {
            let key = |&(node, _): &(Node, LastTurn)| {
                if self.is_symmetric { node.least() } else { node.key() }
            };
            return Cpu::detect().run(
                #[inline(always)]
                |_| filter.insert_keys(nodes.iter().map(key), distance),
            );
        };
        for nodes in nodes.chunks(32) {
            children.clear();
            Cpu::detect().run(
                #[inline(always)]
                |_| {
                    for &(node, turn) in nodes {
                        for &turn in self.tree.children(turn).iter() {
                            children.push((node.rotate(self.tree.rotations(turn)), turn));
                        }
                    }
                },
            );
            self.insert(children, buffers, filter, distance);
        }
    }
}

impl PruningTable for InMemory {
    /// Adds a level once searching without it would have cost as much as building it.
    fn depth(&self, roots: usize, length: usize) -> usize {
        let mut growth = self.growth();
        if length == 0 {
            growth.started += roots as f64;
        }
        let batch_factor = (growth.expected / growth.started).clamp(1.0, MAX_BATCH_FACTOR);
        while growth.depth < length {
            growth.spent += batch_factor * roots as f64 * self.tree.leaves(length - growth.depth);
            let entries = self.entries(growth.depth + 1);
            if growth.depth == MAX_DEPTH || entries > MAX_ENTRIES || entries > growth.spent {
                break;
            }
            growth.depth += 1;
            growth.spent = 0.0;
        }
        growth.depth
    }

    #[inline(always)]
    fn admit(&self, nodes: &[Node], distance: usize) -> Result<u64, TableError> {
        let keys = nodes.iter().map(|node| node.key());
        if distance == 0 {
            return Ok(keys
                .rev()
                .fold(0, |mask, key| 2 * mask + u64::from(self.goals.contains(&key))));
        }
        let filter = self.levels[distance - 1].get_or_init(|| self.build(distance));
        Ok(match self.is_symmetric {
            true => filter.admit(nodes.iter().map(|node| node.least()), distance),
            false => filter.admit(keys, distance),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{Goal, Position};

    /// Asks as a search of `roots` positions does, length by length.
    fn depth_after(table: &InMemory, roots: usize, last_length: usize) -> usize {
        (0..=last_length).map(|length| table.depth(roots, length)).last().unwrap()
    }

    #[test]
    fn one_search_meets_the_table_near_the_middle_and_a_batch_gets_more() {
        for (metric, length) in [(Metric::Step, 16), (Metric::Spin, 10)] {
            let [single, announced, batch] =
                [(1, 1), (1, 1000), (1000, 1000)].map(|(roots, expected)| {
                    let table = InMemory::new(vec![Key(0o12345)], metric, 0);
                    table.expect_batch(expected);
                    depth_after(&table, roots, length)
                });
            assert!(single.abs_diff(length / 2) <= 1, "{metric}: {single}");
            assert!(single < announced && announced < batch, "{metric}: {announced}, {batch}");
        }
    }

    #[test]
    fn the_longest_batch_gets_no_level_over_4_mb() {
        for goals in [vec![Position::GOAL.key()], vec![Key(0o12345)], Goal::ANY.keys()] {
            for metric in [Metric::Step, Metric::Spin] {
                let table = InMemory::new(goals.clone(), metric, 0);
                table.expect_batch(u64::MAX);
                let depth = depth_after(&table, 1000, 30);
                assert!((5e5..=4e6).contains(&table.entries(depth)), "{metric:?} {depth}");
            }
        }
    }
}
