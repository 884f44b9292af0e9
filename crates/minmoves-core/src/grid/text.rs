//! A board to and from text.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, Colour};
use crate::cpu::Cpu;
use crate::text::cells::{
    CASE_CELLS, MOST_OF_A_CASE, at_least, in_letters, is_most, longest, runs,
};
use crate::text::error::{PositionError, PositionFault};
use crate::text::exact::Exact;
use crate::text::notation::{
    GRID_LETTERS, HASH_LETTERS, PositionNotation, parse_text, parse_words,
};
use crate::text::quote::Quote;
use crate::text::syntax::{ROW_CELLS, Syntax, characters};
use crate::text::words::is_integer;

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
        parse_text(text)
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
            cells.push(colour(letter).ok_or_else(|| PositionFault::GridLetter {
                letter: Quote::new(&letter.to_string()),
                word: Quote::new(word),
            })?);
        }
        match word.len() {
            1 => {}
            letters if letters % 6 == 0 && starts_row => {}
            6 => return Err(PositionFault::RowMisaligned(Quote::new(word)).into()),
            letters @ ..12 => {
                return Err(PositionFault::RowLength { word: Quote::new(word), letters }.into());
            }
            letters => {
                return Err(PositionFault::RowsLength { word: Quote::new(word), letters }.into());
            }
        }
    }
    let letters = cells.len();
    Board::from_cells(cells.try_into().map_err(|_| match letters {
        6 | 12 | 18 => PositionFault::MissingRows(letters / 6),
        _ => PositionFault::BoardLength(letters),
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
    const SYNTAX: &'static dyn Syntax = &GridSyntax;

    fn from_words(words: &[&str]) -> Result<Self, PositionError> {
        parse(words).map_err(|error| match looks_like_hash(words) {
            true => PositionFault::HashForGrid.into(),
            false => error,
        })
    }

    fn parse_exact(text: &[u8], allows_crlf: bool, limit: usize, cpu: Cpu) -> Exact<Self> {
        super::exact::parse(text, allows_crlf, limit, cpu)
    }
}

/// What boards look like in a file.
struct GridSyntax;

impl Syntax for GridSyntax {
    /// | cells | count from | data | text |
    /// |---|--:|---|---|
    /// | B, W and G, where they are most of a word or the line | 1 | `GWGXWW` | `Big bug` |
    /// | a run in any three letters or digits | 18 | `RWRRWW BBBBBW RBBBRW mine` | `test test test` |
    fn cells_found(&self, words: &[String]) -> usize {
        if self.error(words).is_some_and(|error| error.is_other_puzzle()) {
            return CASE_CELLS;
        }
        let in_other_symbols = longest(runs(words, GRID_LETTERS.len(), &char::is_alphanumeric));
        in_letters(words, GRID_LETTERS).max(at_least(MOST_OF_A_CASE, in_other_symbols))
    }

    /// A row with a letter or two too few, or a few too many, is still a row.
    fn word_width(&self, word: &str) -> usize {
        match word.chars().count() {
            letters @ ..4 => letters,
            letters => (letters + 2) / ROW_CELLS * ROW_CELLS,
        }
    }

    /// After a count, the judge's programs read rows wherever the lines break.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool {
        let cells = self.width(words);
        let is_rows = is_most(characters(words).filter_map(colour).count(), cells);
        cells == ROW_CELLS || (is_rows && (has_count || cells <= 2 * ROW_CELLS))
    }

    fn can_start(&self, words: &[String]) -> bool {
        characters(words).all(|letter| colour(letter).is_some())
            && words.iter().all(|word| word.len() == 1 || word.len() % ROW_CELLS == 0)
    }

    fn needs_own_lines(&self) -> bool {
        false
    }

    fn parse_error(&self, words: &[String]) -> Option<PositionError> {
        parse_words::<Board>(words).err()
    }
}
