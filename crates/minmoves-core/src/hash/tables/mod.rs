//! What is known of distances: the stored tables, and the one built in memory.

pub(crate) mod bloom;
pub(crate) mod complete;
mod coset;
pub(crate) mod deep;
pub(crate) mod depth8;
pub(super) mod in_memory;
pub(crate) mod pruning;
mod rank;
