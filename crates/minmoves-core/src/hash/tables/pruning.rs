//! The pruning table that a search sees.

use super::deep;
use super::depth8::{self, Depth8};
use super::in_memory::InMemory;
use crate::hash::mirrors::Mirrors;
use crate::hash::tree::Link;
use crate::tables::error::TableError;

/// The depth-8 maps near the goal, and beyond them the deep table. The table in memory stands in for
/// whichever is not there.
pub(crate) struct PruningTable<'a> {
    pub(crate) depth8: Option<&'a Depth8>,
    pub(crate) deep: Option<deep::View<'a>>,
    pub(crate) in_memory: &'a InMemory,
}

impl PruningTable<'_> {
    /// The greatest distance to ask it about, in a search of `roots` positions to `length` moves.
    pub(crate) fn depth(&self, roots: usize, length: usize) -> usize {
        self.deep.as_ref().map_or_else(|| self.in_memory.depth(roots, length), deep::View::depth)
    }

    /// A bit for each node, set if it may be exactly `distance` from a goal. `links` say how each was
    /// reached. A false alarm costs only time, and there is none at distance 0.
    #[inline(always)]
    pub(crate) fn admit(
        &self,
        nodes: &[Mirrors],
        links: &[Link],
        distance: usize,
    ) -> Result<u64, TableError> {
        match (distance, self.depth8, &self.deep) {
            (1..=depth8::DEPTH, Some(depth8), _) => depth8.admit(nodes, distance),
            (1.., _, Some(deep)) => deep.admit(nodes, distance),
            _ => Ok(self.in_memory.admit(nodes, links, distance)),
        }
    }
}
