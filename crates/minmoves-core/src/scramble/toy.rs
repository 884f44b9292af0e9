//! The positions of a toy in its owner's colours. The order of the draws must never change.
//!
//! Each position at a distance is exactly one of some equally likely candidates, so the draw is fair.
//! They are the walks of that length or else all the positions, whichever are fewer.

use std::collections::HashSet;

use super::error::ScrambleError;
use super::random::{Random, below, shuffle_by_shape};
use super::space::{Case, Space, first_two_solutions};
use super::walks::{SPINS, Walks};
use crate::hash::{Colouring, Goal, GoalSolver, MAX_DISTANCE, Metric, Move, Position, SolveError};
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

/// No position is more spins than this from the usual goal.
const MAX_SPINS: usize = 17;
/// The work to spend on one position, by an estimate that is the same on every machine.
const MAX_NANOS: u64 = 10_000_000_000;
/// So many tries for each of a few candidates leave none of them unseen.
const TRIES_FOR_EACH: u64 = 1000;

pub(super) struct Toy<'a> {
    solver: &'a GoalSolver,
    goal: Colouring,
    metric: Metric,
    /// Whether the goal is the usual one, in any colours.
    is_usual: bool,
    /// How many it has.
    positions: u64,
    walks: Walks,
    /// The positions at the greatest distance, if they are wanted and a table lists them.
    farthest: Vec<Colouring>,
}

impl<'a> Toy<'a> {
    /// `None` if the solver has many goals.
    pub(super) fn new(solver: &'a GoalSolver) -> Option<Self> {
        let goal = solver.goal.colouring()?;
        let positions = arrangements(goal, 0) * arrangements(goal, 1);
        Some(Self {
            solver,
            goal,
            metric: solver.metric,
            is_usual: solver.goal.keys() == Goal::USUAL.keys(),
            positions,
            walks: Walks::fewer_than(positions, solver.metric),
            farthest: Vec::new(),
        })
    }

    /// It is known only for the usual goal.
    pub(super) fn max_distance(&self) -> Option<usize> {
        self.is_usual.then_some(match self.metric {
            Metric::Step => MAX_DISTANCE,
            Metric::Spin => MAX_SPINS,
        })
    }

    pub(super) fn load_farthest(&mut self) -> Result<(), TableError> {
        let farthest = self.solver.farthest()?.into_iter();
        self.farthest = farthest.map(|position| self.goal.arranged_as(position)).collect();
        Ok(())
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

    /// One candidate, if it is at `distance`.
    fn try_at(
        &self,
        distance: usize,
        random: &mut Random,
    ) -> Result<Option<Colouring>, SolveError> {
        if self.max_distance() == Some(distance) && !self.farthest.is_empty() {
            return Ok(Some(self.farthest[below(random, self.farthest.len())]));
        }
        if self.walks.count(distance).is_some() {
            return self.try_walk(distance, random);
        }
        let position = self.uniform(random);
        Ok((self.solver.distance(position)? == distance).then_some(position))
    }

    /// Several walks may solve a position, so only the one that the solver gives counts.
    fn try_walk(
        &self,
        length: usize,
        random: &mut Random,
    ) -> Result<Option<Colouring>, SolveError> {
        let walk = self.walks.draw(length, random);
        let undone = Vec::from_iter(walk.iter().rev().copied().map(Position::inverse));
        let position = self.goal.play(&undone);
        Ok((*self.solver.solve(position)? == walk).then_some(position))
    }

    fn uniform(&self, random: &mut Random) -> Colouring {
        let mut letters = self.goal.letters;
        shuffle_by_shape(random, &mut letters);
        Colouring::new(letters)
    }

    /// For one of so many candidates, by a fit to measurements. A search meets its table half way, until
    /// the table can grow no more. The usual goal never gets that far.
    fn nanos_to_solve(&self, candidates: u64) -> u64 {
        let past_the_table = match self.metric {
            _ if self.is_usual => 0,
            Metric::Step => candidates / 40_000,
            Metric::Spin => candidates / 160_000,
        };
        8_000 + candidates.isqrt() + past_the_table
    }
}

impl Space<Colouring> for Toy<'_> {
    fn try_once(&self, cases: &mut [&mut Case<Colouring>]) -> Result<(), TableError> {
        for case in cases {
            case.found = match case.distance {
                Some(distance) => self.try_at(distance, &mut case.random).map_err(table_error)?,
                None => Some(self.uniform(&mut case.random)),
            };
        }
        Ok(())
    }

    fn has_ties(&self, position: Colouring) -> Result<bool, TableError> {
        Ok(first_two_solutions(self.solver, position).map_err(table_error)?.len() > 1)
    }

    fn max_tries(&self, distance: Option<usize>) -> Option<u64> {
        let walks = distance.and_then(|distance| self.walks.count(distance));
        let candidates = walks.unwrap_or(self.positions);
        let affordable = MAX_NANOS / self.nanos_to_solve(candidates);
        Some(affordable.min(TRIES_FOR_EACH * candidates))
    }

    fn not_found(&self, distance: Option<usize>, tries: u64) -> ScrambleError {
        if self.is_usual && self.metric == Metric::Spin && distance == Some(MAX_SPINS) {
            ScrambleError::TooRare { tries }
        } else {
            ScrambleError::NotFound { distance, tries }
        }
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
