//! The 4x6 colour grid, HDU 3278: shift rows and columns until the centre is one colour.

mod board;
#[doc(hidden)]
pub(crate) mod layout;
mod lookup;
#[doc(hidden)]
pub(crate) mod mask;
mod shift;
mod solver;
pub(crate) mod text;

pub use board::{Board, Colour};
pub use shift::{Direction, Move};
pub use solver::Solver;
