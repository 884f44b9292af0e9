use std::fmt;
use std::hash::{Hash, Hasher};

use crate::hash::key::Key;
use crate::hash::moves::Move;
use crate::hash::pieces::{Letters, USUAL_GOAL, cells_with};
use crate::hash::position::Position;

/// The 21 pieces of a toy in its owner's colours: up to six of the letters `a` to `z` and `.`.
///
/// It parses from 21 or 24 letters or from the judge's numbers, and prints as 21 small letters.
///
/// ```
/// use minmoves_core::hash::{Colouring, Move, Position};
///
/// assert_eq!(Colouring::from(Position::GOAL).to_string(), ".ccc.vvv.yyy.ggg.rrr.");
/// let toy: Colouring = "BBBBBBBBBBBB RRRRRRRRR".parse()?;
/// assert_eq!(toy.play(&[Move::RightClockwise]).to_string(), "bbbbbbbbbbrrrrrrrrrbb");
/// # Ok::<(), minmoves_core::PositionError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Colouring {
    pub(crate) letters: Letters,
    /// The same position, if it was written in the judge's numbers.
    pub(super) numbers: Option<Position>,
    /// A [`Goal`](crate::hash::Goal) whose pieces it is known to have, and its key for that goal.
    /// For speed alone: with the complete table, comparing the pieces again would slow a batch by a third.
    pub(crate) admitted: Option<(Option<Letters>, Key)>,
}

impl Colouring {
    pub(crate) fn new(letters: Letters) -> Self {
        Self { letters, numbers: None, admitted: None }
    }

    /// The colouring after all of `moves`.
    #[must_use]
    pub fn play(self, moves: &[Move]) -> Self {
        let mut letters = self.letters;
        for step in moves {
            let (first, cells) = step.ring();
            letters[first..first + 12].rotate_right(cells);
        }
        Self::new(letters)
    }

    /// `position` in the colours of this toy, which must be the usual goal in any colours.
    pub(crate) fn arranged_as(self, position: Position) -> Self {
        let mut letters = position.letters();
        for (cell, letter) in letters.iter_mut().enumerate() {
            let home = cells_with(&USUAL_GOAL, *letter, cell % 2).next();
            *letter = self.letters[home.expect("a position has the goal's pieces")];
        }
        Self::new(letters)
    }

    /// The text that it was parsed from, tidied: the judge's numbers if it was in those or came from
    /// a [`Position`], and otherwise its letters.
    pub fn as_written(self) -> String {
        self.numbers.map_or_else(|| self.to_string(), |position| position.to_string())
    }
}

impl From<Position> for Colouring {
    fn from(position: Position) -> Self {
        let admitted = Some((Some(USUAL_GOAL), position.key()));
        Self { letters: position.letters(), numbers: Some(position), admitted }
    }
}

impl PartialEq for Colouring {
    fn eq(&self, other: &Self) -> bool {
        self.letters == other.letters
    }
}

impl Eq for Colouring {}

impl Hash for Colouring {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letters.hash(state);
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.letters))
    }
}

impl fmt::Debug for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Colouring({self})")
    }
}
