//! What words look like, before they are read as anything.

use crate::notation::{Format, GRID_LETTERS, HASH_LETTERS, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::words::is_integer;

/// The cells of a case, in both judges' formats.
pub(super) const CASE: usize = 24;
pub(super) const ROW: usize = 6;

/// Reads a case as a file may hold it.
pub(super) fn parse<P: PositionNotation>(words: &[String]) -> Result<P, PositionError> {
    if P::FORMAT == Format::Hash && words.len() == 21 && words.iter().all(|word| is_integer(word)) {
        return Err(Fault::RepeatsLeftOut.into());
    }
    P::from_words(&Vec::from_iter(words.iter().map(String::as_str)))
}

/// What the reader must know about one kind of case.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) format: Format,
    pub(super) error: fn(&[String]) -> Option<PositionError>,
}

impl Shape {
    pub(super) fn of<P: PositionNotation>() -> Self {
        Self { format: P::FORMAT, error: |words| parse::<P>(words).err() }
    }

    pub(super) fn is_valid(self, words: &[String]) -> bool {
        (self.error)(words).is_none()
    }

    /// The cells that `words` stand for. A mistyped row is still a row.
    pub(super) fn cells(self, words: &[String]) -> usize {
        let cells = |word: &String| match (self.format, word.chars().count()) {
            (Format::Grid, len @ 4..) => (len + 2) / ROW * ROW,
            (Format::Hash, _) if !word.starts_with(is_letter) => 1,
            (Format::Hash, 21) => CASE,
            (_, len) => len,
        };
        words.iter().map(cells).sum()
    }

    /// The first words, until they fill a case.
    pub(super) fn first_case(self, words: &[String]) -> &[String] {
        let mut cells = 0;
        let last = words.chunks(1).position(|word| {
            cells += self.cells(word);
            cells >= CASE
        });
        last.map_or(words, |last| &words[..=last])
    }

    /// Whether a case comes first. Among numbers, only a valid one shows where it starts.
    pub(super) fn starts_with_case(self, words: &[String]) -> bool {
        let case = self.first_case(words);
        self.is_valid(case) || (self.is_whole(case) && !case.iter().any(|word| is_integer(word)))
    }

    /// Whether more than half of `words` is the judge's letters, or else its numbers. For Colour Hash,
    /// a long run of few letters may be a toy's own six colours and a slip.
    pub(super) fn resembles_case(self, words: &[String]) -> bool {
        let colours = if self.format == Format::Grid { GRID_LETTERS } else { HASH_LETTERS };
        let text = words.concat().to_ascii_lowercase();
        let (len, found) = (text.chars().count(), text.matches(|c| colours.contains(c)).count());
        let kinds = || text.char_indices().filter(|&(at, c)| text.find(c) == Some(at)).count();
        let slips = || text.chars().filter(|&c| !is_letter(c)).count();
        let is_own = self.format == Format::Hash && len > CASE / 2 && kinds() <= 7 && slips() <= 1;
        ((2 * found > len || is_own) && text.contains(char::is_alphabetic))
            || self.is_numbers(words)
    }

    /// Whether `words` resemble at least a row's worth of a case, which prose seldom does.
    pub(super) fn is_part(self, words: &[String]) -> bool {
        self.cells(words) >= ROW && self.resembles_case(words)
    }

    pub(super) fn is_numbers(self, words: &[String]) -> bool {
        let numbers = words.iter().filter(|word| is_integer(word)).count();
        self.format == Format::Hash && 2 * numbers > self.cells(words)
    }

    /// Whether `words` have the whole shape of one case, even if it is mistyped.
    pub(super) fn is_whole(self, words: &[String]) -> bool {
        let text = words.concat();
        let are_of = |len| words.iter().all(|word| word.chars().count() == len);
        let is_in_letters = text.chars().all(char::is_alphabetic);
        match (self.format, text.chars().count()) {
            (Format::Grid, CASE) if is_in_letters && [1, ROW, CASE].into_iter().any(are_of) => true,
            (Format::Hash, 21) if text.chars().all(is_letter) => self.resembles_case(words),
            _ => self.cells(words) == CASE && self.resembles_case(words),
        }
    }

    /// Whether a case may run into a line of these words, or out of it. After a count, the judges'
    /// programs read rows and numbers wherever the lines break.
    pub(super) fn may_spread(self, words: &[String], has_count: bool) -> bool {
        match (self.format, self.cells(words)) {
            (Format::Grid, ROW) => true,
            (Format::Grid, cells) => (has_count || cells <= 2 * ROW) && self.resembles_case(words),
            (Format::Hash, cells) => has_count && (cells == 1 || self.is_numbers(words)),
        }
    }
}

fn is_letter(c: char) -> bool {
    c == '.' || c.is_alphabetic()
}
