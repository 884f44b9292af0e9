//! A file per command.

pub mod apply;
pub mod check;
pub mod completions;
pub mod judge;
pub mod scramble;
pub mod solve;
pub mod tables;

use std::io::{self, Write};

fn write_json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// `1 move`, `2 moves`.
fn counted(count: u64, noun: &str) -> impl std::fmt::Display {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
