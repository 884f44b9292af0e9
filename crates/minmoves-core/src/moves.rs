//! A sequence of moves and its notation.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::input::is_separator;
use crate::{Puzzle, Quote};

/// Moves in the order they are played. They print and parse as `D0 R2` for the grid and as `1434`
/// for Colour Hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves<P: Puzzle>(pub(crate) Vec<P::Move>);

/// How one puzzle's moves are written.
pub trait Notation {
    const SEPARATOR: Option<char>;
    /// The moves, for a message.
    const KNOWN: &'static str;

    fn write(self, text: &mut String);

    /// Cuts a word into what should each be one move.
    fn split(word: &str) -> impl Iterator<Item = &str>;
}

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {text}, is not a move: the moves are {known}")]
pub struct MoveError {
    number: usize,
    text: Quote,
    known: &'static str,
}

impl<P: Puzzle> Deref for Moves<P> {
    type Target = [P::Move];

    fn deref(&self) -> &[P::Move] {
        &self.0
    }
}

impl<P: Puzzle> fmt::Display for Moves<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(3 * self.len());
        for &step in self.iter() {
            if !text.is_empty() {
                text.extend(P::Move::SEPARATOR);
            }
            step.write(&mut text);
        }
        f.pad(&text)
    }
}

impl<P: Puzzle> FromStr for Moves<P> {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let names = text.split(is_separator).flat_map(P::Move::split);
        let parse = |(index, name): (usize, &str)| {
            let step = P::MOVES.iter().find(|step| step.to_string().eq_ignore_ascii_case(name));
            let (number, known) = (index + 1, P::Move::KNOWN);
            step.copied().ok_or_else(|| MoveError { number, text: Quote::new(name), known })
        };
        names.enumerate().map(parse).collect::<Result<_, _>>().map(Self)
    }
}
