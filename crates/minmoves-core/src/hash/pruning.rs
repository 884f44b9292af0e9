//! A pruning table built in memory, outward from any goals, as deep as its searches repay.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::filter::Filter;
use super::key::Key;
use super::metric::Metric;
use super::search::{Node, PruningTable, bit_mask};
use super::tree::{Run, Tree};
use crate::cpu::Cpu;
use crate::table_error::TableError;

/// The most entries at one distance, at a byte each. That is 15 steps or 9 spins from one goal.
const MAX_ENTRIES: f64 = (1 << 24) as f64;
const MAX_DEPTH: usize = 15;

pub(super) struct InMemory {
    pub(super) tree: Tree,
    goals: Vec<Key>,
    /// For each distance from 1, every position that so many moves lead to from a goal.
    levels: [OnceLock<Filter>; MAX_DEPTH],
    /// The depth in use, and the nodes searched since it last grew.
    ledger: Mutex<(usize, f64)>,
}

impl InMemory {
    /// `depth` is the least to search with. No level is built before it is needed.
    pub(super) fn new(goals: Vec<Key>, metric: Metric, depth: usize) -> Self {
        let ledger = Mutex::new((depth, 0.0));
        Self { tree: Tree::new(metric), goals, levels: Default::default(), ledger }
    }

    fn entries(&self, distance: usize) -> f64 {
        self.goals.len() as f64 * self.tree.leaves(distance)
    }

    /// Follows sequences, not distinct positions. A position that is really nearer gets in too, but
    /// the search never meets it this early, since it would have ended at a shorter length.
    fn build(&self, distance: usize) -> Filter {
        let mut filter = Filter::new(self.entries(distance) as usize / 8 + 1);
        let goals = Vec::from_iter(self.goals.iter().map(|&goal| (goal, Run::NONE)));
        self.insert_below(&goals, distance, &mut filter, distance);
        filter
    }

    /// Inserts what `left` more moves lead to, a slice at a time so that the loops are long.
    fn insert_below(
        &self,
        nodes: &[(Key, Run)],
        left: usize,
        filter: &mut Filter,
        distance: usize,
    ) {
        let mut children = Vec::new();
        for nodes in nodes.chunks(256) {
            children.clear();
            Cpu::detect().run(
                #[inline(always)]
                || {
                    for &(key, run) in nodes {
                        let runs = self.tree.children(run).iter();
                        children.extend(runs.map(|&run| (key.turn(self.tree.turn(run)), run)));
                    }
                    if left == 1 {
                        children.iter().for_each(|&(key, _)| filter.insert_key(key, distance));
                    }
                },
            );
            if left > 1 {
                self.insert_below(&children, left - 1, filter, distance);
            }
        }
    }
}

impl PruningTable for InMemory {
    type Node = Key;

    /// Adds a level once searching without it would have cost as much as building it.
    fn depth(&self, roots: usize, length: usize) -> usize {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        let (depth, searched) = &mut *ledger;
        while *depth < length {
            *searched += roots as f64 * self.tree.leaves(length - *depth);
            if *depth == MAX_DEPTH
                || !(..MAX_ENTRIES.min(*searched)).contains(&self.entries(*depth + 1))
            {
                break;
            }
            (*depth, *searched) = (*depth + 1, 0.0);
        }
        *depth
    }

    #[inline(always)]
    fn admit(&self, keys: &[Key], distance: usize) -> Result<u64, TableError> {
        if distance == 0 {
            return bit_mask(keys, |key| Ok(self.goals.contains(&key)));
        }
        let filter = self.levels[distance - 1].get_or_init(|| self.build(distance));
        bit_mask(keys, |key| Ok(filter.may_hold(key, distance)))
    }
}
