//! Words to a position or a colouring. Either may be in numbers or in letters.

use crate::hash::key::{CELLS, Key};
use crate::hash::pieces::{self, Letters, USUAL_GOAL};
use crate::hash::position::Position;
use crate::hash::toy::colouring::Colouring;
use crate::text::error::{PieceFault, PositionError, PositionFault};
use crate::text::notation::{GRID_LETTERS, HASH_LETTERS};
use crate::text::quote::Quote;
use crate::text::words::{is_integer, whole_number};

pub(super) fn position(words: &[&str]) -> Result<Position, PositionError> {
    if !is_in_letters(words) {
        return parse_numbers(words);
    }
    let is_grid_letter = |c: char| GRID_LETTERS.contains(c.to_ascii_lowercase());
    if words.concat().len() == 24 && words.concat().chars().all(is_grid_letter) {
        return Err(PositionFault::GridForHash.into());
    }
    let letters = parse_letters(words)?;
    let colour = |letter: u8| HASH_LETTERS.find(char::from(letter));
    if let Some(&own) = letters.iter().find(|&&letter| colour(letter).is_none()) {
        return Err(PositionFault::OwnLetter(Quote::new(&char::from(own).to_string())).into());
    }
    pieces::compare(&letters, &USUAL_GOAL).map_err(PositionFault::Pieces)?;
    Ok(Position(Key::from_colours(|cell| colour(letters[cell]).unwrap_or(0) as u8).0))
}

pub(super) fn colouring(words: &[&str]) -> Result<Colouring, PositionError> {
    if !is_in_letters(words) {
        return parse_numbers(words).map(Colouring::from);
    }
    let letters = parse_letters(words)?;
    let colours = pieces::colours(&letters).len();
    if colours > 6 {
        let text = Quote::new(&words.concat());
        let rarest = pieces::describe_rarest(&letters);
        return Err(PositionFault::TooManyColours { text, colours, rarest }.into());
    }
    Ok(Colouring::new(letters))
}

fn is_letter(c: char) -> bool {
    c == '.' || c.is_alphabetic()
}

/// A word that starts with a letter, or has a wheel's worth of them after a slip.
pub(super) fn is_word_of_letters(word: &str) -> bool {
    word.starts_with(is_letter) || word.len() >= 12 && word.matches(is_letter).count() >= 12
}

pub(super) fn is_digits_for_letters(word: &str) -> bool {
    [CELLS, 24].contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_in_letters(words: &[&str]) -> bool {
    words.first().is_some_and(|word| is_word_of_letters(word))
        && !words.iter().any(|word| is_integer(word))
}

fn parse_letters(words: &[&str]) -> Result<Letters, PositionFault> {
    let text = words.concat();
    let letters = Vec::from_iter(text.to_ascii_lowercase().chars());
    if let Some(letter) = letters.iter().find(|&&c| c != '.' && !c.is_ascii_lowercase()) {
        let letter = Quote::new(&letter.to_string());
        let text = Quote::new(&text);
        return Err(PositionFault::NotALetter { letter, text });
    }
    if ![CELLS, 24].contains(&letters.len()) {
        return Err(PositionFault::LetterCount {
            text: Quote::new(&words.join(" ")),
            letters: letters.len(),
        });
    }
    pieces::check_repeats(&letters).map_err(PositionFault::Pieces)?;
    Ok(std::array::from_fn(|cell| letters[cell] as u8))
}

fn parse_numbers(words: &[&str]) -> Result<Position, PositionError> {
    if let Some(word) = words.iter().find(|word| !is_integer(word)) {
        return Err(PositionFault::NotANumber(Quote::new(word)).into());
    }
    if let [word] = words
        && is_digits_for_letters(word)
    {
        return Err(PositionFault::DigitsForLetters(Quote::new(word)).into());
    }
    if words.len() == CELLS {
        return parse_numbers(&[words, &words[9..12]].concat()).map_err(|error| match error.0 {
            PositionFault::Unsolvable(fault) => PositionFault::Pieces(fault).into(),
            _ => error,
        });
    }
    let words: [&str; 24] =
        words.try_into().map_err(|_| PositionFault::NumberCount(words.len()))?;
    let mut numbers = [0; 24];
    for (cell, word) in words.into_iter().enumerate() {
        let Some(number @ ..=10) = whole_number(word) else {
            let found = Quote::new(word);
            return Err(PositionFault::Unsolvable(PieceFault::Unknown { cell, found }).into());
        };
        numbers[cell] = number as u8;
    }
    Position::from_numbers(numbers)
}
