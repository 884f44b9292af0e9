use std::fmt;
use std::str::FromStr;

use super::colouring::Colouring;
use crate::hash::key::{CELLS, Key};
use crate::hash::pieces::{self, Letters, USUAL_GOAL, cells_with};
use crate::hash::position::Position;
use crate::text::error::{PositionError, PositionFault};
use crate::text::quote::Quote;

/// What counts as solved: one [`Colouring`], or [`ANY`](Self::ANY). It prints as the letters or as
/// `any`. It parses from those, and from `goal` for [`USUAL`](Self::USUAL).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal(Option<Letters>);

impl Goal {
    /// The judge's goal, `.ccc.vvv.yyy.ggg.rrr.`
    pub const USUAL: Self = Self(Some(USUAL_GOAL));

    /// The usual goal with its five colours in any order. The colour with no triangles is the grey.
    pub const ANY: Self = Self(None);

    /// The solved toy, or `None` for [`ANY`](Self::ANY).
    pub fn colouring(self) -> Option<Colouring> {
        self.0.map(Colouring::new)
    }

    /// Fails unless `position` has the goal's pieces. Every position that has can be solved. It gives
    /// the position back marked, so that a solver need not compare the pieces again.
    pub fn check(self, mut position: Colouring) -> Result<Colouring, PositionError> {
        position.admitted = Some((self.0, self.key(position)?));
        Ok(position)
    }

    /// `position` with its colours numbered as in [`keys`](Self::keys).
    pub(crate) fn key(self, position: Colouring) -> Result<Key, PositionError> {
        if let Some((goal, key)) = position.admitted
            && goal == self.0
        {
            return Ok(key);
        }
        let goal = self.0.map_or_else(|| usual_in_colours_of(position), Ok)?;
        if position.numbers.is_some() && pieces::has_own_letters(&goal) {
            return Err(PositionFault::NumbersForOwnGoal(Quote::new(&self.to_string())).into());
        }
        pieces::compare(&position.letters, &goal).map_err(PositionFault::Pieces)?;
        let numbered = number(&goal);
        let home = |cell| cells_with(&goal, position.letters[cell], cell % 2).next();
        Ok(Key::from_colours(|cell| home(cell).map_or(0, |home| numbered.colour(home))))
    }

    pub(crate) fn keys(self) -> Vec<Key> {
        if let Some(goal) = &self.0 {
            return vec![number(goal)];
        }
        let mut orders = vec![vec![0]];
        for colour in 1..=5 {
            let insert = |order: &[u8], at| [&order[..at], &[colour], &order[at..]].concat();
            orders = (1..=colour.into())
                .flat_map(|at| orders.iter().map(move |order| insert(order, at)))
                .collect();
        }
        let usual = |cell| usize::from(Position::GOAL.key().colour(cell));
        orders.iter().map(|order| Key::from_colours(|cell| order[usual(cell)])).collect()
    }
}

/// Numbers a goal's colours. A recolouring of the usual goal gets the usual key, which has tables.
fn number(goal: &Letters) -> Key {
    let twins = |letters, cell: usize| cells_with(letters, letters[cell], cell % 2);
    if (0..CELLS).all(|cell| twins(goal, cell).eq(twins(&USUAL_GOAL, cell))) {
        return Position::GOAL.key();
    }
    let colours = pieces::colours(goal);
    Key::from_colours(|cell| colours.partition_point(|&letter| letter < goal[cell]) as u8)
}

fn usual_in_colours_of(position: Colouring) -> Result<Letters, PositionFault> {
    let mut colours = pieces::colours(&position.letters);
    if colours.len() != 6 {
        let text = Quote::new(&position.to_string());
        return Err(PositionFault::TooFewColours { text, colours: colours.len() });
    }
    // The grey has twice the pieces of any other colour, even in a reading that starts a piece off.
    let count = |letter| position.letters.iter().filter(|&&cell| cell == letter).count();
    let grey = (0..6).max_by_key(|&n| count(colours[n]));
    colours.swap(0, grey.unwrap_or(0));
    Ok(std::array::from_fn(|cell| colours[usize::from(Position::GOAL.key().colour(cell))]))
}

impl From<Colouring> for Goal {
    fn from(colouring: Colouring) -> Self {
        Self(Some(colouring.letters))
    }
}

impl FromStr for Goal {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Self::ANY);
        }
        if text.trim().eq_ignore_ascii_case("goal") {
            return Ok(Self::USUAL);
        }
        text.parse::<Colouring>().map(Self::from)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(letters) => f.pad(&String::from_utf8_lossy(letters)),
            None => f.pad("any"),
        }
    }
}
