//! The one tokeniser: words, what parts them, and numbers.

/// In English, German, French, Spanish, Italian, Portuguese and Russian.
const SPREADSHEET_ERRORS: &str = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! \
    #ERROR! #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM? \
    #NOMBRE! #NUL! #¡REF! #¡VALOR! #¡DIV/0! #¡NUM! #¡NULO! #¿NOMBRE? #VALORE! #RIF! #NOME? #VALOR! \
    #NÚM! #NULO! #ЗНАЧ! #ССЫЛКА! #ДЕЛ/0! #ИМЯ? #ЧИСЛО! #ПУСТО! #NV #N/D #Н/Д";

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

/// The words of `text`. A label may touch its case, as in `mine:CASE`, so its mark ends a word too.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in split(text) {
        let (label, rest) = word.split_at(label_mark(word).map_or(0, |mark| mark + 1));
        words.extend([label, rest].into_iter().filter(|part| !part.is_empty()).map(String::from));
    }
    words
}

/// The place of a word's only `:` or `=`. A time of day has two, and stays whole.
fn label_mark(word: &str) -> Option<usize> {
    let is_mark = |byte| byte == b':' || byte == b'=';
    let first = word.bytes().position(is_mark)?;
    (word.bytes().rposition(is_mark) == Some(first)).then_some(first)
}

pub(crate) fn is_spreadsheet_error(word: &str) -> bool {
    let ends_there = |rest: &str| !rest.starts_with(char::is_alphanumeric);
    let is_error = |error| word.strip_prefix(error).is_some_and(ends_there);
    word.starts_with('#') && SPREADSHEET_ERRORS.split(' ').any(is_error)
}

/// Such as `#3` or `#4:`.
pub(crate) fn is_numbering(word: &str) -> bool {
    let Some(number) = word.strip_prefix('#') else { return false };
    number.starts_with(|c: char| c.is_ascii_digit()) && !number.contains(char::is_alphabetic)
}

/// Whether `word` is a whole number of any size or sign.
pub(crate) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_plain || whole_decimal(word).is_some()
}

/// The value of a count or a cell. Longer numbers are positions with digits for letters.
pub(crate) fn whole_number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| word.len() <= 20).or_else(|| whole_decimal(word))
}

/// Programs that keep a table's cells as floats write 2 as `2.0`, `2.000e+00` or `2E+00`. A list's `2.`
/// and a title's `1e5` are not those.
fn whole_decimal(word: &str) -> Option<u64> {
    let (before, after) = word.split_once(['.', '+', '-'])?;
    let has_digits = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    let value: f64 = word.parse().ok().filter(|_| has_digits(before) && has_digits(after))?;
    (value.fract() == 0.0).then_some(value as u64)
}

/// The header of a table with a column for each cell of a case or of a wheel. Its numbers count up from
/// 0 or 1, and may start again for the second wheel. With 12 they go past the last piece.
pub(crate) fn are_column_numbers(words: &[String]) -> bool {
    let numbers = Vec::from_iter(words.iter().filter_map(|word| whole_number(word)));
    let follows = |pair: &[u64]| {
        let starts_again = pair[0] >= 11 && pair[1] <= 1;
        starts_again || pair[1].checked_sub(pair[0]) == Some(1)
    };
    numbers.len() >= 12 && numbers[0] <= 1 && numbers.windows(2).all(follows)
}
