//! Positions and colourings to and from text.

mod exact;
mod parse;
mod syntax;

use std::fmt;
use std::str::FromStr;

use self::syntax::HashSyntax;
use super::position::Position;
use super::toy::colouring::Colouring;
use crate::cpu::Cpu;
use crate::text::error::PositionError;
use crate::text::exact::Exact;
use crate::text::notation::{PositionNotation, parse_text};
use crate::text::syntax::Syntax;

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
        parse_text(text)
    }
}

impl FromStr for Colouring {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        parse_text(text)
    }
}

impl PositionNotation for Position {
    const SYNTAX: &'static dyn Syntax = &HashSyntax::JudgesLetters;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        parse::position(words)
    }

    fn parse_exact(text: &[u8], allows_crlf: bool, limit: usize, cpu: Cpu) -> Exact<Self> {
        exact::parse(text, allows_crlf, limit, cpu)
    }
}

impl PositionNotation for Colouring {
    const SYNTAX: &'static dyn Syntax = &HashSyntax::OwnLetters;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        parse::colouring(words)
    }
}
