//! Lines to words.

use super::event::{Cause, Found};
use super::source::End;
use crate::text::comment::before_comment;
use crate::text::quote::Quote;
use crate::text::syntax::Syntax;
use crate::text::words::{is_separator, split, words};

/// A longer line is taken in pieces, and a longer word ends the reading.
pub(super) const PIECE_LEN: usize = 1024;

/// The words of a line, or of a piece of a long one.
#[derive(Default)]
pub(super) struct Line {
    pub(super) words: Vec<String>,
    pub(super) number: u64,
    pub(super) is_start: bool,
    pub(super) is_end: bool,
}

impl Line {
    /// Adds the words of a piece, and gives the length of any that the cut has left unfinished.
    pub(super) fn scan(
        &mut self,
        syntax: &dyn Syntax,
        piece: &str,
        end: End,
        found: &mut Vec<Found>,
    ) -> Result<usize, Cause> {
        let code = before_comment(syntax, piece);
        self.is_end = end != End::Cut || code.len() < piece.len();
        let text = if self.is_end { code } else { code.trim_end_matches(|c| !is_separator(c)) };
        if code.contains('\0') {
            return Err(Cause::NotText);
        } else if text.is_empty() && !self.is_end {
            return Err(Cause::LongWord(Quote::new(piece)));
        }
        self.words.extend(words(text));

        let plain = if self.is_end { piece } else { text.strip_suffix(' ').unwrap_or(text) };
        let departure = match end {
            End::CarriageReturn => Some("a line ends with CR or CRLF, not LF"),
            End::File => Some("the last line has no line end"),
            _ if piece.is_empty() => Some("a blank line"),
            _ => (!plain.split(' ').eq(split(text)))
                .then_some("a comment, or other spacing than one space"),
        };
        found.extend(departure.map(|kind| Found::Notice(self.number, Cause::Departure(kind))));
        Ok(code.len() - text.len())
    }

    /// Hands over the words so far, and goes on to what follows them.
    pub(super) fn take(&mut self) -> Self {
        let number = self.number + u64::from(self.is_end);
        std::mem::replace(self, Self { number, is_start: self.is_end, ..Self::default() })
    }
}
