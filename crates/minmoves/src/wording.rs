//! Small pieces of output that several commands share.

use std::fmt::{self, Display};
use std::io::{self, Write};

pub fn write_json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> impl Display {
    Counted(count, noun)
}

struct Counted<'a>(u64, &'a str);

impl Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Somebody's text, with nothing in it that a terminal would obey.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
