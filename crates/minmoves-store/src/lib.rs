//! The table file of minmoves: a header, small independent zstd frames and an index.
//!
//! Stock `zstd -d` turns a file into the plain table. [`Table`] instead reads single frames from a
//! memory map, and checks each before it is used. This crate knows no puzzle. The byte layout is in
//! `docs/table-format.md`.
//!
//! ```
//! use minmoves_store::{Encoding, Header, Table, Writer};
//!
//! let header =
//!     Header { kind: 7, encoding: Encoding::Compressed, frame_len: 4, raw_len: 6, counts: vec![] };
//! let mut writer = Writer::new(Vec::new(), &header)?;
//! writer.append(&header.encoding.encode(b"tables", 4)?)?;
//! let table = Table::from_bytes(writer.finish()?)?;
//!
//! let mut frame = Vec::new();
//! table.decode(1, &mut frame)?;
//! assert_eq!(frame, b"es");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod error;
mod frame;
mod header;
mod index;
mod table;
mod version;
mod writer;

pub use error::Error;
pub use frame::{Encoding, Frame, STORED_GAP};
pub use header::Header;
pub use table::Table;
pub use version::FORMAT_VERSION;
pub use writer::Writer;
