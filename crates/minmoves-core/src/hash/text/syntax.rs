//! What Colour Hash positions look like in a file: numbers, or letters.

use super::parse::{self, is_digits_for_letters, is_letter, is_word_of_letters};
use crate::hash::key::CELLS;
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::HASH_LETTERS;
use crate::text::syntax::{CASE_CELLS, Syntax, characters, is_three_quarters};
use crate::text::words::{is_integer, whole_number};

/// With fewer letters than this, words such as `Curry gravy` come near to a position by chance.
const MIN_LETTERS: usize = 12;
/// The fewest of the judge's letters that are data, dots aside. One half of a broken position has as many.
const MIN_JUDGES_LETTERS: usize = 8;
/// The shortest word that passes for a position where other letters are not expected.
const MIN_UNEXPECTED_LETTERS: usize = 18;

#[derive(PartialEq)]
pub(super) enum HashSyntax {
    JudgesLetters,
    OwnLetters,
}

impl Syntax for HashSyntax {
    fn is_data(&self, words: &[String]) -> bool {
        let pieces = words.iter().filter_map(|word| piece(word));
        is_three_quarters(pieces.count(), self.cells(words))
            || is_in_judges_letters(words)
            || (*self == Self::OwnLetters && is_in_six_colours(words))
    }

    /// 24 words that start as numbers do, or a position's length in any six colours or in digits.
    fn is_laid_out_as_case(&self, words: &[String]) -> bool {
        let starts_as_number = |word: &String| {
            word.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        let len = characters(words).count();
        match words {
            [word] if is_digits_for_letters(word) => true,
            [_] => len >= MIN_UNEXPECTED_LETTERS && is_in_six_colours(words),
            _ if words.len() == CASE_CELLS && words.iter().all(starts_as_number) => true,
            _ => [CELLS, CASE_CELLS].contains(&len) && is_in_six_colours(words),
        }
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
        if let Err(error) = self.check_file_form(words) {
            return Some(error);
        }
        let words = Vec::from_iter(words.iter().map(String::as_str));
        match self {
            Self::JudgesLetters => parse::position(&words).err(),
            Self::OwnLetters => parse::colouring(&words).err(),
        }
    }
}

fn piece(word: &str) -> Option<usize> {
    whole_number(word).filter(|&number| number <= 10).map(|number| number as usize)
}

/// The letters, dots and digits of `words`, with the capitals made small.
fn letter_cells(words: &[String]) -> impl Iterator<Item = char> + Clone {
    let cells = characters(words).filter(|&c| is_letter(c) || c.is_numeric());
    cells.map(|c| c.to_ascii_lowercase())
}

fn is_in_judges_letters(words: &[String]) -> bool {
    let cells = letter_cells(words).count();
    let colours = letter_cells(words).filter(|&c| HASH_LETTERS.contains(c)).count();
    let dots = letter_cells(words).filter(|&c| c == '.').count();
    let is_mostly_colours =
        if colours < MIN_LETTERS { colours == cells } else { is_three_quarters(colours, cells) };
    is_mostly_colours && colours - dots >= MIN_JUDGES_LETTERS
}

/// A toy's colours are taken to be the line's six commonest letters. Those make up three quarters of
/// much prose too, so here it takes nine tenths.
fn is_in_six_colours(words: &[String]) -> bool {
    let mut times = [0_usize; 128];
    for letter in letter_cells(words).filter(|&c| c.is_ascii() && is_letter(c)) {
        times[letter as usize] += 1;
    }
    let letters: usize = times[usize::from(b'a')..].iter().sum();
    let mut colours = 0;
    for _ in 0..6 {
        colours += times.iter_mut().max().map_or(0, std::mem::take);
    }
    letters >= MIN_LETTERS && 10 * colours >= 9 * letter_cells(words).count()
}
