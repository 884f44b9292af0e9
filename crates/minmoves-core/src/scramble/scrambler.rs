//! Finding positions at a distance. The draws depend only on the generator and on true distances,
//! and their order must never change.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::kinds::TestKinds;
use super::random::{Random, below, walk};
use crate::grid::{self, Board};
use crate::hash::{self, Position};
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

const CLIMB_STEPS: usize = 40;

/// A puzzle whose positions a [`Scrambler`] can draw.
pub trait Scramble: Puzzle + TestKinds {
    /// The most moves that any position needs.
    const MAX_DISTANCE: usize;
    /// The least distance with ties: positions that have several shortest solutions.
    const MIN_TIE_DISTANCE: usize;
}

impl Scramble for Board {
    const MAX_DISTANCE: usize = grid::MAX_DISTANCE as usize;
    const MIN_TIE_DISTANCE: usize = 2;
}

impl Scramble for Position {
    const MAX_DISTANCE: usize = hash::MAX_DISTANCE;
    const MIN_TIE_DISTANCE: usize = 3;
}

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
        let mut randoms =
            Vec::from_iter(seeds.iter().map(|seed| Random::seed_from_u64(seed.value)));
        let distance =
            |seed: &Seed| self.distances[(seed.case % self.distances.len() as u64) as usize];
        match self.solver {
            None => Ok(randoms.iter_mut().map(P::uniform).collect()),
            Some(solver) => {
                self.find(solver, seeds.iter().map(distance).zip(&mut randoms), self.ties)
            }
        }
    }

    /// Each round draws a candidate for every case that lacks a position, and solves them together.
    fn find<'b>(
        &self,
        solver: &P::Solver,
        cases: impl Iterator<Item = (Option<usize>, &'b mut Random)>,
        ties: bool,
    ) -> Result<Vec<P>, TableError> {
        let mut open = Vec::from_iter(cases.enumerate());
        let mut found = vec![None; open.len()];
        while !open.is_empty() {
            let mut candidates = Vec::with_capacity(open.len());
            for (_, (distance, random)) in &mut open {
                candidates.push(self.candidate(solver, *distance, random)?);
            }
            let unsure = candidates.iter().filter(|candidate| candidate.1.is_some());
            let mut distances =
                P::distances(solver, &Vec::from_iter(unsure.map(|c| c.0)))?.into_iter();
            for (&(case, _), (position, wanted)) in open.iter().zip(candidates) {
                let fits = wanted.is_none() || wanted == distances.next();
                if fits && (!ties || has_ties(solver, position)?) {
                    found[case] = Some(position);
                }
            }
            open.retain(|&(case, _)| found[case].is_none());
        }
        Ok(found.into_iter().flatten().collect())
    }

    /// A position that may be at `distance`, and the distance to check it for, if any.
    fn candidate(
        &self,
        solver: &P::Solver,
        distance: Option<usize>,
        random: &mut Random,
    ) -> Result<(P, Option<usize>), TableError> {
        Ok(match distance {
            Some(steps) if steps <= P::MAX_WALK => (walk(P::goal(random), steps, random), distance),
            Some(far) if far == P::MAX_DISTANCE && !self.farthest.is_empty() => {
                (self.farthest[below(random, self.farthest.len())], None)
            }
            Some(far) if far > P::MAX_UNIFORM => (self.climb(solver, far, random)?, None),
            _ => (P::uniform(random), distance),
        })
    }

    /// Far positions lie close together, so it wanders for a while among those that are one nearer.
    fn climb(
        &self,
        solver: &P::Solver,
        distance: usize,
        random: &mut Random,
    ) -> Result<P, TableError> {
        loop {
            let start = std::iter::once((Some(distance - 1), &mut *random));
            let mut base = self.find(solver, start, false)?[0];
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
