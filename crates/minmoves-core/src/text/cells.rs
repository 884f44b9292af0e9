//! Counting the cells of a case that lie among other words.

/// The cells of a case, in both judges' formats.
pub(crate) const CASE_CELLS: usize = 24;
/// The cells of the shortest case, which is in letters.
pub(crate) const SHORTEST_CASE: usize = 21;
pub(crate) const HALF_A_CASE: usize = SHORTEST_CASE.div_ceil(2);
/// Text can have half a case in other symbols than the puzzle's by chance, but seldom this many.
pub(crate) const MOST_OF_A_CASE: usize = 18;

/// Three quarters or more.
pub(crate) fn is_most(part: usize, whole: usize) -> bool {
    part > 0 && 4 * part >= 3 * whole
}

/// Too few cells to tell them from text count as none.
pub(crate) fn at_least(least: usize, cells: usize) -> usize {
    if cells >= least { cells } else { 0 }
}

/// The words, cut at the marks of labels such as `set:1:`, and at rows of dots.
fn parts(words: &[String]) -> impl Iterator<Item = &str> {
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

/// The most cells that words in a row have in the letters of `case`.
pub(crate) fn in_letters_of(words: &[String], case: &str) -> usize {
    let letters = case.to_ascii_lowercase();
    let is_colour = |c: char| letters.contains(c) && !c.is_numeric();
    longest(runs(words, letters.len(), &is_colour))
}

/// Words in a row, of which nine tenths are cells.
pub(crate) struct Run {
    pub(crate) cells: usize,
    /// The other letters and digits.
    pub(crate) slips: usize,
    pub(crate) is_one_word: bool,
    pub(crate) is_whole_line: bool,
}

/// Every run among `words`. Its cells are in so many `colours`, whichever are the commonest there.
pub(crate) fn runs(words: &[String], colours: usize, is_colour: &dyn Fn(char) -> bool) -> Vec<Run> {
    let parts = Vec::from_iter(parts(words));
    let mut runs = Vec::new();
    for start in 0..parts.len() {
        let mut text = String::new();
        for (len, part) in (1..=CASE_CELLS).zip(&parts[start..]) {
            text += &part.to_ascii_lowercase();
            let symbols = text.matches(|c: char| is_colour(c) || c.is_alphanumeric()).count();
            let cells = count_commonest(text.chars().filter(|&c| is_colour(c)).collect(), colours);
            let slips = symbols - cells;
            if 10 * slips > CASE_CELLS {
                // Even a whole case may not have so many.
                break;
            }
            if 10 * slips <= symbols {
                let is_whole_line = len == parts.len();
                runs.push(Run { cells, slips, is_one_word: len == 1, is_whole_line });
            }
        }
    }
    runs
}

pub(crate) fn longest(runs: impl IntoIterator<Item = Run>) -> usize {
    runs.into_iter().map(|run| run.cells).max().unwrap_or(0)
}

fn count_commonest(mut symbols: Vec<char>, kinds: usize) -> usize {
    symbols.sort_unstable();
    let mut counts = Vec::from_iter(symbols.chunk_by(char::eq).map(<[char]>::len));
    counts.sort_unstable();
    counts.iter().rev().take(kinds).sum()
}
