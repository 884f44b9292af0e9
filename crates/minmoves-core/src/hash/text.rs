//! A position to and from text.

use std::fmt;
use std::str::FromStr;

use super::Position;
use super::key::CELLS;
use super::position::diagnose;
use crate::input::{Words, shape};
use crate::position_error::{Fault, PieceFault};
use crate::{PositionError, Quote};

/// In order of colour.
pub(crate) const LETTERS: &str = ".ycvgr";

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

/// Reads 24 numbers, 21 without the repeated three, or one word of 21 or 24 colour letters.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let words = Words::split(text);
        match parse(words.iter()) {
            Err(PositionError(Fault::RepeatsLeftOut)) => {
                let repeated: Vec<&str> = words.iter().skip(9).take(3).collect();
                parse(words.iter().chain(repeated)).map_err(|error| match error.0 {
                    Fault::Pieces(fault) => Fault::ShortFormPieces(fault).into(),
                    _ => error,
                })
            }
            parsed => parsed,
        }
    }
}

/// Reads the forms that a file may hold: 24 numbers, or one word of letters.
pub(crate) fn parse<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
) -> Result<Position, PositionError> {
    let (mut numbers, mut count, mut unknown) = ([0; 24], 0, None);
    for word in words.clone() {
        if !shape::is_integer(word) {
            return Err(match words.clone().count() {
                _ if shape::is_grid_text(words) => Fault::GridForHash.into(),
                1 if word.starts_with(|c: char| c == '.' || c.is_alphabetic()) => {
                    return parse_letters(word);
                }
                _ => Fault::NotANumber(Quote::new(word)).into(),
            });
        }
        match (numbers.get_mut(count), word.parse()) {
            (Some(slot), Ok(number @ ..=10)) => *slot = number,
            _ => _ = unknown.get_or_insert((count, word)),
        }
        count += 1;
    }
    match (count, unknown) {
        (24, None) => Position::from_numbers(numbers),
        (24, Some((cell, word))) => {
            Err(Fault::Pieces(PieceFault::Unknown { cell, found: Quote::new(word) }).into())
        }
        (CELLS, _) => Err(Fault::RepeatsLeftOut.into()),
        _ => Err(Fault::NumberCount(count).into()),
    }
}

fn parse_letters(word: &str) -> Result<Position, PositionError> {
    let colour = |letter: char| {
        LETTERS.find(letter.to_ascii_lowercase()).ok_or_else(|| Fault::HashLetter {
            letter: Quote::new(&letter.to_string()),
            word: Quote::new(word),
        })
    };
    let mut colours = word.chars().map(colour).collect::<Result<Vec<_>, _>>()?;
    match colours.len() {
        CELLS => colours.extend_from_within(9..12),
        24 => {}
        letters => return Err(Fault::LetterCount { word: Quote::new(word), letters }.into()),
    }
    let mut numbers = [0; 24];
    for (cell, colour) in colours.into_iter().enumerate() {
        let grey_triangle = Fault::ShortFormPieces(PieceFault::GreyTriangle { cell });
        numbers[cell] = (2 * colour).checked_sub(cell % 2).ok_or(grey_triangle)? as u8;
    }
    Position::checked(&numbers).ok_or_else(|| Fault::ShortFormPieces(diagnose(&numbers)).into())
}

/// Reads a position exactly as the judge writes it, and gives the length of its text.
#[inline]
pub(crate) fn parse_exact(text: &[u8; 64]) -> Option<(Position, usize)> {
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
