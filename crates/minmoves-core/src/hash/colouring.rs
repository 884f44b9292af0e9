use std::fmt;
use std::str::FromStr;

use super::pieces::{self, Letters};
use super::position::Position;
use super::shape::HashShape;
use super::text::{is_in_letters, parse_letters};
use super::turn::Move;
use crate::notation::{Format, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::quote::Quote;
use crate::shape::Shape;
use crate::words::words;

/// The 21 pieces of a toy in its owner's colours: up to six of the letters `a` to `z` and `.`.
///
/// It parses from 21 or 24 letters or from the judge's numbers, and prints as 21 small letters.
///
/// ```
/// use minmoves_core::hash::{Colouring, Move, Position};
///
/// assert_eq!(Colouring::from(Position::GOAL).to_string(), ".ccc.vvv.yyy.ggg.rrr.");
/// let toy: Colouring = "BBBBBBBBBBBB RRRRRRRRR".parse()?;
/// assert_eq!(toy.play(&[Move::RightClockwise]).to_string(), "bbbbbbbbbbrrrrrrrrrbb");
/// # Ok::<(), minmoves_core::PositionError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Colouring {
    pub(super) letters: Letters,
    numbers: Option<Position>,
}

impl Colouring {
    /// The colouring after all of `moves`.
    #[must_use]
    pub fn play(self, moves: &[Move]) -> Self {
        let mut letters = self.letters;
        for step in moves {
            let (first, cells) = step.ring();
            letters[first..first + 12].rotate_right(cells);
        }
        Self { letters, numbers: None }
    }

    /// The text that it was parsed from, tidied: the judge's numbers if it was in those, and
    /// otherwise its letters.
    pub fn as_written(self) -> String {
        self.numbers.map_or_else(|| self.to_string(), |position| position.to_string())
    }
}

impl From<Position> for Colouring {
    fn from(position: Position) -> Self {
        Self { letters: position.letters(), numbers: None }
    }
}

impl PartialEq for Colouring {
    fn eq(&self, other: &Self) -> bool {
        self.letters == other.letters
    }
}

impl Eq for Colouring {}

impl FromStr for Colouring {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::from_words(&words(text))
    }
}

impl PositionNotation for Colouring {
    const FORMAT: Format = Format::Hash;
    const SHAPE: &'static dyn Shape = &HashShape::OwnLetters;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        if !is_in_letters(words) {
            let position = Position::from_words(words)?;
            return Ok(Self { numbers: Some(position), ..position.into() });
        }
        let letters = parse_letters(words)?;
        match pieces::colours(&letters).len() {
            ..=6 => Ok(Self { letters, numbers: None }),
            colours => {
                let (text, rule) = (Quote::new(&words.concat()), "a toy has at most 6");
                Err(Fault::ColourCount { text, colours, rule }.into())
            }
        }
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.letters))
    }
}

impl fmt::Debug for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Colouring({self})")
    }
}
