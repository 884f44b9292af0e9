//! What each puzzle tells of its random positions, and the means to draw them.

use std::ops::RangeInclusive;

use super::random::{Random, below, walk};
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

/// Draws one position of some kind.
pub type Kind<P> = fn(&mut Drawer<'_, P>) -> Result<P, TableError>;

pub trait Draw: Puzzle + 'static {
    /// The most moves that any position needs.
    const MAX_DISTANCE: usize;
    /// The least distance with ties: positions that have several shortest solutions.
    const MIN_TIE_DISTANCE: usize;
    /// Up to this distance, random moves from a goal hit it more often than random positions do.
    const MAX_WALK: usize;
    /// Past this distance, random positions hit it too seldom.
    const MAX_UNIFORM: usize;
    /// The test cases open with a position at each distance up to this one.
    const LAST_OPENING_DISTANCE: usize;
    /// The distances of each sort of answer. A bug may show only when one sort follows another.
    const ANSWER_SORTS: [RangeInclusive<usize>; 4];
    /// Cases that take a search, but a short one.
    const QUICK_KIND: Kind<Self>;
    /// Each kind, with the number of its cases in a round.
    const KINDS: &'static [(Kind<Self>, usize)];

    fn uniform(random: &mut Random) -> Self;

    fn goal(random: &mut Random) -> Self;

    fn distances(solver: &Self::Solver, positions: &[Self]) -> Result<Vec<usize>, TableError>;

    /// The positions at the greatest distance, if they are too rare to find by chance.
    fn farthest(_: &Self::Solver) -> Result<Vec<Self>, TableError> {
        Ok(Vec::new())
    }

    /// A test case at `distance`. Unlike a scramble, it may be drawn another way in the next release.
    fn test_case_at(drawer: &mut Drawer<'_, Self>, distance: usize) -> Result<Self, TableError> {
        at_distance(drawer.solver, distance, &mut drawer.random)
    }

    /// The ties that a round also has, if the judge asks for a tie-break.
    fn ties(_: &mut Drawer<'_, Self>) -> Result<Vec<Self>, TableError> {
        Ok(Vec::new())
    }
}

/// A position that has a fair chance to be at `distance`.
pub fn guess<P: Draw>(distance: usize, random: &mut Random) -> P {
    if distance <= P::MAX_WALK {
        walk(P::goal(random), distance, random)
    } else {
        P::uniform(random)
    }
}

/// Guesses until one is right.
pub fn at_distance<P: Draw>(
    solver: &P::Solver,
    distance: usize,
    random: &mut Random,
) -> Result<P, TableError> {
    loop {
        let position = guess(distance, random);
        if solver.distance(position)? == distance {
            return Ok(position);
        }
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

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[below(&mut self.random, choices.len())]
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
            let position = P::test_case_at(self, distance)?;
            if is_wanted(self.solver, position)? {
                return Ok(position);
            }
        }
    }
}
