//! The move sequences that a solver may give as a first solution: spins of one wheel and then the
//! other. The order of the draws must never change.

use super::random::{Random, below_u64};
use crate::hash::{Metric, Move};

/// Each wheel's five spins.
pub(super) const SPINS: [[&[Move]; 5]; 2] = {
    use Move::{LeftClockwise as L, LeftCounterClockwise as LBack};
    use Move::{RightClockwise as R, RightCounterClockwise as RBack};
    [
        [&[L], &[LBack], &[L; 2], &[LBack; 2], &[L; 3]],
        [&[R], &[RBack], &[R; 2], &[RBack; 2], &[R; 3]],
    ]
};

/// Counts the sequences of each length, so that it can make them all equally likely.
pub(super) struct Walks {
    metric: Metric,
    /// For each length from 0, those that start with a given wheel.
    counts: Vec<u64>,
}

impl Walks {
    /// For length 0, and each further length that has fewer than `limit` sequences.
    pub(super) fn fewer_than(limit: u64, metric: Metric) -> Self {
        let mut walks = Self { metric, counts: vec![1] };
        loop {
            let length = walks.counts.len();
            let count = SPINS[0].iter().map(|spin| walks.starting_with(spin, length)).sum();
            if 2 * count >= limit {
                return walks;
            }
            walks.counts.push(count);
        }
    }

    /// How many have this length. `None` if they reach the limit.
    pub(super) fn count(&self, length: usize) -> Option<u64> {
        self.counts.get(length).map(|count| 2 * count)
    }

    /// The steps of one sequence. `length` must have a [`count`](Self::count).
    pub(super) fn draw(&self, length: usize, random: &mut Random) -> Vec<Move> {
        let mut steps = Vec::new();
        let mut wheel = below_u64(random, 2) as usize;
        let mut left = length;
        while left > 0 {
            let spin = self.first_spin(wheel, left, random);
            steps.extend(spin);
            left -= self.metric.length(spin);
            wheel = 1 - wheel;
        }
        steps
    }

    /// Each spin is as likely as its share of the sequences.
    fn first_spin(&self, wheel: usize, length: usize, random: &mut Random) -> &'static [Move] {
        let mut rank = below_u64(random, self.counts[length]);
        for spin in SPINS[wheel] {
            let share = self.starting_with(spin, length);
            if rank < share {
                return spin;
            }
            rank -= share;
        }
        unreachable!("the shares add up to the count")
    }

    fn starting_with(&self, spin: &[Move], length: usize) -> u64 {
        length.checked_sub(self.metric.length(spin)).map_or(0, |rest| self.counts[rest])
    }
}
