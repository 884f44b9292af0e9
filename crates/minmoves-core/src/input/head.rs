//! The top of a file: finding the count, and with it the title.

use super::shape::{self, CASE, Line, words};
use crate::notation::{Format, PositionNotation};
use crate::words::is_integer;

/// A title of 100 lines, a count, and a case of a number a line.
const MAX_LINES: usize = 125;

/// Where the count stands among the first lines.
pub(super) struct Count {
    pub(super) value: u128,
    pub(super) line: usize,
    /// The bytes of that line before the count, and up to what follows it.
    pub(super) span: (usize, usize),
}

/// Looks at the lines so far, which are all there are if `is_last`. It gives `None` until they show
/// a case, and then the count above that case, if there is one.
pub(super) fn find_count<P: PositionNotation>(
    lines: &[Line],
    is_last: bool,
) -> Option<Option<Count>> {
    let format = P::FORMAT;
    let case_from =
        |line: usize| format.first_case(lines[line..].iter().flat_map(|l| words(&l.text)));
    let is_valid = |text: &str| shape::parse::<P>(text).is_ok();
    let (shared, mut alone): (Vec<Count>, Vec<Count>) = (0..lines.len())
        .filter_map(|line| first_number(format, lines, line))
        .partition(|count| count.span.1 < lines[count.line].text.len());
    // Words that end in a number are a title.
    alone.retain(|count| count.span.0 == 0 && lines[count.line].is_start);

    let is_before_case = |count: &Count| {
        let (line, later) = (&lines[count.line].text, &lines[count.line + 1..]);
        let rest = &line[count.span.1..];
        let spread = words(rest).chain(later.iter().flat_map(|line| words(&line.text)));
        count.value > 0
            && !lines[..count.line].iter().any(|above| format.resembles_case(&above.text))
            && !is_valid(&format.first_case(words(line)))
            && (shape::starts_with_case::<P>(rest) || is_valid(&format.first_case(spread)))
    };
    if let Some(count) = shared.into_iter().find(is_before_case) {
        return Some(Some(count));
    }
    let is_spread_case = |line: usize| {
        let case = case_from(line);
        format.cells(&case) >= CASE && format.resembles_case(&case)
    };
    if lines.last().is_some_and(is_case::<P>)
        || (format == Format::Grid && (0..lines.len()).any(is_spread_case))
    {
        return Some(alone.pop());
    }
    // Here the numbers of a case may each be alone on a line too.
    let spread = (alone.iter().position(|count| is_valid(&case_from(count.line + 1))))
        .or_else(|| alone.iter().position(|count| is_spread_case(count.line + 1)));
    let is_due = spread.is_some() || is_last || lines.len() >= MAX_LINES;
    is_due.then(|| alone.into_iter().nth(spread.unwrap_or(0)))
}

/// Whether a line cannot be a title, even above a count.
pub(super) fn is_case<P: PositionNotation>(Line { text, is_end, .. }: &Line) -> bool {
    P::FORMAT.is_whole(text)
        || shape::parse::<P>(text).is_err_and(|error| error.is_other_puzzle())
        || shape::parse::<P>(&P::FORMAT.first_case(words(text))).is_ok()
        || (!is_end && P::FORMAT.resembles_case(text))
}

/// The number in a line that only prose comes before.
fn first_number(format: Format, lines: &[Line], line: usize) -> Option<Count> {
    let text = &lines[line].text;
    let is_prose = |word: &&str| !is_integer(word) && !format.resembles_case(word);
    let start: usize = words(text).take_while(is_prose).map(|word| word.len() + 1).sum();
    let word = words(text.get(start..)?).next()?;
    Some(Count {
        value: word.parse().ok()?,
        line,
        span: (start, text.len().min(start + word.len() + 1)),
    })
}
