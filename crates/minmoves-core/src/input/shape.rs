//! What a line looks like, before it is read as anything.

use std::collections::BTreeSet;

use crate::notation::{Format, GRID_LETTERS, HASH_LETTERS, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::words::is_integer;

/// The cells of a case, in both judges' formats.
pub(super) const CASE: usize = 24;
const ROW: usize = 6;

/// The words of a line, or of a piece of a long one, with a space between each.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) number: u64,
    pub(super) is_start: bool,
    pub(super) is_end: bool,
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_terminator(' ')
}

pub(super) fn append(text: &mut String, more: &str) {
    text.extend((!text.is_empty() && !more.is_empty()).then_some(' '));
    text.push_str(more);
}

/// Reads a case as a file may hold it.
pub(super) fn parse<P: PositionNotation>(text: &str) -> Result<P, PositionError> {
    let words = Vec::from_iter(words(text));
    if P::FORMAT == Format::Hash && words.len() == 21 && words.iter().all(|word| is_integer(word)) {
        return Err(Fault::RepeatsLeftOut.into());
    }
    P::from_words(&words)
}

/// Whether `text` starts with a case, when the word before it could be a count or a case's number.
/// Among numbers, only a valid case shows where it starts.
pub(super) fn starts_with_case<P: PositionNotation>(text: &str) -> bool {
    let case = P::FORMAT.first_case(words(text));
    parse::<P>(&case).is_ok() || (P::FORMAT.is_whole(&case) && !words(&case).any(is_integer))
}

impl Format {
    /// The cells that `text` stands for. A mistyped row is still a row.
    pub(super) fn cells(self, text: &str) -> usize {
        let cells = |word: &str| match (self, word.chars().count()) {
            (Self::Grid, len @ 4..) => (len + 2) / ROW * ROW,
            (Self::Grid, len) => len,
            (Self::Hash, _) if !word.starts_with(is_letter) => 1,
            (Self::Hash, 21) => CASE,
            (Self::Hash, len) => len,
        };
        words(text).map(cells).sum()
    }

    /// The first words, until they fill a case.
    pub(super) fn first_case<'a>(self, words: impl Iterator<Item = &'a str>) -> String {
        let (mut case, mut cells) = (String::new(), 0);
        for word in words {
            append(&mut case, word);
            cells += self.cells(word);
            if cells >= CASE {
                break;
            }
        }
        case
    }

    /// Whether more than half of `text` is the judge's letters, or else its numbers.
    pub(super) fn resembles_case(self, text: &str) -> bool {
        let colours = if self == Self::Grid { GRID_LETTERS } else { HASH_LETTERS };
        let symbols = || text.chars().filter(|&c| c != ' ');
        let found = symbols().filter(|c| colours.contains(c.to_ascii_lowercase())).count();
        (2 * found > symbols().count() && text.contains(char::is_alphabetic))
            || self.is_numbers(text)
    }

    fn is_numbers(self, text: &str) -> bool {
        let numbers = words(text).filter(|word| is_integer(word)).count();
        self == Self::Hash && 2 * numbers > self.cells(text)
    }

    /// Whether `text` has the whole shape of one case, even if it is mistyped.
    pub(super) fn is_whole(self, text: &str) -> bool {
        let letters = Vec::from_iter(text.chars().filter(|&c| c != ' '));
        let is_lettered =
            letters.iter().all(|&c| is_letter(c)) && text.contains(char::is_alphabetic);
        let has_words_of = |len| words(text).all(|word| word.chars().count() == len);
        let has_shape = match (self, letters.len()) {
            (Self::Grid, CASE) => [1, ROW, CASE].into_iter().any(has_words_of),
            (Self::Hash, len @ (21 | CASE)) => {
                has_words_of(len) || BTreeSet::from_iter(text.to_lowercase().chars()).len() <= 7
            }
            _ => false,
        };
        (is_lettered && has_shape) || (self.cells(text) == CASE && self.resembles_case(text))
    }

    /// Whether a case may run into this line or out of it. After a count, the judges' programs read
    /// rows and numbers wherever the lines break.
    pub(super) fn may_spread(self, text: &str, has_count: bool) -> bool {
        match (self, self.cells(text)) {
            (Self::Grid, ROW) => true,
            (Self::Grid, cells) => (has_count || cells <= 2 * ROW) && self.resembles_case(text),
            (Self::Hash, cells) => has_count && (cells == 1 || self.is_numbers(text)),
        }
    }
}

fn is_letter(c: char) -> bool {
    c == '.' || c.is_alphabetic()
}
