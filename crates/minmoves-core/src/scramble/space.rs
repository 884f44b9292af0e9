//! The positions that a scrambler draws from, and those of the judges' puzzles.

use std::ops::ControlFlow;

use super::draw::{Draw, at_distance, guess};
use super::error::ScrambleError;
use super::random::{Random, below, walk};
use crate::puzzle::{Moves, Puzzle, Solve};
use crate::tables::error::TableError;

const CLIMB_STEPS: usize = 40;

/// One position that is being looked for.
pub(super) struct Case<P> {
    /// `None` is any distance.
    pub(super) distance: Option<usize>,
    pub(super) random: Random,
    pub(super) found: Option<P>,
}

/// Positions, with their distances from a goal.
pub(super) trait Space<P>: Send + Sync {
    /// Draws a candidate for each case, and keeps it as found if it is at the case's distance.
    fn try_once(&self, cases: &mut [&mut Case<P>]) -> Result<(), TableError>;

    fn has_ties(&self, position: P) -> Result<bool, TableError>;

    /// The candidates to try for one position. `None` if one is sure to turn up.
    fn max_tries(&self, _distance: Option<usize>) -> Option<u64> {
        None
    }

    /// What to say when they have all been tried.
    fn not_found(&self, distance: Option<usize>, tries: u64) -> ScrambleError {
        ScrambleError::NotFound { distance, tries }
    }
}

pub(super) struct JudgesPuzzle<'a, P: Draw> {
    pub(super) solver: &'a P::Solver,
    /// The positions at the greatest distance, if they are wanted and too rare to find by chance.
    pub(super) farthest: Vec<P>,
}

impl<P: Draw> JudgesPuzzle<'_, P> {
    /// A position that has a fair chance to be at `distance`.
    fn candidate(&self, distance: usize, random: &mut Random) -> Result<P, TableError> {
        if distance <= P::MAX_UNIFORM {
            Ok(guess(distance, random))
        } else if distance == P::MAX_UNIFORM + 1 {
            climb(self.solver, distance, random)
        } else {
            Ok(self.farthest[below(random, self.farthest.len())])
        }
    }
}

impl<P: Draw> Space<P> for JudgesPuzzle<'_, P> {
    /// Solves the candidates together, which is quicker.
    fn try_once(&self, cases: &mut [&mut Case<P>]) -> Result<(), TableError> {
        let mut candidates = Vec::with_capacity(cases.len());
        let mut waiting = Vec::with_capacity(cases.len());
        for case in cases {
            if let Some(distance) = case.distance {
                candidates.push(self.candidate(distance, &mut case.random)?);
                waiting.push(case);
            } else {
                case.found = Some(P::uniform(&mut case.random));
            }
        }
        let distances = P::distances(self.solver, &candidates)?;
        for (index, case) in waiting.into_iter().enumerate() {
            if case.distance == Some(distances[index]) {
                case.found = Some(candidates[index]);
            }
        }
        Ok(())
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
