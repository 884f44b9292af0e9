use minmoves_core::TableError;

/// Why a program could not be tested.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It could not be run. The message has its name and the likely cause.
    #[error("{0}")]
    Start(String),
    /// There was no case to run it on.
    #[error("there is no case to test")]
    NoCases,
    /// A table is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}
