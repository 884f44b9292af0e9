//! What Colour Hash positions look like in a file: numbers, or letters.

use super::parse::{is_digits_for_letters, is_letter, is_word_of_letters};
use crate::hash::key::CELLS;
use crate::hash::position::Position;
use crate::hash::toy::colouring::Colouring;
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::{HASH_LETTERS, parse_case};
use crate::text::syntax::{
    CASE_CELLS, MIN_LETTERS, MOST_OF_A_CASE, Syntax, at_least, in_colours, in_letters, parts,
};
use crate::text::words::{is_integer, whole_number};

#[derive(PartialEq)]
pub(super) enum HashSyntax {
    JudgesLetters,
    OwnLetters,
}

impl Syntax for HashSyntax {
    fn cells_found(&self, words: &[String]) -> usize {
        let pieces = words.iter().filter_map(|word| piece(word)).count();
        let numbers = words.iter().filter(|word| starts_as_number(word)).count();
        let digits = parts(words).map(digits_in).max().unwrap_or(0);
        let min_toys_letters = if *self == Self::OwnLetters { MIN_LETTERS } else { MOST_OF_A_CASE };
        pieces
            .max(at_least(MOST_OF_A_CASE, numbers))
            .max(at_least(MIN_LETTERS, in_letters(words, HASH_LETTERS)))
            .max(at_least(min_toys_letters, in_colours(words, 6, is_letter)))
            // A shorter word of digits may be a count, a seed or a date.
            .max(at_least(CELLS, digits))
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
