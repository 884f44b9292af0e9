//! The one tokeniser: words, what parts them, and comments.

/// Spaces of every width, and the punctuation of pasted lists and spreadsheet rows.
pub(crate) fn is_separator(c: char) -> bool {
    const CTRL_Z: char = '\x1A';
    c.is_whitespace()
        || matches!(c, ',' | ';' | '/' | '|' | '"' | '\'' | '`' | CTRL_Z)
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}')
        || matches!(c, '‘' | '’' | '“' | '”' | '，' | '；' | '\u{200B}' | '\u{FEFF}')
}

pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    // The slash in `#N/A` parts nothing.
    let mut in_cell = false;
    let parts = move |c| {
        in_cell = c == '#' || (in_cell && (c == '/' || !is_separator(c)));
        !in_cell && is_separator(c)
    };
    text.split(parts).filter(|word| !word.is_empty())
}

/// The words of `text`, less its comments.
pub(crate) fn words(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).flat_map(|line| split(before_comment(line))).collect()
}

pub(crate) fn before_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| !is_error_cell(&line[at + 1..]));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// A spreadsheet's error, such as `#REF!` in any language, would pass for a comment and hide its row.
fn is_error_cell(after_hash: &str) -> bool {
    let rest = after_hash.trim_start_matches(|c: char| c.is_uppercase() || "/0¡¿".contains(c));
    after_hash.starts_with("N/A") || (rest.len() < after_hash.len() && rest.starts_with(['!', '?']))
}

pub(crate) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
