//! The positions of a toy in its owner's colours. The order of the draws must never change.

use std::collections::HashSet;

use super::random::{Random, below, shuffle_by_shape};
use super::space::{Space, first_two_solutions};
use crate::hash::{Colouring, Goal, GoalSolver, Metric, Move, SolveError};
use crate::puzzle::Solve;
use crate::tables::error::TableError;

/// Each wheel's five spins.
const SPINS: [[&[Move]; 5]; 2] = {
    use Move::{LeftClockwise as L, LeftCounterClockwise as LBack};
    use Move::{RightClockwise as R, RightCounterClockwise as RBack};
    [
        [&[L], &[LBack], &[L; 2], &[LBack; 2], &[L; 3]],
        [&[R], &[RBack], &[R; 2], &[RBack; 2], &[R; 3]],
    ]
};

/// The work to spend on one position, by an estimate that is the same on every machine.
const MAX_NANOS: u64 = 10_000_000_000;
/// So many tries for each position of a small toy leave none of them unseen.
const TRIES_FOR_EACH: u64 = 1000;

pub(super) struct Toy<'a> {
    solver: &'a GoalSolver,
    goal: Colouring,
    metric: Metric,
    /// How many it has.
    positions: u64,
}

impl<'a> Toy<'a> {
    /// `None` if the solver has many goals.
    pub(super) fn new(solver: &'a GoalSolver) -> Option<Self> {
        let goal = solver.goal.colouring()?;
        let positions = arrangements(goal, 0) * arrangements(goal, 1);
        Some(Self { solver, goal, metric: solver.metric, positions })
    }

    /// Goes outward from the goal until two moves lead to one new position, or none is left.
    pub(super) fn min_tie_distance(&self) -> usize {
        let is_one_move = |steps: &&[Move]| self.metric.length(steps) == 1;
        let moves = Vec::from_iter(SPINS.into_iter().flatten().filter(is_one_move));
        let mut nearer = HashSet::new();
        let mut level = HashSet::from([self.goal]);
        let mut distance = 0;
        while !level.is_empty() {
            distance += 1;
            nearer.extend(level.iter().copied());
            for position in std::mem::take(&mut level) {
                for moved in moves.iter().map(|steps| position.play(steps)) {
                    if !nearer.contains(&moved) && !level.insert(moved) {
                        return distance;
                    }
                }
            }
        }
        distance
    }

    /// Spins of one wheel and then the other, which make `distance` moves.
    fn walk(&self, distance: usize, random: &mut Random) -> Colouring {
        let mut steps = Vec::new();
        let mut wheel = below(random, 2);
        while self.metric.length(&steps) < distance {
            steps.extend(SPINS[wheel][below(random, 5)]);
            wheel = 1 - wheel;
        }
        if self.metric == Metric::Step {
            steps.truncate(distance);
        }
        self.goal.play(&steps)
    }

    /// A fit to measurements. A search meets its table half way, until the table can grow no more. The
    /// usual goal never gets that far.
    fn nanos_to_solve(&self) -> u64 {
        let past_the_table = match self.metric {
            _ if self.solver.goal.keys() == Goal::USUAL.keys() => 0,
            Metric::Step => self.positions / 40_000,
            Metric::Spin => self.positions / 160_000,
        };
        8_000 + self.positions.isqrt() + past_the_table
    }

    /// Whether there are fewer walks of that length than positions, so that most end at that distance.
    fn is_near(&self, distance: usize) -> bool {
        // Two more moves multiply the walks by about this.
        let growth: u128 = if self.metric == Metric::Step { 8 } else { 25 };
        let walks_squared = growth.saturating_pow(distance.try_into().unwrap_or(u32::MAX));
        walks_squared < u128::from(self.positions).pow(2)
    }
}

impl Space<Colouring> for Toy<'_> {
    fn uniform(&self, random: &mut Random) -> Colouring {
        let mut letters = self.goal.letters;
        shuffle_by_shape(random, &mut letters);
        Colouring::new(letters)
    }

    fn candidate(&self, distance: usize, random: &mut Random) -> Result<Colouring, TableError> {
        Ok(if self.is_near(distance) { self.walk(distance, random) } else { self.uniform(random) })
    }

    fn distances(&self, positions: &[Colouring]) -> Result<Vec<usize>, TableError> {
        let solutions = self.solver.solve_many(positions).map_err(table_error)?;
        Ok(solutions.iter().map(|steps| self.metric.length(steps)).collect())
    }

    fn has_ties(&self, position: Colouring) -> Result<bool, TableError> {
        Ok(first_two_solutions(self.solver, position).map_err(table_error)?.len() > 1)
    }

    fn max_tries(&self) -> Option<u64> {
        let affordable = MAX_NANOS / self.nanos_to_solve();
        Some(affordable.min(TRIES_FOR_EACH * self.positions))
    }
}

/// The ways to arrange the pieces of one shape, which lie in every other cell from `first`.
fn arrangements(goal: Colouring, first: usize) -> u64 {
    let mut placed = Vec::new();
    let mut ways = 1;
    for &letter in goal.letters[first..].iter().step_by(2) {
        placed.push(letter);
        let alike = placed.iter().filter(|&&other| other == letter).count();
        ways = ways * placed.len() as u64 / alike as u64;
    }
    ways
}

fn table_error(error: SolveError) -> TableError {
    match error {
        SolveError::Table(error) => error,
        SolveError::Position(error) => unreachable!("a scramble has its goal's pieces: {error}"),
    }
}
