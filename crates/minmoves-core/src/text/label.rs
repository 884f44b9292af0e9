//! The label before a line's cases, and the note after them.
//!
//! Neither holds anything that could be a part of a case. So no cell is lost with them, and a case
//! with a cell too many or too few stays bad.

use std::slice;

use super::cells::{CASE_CELLS, HALF_A_CASE, SHORTEST_CASE};
use super::syntax::Syntax;
use super::words::{is_integer, is_numbering};

/// How many of a line's first words are its label.
pub(crate) fn label_len(syntax: &dyn Syntax, words: &[String]) -> usize {
    if is_bare(syntax, words) {
        return 0;
    }
    label_of_valid_case(syntax, words).or_else(|| label_of_other_data(syntax, words)).unwrap_or(0)
}

/// How many of the last words are a note. The first word must start a case.
pub(crate) fn note_len(syntax: &dyn Syntax, words: &[String]) -> usize {
    if is_bare(syntax, words) {
        return 0;
    }
    let mut rest = words;
    while let Some(case) = valid_case(syntax, rest).or_else(|| bad_case(syntax, rest)) {
        rest = &rest[case.len()..];
        if is_note(syntax, rest, case) {
            return rest.len();
        }
    }
    0
}

/// The valid case that `words` start with. It may leave out the three cells that repeat.
pub(crate) fn valid_case<'a>(syntax: &dyn Syntax, words: &'a [String]) -> Option<&'a [String]> {
    [CASE_CELLS, SHORTEST_CASE]
        .into_iter()
        .map(|cells| syntax.first_cells(words, cells))
        .find(|case| syntax.parse_error(case).is_none())
}

fn bad_case<'a>(syntax: &dyn Syntax, words: &'a [String]) -> Option<&'a [String]> {
    Some(syntax.first_case(words)).filter(|case| syntax.is_data(words) && syntax.is_data(case))
}

/// Whether there is nothing but cells. Any 24 numbers are one case, since the judge has an answer
/// for them.
fn is_bare(syntax: &dyn Syntax, words: &[String]) -> bool {
    words.len() <= 1
        || syntax.can_start(words)
        || (words.len() == CASE_CELLS && words.iter().all(|word| is_integer(word)))
}

fn label_of_valid_case(syntax: &dyn Syntax, words: &[String]) -> Option<usize> {
    for len in 0..words.len() {
        let (label, rest) = words.split_at(len);
        if let Some(case) = valid_case(syntax, rest) {
            return is_label(syntax, label, case).then_some(len);
        }
    }
    None
}

/// A case that wraps has a label too. So has a bad one, or its message would blame the label.
fn label_of_other_data(syntax: &dyn Syntax, words: &[String]) -> Option<usize> {
    if !syntax.is_data(words) {
        return None;
    }
    (1..words.len()).rev().find(|&len| {
        let (label, rest) = words.split_at(len);
        is_label(syntax, label, rest)
            && !may_be_mistyped_cell(syntax, &label[len - 1], rest)
            && could_be_part(syntax, &rest[0], rest)
            && syntax.is_data(rest)
    })
}

/// Whether `word` may stand for the first cell or row that `rest` lacks, as `O` may for `0`.
fn may_be_mistyped_cell(syntax: &dyn Syntax, word: &str, rest: &[String]) -> bool {
    let is_short = syntax.width(rest) < CASE_CELLS;
    if is_integer(word) && is_integer(&rest[0]) {
        return is_short || !syntax.starts_with_row(rest);
    }
    is_short && word.ends_with(char::is_alphabetic)
}

/// A label may have numbers, even before a case in numbers, but not two of its cells side by side.
fn is_label(syntax: &dyn Syntax, label: &[String], case: &[String]) -> bool {
    let is_part = |word: &String| could_be_part(syntax, word, case);
    !label.iter().any(|word| !is_integer(word) && is_part(word))
        && !label.windows(2).any(|pair| pair.iter().all(is_part))
        && !has_half_a_case(syntax, label)
}

fn is_note(syntax: &dyn Syntax, note: &[String], case: &[String]) -> bool {
    !note.iter().any(|word| could_be_part(syntax, word, case)) && !has_half_a_case(syntax, note)
}

fn has_half_a_case(syntax: &dyn Syntax, words: &[String]) -> bool {
    !words.is_empty() && syntax.cells_held(words) >= HALF_A_CASE
}

/// Whether `word` could belong to a case that is written as `case` is.
pub(super) fn could_be_part(syntax: &dyn Syntax, word: &String, case: &[String]) -> bool {
    let is_data = || syntax.is_data(slice::from_ref(word));
    if is_integer(word) {
        return case.first().is_some_and(|first| is_integer(first)) && is_data();
    }
    // Any other `#` that starts no comment is a spreadsheet's error, in the place of some cells.
    if word.starts_with('#') {
        return !is_numbering(word);
    }
    word.chars().all(|letter| has_letter(case, letter)) || is_data()
}

fn has_letter(case: &[String], letter: char) -> bool {
    let is_colour = letter == '.' || letter.is_alphabetic();
    is_colour && case.iter().any(|word| word.contains(|c: char| c.eq_ignore_ascii_case(&letter)))
}
