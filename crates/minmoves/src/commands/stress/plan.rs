//! The files to try, easiest first. They depend only on the seed.

use minmoves_core::hash::JUDGE_LIMIT;
use minmoves_core::scramble::{Scramble, Scrambler, Seed, seeds};

use crate::failure::Failure;

/// A mixed file's cases at each distance in turn, with ties, and at random. A hundred in all suit
/// solutions that search anew for each.
const MIXED: [usize; 3] = [40, 55, 5];

pub struct Plan<'a, P: Scramble> {
    sources: [(Scrambler<'a, P>, Box<dyn Iterator<Item = Seed>>); 3],
    /// The first files, which are in order of distance: one solved position, every other distance,
    /// and then ties.
    opening: std::array::IntoIter<[usize; 3], 3>,
}

impl<'a, P: Scramble> Plan<'a, P> {
    pub fn new(solver: &'a P::Solver, seed: u64) -> Result<Self, Failure> {
        // Just past the limit is where a search that goes a level too deep shows.
        let [last, last_tie] = [JUDGE_LIMIT + 2, JUDGE_LIMIT].map(|far| far.min(P::MAX_DISTANCE));
        let source = |scrambler, stream: u64| {
            (scrambler, Box::new(seeds(seed ^ stream << 62)) as Box<dyn Iterator<Item = Seed>>)
        };
        Ok(Self {
            sources: [
                source(Scrambler::new(solver, Some(0..=last), false)?, 0),
                source(Scrambler::new(solver, Some(0..=last_tie), true)?, 1),
                source(Scrambler::uniform(), 2),
            ],
            opening: [[1, 0, 0], [last, 0, 0], [0, last_tie + 1 - P::MIN_TIE_DISTANCE, 0]]
                .into_iter(),
        })
    }

    pub fn next_file(&mut self) -> Result<Vec<P>, Failure> {
        let (opening, mut cases) = (self.opening.next(), Vec::new());
        for ((scrambler, seeds), count) in self.sources.iter_mut().zip(opening.unwrap_or(MIXED)) {
            let seeds = Vec::from_iter(seeds.take(count));
            cases.extend(scrambler.draw(&seeds)?.into_iter().zip(seeds));
        }
        if opening.is_none() {
            cases.sort_unstable_by_key(|&(_, seed)| seed);
        }
        Ok(cases.into_iter().map(|(position, _)| position).collect())
    }
}
