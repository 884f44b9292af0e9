//! The positions that a scrambler draws from, and those of the judges' puzzles.

use std::ops::ControlFlow;

use super::draw::{Draw, at_distance, guess};
use super::random::{Random, below, walk};
use crate::puzzle::{Moves, Puzzle, Solve};
use crate::tables::error::TableError;

const CLIMB_STEPS: usize = 40;

/// Positions, with their distances from a goal.
pub(super) trait Space<P>: Send + Sync {
    fn uniform(&self, random: &mut Random) -> P;

    /// A position that has a fair chance to be at `distance`.
    fn candidate(&self, distance: usize, random: &mut Random) -> Result<P, TableError>;

    fn distances(&self, positions: &[P]) -> Result<Vec<usize>, TableError>;

    fn has_ties(&self, position: P) -> Result<bool, TableError>;

    /// The candidates to try for one position. `None` if one is sure to turn up.
    fn max_tries(&self) -> Option<u64> {
        None
    }
}

pub(super) struct JudgesPuzzle<'a, P: Draw> {
    pub(super) solver: &'a P::Solver,
    /// The positions at the greatest distance, if they are wanted and too rare to find by chance.
    pub(super) farthest: Vec<P>,
}

impl<P: Draw> Space<P> for JudgesPuzzle<'_, P> {
    fn uniform(&self, random: &mut Random) -> P {
        P::uniform(random)
    }

    fn candidate(&self, distance: usize, random: &mut Random) -> Result<P, TableError> {
        if distance <= P::MAX_UNIFORM {
            Ok(guess(distance, random))
        } else if distance == P::MAX_UNIFORM + 1 {
            climb(self.solver, distance, random)
        } else {
            Ok(self.farthest[below(random, self.farthest.len())])
        }
    }

    fn distances(&self, positions: &[P]) -> Result<Vec<usize>, TableError> {
        P::distances(self.solver, positions)
    }

    fn has_ties(&self, position: P) -> Result<bool, TableError> {
        Ok(first_two_solutions(self.solver, position)?.len() > 1)
    }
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

/// Enough to tell whether `position` has ties, and where the first is.
pub(super) fn first_two_solutions<P: Puzzle, S: Copy, Solver: Solve<P, S>>(
    solver: &Solver,
    position: S,
) -> Result<Vec<Moves<P>>, Solver::Error> {
    let mut solutions = Vec::new();
    solver.for_each_solution(position, &mut |solution| {
        solutions.push(solution.clone());
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(solutions)
}
