//! A position to and from text.

use std::fmt;
use std::str::FromStr;

use super::key::{CELLS, Key};
use super::pieces::{self, Letters, USUAL_GOAL};
use super::position::Position;
use crate::notation::{Format, GRID_LETTERS, HASH_LETTERS, PositionNotation};
use crate::position_error::{Fault, PieceFault, PositionError};
use crate::quote::Quote;
use crate::words::{is_integer, words};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(50);
        for number in self.numbers() {
            text.extend((number == 10).then_some('1'));
            text.extend([char::from(b'0' + number % 10), ' ']);
        }
        f.pad(text.trim_end())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// Reads 24 numbers, 21 without the repeated three, or 21 or 24 of the judge's colour letters.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::from_words(&words(text))
    }
}

pub(super) fn is_in_letters(words: &[&str]) -> bool {
    words.first().is_some_and(|word| word.starts_with(|c: char| c == '.' || c.is_alphabetic()))
        && !words.iter().any(|word| is_integer(word))
}

pub(super) fn parse_letters(words: &[&str]) -> Result<Letters, Fault> {
    let text = words.concat();
    let letters = Vec::from_iter(text.to_ascii_lowercase().chars());
    if let Some(letter) = letters.iter().find(|&&c| c != '.' && !c.is_ascii_lowercase()) {
        let (letter, text) = (Quote::new(&letter.to_string()), Quote::new(&text));
        return Err(Fault::NotALetter { letter, text });
    }
    if ![CELLS, 24].contains(&letters.len()) {
        return Err(Fault::LetterCount {
            text: Quote::new(&words.join(" ")),
            letters: letters.len(),
        });
    }
    pieces::check_repeats(&letters).map_err(Fault::Pieces)?;
    Ok(std::array::from_fn(|cell| letters[cell] as u8))
}

fn parse_numbers(words: &[&str]) -> Result<Position, PositionError> {
    if let Some(word) = words.iter().find(|word| !is_integer(word)) {
        return Err(Fault::NotANumber(Quote::new(word)).into());
    }
    if words.len() == CELLS {
        return parse_numbers(&[words, &words[9..12]].concat()).map_err(|error| match error.0 {
            Fault::Unsolvable(fault) => Fault::Pieces(fault).into(),
            _ => error,
        });
    }
    let words: [&str; 24] = words.try_into().map_err(|_| Fault::NumberCount(words.len()))?;
    let numbers = words.map(|word| word.parse().unwrap_or(u8::MAX));
    if let Some(cell) = numbers.iter().position(|&number| number > 10) {
        let found = Quote::new(words[cell]);
        return Err(Fault::Unsolvable(PieceFault::Unknown { cell, found }).into());
    }
    Position::from_numbers(numbers)
}

impl PositionNotation for Position {
    const FORMAT: Format = Format::Hash;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        if !is_in_letters(words) {
            return parse_numbers(words);
        }
        let is_grid_letter = |c: char| GRID_LETTERS.contains(c.to_ascii_lowercase());
        if words.concat().len() == 24 && words.concat().chars().all(is_grid_letter) {
            return Err(Fault::GridForHash.into());
        }
        let letters = parse_letters(words)?;
        let colour = |letter: u8| HASH_LETTERS.find(char::from(letter));
        if let Some(&own) = letters.iter().find(|&&letter| colour(letter).is_none()) {
            return Err(Fault::OwnLetter(Quote::new(&char::from(own).to_string())).into());
        }
        pieces::compare(&letters, &USUAL_GOAL).map_err(Fault::Pieces)?;
        Ok(Self(Key::from_colours(|cell| colour(letters[cell]).unwrap_or(0) as u8).0))
    }

    #[inline(always)]
    fn parse_exact(text: &[u8; 64], crlf: bool) -> Option<(Self, usize, u64)> {
        match parse_plain_numbers(text)? {
            (position, len) if text[len] == b'\n' => Some((position, len + 1, 1)),
            (position, len) if crlf && text[len..].starts_with(b"\r\n") => {
                Some((position, len + 2, 1))
            }
            _ => None,
        }
    }
}

/// Reads a position exactly as the judge writes it, and gives the length of its text.
#[inline(always)]
fn parse_plain_numbers(text: &[u8; 64]) -> Option<(Position, usize)> {
    let (mut numbers, mut at, mut spaced) = ([0; 24], 0, true);
    for (cell, number) in numbers.iter_mut().enumerate() {
        // Only a separator can be 10. Taking it without a branch avoids a misprediction per line.
        let ten = cell % 2 == 0 && text[at % 64] == b'1';
        at += usize::from(ten);
        let digit = text[at % 64].wrapping_sub(b'0');
        spaced &= digit <= 9 && (cell == 23 || text[(at + 1) % 64] == b' ');
        *number = digit.wrapping_add(10 * u8::from(ten));
        at += 2;
    }
    Some((Position::checked(&numbers).filter(|_| spaced)?, at - 1))
}
