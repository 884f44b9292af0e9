//! What words look like, before they are read as anything.

use crate::{grid, hash};

pub(crate) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number, perhaps mistyped.
pub(crate) fn is_numeric(word: &str) -> bool {
    word.strip_prefix(['+', '-']).unwrap_or(word).starts_with(char::is_numeric)
}

/// A count on a line of its own, perhaps mistyped. `8BWGBW` is a mistyped row instead.
pub(super) fn is_count(word: &str) -> bool {
    is_numeric(word) && !is_case_word(word)
}

/// A row, a board or a position in letters, perhaps mistyped.
pub(super) fn is_case_word(word: &str) -> bool {
    is_like_row(word) || is_colour_word(word)
}

/// A word that can only belong to a title.
pub(super) fn is_prose(word: &str) -> bool {
    word.len() >= 3 && word.starts_with(char::is_alphabetic) && !is_case_word(word)
}

/// Full-width letters count, so that a board in them is refused and not skipped.
fn is_grid_letter(letter: char) -> bool {
    grid::text::colour(letter).is_some() || "ＢＷＧｂｗｇ".contains(letter)
}

fn is_hash_letter(letter: char) -> bool {
    hash::text::LETTERS.contains(letter.to_ascii_lowercase())
}

fn is_mostly(word: &str, is_letter: fn(char) -> bool) -> bool {
    2 * word.chars().filter(|&letter| is_letter(letter)).count() >= word.chars().count()
}

/// A Colour Hash position in letters, perhaps mistyped. A row of dots is not one.
pub(super) fn is_colour_word(word: &str) -> bool {
    word.len() >= 12
        && is_mostly(word, is_hash_letter)
        && !word.chars().all(|c| c == '.' || is_grid_letter(c))
}

pub(crate) fn is_hash_position<'a>(mut words: impl Iterator<Item = &'a str> + Clone) -> bool {
    words.clone().filter(|word| is_integer(word)).count() >= 12 || words.any(is_colour_word)
}

pub(crate) fn is_grid_text<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters = words.flat_map(str::chars).filter(|c| !c.is_ascii_digit());
    letters.clone().count() >= 6 && letters.into_iter().all(is_grid_letter)
}

pub(super) fn has_grid_letter(word: &str) -> bool {
    word.contains(is_grid_letter)
}

/// Whether a line above the data is prose. When in doubt it is not, since a title read as a case
/// gets a message, while a case read as a title would be lost without one.
pub(super) fn is_title<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count = |test: fn(&str) -> bool| words.clone().filter(|word| test(word)).count();
    let total = count(|_| true);
    let numbers = count(is_numeric);
    let starts_with_number = words.clone().next().is_some_and(is_numeric);

    let has_numbers = numbers >= 8 || (starts_with_number && 2 * numbers > total);
    let has_row =
        count(is_like_row) > 0 || 2 * count(|word| word.chars().all(is_grid_letter)) > total;
    let has_case_shape = match total {
        4 => count(|word| word.len() == 6) == 4,
        6 | 24 => count(|word| word.len() == 1) == total,
        _ => false,
    };
    let has_colours =
        count(is_colour_word) > 0 || is_colour_word(&words.clone().collect::<String>());
    let has_error_cell = count(|word| word.starts_with('#')) > 0;
    !(has_numbers || has_error_cell || has_row || has_case_shape || has_colours)
}

/// One row or several, perhaps mistyped, or in other letters altogether.
fn is_like_row(word: &str) -> bool {
    let kinds = word.char_indices().filter(|&(at, letter)| word.find(letter) == Some(at)).count();
    let is_alphabetic = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    (word.len() >= 5 && is_mostly(word, is_grid_letter))
        || (word.len().is_multiple_of(6) && is_alphabetic && kinds <= 3)
}
