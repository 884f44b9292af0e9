//! The judges' output: the right line for a case, and the mistakes in another program's lines.
//!
//! ```
//! use minmoves_core::hash::{Position, Solver};
//! use minmoves_core::judge::{self, Judge, Verdict};
//! use minmoves_core::{TableError, Tables};
//!
//! let solver = Solver::open(&Tables::embedded(minmoves_tables::FILES))?;
//! let position: Position = "yy.ccc.vvv.y.ggg.rrr.".parse()?;
//! let answer = Position::answers(&solver, &[position])?.remove(0);
//! assert_eq!(answer.to_string(), "3");
//! assert_eq!(position.verdict(1, &answer, "11111"), Some(Verdict::NotShortest));
//!
//! let (cases, lines) = ([Ok(Some(position))], ["debug", "3"].map(|line| Ok(line.to_owned())));
//! let score = judge::mark(&solver, cases, lines, |mistake| {
//!     assert_eq!(mistake.verdict, Verdict::ExtraLine);
//!     Ok::<_, TableError>(())
//! })?;
//! assert_eq!((score.right, score.wrong, score.extra), (1, 0, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod align;
mod anchors;
mod formats;
mod grid_lines;
mod line;
mod marker;
mod pairing;
mod tally;
mod verdict;
mod window;

pub use formats::{INVALID, Judge};
pub use marker::{Answered, Marker, mark};
pub use tally::{Mistake, Score};
pub use verdict::Verdict;
