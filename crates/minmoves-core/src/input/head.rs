//! The top of a file: finding the count, and with it the title.

use std::ops::{Range, RangeInclusive};

use super::event::{Cause, Found};
use super::scanner::Line;
use super::shape::{CASE, ROW, Shape};
use crate::notation::Format;
use crate::quote::Quote;
use crate::words::is_integer;

/// A title of 100 lines, a count, and a case of a number a line.
const MAX_LINES: usize = 126;

/// A number that may be the count, by its line and its word there.
#[derive(Clone, Copy)]
struct Count {
    value: u128,
    line: usize,
    word: usize,
}

/// The first lines, held until they show where the cases start.
pub(super) struct Head {
    pub(super) shape: Shape,
    pub(super) lines: Vec<Line>,
}

impl Head {
    /// Reports the count or what is skipped, and gives the lines of cases. `None` until a case has
    /// come, unless there are no more lines.
    pub(super) fn read(&mut self, is_last: bool, found: &mut Vec<Found>) -> Option<Vec<Line>> {
        let first = match self.find_count(is_last)? {
            Some(count) => self.take_count(count, found),
            None => self.skip_prose(is_last, found),
        };
        Some(self.lines.split_off(first))
    }

    fn find_count(&self, is_last: bool) -> Option<Option<Count>> {
        let Self { shape, lines } = self;
        let numbers = |lines: Range<usize>| lines.filter_map(|line| self.first_number(line));
        let alone = |range| numbers(range).filter(|count| lines[count.line].words.len() == 1);
        // Only these lines can hold the count or the start of a case that the last one ends.
        let (all, recent) = (0..lines.len(), lines.len().saturating_sub(CASE + 2)..lines.len());
        if let Some(count) =
            numbers(recent.clone()).find(|&count| self.shares_line_with_case(count))
        {
            return Some(Some(count));
        }
        let is_spread_case = |line, lens: RangeInclusive<usize>| {
            let case = self.case_from(line, 0);
            lens.contains(&shape.cells(&case)) && shape.resembles_case(&case)
        };
        if lines.last().is_some_and(|line| self.is_case(line))
            || (shape.format == Format::Grid
                && recent.clone().any(|line| is_spread_case(line, CASE..=CASE)))
        {
            return Some(alone(all).next_back());
        }
        // The numbers of a Colour Hash case may each be alone on a line too. One more such line tells
        // whether an invalid case began a line too soon.
        let is_invalid_case = |&Count { line, .. }: &Count| {
            is_spread_case(line + 1, CASE..=usize::MAX)
                && (is_last || lines.len() != line + 1 + CASE)
        };
        let is_valid_case = |count: &Count| shape.is_valid(&self.case_from(count.line, 1));
        let spread = alone(recent.clone())
            .find(is_valid_case)
            .or_else(|| alone(recent).find(is_invalid_case));
        let is_due = spread.is_some() || is_last || lines.len() >= MAX_LINES;
        is_due.then(|| {
            spread.or_else(|| {
                alone(all).next().filter(|count| self.parts_above(count.line).is_empty())
            })
        })
    }

    /// The number in a line that only prose comes before.
    fn first_number(&self, line: usize) -> Option<Count> {
        let words = &self.lines[line].words;
        let word = words
            .chunks(1)
            .position(|word| is_integer(&word[0]) || self.shape.resembles_case(word))?;
        Some(Count { value: words[word].parse().ok()?, line, word })
    }

    fn shares_line_with_case(&self, Count { value, line, word }: Count) -> bool {
        let (shape, words) = (self.shape, &self.lines[line].words);
        value > 0
            && word + 1 < words.len()
            && self.parts_above(line).is_empty()
            && !shape.is_valid(shape.first_case(words))
            && (shape.starts_with_case(&words[word + 1..])
                || shape.is_valid(&self.case_from(line, word + 1)))
    }

    /// The lines above `line` that resemble cases, if together they are too many to be a title's.
    fn parts_above(&self, line: usize) -> Vec<&Line> {
        let parts =
            self.lines[..line].iter().filter(|above| self.shape.resembles_case(&above.words));
        let cells: usize = parts.clone().map(|part| self.shape.cells(&part.words)).sum();
        parts.filter(|_| cells >= ROW).collect()
    }

    fn case_from(&self, line: usize, word: usize) -> Vec<String> {
        let words = self.lines[line..].iter().flat_map(|line| &line.words).skip(word);
        self.shape.first_case(&Vec::from_iter(words.take(CASE).cloned())).to_vec()
    }

    /// Whether a line cannot be a title, even above a count.
    fn is_case(&self, Line { words, is_end, .. }: &Line) -> bool {
        self.shape.is_whole(words)
            || self.shape.is_valid(self.shape.first_case(words))
            || (self.shape.error)(words).is_some_and(|error| error.is_other_puzzle())
            || (!is_end && self.shape.resembles_case(words))
    }

    fn take_count(&mut self, count: Count, found: &mut Vec<Found>) -> usize {
        if (count.line, count.word) != (0, 0) {
            found.push(Found::Notice(self.lines[0].number, Cause::Departure("a title")));
        }
        for part in self.parts_above(count.line) {
            found.push(Found::Notice(
                part.number,
                Cause::Skipped(Quote::new(&part.words.join(" "))),
            ));
        }
        let line = &mut self.lines[count.line];
        let is_plain = line.words.drain(..=count.word).next_back() == Some(count.value.to_string());
        if !is_plain || (self.shape.format == Format::Hash && !line.words.is_empty()) {
            let kind = "the count is not a plain number on a line of its own";
            found.push(Found::Notice(line.number, Cause::Departure(kind)));
        }
        found.push(Found::Count(line.number, count.value));
        line.is_start = false;
        count.line
    }

    fn skip_prose(&self, is_last: bool, found: &mut Vec<Found>) -> usize {
        for (skipped, line @ Line { words, number, .. }) in self.lines.iter().enumerate() {
            let text = words.join(" ");
            let is_number = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
            if words.len() == 1 && is_number {
                found.push(Found::Notice(*number, Cause::BadCount(Quote::new(&text))));
            } else if self.shape.is_part(words)
                || self.shape.is_numbers(words)
                || self.is_case(line)
            {
                found.push(Found::Notice(*number, Cause::Departure("the count is missing")));
                return skipped;
            } else {
                found.push(Found::Notice(*number, Cause::Skipped(Quote::new(&text))));
            }
        }
        let cause = if self.lines.is_empty() { Cause::Empty } else { Cause::OnlyText };
        found.extend(is_last.then_some(Found::Notice(1, cause)));
        self.lines.len()
    }
}
