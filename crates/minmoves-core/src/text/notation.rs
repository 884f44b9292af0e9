//! How moves and positions are written. No other crate can name these traits, which seals those
//! built on them.

use std::fmt::Display;
use std::str::FromStr;

use super::error::PositionError;
use super::exact::Exact;
use super::syntax::Syntax;
use crate::cpu::Cpu;

pub trait MoveNotation {
    const SEPARATOR: Option<u8>;
    /// The moves, for a message.
    const KNOWN: &'static str;

    fn write(self, text: &mut Vec<u8>);

    /// Cuts a word into what should each be one move.
    fn split(word: &str) -> impl Iterator<Item = &str>;
}

pub const GRID_LETTERS: &str = "bwg";
/// In order of colour.
pub const HASH_LETTERS: &str = ".ycvgr";

pub trait PositionNotation: Copy + Display + FromStr<Err = PositionError> + Send {
    const SYNTAX: &'static dyn Syntax;

    fn from_words(words: &[&str]) -> Result<Self, PositionError>;

    /// Reads up to `limit` valid cases, for as long as they are exactly as the judge writes them.
    fn parse_exact(_text: &[u8], _allows_crlf: bool, _limit: usize, _: Cpu) -> Exact<Self> {
        Exact::NONE
    }
}

/// Reads a case as a file may hold it.
pub(crate) fn parse_case<P: PositionNotation>(words: &[String]) -> Result<P, PositionError> {
    P::SYNTAX.check_file_form(words)?;
    P::from_words(&Vec::from_iter(words.iter().map(String::as_str)))
}
