//! What boards look like in a file.

use super::board::Board;
use super::text::colour;
use crate::text::error::PositionError;
use crate::text::syntax::{self, CASE, ROW, Shape, characters, is_three_quarters};

pub(super) struct GridShape;

impl Shape for GridShape {
    fn is_data(&self, words: &[String]) -> bool {
        let cells = characters(words).filter(|c| c.is_alphanumeric());
        let colours = cells.clone().filter_map(colour);
        is_three_quarters(colours.count(), cells.count())
    }

    /// 24 letters: singly, in four rows or in one word.
    fn has_case_shape(&self, words: &[String]) -> bool {
        let is_word_len = |len| words.iter().all(|word| word.chars().count() == len);
        characters(words).count() == CASE
            && characters(words).all(char::is_alphabetic)
            && [1, ROW, CASE].into_iter().any(is_word_len)
    }

    /// A row with a letter or two too few, or a few too many, is still a row.
    fn cells_in(&self, word: &str) -> usize {
        match word.chars().count() {
            letters @ ..4 => letters,
            letters => (letters + 2) / ROW * ROW,
        }
    }

    /// After a count, the judge's programs read rows wherever the lines break.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool {
        let cells = self.cells(words);
        cells == ROW || (self.is_data(words) && (has_count || cells <= 2 * ROW))
    }

    fn can_start(&self, words: &[String]) -> bool {
        characters(words).all(|letter| colour(letter).is_some())
            && words.iter().all(|word| word.len() == 1 || word.len() % ROW == 0)
    }

    fn needs_own_lines(&self) -> bool {
        false
    }

    fn check_file_form(&self, _: &[String]) -> Result<(), PositionError> {
        Ok(())
    }

    fn error(&self, words: &[String]) -> Option<PositionError> {
        syntax::parse::<Board>(words).err()
    }
}
