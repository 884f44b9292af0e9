//! How moves and positions are written. No other crate can name these traits, which seals those
//! built on them.

use std::fmt::Display;
use std::str::FromStr;

use super::comment::before_comment;
use super::error::PositionError;
use super::exact::Exact;
use super::label::{label_len, note_len};
use super::syntax::Syntax;
use super::words::words;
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

/// Reads words that are one position and nothing else.
pub(crate) fn parse_words<P: PositionNotation>(words: &[String]) -> Result<P, PositionError> {
    P::from_words(&Vec::from_iter(words.iter().map(String::as_str)))
}

/// Reads a case as a file may hold it.
pub(crate) fn parse_case<P: PositionNotation>(words: &[String]) -> Result<P, PositionError> {
    P::SYNTAX.check_file_form(words)?;
    parse_words(words)
}

/// Reads one position, which may have a label and a note.
pub(crate) fn parse_labelled<P: PositionNotation>(words: &[String]) -> Result<P, PositionError> {
    parse_words(words).or_else(|_| {
        let words = &words[label_len(P::SYNTAX, words)..];
        parse_words(&words[..words.len() - note_len(P::SYNTAX, words)])
    })
}

/// Reads one position, which may also have comments.
pub(crate) fn parse_text<P: PositionNotation>(text: &str) -> Result<P, PositionError> {
    let lines = text.split(['\n', '\r']).map(|line| before_comment(P::SYNTAX, line));
    parse_labelled(&Vec::from_iter(lines.flat_map(words)))
}
