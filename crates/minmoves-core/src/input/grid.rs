//! Grid cases: whole boards on a line, or a row a line.

use std::collections::VecDeque;

use super::event::{Departure, Topic};
use super::layout::{EXACT_LEN, Layout, Line, Syntax};
use super::tally::Tally;
use super::{Words, shape};
use crate::grid::{Board, text};
use crate::position_error::Fault;

/// How many boards to read ahead when a blank line falls inside one.
const LOOKAHEAD: usize = 8;

impl Syntax for Board {
    type Layout = GridLayout;
}

struct Row {
    /// Its words, a space between each.
    text: String,
    line: u64,
    after_blank: bool,
}

#[derive(Default)]
pub struct GridLayout {
    /// Rows not yet given to a board.
    rows: VecDeque<Row>,
    after_blank: bool,
}

impl Layout<Board> for GridLayout {
    const COUNT_MAY_SHARE_LINE: bool = true;

    fn starts_with_count<'a>(mut words: impl Iterator<Item = &'a str> + Clone) -> bool {
        words.next().is_some_and(shape::is_integer)
            && words
                .clone()
                .next()
                .is_some_and(|word| shape::is_case_word(word) || shape::is_grid_text(words.take(6)))
    }

    fn take(&mut self, line: &mut Line, tally: &mut Tally<Board>) {
        let letters = count_letters(line.words.iter());
        let rows =
            if line.is_continued { Vec::new() } else { self.split_rows(&line.words, letters) };
        if rows.is_empty() {
            self.settle(true, tally);
            self.after_blank = false;
            return take_board(line, letters, tally);
        }
        if rows.len() > line.words.len() || (rows.len() == 2 && line.words.len() > 2) {
            tally.departure(line.number, Departure::BoardForm);
        }
        for row in rows {
            let after_blank = std::mem::take(&mut self.after_blank);
            self.rows.push_back(Row { text: row, line: line.number, after_blank });
        }
        line.words.clear();
        self.settle(false, tally);
    }

    fn blank_line(&mut self, tally: &mut Tally<Board>) {
        self.after_blank = true;
        self.settle(false, tally);
    }

    fn end(&mut self, tally: &mut Tally<Board>) {
        self.settle(true, tally);
    }

    #[inline]
    fn exact(&mut self, text: &[u8; EXACT_LEN], crlf: bool) -> Option<(Board, usize, u64)> {
        if !self.rows.is_empty() {
            return None;
        }
        let ends =
            |stride: usize, end: &[u8]| (0..4).all(|row| text[row * stride + 6..].starts_with(end));
        let is_spaced = [text[6], text[13], text[20]] == [b' '; 3];
        let rows = text.first_chunk()?;
        let found = match text[27] {
            b'\n' if is_spaced => (text::parse_rows(rows, 7)?, 28, 1),
            b'\n' if ends(7, b"\n") => (text::parse_rows(rows, 7)?, 28, 4),
            b'\r' if crlf && is_spaced && text[28] == b'\n' => (text::parse_rows(rows, 7)?, 29, 1),
            _ if crlf && ends(8, b"\r\n") => (text::parse_rows(rows, 8)?, 32, 4),
            _ => return None,
        };
        self.after_blank = false;
        Some(found)
    }
}

fn count_letters<'a>(words: impl Iterator<Item = &'a str>) -> usize {
    words.map(|word| word.chars().count()).sum()
}

/// Takes one board from a line that holds one or more.
fn take_board(line: &mut Line, letters: usize, tally: &mut Tally<Board>) {
    let is_slip = letters < 36 && !line.is_continued;
    let len = if is_slip || (line.is_complete && shape::is_hash_position(line.words.iter())) {
        line.words.len()
    } else {
        // A row that lost a letter or two still ends its board.
        let mut taken = 0;
        let last = line.words.iter().position(|word| {
            taken += word.chars().count();
            taken >= if word.len() == 1 { 24 } else { 21 }
        });
        last.map_or(line.words.len(), |last| last + 1)
    };
    let is_alone = !line.is_continued && len == line.words.len();
    report(line.words.iter().take(len), line.number, !is_alone, tally);
    line.words.skip(len);
}

