//! Finding positions at a distance. The draws depend only on the generator and on true distances,
//! and their order must never change.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::draw::Draw;
use super::random::Random;
use super::space::{JudgesPuzzle, Space};
use super::toy::Toy;

use crate::hash::{Colouring, GoalSolver};
use crate::tables::error::TableError;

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
    /// A toy's goal is [`Goal::ANY`](crate::hash::Goal::ANY).
    #[error("a scramble starts from one goal, and `any` is many")]
    ManyGoals,
    /// A toy has no such position, or too few to find.
    #[error("none turned up{} in {tries} tries", .distance.map(|d| format!(" at distance {d}")).unwrap_or_default())]
    NotFound {
        /// The distance that was wanted, if any was.
        distance: Option<usize>,
        /// The positions that were tried.
        tries: u64,
    },
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Draws positions, uniformly or at chosen distances.
pub struct Scrambler<'a, P> {
    source: Source<'a, P>,
    /// The cases go round these. `None` is any distance.
    distances: Option<RangeInclusive<usize>>,
    ties: bool,
}

enum Source<'a, P> {
    Uniform(fn(&mut Random) -> P),
    Space(Box<dyn Space<P> + 'a>),
}

/// One position that is being looked for.
struct Case<P> {
    distance: Option<usize>,
    random: Random,
    found: Option<P>,
}

impl<'a, P: Scramble> Scrambler<'a, P> {
    /// Draws uniformly from all positions, which needs no table.
    pub fn uniform() -> Self {
        Self { source: Source::Uniform(P::uniform), distances: None, ties: false }
    }

    /// Draws at each of `distances` in turn, or at any. With `ties`, it draws only positions that
    /// have several shortest solutions, and leaves out the distances that have none.
    pub fn new(
        solver: &'a P::Solver,
        distances: Option<RangeInclusive<usize>>,
        ties: bool,
    ) -> Result<Self, ScrambleError> {
        let least = if ties { P::MIN_TIE_DISTANCE } else { 0 };
        let distances = distances.map(|range| trim(range, least, P::MAX_DISTANCE)).transpose()?;
        let wants_farthest =
            distances.as_ref().is_some_and(|range| *range.end() == P::MAX_DISTANCE);
        let farthest = if wants_farthest { P::farthest(solver)? } else { Vec::new() };
        Ok(Self {
            source: Source::Space(Box::new(JudgesPuzzle { solver, farthest })),
            distances,
            ties,
        })
    }
}

impl<'a> Scrambler<'a, Colouring> {
    /// The same for the toy that `solver` solves, with distances from its goal and in its metric.
    /// Nobody knows what distances such a toy has, so drawing gives up after about 10 s of work.
    pub fn for_toy(
        solver: &'a GoalSolver,
        distances: Option<RangeInclusive<usize>>,
        ties: bool,
    ) -> Result<Self, ScrambleError> {
        let toy = Toy::new(solver).ok_or(ScrambleError::ManyGoals)?;
        let least = if ties { toy.min_tie_distance() } else { 0 };
        let distances = distances.map(|range| trim(range, least, usize::MAX - 1)).transpose()?;
        Ok(Self { source: Source::Space(Box::new(toy)), distances, ties })
    }
}

/// `range` without the distances below `least`, which have no ties.
fn trim(
    range: RangeInclusive<usize>,
    least: usize,
    greatest: usize,
) -> Result<RangeInclusive<usize>, ScrambleError> {
    if range.is_empty() || *range.end() > greatest {
        Err(ScrambleError::Range(greatest))
    } else if *range.end() < least {
        Err(ScrambleError::NoTies(least))
    } else {
        Ok(least.max(*range.start())..=*range.end())
    }
}

impl<P: Copy> Scrambler<'_, P> {
    /// The distances that the cases go round, if any were asked for.
    pub fn distances(&self) -> Option<RangeInclusive<usize>> {
        self.distances.clone()
    }

    /// A position for each seed.
    pub fn draw(&self, seeds: &[Seed]) -> Result<Vec<P>, ScrambleError> {
        self.draw_with_progress(seeds, &mut |_, _| {})
    }

    /// The same. Where it may give up, `progress` is told the tries so far and the most that it will make.
    pub fn draw_with_progress(
        &self,
        seeds: &[Seed],
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Vec<P>, ScrambleError> {
        let mut cases = Vec::from_iter(seeds.iter().map(|&seed| self.case(seed)));
        let space = match &self.source {
            Source::Uniform(uniform) => {
                return Ok(cases.iter_mut().map(|case| uniform(&mut case.random)).collect());
            }
            Source::Space(space) => &**space,
        };
        let max_tries = space.max_tries();
        let mut open = Vec::from_iter(&mut cases);
        for tries in 0.. {
            let Some(first) = open.first() else { break };
            match max_tries {
                Some(max) if tries == max => {
                    return Err(ScrambleError::NotFound { distance: first.distance, tries });
                }
                Some(max) => progress(tries, max),
                None => {}
            }
            self.try_once(space, &mut open)?;
            open.retain(|case| case.found.is_none());
        }
        Ok(cases.into_iter().filter_map(|case| case.found).collect())
    }

    fn case(&self, seed: Seed) -> Case<P> {
        let in_turn = |range: &RangeInclusive<usize>| {
            let len = (range.end() - range.start() + 1) as u64;
            range.start() + (seed.case % len) as usize
        };
        let distance = self.distances.as_ref().map(in_turn);
        Case { distance, random: Random::seed_from_u64(seed.value), found: None }
    }

    /// Draws a candidate for each case, and solves them together.
    fn try_once(&self, space: &dyn Space<P>, cases: &mut [&mut Case<P>]) -> Result<(), TableError> {
        let mut candidates = Vec::new();
        for case in cases.iter_mut() {
            candidates.push(match case.distance {
                Some(distance) => space.candidate(distance, &mut case.random)?,
                None => space.uniform(&mut case.random),
            });
        }
        let distances =
            if self.distances.is_some() { space.distances(&candidates)? } else { Vec::new() };
        for (index, (case, position)) in cases.iter_mut().zip(candidates).enumerate() {
            let fits = case.distance.is_none_or(|wanted| wanted == distances[index]);
            if fits && (!self.ties || space.has_ties(position)?) {
                case.found = Some(position);
            }
        }
        Ok(())
    }
}

impl<P> fmt::Debug for Scrambler<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambler")
            .field("distances", &self.distances)
            .field("ties", &self.ties)
            .finish_non_exhaustive()
    }
}
