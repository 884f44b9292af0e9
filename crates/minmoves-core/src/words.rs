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
    let is_comment = |at: usize| match after_error_cell(&line[at + 1..]) {
        // At the end of a line it hides nothing.
        Some(rest) => split(rest).next().is_none() && split(&line[..at]).next().is_some(),
        None => true,
    };
    line.match_indices('#').find(|&(at, _)| is_comment(at)).map_or(line, |(at, _)| &line[..at])
}

/// A spreadsheet's error, such as `#REF!` in any language, would pass for a comment and hide its row.
fn after_error_cell(after_hash: &str) -> Option<&str> {
    let rest = after_hash.trim_start_matches(|c: char| c.is_uppercase() || "/0¡¿".contains(c));
    let is_named = rest.len() < after_hash.len();
    after_hash.strip_prefix("N/A").or(rest.strip_prefix(['!', '?']).filter(|_| is_named))
}

pub(crate) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
