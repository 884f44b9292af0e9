//! A sequence of moves to and from text.

use std::fmt;
use std::str::FromStr;

use crate::grid;
use crate::puzzle::{Moves, Puzzle};
use crate::text::notation::MoveNotation;
use crate::text::quote::Quote;
use crate::text::words;

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {text}, is not a move: {instead}")]
pub struct MoveError {
    number: usize,
    text: Quote,
    instead: String,
}

impl<P: Puzzle> Moves<P> {
    /// Appends the moves as they print, in much less time than `write!` takes.
    pub fn append_to(&self, text: &mut Vec<u8>) {
        for (index, &step) in self.iter().enumerate() {
            if let Some(separator) = P::Move::SEPARATOR
                && index > 0
            {
                text.push(separator);
            }
            step.write(text);
        }
    }
}

impl<P: Puzzle> fmt::Display for Moves<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(3 * self.len());
        self.append_to(&mut text);
        f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl<P: Puzzle> FromStr for Moves<P> {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let prime = first_prime(text);
        let before_prime = &text[..prime.unwrap_or(text.len())];
        let names = words::split(before_prime).flat_map(P::Move::split);
        let moves = (1..).zip(names).map(|(number, name)| parse_move::<P>(number, name));
        let moves: Self = moves.collect::<Result<_, _>>()?;
        match prime.and(moves.last()) {
            None => Ok(moves),
            Some(&step) => Err(MoveError {
                number: moves.len(),
                text: Quote::new(&format!("{step}'")),
                instead: format!("for the inverse of {step}, write {}", P::inverse(step)),
            }),
        }
    }
}

impl FromStr for grid::Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        parse_move::<grid::Board>(1, text.trim())
    }
}

/// `number` is the move's place in its sequence, for the error.
fn parse_move<P: Puzzle>(number: usize, name: &str) -> Result<P::Move, MoveError> {
    let step = P::MOVES.iter().find(|step| step.to_string().eq_ignore_ascii_case(name));
    step.copied().ok_or_else(|| MoveError {
        number,
        text: Quote::new(name),
        instead: format!("the moves are {}", P::Move::KNOWN),
    })
}

/// Cubers mark an inverse with an apostrophe. That is one that follows a move or a bracket and closes
/// no quote, or one that is never closed.
fn first_prime(text: &str) -> Option<usize> {
    let mut open = None;
    for (at, _) in text.match_indices(['\'', '‘', '’', '`', '′']) {
        if open.take().is_none() {
            if text[..at].ends_with(|c: char| c.is_ascii_digit() || ")]}".contains(c)) {
                return Some(at);
            }
            open = Some(at);
        }
    }
    open.filter(|&at| words::split(&text[..at]).next().is_some())
}
