//! Finding positions at a distance. The draws depend only on the generator and on true distances,
//! and their order must never change.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::draw::{Draw, at_distance, guess};
use super::random::{Random, below, walk};
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

const CLIMB_STEPS: usize = 40;

/// A puzzle whose positions a [`Scrambler`] can draw.
pub trait Scramble: Draw {}

impl<P: Draw> Scramble for P {}

/// The seed of one case. Cases are independent, so threads can share them out. Seeds sort in a
/// random order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed {
    value: u64,
    case: u64,
}

/// The seeds of a file's cases, without end.
pub fn seeds(seed: u64) -> impl Iterator<Item = Seed> + Send {
    let mut random = Random::seed_from_u64(seed);
    (0..).map(move |case| Seed { value: random.next_u64(), case })
}

/// Why no position can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// The range is empty, or goes past the greatest distance, which is given.
    #[error("the distances are 0 to {0}")]
    Range(usize),
    /// Ties were asked for, below the least distance that has any, which is given.
    #[error("no position below distance {0} has more than one shortest solution")]
    NoTies(usize),
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Draws positions, uniformly or at chosen distances.
pub struct Scrambler<'a, P: Puzzle> {
    solver: Option<&'a P::Solver>,
    /// The cases go round these. `None` is any distance.
    distances: Vec<Option<usize>>,
    ties: bool,
    /// The positions at the greatest distance, if they are wanted and too rare to find by chance.
    farthest: Vec<P>,
}

impl<'a, P: Scramble> Scrambler<'a, P> {
    /// Draws uniformly from all positions, which needs no table.
    pub fn uniform() -> Self {
        Self { solver: None, distances: vec![None], ties: false, farthest: Vec::new() }
    }

    /// Draws at each of `distances` in turn, or at any. With `ties`, it draws only positions that
    /// have several shortest solutions, and leaves out the distances that have none.
    pub fn new(
        solver: &'a P::Solver,
        distances: Option<RangeInclusive<usize>>,
        ties: bool,
    ) -> Result<Self, ScrambleError> {
        let mut scrambler = Self { solver: Some(solver), ties, ..Self::uniform() };
        if let Some(range) = distances {
            let first = if ties { P::MIN_TIE_DISTANCE.max(*range.start()) } else { *range.start() };
            if range.is_empty() || *range.end() > P::MAX_DISTANCE {
                return Err(ScrambleError::Range(P::MAX_DISTANCE));
            } else if first > *range.end() {
                return Err(ScrambleError::NoTies(first));
            } else if *range.end() == P::MAX_DISTANCE {
                scrambler.farthest = P::farthest(solver)?;
            }
            scrambler.distances = (first..=*range.end()).map(Some).collect();
        }
        Ok(scrambler)
    }

    /// A position for each seed.
    pub fn draw(&self, seeds: &[Seed]) -> Result<Vec<P>, TableError> {
        let mut cases = Vec::from_iter(seeds.iter().map(|seed| Case {
            distance: self.distances[(seed.case % self.distances.len() as u64) as usize],
            random: Random::seed_from_u64(seed.value),
            found: None,
        }));
        let Some(solver) = self.solver else {
            return Ok(cases.iter_mut().map(|case| P::uniform(&mut case.random)).collect());
        };
        let mut open = Vec::from_iter(&mut cases);
        while !open.is_empty() {
            self.try_once(solver, &mut open)?;
            open.retain(|case| case.found.is_none());
        }
        Ok(cases.into_iter().filter_map(|case| case.found).collect())
    }

    /// Draws a candidate for each case, and solves them together.
    fn try_once(&self, solver: &P::Solver, cases: &mut [&mut Case<P>]) -> Result<(), TableError> {
        let mut candidates = Vec::new();
        for case in cases.iter_mut() {
            candidates.push(self.candidate(solver, case.distance, &mut case.random)?);
        }
        let distances = P::distances(solver, &candidates)?;
        for ((case, position), distance) in cases.iter_mut().zip(candidates).zip(distances) {
            let fits = case.distance.is_none_or(|wanted| wanted == distance);
            if fits && (!self.ties || has_ties(solver, position)?) {
                case.found = Some(position);
            }
        }
        Ok(())
    }

    /// A position that may be at `distance`.
    fn candidate(
        &self,
        solver: &P::Solver,
        distance: Option<usize>,
        random: &mut Random,
    ) -> Result<P, TableError> {
        Ok(match distance {
            None => P::uniform(random),
            Some(near) if near <= P::MAX_UNIFORM => guess(near, random),
            Some(far) if far < P::MAX_DISTANCE => climb(solver, far, random)?,
            Some(_) => self.farthest[below(random, self.farthest.len())],
        })
    }
}

/// One position that is being looked for.
struct Case<P> {
    distance: Option<usize>,
    random: Random,
    found: Option<P>,
}

/// Far positions lie close together, so it wanders for a while among those that are one nearer.
fn climb<P: Draw>(
    solver: &P::Solver,
    distance: usize,
    random: &mut Random,
) -> Result<P, TableError> {
    loop {
        let mut base: P = at_distance(solver, distance - 1, random)?;
        let mut seen = vec![base];
        for _ in 0..CLIMB_STEPS {
            let position = walk(base, 1, random);
            if !seen.contains(&position) {
                seen.push(position);
                match solver.distance(position)? + 1 {
                    found if found > distance => return Ok(position),
                    found if found == distance => base = position,
                    _ => {}
                }
            }
        }
    }
}

impl<P: Puzzle> fmt::Debug for Scrambler<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambler")
            .field("distances", &self.distances)
            .field("ties", &self.ties)
            .finish_non_exhaustive()
    }
}

fn has_ties<P: Puzzle>(solver: &P::Solver, position: P) -> Result<bool, TableError> {
    let mut is_second = false;
    // An error with no cause stops the search.
    let stop_at_second =
        |_: &_| if std::mem::replace(&mut is_second, true) { Err(None) } else { Ok(()) };
    match solver.for_each_solution(position, stop_at_second) {
        Ok(()) => Ok(false),
        Err(None) => Ok(true),
        Err(Some(error)) => Err(error),
    }
}
