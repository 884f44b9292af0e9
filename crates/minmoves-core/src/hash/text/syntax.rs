//! What Colour Hash positions look like in a file: numbers, or letters.

use super::parse::{is_digits_for_letters, is_word_of_letters};
use crate::hash::key::CELLS;
use crate::hash::position::Position;
use crate::hash::toy::colouring::Colouring;
use crate::text::cells::{
    CASE_CELLS, HALF_A_CASE, MOST_OF_A_CASE, Run, SHORTEST_CASE, at_least, in_letters, longest,
    runs,
};
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::{HASH_LETTERS, parse_words};
use crate::text::syntax::Syntax;
use crate::text::words::{is_integer, whole_number};

/// With fewer of the judge's letters, words such as `Curry gravy` come near to a position by chance.
const MIN_LETTERS: usize = 10;

pub(super) enum HashSyntax {
    JudgesLetters,
    OwnLetters,
}

impl HashSyntax {
    /// Prose keeps to six letters now and then, and the more often the more freely it is cut.
    fn is_too_long_for_prose(&self, run: &Run) -> bool {
        let has_length_of_case = [SHORTEST_CASE, CASE_CELLS].contains(&(run.cells + run.slips));
        match self {
            Self::OwnLetters if run.is_whole_line => run.cells > HALF_A_CASE,
            _ if run.is_whole_line && has_length_of_case => true,
            _ if run.is_one_word => run.cells >= MOST_OF_A_CASE,
            _ => run.cells >= SHORTEST_CASE - 1 && run.slips == 0,
        }
    }
}

impl Syntax for HashSyntax {
    /// The more a notation can look like prose, the more of it a line needs before any counts.
    ///
    /// | cells | count from | data | text |
    /// |---|--:|---|---|
    /// | the numbers 0 to 10 | 1 | `0 3 4 x 0 5` | `UVa 704` |
    /// | the judge's letters | 10 | `0ccc.vvv.yyy mine` | `Curry gravy` |
    /// | a run of any digits | 21 | `034503650121 078709A90121` | `seed: 20240301120000` |
    /// | one word in any six letters | 18 | `0owkkkwgggwowbbbwyyyw` | `Intermittent` |
    /// | several such words | 20 | `oowkkkwgggwo wbbbwyyy mine` | `Latest stress test results` |
    /// | a whole line of them, for a toy's own letters | 12 | `aba ccc add eed` | `stress tests` |
    fn cells_found(&self, words: &[String]) -> usize {
        let pieces = words.iter().filter_map(|word| piece(word)).count();
        let in_judges_letters = at_least(MIN_LETTERS, in_letters(words, HASH_LETTERS));
        let mut in_any_letters =
            runs(words, HASH_LETTERS.len(), &|c| c == '.' || c.is_ascii_alphabetic());
        in_any_letters.retain(|run| self.is_too_long_for_prose(run));
        pieces.max(in_judges_letters).max(longest(in_any_letters)).max(in_digits(words))
    }

    fn word_width(&self, word: &str) -> usize {
        if !is_word_of_letters(word) && !is_digits_for_letters(word) {
            return 1;
        }
        match word.chars().count() {
            CELLS => CASE_CELLS,
            letters => letters,
        }
    }

    /// After a count, the judge's programs read numbers wherever the lines break. Letters never wrap.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool {
        let cells = self.width(words);
        let numbers = words.iter().filter(|word| is_integer(word)).count();
        has_count && (cells == 1 || 2 * numbers > cells)
    }

    /// Separators and triangles must alternate.
    fn can_start(&self, words: &[String]) -> bool {
        let fits = |(cell, word): (usize, &String)| piece(word).is_some_and(|n| n % 2 == cell % 2);
        words.iter().enumerate().all(fits)
    }

    fn needs_own_lines(&self) -> bool {
        true
    }

    fn check_file_form(&self, words: &[String]) -> Result<(), PositionError> {
        if words.len() == CELLS && words.iter().all(|word| is_integer(word)) {
            return Err(PositionFault::RepeatsLeftOut.into());
        }
        Ok(())
    }

    fn parse_error(&self, words: &[String]) -> Option<PositionError> {
        match self {
            Self::JudgesLetters => parse_words::<Position>(words).err(),
            Self::OwnLetters => parse_words::<Colouring>(words).err(),
        }
    }
}

/// Any numbers, or pieces with no spaces between them. Fewer digits than a case has may be a seed or a
/// date, and a time such as `12:00:00` can add many more.
fn in_digits(words: &[String]) -> usize {
    let words = Vec::from_iter(words.iter().filter(|word| word.matches(':').count() < 2).cloned());
    at_least(SHORTEST_CASE, longest(runs(&words, 10, &|c| c.is_ascii_digit())))
}

fn piece(word: &str) -> Option<usize> {
    whole_number(word).filter(|&number| number <= 10).map(|number| number as usize)
}
