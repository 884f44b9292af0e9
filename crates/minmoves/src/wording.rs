//! Small pieces of output that several commands share.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use minmoves_core::input::Flaw;
use serde_json::Serializer;
use terminal_size::{Width, terminal_size_of};

const SHOWN_CHARS: usize = 200;

pub fn write_json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, EscapingJson))?;
    out.write_all(b"\n")
}

/// Compact JSON that is safe to show, since JSON itself escapes only the first 32 characters.
struct EscapingJson;

impl serde_json::ser::Formatter for EscapingJson {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte <= b'~') {
            return out.write_all(fragment.as_bytes());
        }
        for c in fragment.chars() {
            if is_hidden(c) {
                for unit in c.encode_utf16(&mut [0; 2]) {
                    write!(out, "\\u{unit:04x}")?;
                }
            } else {
                write!(out, "{c}")?;
            }
        }
        Ok(())
    }
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Somebody's text, with nothing in it that a terminal would obey or hide.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| if is_hidden(c) { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Whether `c` has no look of its own: controls, direction marks, unusual spaces and the like.
fn is_hidden(c: char) -> bool {
    c.escape_debug().len() > 1 && !matches!(c, '"' | '\'' | '\\')
}

/// The start of somebody's line, fit for a terminal.
pub fn shown(line: &str) -> String {
    let start = String::from_iter(line.chars().take(SHOWN_CHARS));
    let ellipsis = if start.len() < line.len() { "..." } else { "" };
    escaped(&start) + ellipsis
}

/// Rounded up, like [`mebibytes`], so that a figure over a limit never looks equal to it.
pub fn seconds(time: Duration) -> String {
    let millis = time.as_nanos().div_ceil(1_000_000);
    format!("{}.{:03} s", millis / 1000, millis % 1000)
}

pub fn mebibytes(bytes: u64) -> String {
    let tenths = (10 * bytes).div_ceil(1 << 20);
    format!("{}.{} MiB", tenths / 10, tenths % 10)
}

pub fn about_flaw(flaw: Flaw) -> String {
    format!("a judge may reject the output: it has {flaw}")
}

/// Replaces one line on standard error, if that is a terminal. An empty text clears it. indicatif would
/// link `libm`, whose loading slows every query by 8%.
pub fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        // A line that wraps cannot be replaced, and some terminals wrap as the last column fills.
        let columns = terminal_size_of(io::stderr()).map_or(80, |(Width(columns), _)| columns);
        let width = usize::from(columns - 1);
        let _ = io::stderr().write_all(format!("{text:width$.width$}\r").as_bytes());
    }
}
