//! Colour Hash cases. A case never spans lines, so a short line spoils only itself.

use super::event::Departure;
use super::layout::{EXACT_LEN, Layout, Line, Syntax};
use super::shape;
use super::tally::Tally;
use crate::hash::{Position, text};

impl Syntax for Position {
    type Layout = HashLayout;
}

#[derive(Default)]
pub struct HashLayout;

impl Layout<Position> for HashLayout {
    const COUNT_MAY_SHARE_LINE: bool = false;

    fn starts_with_count<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
        let word = |index| words.clone().nth(index).unwrap_or_default();
        // Separators are even and triangles odd, so the numbers show where a position starts.
        let fit = |skip| {
            let cells = words.clone().skip(skip).take(24).enumerate();
            cells
                .filter(|(cell, word)| word.parse().is_ok_and(|n: usize| n % 2 == cell % 2))
                .count()
        };
        let has_numbers = !word(24).is_empty() && word(0) != "0" && fit(1) > fit(0);
        shape::is_integer(word(0)) && (has_numbers || shape::is_case_word(word(1)))
    }

    fn take(&mut self, line: &mut Line, tally: &mut Tally<Position>) {
        let len = match line.words.len() {
            _ if line.words.iter().next().is_some_and(shape::is_colour_word) => 1,
            // A few numbers too many are a slip, not the start of another case.
            len @ ..36 if !line.is_continued => len,
            len => len.min(24),
        };
        let words = || line.words.iter().take(len);
        let is_alone = !line.is_continued && len == line.words.len();
        match text::parse(words()) {
            Ok(position) => {
                if tally.is_strict() && !(is_alone && position.to_string().split(' ').eq(words())) {
                    tally.departure(line.number, Departure::PositionForm);
                }
                tally.good(position);
            }
            Err(error) => tally.bad(line.number, error, !is_alone && len > 1),
        }
        line.words.skip(len);
    }

    #[inline]
    fn exact(&mut self, text: &[u8; EXACT_LEN], crlf: bool) -> Option<(Position, usize, u64)> {
        match text::parse_exact(text)? {
            (position, len) if text[len] == b'\n' => Some((position, len + 1, 1)),
            (position, len) if crlf && text[len..].starts_with(b"\r\n") => {
                Some((position, len + 2, 1))
            }
            _ => None,
        }
    }
}
