//! A board to and from text.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, Colour};
use super::mask::Mask;
use crate::notation::{Format, HASH_LETTERS, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::quote::Quote;
use crate::words::{is_integer, words};

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(27);
        for (cell, colour) in self.cells().into_iter().enumerate() {
            text.extend((cell > 0 && cell % 6 == 0).then_some(' '));
            text.push(colour.letter());
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl FromStr for Board {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::from_words(&words(text))
    }
}

fn looks_like_hash(words: &[&str]) -> bool {
    match words {
        [word] => {
            [21, 24].contains(&word.len())
                && word.contains('y')
                && word.chars().all(|c| HASH_LETTERS.contains(c))
        }
        _ => [21, 24].contains(&words.len()) && words.iter().all(|word| is_integer(word)),
    }
}

/// Reads words that are whole rows, several rows or single letters.
fn parse(words: &[&str]) -> Result<Board, PositionError> {
    let mut cells = Vec::with_capacity(24);
    for word in words {
        let starts_row = cells.len() % 6 == 0;
        for letter in word.chars() {
            cells.push(colour(letter).ok_or_else(|| Fault::GridLetter {
                letter: Quote::new(&letter.to_string()),
                word: Quote::new(word),
            })?);
        }
        match word.len() {
            1 => {}
            letters if letters % 6 == 0 && starts_row => {}
            6 => return Err(Fault::RowMisaligned(Quote::new(word)).into()),
            letters @ ..12 => {
                return Err(Fault::RowLength { word: Quote::new(word), letters }.into());
            }
            letters => return Err(Fault::BoardLength(letters).into()),
        }
    }
    let letters = cells.len();
    Board::from_cells(cells.try_into().map_err(|_| match letters {
        6 | 12 | 18 => Fault::MissingRows(letters / 6),
        _ => Fault::BoardLength(letters),
    })?)
}

fn colour(letter: char) -> Option<Colour> {
    match letter.to_ascii_uppercase() {
        'B' => Some(Colour::Black),
        'W' => Some(Colour::White),
        'G' => Some(Colour::Grey),
        _ => None,
    }
}

impl PositionNotation for Board {
    const FORMAT: Format = Format::Grid;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        parse(words).map_err(|error| match looks_like_hash(words) {
            true => Fault::HashForGrid.into(),
            false => error,
        })
    }

    #[inline(always)]
    fn parse_exact(text: &[u8; 64], crlf: bool) -> Option<(Self, usize, u64)> {
        let ends =
            |stride: usize, end: &[u8]| (0..4).all(|row| text[row * stride + 6..].starts_with(end));
        let is_spaced = [text[6], text[13], text[20]] == [b' '; 3];
        let rows = text.first_chunk()?;
        Some(match text[27] {
            b'\n' if is_spaced => (parse_rows(rows, 7)?, 28, 1),
            b'\n' if ends(7, b"\n") => (parse_rows(rows, 7)?, 28, 4),
            b'\r' if crlf && is_spaced && text[28] == b'\n' => (parse_rows(rows, 7)?, 29, 1),
            _ if crlf && ends(8, b"\r\n") => (parse_rows(rows, 8)?, 32, 4),
            _ => return None,
        })
    }
}

/// Reads a row in the low six bytes of `bytes`, all at once: which cells are not black, and which
/// are white. `None` unless all six are capital letters of the puzzle.
#[inline]
fn parse_row(bytes: u64) -> Option<(u32, u32)> {
    const ONES: u64 = 0x0101_0101_0101;
    // B, G and W are 0x42, 0x47 and 0x57, so bits 0 and 4 tell them apart.
    let not_black = bytes & ONES;
    let white = bytes >> 4 & not_black;
    let letters = 0x42 * ONES + 0x05 * not_black + 0x10 * white;
    // The product gathers a bit from each byte, the first byte's highest.
    let gather = |bits: u64| (bits.wrapping_mul(0x8040_2010_0804_0201) >> 58) as u32;
    (bytes & (0xFF * ONES) == letters).then(|| (gather(not_black), gather(white)))
}

/// Reads four rows of capitals that start `stride` bytes apart.
#[inline(always)]
fn parse_rows(text: &[u8; 32], stride: usize) -> Option<Board> {
    let (mut not_black, mut white) = (0, 0);
    for row in 0..4 {
        let cells = parse_row(u64::from_le_bytes(*text[row * stride..].first_chunk()?))?;
        not_black = not_black << 6 | cells.0;
        white = white << 6 | cells.1;
    }
    Board::from_masks(Mask(Mask::FULL.0 ^ not_black), Mask(white))
}
