//! Reading files of positions as people really save them. `docs/input.md` lists the forms.
//!
//! ```
//! use minmoves_core::grid::Board;
//! use minmoves_core::input::{Event, Options, Reader};
//!
//! let file = "Sample Input\r\n1\r\nwwwwww/bggggb/wggggw/bbbbbb\r\n";
//! for event in Reader::<Board, _>::new(file.as_bytes(), Options::default()) {
//!     match event? {
//!         Event::Case(board) => assert_eq!(board.to_string(), "WWWWWW BGGGGB WGGGGW BBBBBB"),
//!         Event::Bad(case) => panic!("{case}"),
//!         Event::Notice(notice) => panic!("{notice}"),
//!     }
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

mod event;
mod grid;
mod hash;
mod layout;
mod lexer;
mod lines;
mod reader;
pub(crate) mod shape;
mod source;
mod tally;
mod words;

pub use event::{BadCase, Event, Notice};
pub(crate) use layout::Syntax;
pub use lines::Lines;
pub use reader::{Options, Reader};
pub(crate) use words::{Words, is_separator};

/// The longest word, in bytes. Reading stops at a longer one.
const MAX_WORD_LEN: usize = 1024;
