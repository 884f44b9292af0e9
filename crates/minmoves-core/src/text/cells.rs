//! Counting the cells of a case that lie among other words.

/// The cells of a case, in both judges' formats.
pub(crate) const CASE_CELLS: usize = 24;
/// The cells of the shortest case, which is in letters.
pub(crate) const SHORTEST_CASE: usize = 21;
pub(crate) const HALF_A_CASE: usize = SHORTEST_CASE.div_ceil(2);
/// Text can have half a case in other symbols than the puzzle's by chance, but seldom this many.
pub(crate) const MOST_OF_A_CASE: usize = 18;
/// One cell in ten may be mistyped, which makes so many in a case.
const MAX_SLIPS: usize = CASE_CELLS / 10;

/// Three quarters or more.
pub(crate) fn is_most(part: usize, whole: usize) -> bool {
    part > 0 && 4 * part >= 3 * whole
}

/// Too few cells to tell them from text count as none.
pub(crate) fn at_least(least: usize, cells: usize) -> usize {
    if cells >= least { cells } else { 0 }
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

/// The most cells that words in a row have in so many colours, whichever symbols those are.
pub(crate) fn in_any_colours(
    words: &[String],
    colours: usize,
    is_colour: fn(char) -> bool,
) -> usize {
    let parts = Vec::from_iter(parts(words));
    let mut most = 0;
    for start in 0..parts.len() {
        for end in (start + 1..=parts.len()).take(CASE_CELLS) {
            let run = parts[start..end].concat().to_ascii_lowercase();
            let symbols = run.matches(|c: char| is_colour(c) || c.is_numeric()).count();
            let cells = count_commonest(run.chars().filter(|&c| is_colour(c)).collect(), colours);
            let slips = symbols - cells;
            if slips > MAX_SLIPS {
                break;
            }
            // Prose keeps to a few letters by chance, and the more often the more freely it is cut.
            let is_too_long_for_prose = match end - start {
                len if len == parts.len() => cells > HALF_A_CASE,
                1 => cells >= MOST_OF_A_CASE,
                _ => cells >= SHORTEST_CASE - 1 && slips == 0,
            };
            if 10 * slips <= symbols && (!may_be_prose(&run) || is_too_long_for_prose) {
                most = most.max(cells);
            }
        }
    }
    most
}

/// `o` and `y` are no sign of prose, being the initials of colours.
fn may_be_prose(text: &str) -> bool {
    text.contains(['a', 'e', 'i', 'u']) || !text.is_ascii()
}

fn count_commonest(mut symbols: Vec<char>, kinds: usize) -> usize {
    symbols.sort_unstable();
    let mut counts = Vec::from_iter(symbols.chunk_by(char::eq).map(<[char]>::len));
    counts.sort_unstable();
    counts.iter().rev().take(kinds).sum()
}
