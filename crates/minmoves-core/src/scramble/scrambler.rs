//! Finding positions at a distance. The draws depend only on the generator and on true distances,
//! and their order must never change.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::draw::Draw;
use super::error::ScrambleError;
use super::random::Random;
use super::space::{Case, JudgesPuzzle, Space};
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
    /// All the positions at a distance are equally likely. A toy may have none there, or very few, so
    /// drawing gives up after about 10 s of work.
    pub fn for_toy(
        solver: &'a GoalSolver,
        distances: Option<RangeInclusive<usize>>,
        ties: bool,
    ) -> Result<Self, ScrambleError> {
        let mut toy = Toy::new(solver).ok_or(ScrambleError::ManyGoals)?;
        let least = if ties { toy.min_tie_distance() } else { 0 };
        let greatest = toy.max_distance().unwrap_or(usize::MAX - 1);
        let distances = distances.map(|range| trim(range, least, greatest)).transpose()?;
        if distances.as_ref().is_some_and(|range| *range.end() == greatest) {
            toy.load_farthest()?;
        }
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
        let mut open = Vec::from_iter(&mut cases);
        for tries in 0.. {
            if open.is_empty() {
                break;
            }
            for case in &open {
                match space.max_tries(case.distance) {
                    Some(max) if tries == max => return Err(space.not_found(case.distance, tries)),
                    Some(max) => progress(tries, max),
                    None => {}
                }
            }
            space.try_once(&mut open)?;
            if self.ties {
                keep_only_ties(space, &mut open)?;
            }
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
}

fn keep_only_ties<P: Copy>(
    space: &dyn Space<P>,
    cases: &mut [&mut Case<P>],
) -> Result<(), TableError> {
    for case in cases {
        if let Some(position) = case.found
            && !space.has_ties(position)?
        {
            case.found = None;
        }
    }
    Ok(())
}

impl<P> fmt::Debug for Scrambler<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambler")
            .field("distances", &self.distances)
            .field("ties", &self.ties)
            .finish_non_exhaustive()
    }
}
