//! The files to try, easiest first. They depend only on the seed.

use minmoves_core::hash::JUDGE_LIMIT;
use minmoves_core::scramble::{Scramble, Scrambler, Seed, seeds};

use crate::failure::Failure;

pub struct Plan<'a, P: Scramble> {
    /// Each distance in turn.
    every_distance: Deck<'a, P>,
    /// The same, with several shortest solutions.
    ties: Deck<'a, P>,
    uniform: Deck<'a, P>,
    files_drawn: usize,
}

impl<'a, P: Scramble> Plan<'a, P> {
    /// Just past the limit is where a search that goes a level too deep shows.
    fn last_distance() -> usize {
        P::MAX_DISTANCE.min(JUDGE_LIMIT + 2)
    }

    fn last_tie() -> usize {
        P::MAX_DISTANCE.min(JUDGE_LIMIT)
    }

    pub fn new(solver: &'a P::Solver, seed: u64) -> Result<Self, Failure> {
        let every_distance = Scrambler::new(solver, Some(0..=Self::last_distance()), false)?;
        let ties = Scrambler::new(solver, Some(0..=Self::last_tie()), true)?;
        Ok(Self {
            every_distance: Deck::new(every_distance, seed),
            ties: Deck::new(ties, seed ^ (1 << 62)),
            uniform: Deck::new(Scrambler::uniform(), seed ^ (2 << 62)),
            files_drawn: 0,
        })
    }

    pub fn next_file(&mut self) -> Result<Vec<P>, Failure> {
        self.files_drawn += 1;
        let cases = match self.files_drawn {
            1 => self.every_distance.draw(1)?,
            2 => self.every_distance.draw(Self::last_distance())?,
            3 => self.ties.draw(Self::last_tie() + 1 - P::MIN_TIE_DISTANCE)?,
            _ => self.mixed_file()?,
        };
        Ok(cases.into_iter().map(|(position, _)| position).collect())
    }

    /// A hundred cases suit solutions that search anew for each.
    fn mixed_file(&mut self) -> Result<Vec<(P, Seed)>, Failure> {
        let mut cases = self.every_distance.draw(40)?;
        cases.extend(self.ties.draw(55)?);
        cases.extend(self.uniform.draw(5)?);
        // Seeds sort in a random order.
        cases.sort_unstable_by_key(|&(_, seed)| seed);
        Ok(cases)
    }
}

/// A file with one position that needs `distance` moves.
pub fn one_case<P: Scramble>(solver: &P::Solver, distance: usize) -> Result<Vec<P>, Failure> {
    let scrambler = Scrambler::<P>::new(solver, Some(distance..=distance), false)?;
    Ok(scrambler.draw(&Vec::from_iter(seeds(0).take(1)))?)
}

struct Deck<'a, P: Scramble> {
    scrambler: Scrambler<'a, P>,
    seeds: Box<dyn Iterator<Item = Seed>>,
}

impl<'a, P: Scramble> Deck<'a, P> {
    fn new(scrambler: Scrambler<'a, P>, seed: u64) -> Self {
        Self { scrambler, seeds: Box::new(seeds(seed)) }
    }

    fn draw(&mut self, count: usize) -> Result<Vec<(P, Seed)>, Failure> {
        let seeds = Vec::from_iter(self.seeds.by_ref().take(count));
        Ok(self.scrambler.draw(&seeds)?.into_iter().zip(seeds).collect())
    }
}