/// `unmarked` says that nothing in the file marks where this board starts and ends.
fn report<'a>(
    mut words: impl Iterator<Item = &'a str> + Clone,
    line: u64,
    unmarked: bool,
    tally: &mut Tally<Board>,
) {
    match text::parse(words.clone()) {
        Ok(board) => {
            if !words.all(|word| word.len() == 6 && word.bytes().all(|b| b.is_ascii_uppercase())) {
                tally.departure(line, Departure::BoardForm);
            }
            tally.good(board);
        }
        Err(error) => {
            let is_typo = matches!(error.0, Fault::GridLetter { .. }) && count_letters(words) == 24;
            tally.bad(line, error, unmarked && !is_typo);
        }
    }
}

impl GridLayout {
    /// The rows of a line that holds one or two, perhaps mistyped; otherwise none.
    fn split_rows(&self, words: &Words, letters: usize) -> Vec<String> {
        let words: Vec<&str> = words.iter().collect();
        let is_inside_board = !self.rows.is_empty() && letters >= 4;
        if words.len() == 2 && words.iter().all(|word| (4..9).contains(&word.len())) {
            words.into_iter().map(String::from).collect()
        } else if letters == 12
            && words.iter().all(|word| matches!(word.len(), 1 | 12) && word.is_ascii())
        {
            let text = words.concat();
            vec![text[..6].into(), text[6..].into()]
        } else if letters < 12
            && (letters == 6
                || is_inside_board
                || words.iter().copied().any(shape::has_grid_letter))
        {
            vec![words.join(" ")]
        } else {
            Vec::new()
        }
    }

    /// Reports the boards that the waiting rows decide. When `closed`, no more rows can join them.
    fn settle(&mut self, closed: bool, tally: &mut Tally<Board>) {
        while let Some(len) = self.first_board_len(closed) {
            let is_marked = len < 4 && len < self.rows.len();
            let Row { line, after_blank, .. } = self.rows[0];
            if len == 1 && is_marked && !after_blank && tally.cases > 0 {
                tally.notice(line, Topic::ExtraRow { case: tally.cases });
            } else {
                report(self.words(0, len), line, !is_marked, tally);
            }
            self.rows.drain(..len);
        }
    }

    fn words(&self, first: usize, len: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.range(first..first + len).flat_map(|row| row.text.split(' '))
    }

    /// The rows in the first board, or `None` until more rows tell.
    ///
    /// A blank line inside a board either means nothing or ends a board that lost a row. The reading
    /// that gives valid boards wins.
    fn first_board_len(&self, closed: bool) -> Option<usize> {
        let len = self.rows.len();
        if len < 4 {
            return (closed && len > 0).then_some(len);
        }
        let mut blanks = (1..4).filter(|&row| self.rows[row].after_blank);
        let Some(blank) = blanks.next_back() else { return Some(4) };
        let is_valid = |first| text::parse(self.words(first, 4)).is_ok();
        if blanks.next().is_some() && is_valid(0) {
            return Some(4);
        }

        let run = 1 + self.rows.range(blank + 1..).take_while(|row| !row.after_blank).count();
        let run_may_grow = blank + run == len && !closed && !self.after_blank;
        if run < 4 {
            // Rows that make up exactly a board are one. Otherwise the next board tells.
            return match (blank + run, len) {
                _ if run_may_grow => None,
                (4, _) => Some(4),
                (_, ..8) => closed.then_some(blank),
                _ => Some(if is_valid(4) { 4 } else { blank }),
            };
        }
        match (is_valid(0), is_valid(blank)) {
            (true, false) => return Some(4),
            (false, true) => return Some(blank),
            (false, false) if run > 4 => return Some(4),
            (false, false) => return (!run_may_grow).then_some(blank),
            (true, true) => {}
        }
        for next in (1..LOOKAHEAD).map(|board| 4 * board) {
            if len < blank + next + 4 {
                return closed.then_some(if len.is_multiple_of(4) { 4 } else { blank });
            } else if !is_valid(next) {
                return Some(blank);
            } else if !is_valid(blank + next) {
                return Some(4);
            }
        }
        // Both readings hold, as they do when one board repeats. Trust blank lines that are regular.
        let is_regular = (blank..len).all(|row| self.rows[row].after_blank == (row % 4 == blank));
        Some(if is_regular { blank } else { 4 })
    }
}
