//! What each puzzle tells of the cases that find bugs, and the means to draw them.

use std::ops::RangeInclusive;

use super::random::{Draw, Random, below, walk};
use crate::puzzle::Solve;
use crate::tables::error::TableError;

/// Draws one position of some kind.
pub type Kind<P> = fn(&mut Drawer<'_, P>) -> Result<P, TableError>;

pub trait TestKinds: Draw + 'static {
    /// The test cases open with a position at each distance up to this one.
    const LAST_OPENING_DISTANCE: usize;
    /// The distances of each sort of answer. A bug may show only when one sort follows another.
    const ANSWER_SORTS: [RangeInclusive<usize>; 4];
    /// Cases that take a search, but a short one.
    const QUICK_KIND: Kind<Self>;
    /// Each kind, with the number of its cases in a round.
    const KINDS: &'static [(Kind<Self>, usize)];

    /// The ties that a round also has, if the judge asks for a tie-break.
    fn ties(_: &mut Drawer<'_, Self>) -> Result<Vec<Self>, TableError> {
        Ok(Vec::new())
    }
}

pub struct Drawer<'a, P: Draw> {
    pub solver: &'a P::Solver,
    pub random: Random,
}

impl<P: Draw> Drawer<'_, P> {
    pub fn pick(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + below(&mut self.random, range.end() - range.start() + 1)
    }

    /// `position` after a number of random moves.
    pub fn walk(&mut self, position: P, steps: RangeInclusive<usize>) -> P {
        let steps = self.pick(steps);
        walk(position, steps, &mut self.random)
    }

    /// A position at one of `distances`, each as likely as any other.
    pub fn at(&mut self, distances: RangeInclusive<usize>) -> Result<P, TableError> {
        self.at_where(distances, |_, _| Ok(true))
    }

    /// The same, among the positions that `is_wanted` takes. Each distance must have some.
    pub fn at_where(
        &mut self,
        distances: RangeInclusive<usize>,
        is_wanted: impl Fn(&P::Solver, P) -> Result<bool, TableError>,
    ) -> Result<P, TableError> {
        let distance = self.pick(distances);
        loop {
            let position = if distance <= P::MAX_WALK {
                walk(P::goal(&mut self.random), distance, &mut self.random)
            } else {
                P::uniform(&mut self.random)
            };
            if self.solver.distance(position)? == distance && is_wanted(self.solver, position)? {
                return Ok(position);
            }
        }
    }
}
