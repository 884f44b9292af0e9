//! The pruning table that a search sees.

use super::deep::Deep;
use super::depth8::{self, Depth8};
use super::in_memory::InMemory;
use super::prober::Prober;
use crate::hash::nodes::Frontier;
use crate::tables::error::TableError;

/// The depth-8 maps near the goal, and beyond them the deep table. The table in memory stands in for
/// whichever is not there.
pub(crate) struct PruningTable<'a> {
    pub(crate) depth8: Option<&'a Depth8>,
    pub(crate) deep: Option<&'a Deep>,
    pub(crate) in_memory: &'a InMemory,
}

impl PruningTable<'_> {
    /// The greatest distance to ask it about, in a search of `roots` positions to `length` moves.
    pub(crate) fn depth(&self, roots: usize, length: usize) -> usize {
        self.deep.map_or_else(|| self.in_memory.depth(roots, length), Deep::depth)
    }

    /// Keeps the nodes that may be exactly `distance` from a goal. A false alarm costs only time, and
    /// there is none at distance 0.
    pub(crate) fn prune(
        &self,
        frontier: Frontier<'_>,
        distance: usize,
        prober: &mut Prober,
    ) -> Result<(), TableError> {
        match (distance, self.depth8, self.deep) {
            (1..=depth8::DEPTH, Some(depth8), _) => depth8.prune(frontier, distance, prober)?,
            (1.., _, Some(deep)) => deep.prune(frontier, distance, prober)?,
            _ => self.in_memory.prune(frontier, distance, prober),
        }
        Ok(())
    }
}
