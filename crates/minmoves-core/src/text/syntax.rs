//! What words look like to a file's reader, before they are read as anything.

use std::panic::RefUnwindSafe;

use super::error::PositionError;
use super::words::is_spreadsheet_error;

/// The cells of a case, in both judges' formats.
pub(crate) const CASE_CELLS: usize = 24;
/// The cells of one of the grid's rows, which is also the least data that no title holds.
pub(crate) const ROW_CELLS: usize = 6;

/// One puzzle's answers to the reader's questions.
pub trait Syntax: Sync + RefUnwindSafe {
    /// Whether at least three quarters of the cells in `words` are the puzzle's. Other words are text.
    fn is_data(&self, words: &[String]) -> bool;

    /// Whether `words` are laid out exactly as one case is, whatever their cells hold.
    fn is_laid_out_as_case(&self, words: &[String]) -> bool;

    /// The cells of a case that `word` stands for, even if it is mistyped.
    fn cells_in(&self, word: &str) -> usize;

    /// Whether a case may run into a line of these words, or out of it.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool;

    /// Whether a valid case that wraps could start with `words`.
    fn can_start(&self, words: &[String]) -> bool;

    /// Whether the judge's own format gives the count and each case a line to itself.
    fn needs_own_lines(&self) -> bool;

    /// Fails for a form that arguments may have, but a file may not.
    fn check_file_form(&self, words: &[String]) -> Result<(), PositionError>;

    /// Why `words` are not a valid case, if they are not.
    fn error(&self, words: &[String]) -> Option<PositionError>;

    fn is_valid(&self, words: &[String]) -> bool {
        self.error(words).is_none()
    }

    fn cells(&self, words: &[String]) -> usize {
        words.iter().map(|word| self.cells_in(word)).sum()
    }

    /// The first words, until they fill a case.
    fn first_case<'a>(&self, words: &'a [String]) -> &'a [String] {
        let mut cells = 0;
        for (index, word) in words.iter().enumerate() {
            cells += self.cells_in(word);
            if cells >= CASE_CELLS {
                return &words[..=index];
            }
        }
        words
    }

    fn starts_with_valid_case(&self, words: &[String]) -> bool {
        self.is_valid(self.first_case(words))
    }

    /// Whether `words` plainly stand for a case, however few of their cells are the puzzle's.
    fn is_meant_for_case(&self, words: &[String]) -> bool {
        self.is_laid_out_as_case(words)
            || self.error(words).is_some_and(|error| error.is_other_puzzle())
            || words.iter().any(|word| is_spreadsheet_error(word))
            || (1..words.len()).any(|word| self.starts_with_valid_case(&words[word..]))
    }
}

/// The share of its cells that makes a line data.
pub(crate) fn is_three_quarters(part: usize, whole: usize) -> bool {
    part > 0 && 4 * part >= 3 * whole
}

pub(crate) fn characters(words: &[String]) -> impl Iterator<Item = char> + Clone {
    words.iter().flat_map(|word| word.chars())
}
