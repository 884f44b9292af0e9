//! What words look like to a file's reader, before they are read as anything.

use std::panic::RefUnwindSafe;

use super::cells::{CASE_CELLS, HALF_A_CASE, in_letters_of, is_most};
use super::error::PositionError;
use super::words::{are_column_numbers, is_spreadsheet_error};

/// The cells of one of the grid's rows, which is also the least data that no title holds.
pub(crate) const ROW_CELLS: usize = 6;

/// One puzzle's answers to the reader's questions.
pub trait Syntax: Sync + RefUnwindSafe {
    /// How many cells of a case `words` have, in any of the puzzle's notations, whatever else they have.
    fn cells_found(&self, words: &[String]) -> usize;

    /// The cells of a case that `word` stands for, even if it is mistyped.
    fn word_width(&self, word: &str) -> usize;

    /// Whether a case may run into a line of these words, or out of it.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool;

    /// Whether a valid case that wraps could start with `words`.
    fn can_start(&self, words: &[String]) -> bool;

    /// Whether the judge's own format gives the count and each case a line to itself.
    fn needs_own_lines(&self) -> bool;

    /// Fails for a form that arguments may have, but a file may not.
    fn check_file_form(&self, _: &[String]) -> Result<(), PositionError> {
        Ok(())
    }

    /// Why `words` are not a position in any form, if they are not.
    fn parse_error(&self, words: &[String]) -> Option<PositionError>;

    /// Why `words` are not a valid case in a file, if they are not.
    fn error(&self, words: &[String]) -> Option<PositionError> {
        self.check_file_form(words).err().or_else(|| self.parse_error(words))
    }

    fn width(&self, words: &[String]) -> usize {
        words.iter().map(|word| self.word_width(word)).sum()
    }
}

/// What follows from those answers, for any puzzle.
impl dyn Syntax + '_ {
    pub(crate) fn is_valid(&self, words: &[String]) -> bool {
        self.error(words).is_none()
    }

    /// The first words, until they have so many `cells`.
    pub(crate) fn first_cells<'a>(&self, words: &'a [String], cells: usize) -> &'a [String] {
        let mut width = 0;
        for (index, word) in words.iter().enumerate() {
            width += self.word_width(word);
            if width >= cells {
                return &words[..=index];
            }
        }
        words
    }

    pub(crate) fn first_case<'a>(&self, words: &'a [String]) -> &'a [String] {
        self.first_cells(words, CASE_CELLS)
    }

    /// Whether the first six cells are faultless.
    pub(crate) fn starts_with_row(&self, words: &[String]) -> bool {
        let row = self.first_cells(words, ROW_CELLS);
        self.width(row) >= ROW_CELLS && self.can_start(row)
    }

    pub(crate) fn starts_with_valid_case(&self, words: &[String]) -> bool {
        self.is_valid(self.first_case(words))
    }

    /// The one rule for a line: it is data if it holds half a case or a faultless row, or is mostly
    /// cells. Any other line is text.
    pub(crate) fn is_data(&self, words: &[String]) -> bool {
        let held = self.cells_held(words);
        // A word that is a little short still takes up a whole row.
        let len = self.width(words).min(characters(words).count());
        let has_row = || (0..words.len()).any(|start| self.starts_with_row(&words[start..]));
        (held >= HALF_A_CASE || is_most(held, len) || has_row()) && !are_column_numbers(words)
    }

    /// Whether `words` are data, and more of it than a title or a count could be.
    pub(crate) fn has_row_of_data(&self, words: &[String]) -> bool {
        characters(words).count() >= ROW_CELLS && self.is_data(words)
    }

    /// A spreadsheet's error may stand for a whole case.
    pub(crate) fn cells_held(&self, words: &[String]) -> usize {
        let has_error = words.iter().any(|word| is_spreadsheet_error(word));
        if has_error { CASE_CELLS } else { self.cells_found(words) }
    }
}

/// The same rule, for a toy's own letters. Only a valid `case` tells them from prose.
pub(crate) fn is_half_of(words: &[String], case: &str) -> bool {
    in_letters_of(words, case) >= HALF_A_CASE && !are_column_numbers(words)
}

pub(crate) fn characters(words: &[String]) -> impl Iterator<Item = char> {
    words.iter().flat_map(|word| word.chars())
}
