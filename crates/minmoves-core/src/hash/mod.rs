//! Colour Hash, UVa 704: two wheels of twelve pieces that share three.

mod answer;
#[doc(hidden)]
pub mod complete;
#[doc(hidden)]
pub mod deep;
#[doc(hidden)]
pub mod filter;
pub(crate) mod mirrors;
#[doc(hidden)]
pub mod near;
mod position;
mod rank;
mod run;
mod search;
mod solver;
mod spare;
pub(crate) mod text;
mod turn;

pub use answer::{Answer, JUDGE_LIMIT};
pub use position::Position;
pub use solver::Solver;
pub use turn::Move;
