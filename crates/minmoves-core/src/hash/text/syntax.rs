//! What Colour Hash positions look like in a file: numbers, or letters.

use super::parse::{is_digits_for_letters, is_letter, is_word_of_letters};
use crate::hash::key::CELLS;
use crate::hash::position::Position;
use crate::hash::toy::colouring::Colouring;
use crate::text::cells::{
    CASE_CELLS, HALF_A_CASE, MOST_OF_A_CASE, SHORTEST_CASE, at_least, in_any_colours, in_letters,
    parts,
};
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::{HASH_LETTERS, parse_case};
use crate::text::syntax::Syntax;
use crate::text::words::{is_integer, whole_number};

/// With fewer of the judge's letters, words such as `Curry gravy` come near to a position by chance.
const MIN_LETTERS: usize = 10;

pub(super) enum HashSyntax {
    JudgesLetters,
    OwnLetters,
}

impl Syntax for HashSyntax {
    fn cells_found(&self, words: &[String]) -> usize {
        let in_toys_letters = in_any_colours(words, 6, is_letter);
        let in_toys_letters = match self {
            Self::OwnLetters => at_least(HALF_A_CASE, in_toys_letters),
            Self::JudgesLetters => at_least(MOST_OF_A_CASE, in_toys_letters),
        };
        let in_judges_letters = at_least(MIN_LETTERS, in_letters(words, HASH_LETTERS));
        in_numbers(words).max(in_judges_letters).max(in_toys_letters)
    }

    fn cells_in(&self, word: &str) -> usize {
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
        let cells = self.cells(words);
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

    fn error(&self, words: &[String]) -> Option<PositionError> {
        match self {
            Self::JudgesLetters => parse_case::<Position>(words).err(),
            Self::OwnLetters => parse_case::<Colouring>(words).err(),
        }
    }
}

/// The pieces among `words`, or any numbers or digits if there are enough for a case.
fn in_numbers(words: &[String]) -> usize {
    let pieces = words.iter().filter_map(|word| piece(word)).count();
    let numbers = words.iter().filter(|word| starts_as_number(word)).count();
    let digits = parts(words).map(digits_in).max().unwrap_or(0);
    // A shorter word of digits may be a count, a seed or a date.
    pieces.max(at_least(HALF_A_CASE, numbers)).max(at_least(SHORTEST_CASE, digits))
}

fn piece(word: &str) -> Option<usize> {
    whole_number(word).filter(|&number| number <= 10).map(|number| number as usize)
}

fn starts_as_number(word: &str) -> bool {
    word.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
}

/// The length of a word that is digits, but for a slip or two.
fn digits_in(word: &str) -> usize {
    let cells = word.matches(char::is_alphanumeric).count();
    if word.matches(char::is_alphabetic).count() <= 2 { cells } else { 0 }
}
