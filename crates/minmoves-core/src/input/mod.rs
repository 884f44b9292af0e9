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

mod counter;
mod event;
mod head;
mod lines;
mod outbox;
mod reader;
mod role;
mod scanner;
mod source;
mod splitter;

pub use event::{BadCase, Event, EventGroup, Notice, Options};
pub use lines::{Flaw, Lines};
pub use reader::{Readable, Reader};
