//! What is known of distances: the stored tables, and the one built in memory.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod bloom;
pub(crate) mod complete;
mod coordinate;
pub(crate) mod deep;
pub(crate) mod depth8;
pub(super) mod in_memory;
pub(super) mod prober;
pub(crate) mod pruning;
mod rank;
