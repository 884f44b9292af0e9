//! Runs somebody's judge solution until it fails, cuts the failure down, and reports it as data.
//!
//! ```
//! use minmoves_core::{Tables, grid};
//! use minmoves_stress::{Cases, Limits, Program, Tester};
//!
//! // It prints one line, whatever its input.
//! let shell = if cfg!(windows) { ["cmd", "/c"] } else { ["sh", "-c"] };
//! let program = Program::new(shell[0], [shell[1], "echo Case 1: 0"]);
//! let solver = grid::Solver::open(&Tables::embedded(minmoves_tables::FILES))?;
//!
//! let tester = Tester::<grid::Board>::new(&solver, &program, Limits::of_grid(program.language()));
//! let report = minmoves_stress::test(tester, Cases::Generated { seed: 1, count: None }, &|_| {})?;
//! let failure = report.failure.unwrap();
//! assert_eq!((failure.trial.verdict.name(), failure.distance), ("wrong-number", Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! On Unix a run puts off the signals that would end or stop the whole process, so make one at a time.
//! Your own signal handlers and children are left alone.

mod any_input;
mod diagnosis;
mod error;
mod inquiry;
mod limits;
mod nearer;
mod pieces;
mod plan;
mod record;
mod report;
mod runner;
mod shrink;
mod tester;
#[cfg(all(test, unix))]
mod tests;
mod trial;
mod verdict;

pub use diagnosis::Diagnosis;
pub use error::Error;
pub use inquiry::Failure;
pub use limits::Limits;
pub use plan::{Cases, Stage};
pub use record::Record;
pub use report::{Report, test};
pub use runner::{Language, Program};
pub use tester::Tester;
pub use trial::{Case, FailedTrial, JudgeInput, KEPT_MISTAKES};
pub use verdict::RunVerdict;
