use crate::tables::error::TableError;

/// Why no position can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// The range is empty, or goes past the greatest distance, which is given.
    #[error("the distances are 0 to {0}")]
    Range(usize),
    /// Ties were asked for, below the least distance that has any, which is given.
    #[error("no position below distance {0} has more than one shortest solution")]
    NoTies(usize),
    /// A toy's goal is [`Goal::ANY`](crate::hash::Goal::ANY).
    #[error("a scramble starts from one goal, and `any` is many")]
    ManyGoals,
    /// A toy has no such position, or too few to find.
    #[error("none turned up{} in {tries} tries", .distance.map(|d| format!(" at distance {d}")).unwrap_or_default())]
    NotFound {
        /// The distance that was wanted, if any was.
        distance: Option<usize>,
        /// The positions that were tried.
        tries: u64,
    },
    /// The usual goal has positions at 17 spins, but too few to be sure of finding one.
    #[error("there are 7,534 positions at 17 spins, but none turned up in {tries} tries")]
    TooRare {
        /// The positions that were tried.
        tries: u64,
    },
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}
