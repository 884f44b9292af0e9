//! What words look like to a file's reader, before they are read as anything.

use std::panic::RefUnwindSafe;

use super::error::PositionError;
use super::words::{are_column_numbers, is_spreadsheet_error};

/// The cells of a case, in both judges' formats.
pub(crate) const CASE_CELLS: usize = 24;
/// The cells of one of the grid's rows, which is also the least data that no title holds.
pub(crate) const ROW_CELLS: usize = 6;
/// The cells of the shortest case, which is in letters.
const LEAST_CELLS: usize = 21;
/// Prose often has half a case's worth of a few letters in a row, but seldom this many.
pub(crate) const MOST_OF_A_CASE: usize = 18;
/// With fewer letters than this, words such as `Curry gravy` come near to a position by chance.
pub(crate) const MIN_LETTERS: usize = 10;

/// One puzzle's answers to the reader's questions.
pub trait Syntax: Sync + RefUnwindSafe {
    /// How many cells of a case `words` have, in any of the puzzle's notations, whatever else they have.
    fn cells_found(&self, words: &[String]) -> usize;

    /// The cells of a case that `word` stands for, even if it is mistyped.
    fn cells_in(&self, word: &str) -> usize;

    /// Whether a case may run into a line of these words, or out of it.
    fn may_wrap(&self, words: &[String], has_count: bool) -> bool;

    /// Whether a valid case that wraps could start with `words`.
    fn can_start(&self, words: &[String]) -> bool;

    /// Whether the judge's own format gives the count and each case a line to itself.
    fn needs_own_lines(&self) -> bool;

    /// Fails for a form that arguments may have, but a file may not.
    fn check_file_form(&self, _: &[String]) -> Result<(), PositionError> {
        Ok(())
    }

    /// Why `words` are not a valid case, if they are not.
    fn error(&self, words: &[String]) -> Option<PositionError>;

    fn is_valid(&self, words: &[String]) -> bool {
        self.error(words).is_none()
    }

    fn cells(&self, words: &[String]) -> usize {
        words.iter().map(|word| self.cells_in(word)).sum()
    }

    /// The first words, until they fill a case.
    fn first_case<'a>(&self, words: &'a [String]) -> &'a [String] {
        let mut cells = 0;
        for (index, word) in words.iter().enumerate() {
            cells += self.cells_in(word);
            if cells >= CASE_CELLS {
                return &words[..=index];
            }
        }
        words
    }

    fn starts_with_valid_case(&self, words: &[String]) -> bool {
        self.is_valid(self.first_case(words))
    }

    /// The one rule for a line: it is data if it holds half a case or is mostly cells, and otherwise text.
    fn is_data(&self, words: &[String]) -> bool {
        let held = self.cells_held(words);
        let len = self.cells(words).min(characters(words).count());
        (2 * held >= LEAST_CELLS || is_most(held, len)) && !are_column_numbers(words)
    }

    /// A spreadsheet's error may stand for a whole case.
    fn cells_held(&self, words: &[String]) -> usize {
        let has_error = words.iter().any(|word| is_spreadsheet_error(word));
        if has_error { CASE_CELLS } else { self.cells_found(words) }
    }
}

/// Three quarters or more.
pub(crate) fn is_most(part: usize, whole: usize) -> bool {
    part > 0 && 4 * part >= 3 * whole
}

/// Too few cells of a notation to tell them from prose count as none.
pub(crate) fn at_least(least: usize, cells: usize) -> usize {
    if cells >= least { cells } else { 0 }
}

pub(crate) fn characters(words: &[String]) -> impl Iterator<Item = char> {
    words.iter().flat_map(|word| word.chars())
}

/// The words, cut at the end of a label such as `first:` and at rows of dots.
pub(crate) fn parts(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().flat_map(|word| word.split([':', '='])).flat_map(|part| part.split(".."))
}

/// How many of `letters` are in the words that are mostly those, or in the line if it is.
pub(crate) fn in_letters(words: &[String], letters: &str) -> usize {
    let count = |text: &str| {
        let own = text.matches(|c: char| letters.contains(c.to_ascii_lowercase())).count();
        let cells = text.matches(|c: char| c.is_alphanumeric() || letters.contains(c)).count();
        if is_most(own, cells) { own } else { 0 }
    };
    count(&String::from_iter(parts(words))).max(parts(words).map(count).sum())
}

/// The most cells that a run of words has in any few colours, if they are nine tenths of the run.
pub(crate) fn in_colours(words: &[String], colours: usize, is_colour: fn(char) -> bool) -> usize {
    let parts = Vec::from_iter(parts(words));
    let mut most = 0;
    for start in 0..parts.len() {
        let mut run = String::new();
        for (len, part) in (1..=CASE_CELLS).zip(&parts[start..]) {
            run += &part.to_ascii_lowercase();
            let cells = run.chars().filter(|&c| is_colour(c) || c.is_numeric()).count();
            if cells > 2 * CASE_CELLS {
                break;
            }
            let least = match len {
                _ if !may_be_prose(&run) => MIN_LETTERS,
                _ if len == parts.len() => CASE_CELLS / 2,
                1 => MOST_OF_A_CASE,
                _ => cells.max(LEAST_CELLS),
            };
            if cells >= least {
                let found =
                    count_commonest(run.chars().filter(|&c| is_colour(c)).collect(), colours);
                if found >= least && 10 * found >= 9 * cells {
                    most = most.max(found);
                }
            }
        }
    }
    most
}

/// Prose can keep to a few letters for a while. `o` and `y` are no sign of it, being colours.
fn may_be_prose(text: &str) -> bool {
    text.contains(['a', 'e', 'i', 'u']) || !text.is_ascii()
}

fn count_commonest(mut symbols: Vec<char>, kinds: usize) -> usize {
    symbols.sort_unstable();
    let mut counts = Vec::from_iter(symbols.chunk_by(char::eq).map(<[char]>::len));
    counts.sort_unstable();
    counts.iter().rev().take(kinds).sum()
}
