//! Which `#` starts a comment.

use super::cells::CASE_CELLS;
use super::label::{could_be_part, label_len};
use super::syntax::Syntax;
use super::words::{is_integer, is_numbering, is_spreadsheet_error, split, words};

/// A `#` starts a comment, unless it numbers a case or is a table's cell.
pub(crate) fn before_comment<'a>(syntax: &dyn Syntax, line: &'a str) -> &'a str {
    for (at, _) in line.match_indices('#') {
        let (before, rest) = line.split_at(at);
        let is_kept = numbers_a_case(syntax, before, rest)
            || is_known_error(syntax, before, rest)
            || is_table_cell(syntax, rest);
        if !is_kept {
            return before;
        }
    }
    line
}

/// As in `#3 CASE` and `Case #4: CASE`.
fn numbers_a_case(syntax: &dyn Syntax, before: &str, rest: &str) -> bool {
    if !split(rest).next().is_some_and(is_numbering) {
        return false;
    }
    let before = words(before);
    let follows_text = !before.is_empty() && !syntax.is_data(&before);
    // Otherwise the number may be the first cell of a case that the `#` takes out.
    let labelled = words(if follows_text { rest } else { &rest[1..] });
    label_len(syntax, &labelled) > 0 || starts_with_letters_of_case(syntax, &labelled[1..])
}

/// A mistyped case in a toy's own letters looks like prose, unless it is cut off from its note.
fn starts_with_letters_of_case(syntax: &dyn Syntax, words: &[String]) -> bool {
    let longest = words.iter().take(CASE_CELLS).take_while(|word| !is_integer(word)).count();
    (1..=longest).any(|len| syntax.has_row_of_data(&words[..len]))
}

/// An error such as `#N/A` may stand for a whole case. Only as the last word after a case, or after a
/// row of one, is it sure to hide nothing.
fn is_known_error(syntax: &dyn Syntax, before: &str, rest: &str) -> bool {
    let mut after = split(rest);
    if !after.next().is_some_and(is_spreadsheet_error) {
        return false;
    }
    after.next().is_some() || !syntax.has_row_of_data(&words(before))
}

/// A spreadsheet's error in any language, as in `#NV,3,4,`: a cell in capitals, with a row after it.
/// In `#old,CASE` and `#GWGGWW,BBBBBW,`, the `#` takes out a row.
fn is_table_cell(syntax: &dyn Syntax, rest: &str) -> bool {
    let Some((cell, row)) = rest.split_once([',', ';', '|', '\t']) else { return false };
    let cell = cell.trim_end_matches('"');
    let name = cell[1..].to_owned();
    let is_capitals = !name.contains(|c: char| c.is_lowercase() || c == ' ');
    if name.is_empty() || !is_capitals || is_numbering(cell) || row.starts_with(' ') {
        return false;
    }
    let row = words(row);
    let is_row_of_errors = row.first().is_some_and(|next| next == cell);
    is_row_of_errors || (syntax.is_data(&row) && !could_be_part(syntax, &name, &row))
}
