//! Seeded random positions: [`TestCases`] that find bugs, and a [`Scrambler`] for positions at chosen
//! distances. For the scrambler, a seed gives the same positions in every release, with any tables.
//!
//! ```
//! use minmoves_core::hash::{Position, Solver};
//! use minmoves_core::scramble::{Scrambler, seeds};
//! use minmoves_core::{Solve, Tables};
//!
//! let solver = Solver::open(&Tables::embedded(minmoves_tables::FILES))?;
//! let scrambler = Scrambler::<Position>::new(&solver, Some(10..=11), false)?;
//! let positions = scrambler.draw(&Vec::from_iter(seeds(704).take(3)))?;
//! let lengths = solver.solve_many(&positions)?.into_iter().map(|moves| moves.len());
//! assert!(lengths.eq([10, 11, 10]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod error;
mod grid;
mod hash;
mod random;
mod scrambler;
mod space;
mod test_cases;
mod ties;
mod toy;
mod walks;

pub use error::ScrambleError;
pub use scrambler::{Scramble, Scrambler, Seed, seeds};
pub use test_cases::TestCases;
