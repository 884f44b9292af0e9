//! Counting the cells of a case that lie among other words.

use std::cmp::Reverse;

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
        let mut symbols = 0;
        let mut tally = Tally::default();
        for (len, part) in (1..=CASE_CELLS).zip(&parts[start..]) {
            for symbol in part.chars().map(|c| c.to_ascii_lowercase()) {
                if is_colour(symbol) {
                    tally.add(symbol);
                    symbols += 1;
                } else if symbol.is_alphanumeric() {
                    symbols += 1;
                }
            }
            let cells = tally.of_commonest(colours);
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

/// Symbols with their counts.
#[derive(Default)]
struct Tally(Vec<(char, usize)>);

impl Tally {
    fn add(&mut self, symbol: char) {
        match self.0.iter_mut().find(|(seen, _)| *seen == symbol) {
            Some((_, count)) => *count += 1,
            None => self.0.push((symbol, 1)),
        }
    }

    /// The sum of the counts of so many of the commonest.
    fn of_commonest(&mut self, kinds: usize) -> usize {
        self.0.sort_unstable_by_key(|&(_, count)| Reverse(count));
        self.0.iter().take(kinds).map(|&(_, count)| count).sum()
    }
}
