use std::fmt;

use super::position::Position;
use crate::puzzle::{Moves, Puzzle};

/// The longest solution that the judge accepts.
pub const JUDGE_LIMIT: usize = 16;

/// The judge's answer to one case. It prints as the judge's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The first shortest solution, which is empty for the goal.
    Solution(Moves<Position>),
    /// No solution has [`JUDGE_LIMIT`] moves or fewer.
    NoSolution,
}

impl Answer {
    /// Reads a line of output, or gives `None` if no judge program could print it.
    pub fn from_line(line: &str) -> Option<Self> {
        match line {
            SOLVED => Some(Self::Solution(Moves(Vec::new()))),
            NO_SOLUTION => Some(Self::NoSolution),
            "" => None,
            _ => {
                let step = |digit: u8| Position::MOVES.get(usize::from(digit.checked_sub(b'1')?));
                let steps = line.bytes().map(|digit| step(digit).copied());
                steps.collect::<Option<_>>().map(Self::Solution)
            }
        }
    }

    /// Appends the judge's line, less its end.
    pub(crate) fn append_to(&self, text: &mut Vec<u8>) {
        match self {
            Self::Solution(moves) if moves.is_empty() => text.extend_from_slice(SOLVED.as_bytes()),
            Self::Solution(moves) => moves.append_to(text),
            Self::NoSolution => text.extend_from_slice(NO_SOLUTION.as_bytes()),
        }
    }
}

const SOLVED: &str = "PUZZLE ALREADY SOLVED";
const NO_SOLUTION: &str = "NO SOLUTION WAS FOUND IN 16 STEPS";

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
