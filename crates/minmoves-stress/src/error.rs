use minmoves_core::TableError;

/// Why a program could not be tested.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It could not be run. The message has its name and the likely cause.
    #[error("{0}")]
    Start(String),
    /// A table is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}
