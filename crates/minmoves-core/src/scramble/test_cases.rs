//! The list of test cases: an opening, and then round after round of every kind.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use rand_xoshiro::rand_core::SeedableRng;

use super::draw::Drawer;
use super::random::{Random, shuffle};
use super::scrambler::Scramble;
use crate::tables::error::TableError;

/// After so many draws that give nothing new, a kind has too few positions.
const MAX_TRIES: usize = 30;
/// After so many positions, it starts afresh on avoiding repeats, which bounds its memory.
const MAX_SEEN: usize = 200_000;

/// An endless list of cases that find the bugs in a judge solution. A seed gives the same list in
/// one release, with any tables.
///
/// It opens with a position at each distance, nearest first. No position comes twice in the first
/// 200,000, unless the repeat is the test or its kind has too few. `docs/architecture.md` describes the kinds.
///
/// ```
/// use minmoves_core::grid::{Board, Solver};
/// use minmoves_core::scramble::TestCases;
/// use minmoves_core::{Puzzle, Tables};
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
    rounds: usize,
}

/// One case, or several whose order is what is tested.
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
            rounds: 0,
        };
        for distance in 0..Self::OPENING_LEN {
            let position = cases.new_position(|drawer| drawer.at(distance..=distance))?;
            cases.tests.push_back(vec![position]);
        }
        Ok(cases)
    }

    /// The next `count` cases. Those that belong together wait for a call that has room for them all.
    pub fn draw(&mut self, count: usize) -> Result<Vec<P>, TableError> {
        Ok(self.take_tests(count)?.concat())
    }

    /// The same cases, in an order that gives no answer away.
    pub fn draw_shuffled(&mut self, count: usize) -> Result<Vec<P>, TableError> {
        let mut tests = self.take_tests(count)?;
        shuffle(&mut self.shuffler, &mut tests);
        Ok(tests.concat())
    }

    fn take_tests(&mut self, mut room: usize) -> Result<Vec<Test<P>>, TableError> {
        let mut taken = Vec::new();
        while room > 0 {
            let fitting = self.tests.iter().position(|test| test.len() <= room);
            match fitting.and_then(|index| self.tests.remove(index)) {
                Some(test) => {
                    room -= test.len();
                    taken.push(test);
                }
                None => self.add_round()?,
            }
        }
        Ok(taken)
    }

    /// A "visited" stamp of one byte comes round after 255 or 256 cases. It does harm if the same position
    /// comes then, and the searches in between were too short to overwrite its marks.
    fn add_distant_repeats(&mut self) -> Result<(), TableError> {
        let mut test = Vec::new();
        for _ in 0..256 {
            test.push(self.new_position(P::QUICK_KIND)?);
        }
        for gap in [256, 256, 256, 255, 255, 255] {
            test.push(test[test.len() - gap]);
        }
        self.tests.push_back(test);
        Ok(())
    }

    fn add_round(&mut self) -> Result<(), TableError> {
        if self.seen.len() >= MAX_SEEN {
            self.seen.clear();
        }
        let mut round = self.draw_pairs()?;
        for position in P::ties(&mut self.drawer)? {
            if self.seen.insert(position) {
                round.push(vec![position]);
            }
        }
        for &(kind, count) in P::KINDS {
            for _ in 0..count {
                // A kind that is used up leaves its share to the others.
                let position = self.try_for_new(kind)?;
                round.extend(position.map(|position| vec![position]));
            }
        }
        shuffle(&mut self.drawer.random, &mut round);
        self.tests.extend(round);
        self.rounds += 1;
        if self.rounds == 1 {
            self.add_distant_repeats()?;
        }
        Ok(())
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
