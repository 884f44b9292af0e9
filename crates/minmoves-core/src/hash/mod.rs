//! Colour Hash, UVa 704: two wheels of twelve pieces that share three.

mod answer;
#[doc(hidden)]
pub(crate) mod complete;
#[doc(hidden)]
pub(crate) mod deep;
#[doc(hidden)]
pub(crate) mod depth8;
#[doc(hidden)]
pub(crate) mod filter;
mod key;
mod metric;
#[doc(hidden)]
pub(crate) mod mirrors;
mod position;
mod pruning;
mod rank;
mod search;
mod solver;
pub(crate) mod text;
mod tree;
mod turn;

pub use answer::{Answer, JUDGE_LIMIT};
pub use metric::Metric;
pub use position::Position;
pub use solver::Solver;
pub use turn::Move;
