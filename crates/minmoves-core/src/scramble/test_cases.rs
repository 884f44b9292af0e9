//! The list of test cases: an opening, and then round after round of every kind.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use rand_xoshiro::rand_core::SeedableRng;

use super::kinds::Drawer;
use super::random::{Random, shuffle};
use super::scrambler::Scramble;
use crate::tables::error::TableError;

/// After so many draws that give nothing new, a kind has too few positions.
const MAX_TRIES: usize = 30;

/// An endless list of cases that find the bugs in a judge solution. A seed gives the same list in
/// one release, with any tables.
///
/// It opens with a position at each distance, nearest first. No position comes twice, unless the
/// repeat is the test or its kind has too few. `docs/testing.md` describes the kinds.
///
/// ```
/// use minmoves_core::grid::{Board, Solver};
/// use minmoves_core::scramble::TestCases;
/// use minmoves_core::{Puzzle, Solve, Tables};
///
/// let solver = Solver::open(&Tables::embedded(minmoves_tables::FILES))?;
/// let mut cases = TestCases::<Board>::new(&solver, 3278)?;
/// assert!(cases.draw(1)?[0].is_solved());
/// assert_eq!(cases.draw_shuffled(100)?.len(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TestCases<'a, P: Scramble> {
    drawer: Drawer<'a, P>,
    /// Apart from the drawer's, so that shuffling does not change the list.
    shuffler: Random,
    /// What has been drawn and not yet handed out.
    tests: VecDeque<Test<P>>,
    seen: HashSet<P>,
}

/// One case, or two whose order is what is tested.
type Test<P> = Vec<P>;

impl<'a, P: Scramble> TestCases<'a, P> {
    /// The number of cases in the opening.
    pub const OPENING_LEN: usize = P::LAST_OPENING_DISTANCE + 1;

    /// The list for `seed`.
    pub fn new(solver: &'a P::Solver, seed: u64) -> Result<Self, TableError> {
        let mut cases = Self {
            drawer: Drawer { solver, random: Random::seed_from_u64(seed) },
            shuffler: Random::seed_from_u64(!seed),
            tests: VecDeque::new(),
            seen: HashSet::new(),
        };
        for distance in 0..Self::OPENING_LEN {
            let position = cases.new_position(|drawer| drawer.at(distance..=distance))?;
            cases.tests.push_back(vec![position]);
        }
        Ok(cases)
    }

    /// The next `count` cases.
    pub fn draw(&mut self, count: usize) -> Result<Vec<P>, TableError> {
        Ok(self.take_tests(count)?.concat())
    }

    /// The same cases, in an order that gives no answer away.
    pub fn draw_shuffled(&mut self, count: usize) -> Result<Vec<P>, TableError> {
        let mut tests = self.take_tests(count)?;
        shuffle(&mut self.shuffler, &mut tests);
        Ok(tests.concat())
    }

    fn take_tests(&mut self, mut cases: usize) -> Result<Vec<Test<P>>, TableError> {
        let mut taken = Vec::new();
        while cases > 0 {
            let Some(mut test) = self.tests.pop_front() else {
                self.tests = self.draw_round()?.into();
                continue;
            };
            if test.len() > cases {
                self.tests.push_front(test.split_off(cases));
            }
            cases -= test.len();
            taken.push(test);
        }
        Ok(taken)
    }

    fn draw_round(&mut self) -> Result<Vec<Test<P>>, TableError> {
        let mut round = self.draw_pairs()?;
        for &(kind, count) in P::KINDS {
            for _ in 0..count {
                // A kind that is used up leaves its share to the others.
                let position = self.try_for_new(kind)?;
                round.extend(position.map(|position| vec![position]));
            }
        }
        shuffle(&mut self.drawer.random, &mut round);
        Ok(round)
    }

    /// Each sort of answer is followed by each sort, by the same position, and by one a move away.
    fn draw_pairs(&mut self) -> Result<Vec<Test<P>>, TableError> {
        let mut pairs = Vec::new();
        for first_sort in P::ANSWER_SORTS {
            let first_kind = |drawer: &mut Drawer<'_, P>| drawer.at(first_sort.clone());
            for second_sort in P::ANSWER_SORTS {
                let first = self.new_position(first_kind)?;
                let second = self.new_position(|drawer| drawer.at(second_sort.clone()))?;
                pairs.push(vec![first, second]);
            }
            pairs.push(vec![self.new_position(first_kind)?; 2]);
            let first = self.new_position(first_kind)?;
            pairs.push(vec![first, self.new_position(|drawer| Ok(drawer.walk(first, 1..=1)))?]);
        }
        Ok(pairs)
    }

    /// A position of `kind`, which is new unless the kind has too few.
    fn new_position(
        &mut self,
        kind: impl Fn(&mut Drawer<'_, P>) -> Result<P, TableError>,
    ) -> Result<P, TableError> {
        match self.try_for_new(&kind)? {
            Some(position) => Ok(position),
            None => kind(&mut self.drawer),
        }
    }

    fn try_for_new(
        &mut self,
        kind: impl Fn(&mut Drawer<'_, P>) -> Result<P, TableError>,
    ) -> Result<Option<P>, TableError> {
        for _ in 0..MAX_TRIES {
            let position = kind(&mut self.drawer)?;
            if self.seen.insert(position) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

impl<P: Scramble> fmt::Debug for TestCases<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestCases").finish_non_exhaustive()
    }
}
