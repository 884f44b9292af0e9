use std::fmt;

use crate::text::notation::MoveNotation;

/// Which way a row or a column moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// A column, towards row 3.
    Down,
    /// A row, towards column 0.
    Left,
    /// A row, towards column 5.
    Right,
    /// A column, towards row 0.
    Up,
}

/// A shift of one row or column by one cell, wrapping round. It prints and parses as `L0`, `D5` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    direction: Direction,
    line: u8,
}

impl Move {
    /// In alphabetical order.
    pub(super) const ALL: [Self; 20] = {
        let mut all = [Self { direction: Direction::Down, line: 0 }; 20];
        let mut index = 0;
        while index < 20 {
            let (direction, first) = match index {
                0..6 => (Direction::Down, 0),
                6..10 => (Direction::Left, 6),
                10..14 => (Direction::Right, 10),
                _ => (Direction::Up, 14),
            };
            all[index as usize] = Self { direction, line: index - first };
            index += 1;
        }
        all
    };

    /// Which way the line moves.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The row, counted from the top, or the column, counted from the left.
    pub fn line(self) -> usize {
        self.line.into()
    }

    pub(super) fn inverse(self) -> Self {
        let direction = match self.direction {
            Direction::Down => Direction::Up,
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
            Direction::Up => Direction::Down,
        };
        Self { direction, ..self }
    }

    fn name(self) -> [u8; 2] {
        [b"DLRU"[self.direction as usize], b'0' + self.line]
    }
}

impl MoveNotation for Move {
    const SEPARATOR: Option<u8> = Some(b' ');
    const KNOWN: &'static str = "L0-L3 and R0-R3 for rows, and U0-U5 and D0-D5 for columns";

    #[inline]
    fn write(self, text: &mut Vec<u8>) {
        text.extend_from_slice(&self.name());
    }

    fn split(word: &str) -> impl Iterator<Item = &str> {
        word.split_whitespace()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.name()))
    }
}
