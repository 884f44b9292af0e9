//! What `solve` is asked: a judge's puzzle, or a toy with a goal and a metric.

use std::fmt::Display;
use std::marker::PhantomData;

use minmoves_core::hash::{Colouring, Goal, GoalSolver, Metric, Position};
use minmoves_core::{Moves, PositionError, Puzzle, Solve, TableError, Tables};

use crate::batch::JobLen;
use crate::failure::Failure;
use crate::input::CaseFile;
use crate::picture::Picture;

pub trait Question: Send + Sync + 'static {
    type Puzzle: Puzzle + JobLen;
    type Start: Picture<Puzzle = Self::Puzzle>;

    fn solve_many(&self, starts: &[Self::Start]) -> Result<Vec<Moves<Self::Puzzle>>, Failure>;

    fn for_each_solution(
        &self,
        start: Self::Start,
        visit: impl FnMut(&Moves<Self::Puzzle>) -> Result<(), Failure>,
    ) -> Result<(), Failure>;

    fn next_moves(&self, start: Self::Start) -> Result<Vec<String>, Failure>;

    /// A solution's length and its text.
    fn measure<'a>(&self, steps: &'a Moves<Self::Puzzle>) -> (usize, impl Display + use<'a, Self>);

    /// A position, for JSON.
    fn name(start: Self::Start) -> String {
        start.to_string()
    }

    fn expect_batch(&self, positions: u64);

    /// Fails for a position that does not belong to this question.
    fn check(&self, _: Self::Start) -> Result<(), PositionError> {
        Ok(())
    }

    /// Makes a file's reader do that check.
    fn restrict(&self, file: CaseFile<Self::Start>) -> CaseFile<Self::Start> {
        file
    }
}

pub struct Usual<P: Puzzle>(pub &'static P::Solver);

impl<P: Puzzle + JobLen + Picture<Puzzle = P>> Question for Usual<P> {
    type Puzzle = P;
    type Start = P;

    fn solve_many(&self, starts: &[P]) -> Result<Vec<Moves<P>>, Failure> {
        Ok(self.0.solve_many(starts)?)
    }

    fn for_each_solution(
        &self,
        start: P,
        visit: impl FnMut(&Moves<P>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.0.for_each_solution(start, visit)
    }

    fn next_moves(&self, start: P) -> Result<Vec<String>, Failure> {
        Ok(self.0.next_moves(start)?.iter().map(ToString::to_string).collect())
    }

    fn measure<'a>(&self, steps: &'a Moves<P>) -> (usize, impl Display + use<'a, P>) {
        (steps.len(), steps)
    }

    fn expect_batch(&self, positions: u64) {
        self.0.expect_batch(positions);
    }
}

pub struct Toy<S> {
    solver: GoalSolver,
    goal: Goal,
    metric: Metric,
    start: PhantomData<S>,
}

impl<S> Toy<S> {
    pub fn open(tables: &Tables, goal: Goal, metric: Metric) -> Result<Self, TableError> {
        Ok(Self {
            solver: GoalSolver::open(tables, goal, metric)?,
            goal,
            metric,
            start: PhantomData,
        })
    }
}

/// A toy's position: in the judge's colours, or with `--to` in its owner's.
pub trait ToyStart: Picture<Puzzle = Position> + Into<Colouring> {
    fn name(self) -> String {
        self.to_string()
    }

    fn restrict(file: CaseFile<Self>, _: Goal) -> CaseFile<Self> {
        file
    }
}

impl ToyStart for Position {}

impl ToyStart for Colouring {
    fn name(self) -> String {
        self.as_written()
    }

    fn restrict(file: CaseFile<Self>, goal: Goal) -> CaseFile<Self> {
        CaseFile { reader: file.reader.for_goal(goal), ..file }
    }
}

impl<S: ToyStart> Question for Toy<S> {
    type Puzzle = Position;
    type Start = S;

    fn solve_many(&self, starts: &[S]) -> Result<Vec<Moves<Position>>, Failure> {
        Ok(self.solver.solve_many(&Vec::from_iter(starts.iter().map(|&start| start.into())))?)
    }

    fn for_each_solution(
        &self,
        start: S,
        visit: impl FnMut(&Moves<Position>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.solver.for_each_solution(start.into(), visit)
    }

    fn next_moves(&self, start: S) -> Result<Vec<String>, Failure> {
        Ok(self.solver.next_moves(start.into())?.iter().map(ToString::to_string).collect())
    }

    fn measure<'a>(&self, steps: &'a Moves<Position>) -> (usize, impl Display + use<'a, S>) {
        (self.metric.length(steps), self.metric.write(steps))
    }

    fn name(start: S) -> String {
        start.name()
    }

    fn expect_batch(&self, positions: u64) {
        self.solver.expect_batch(positions);
    }

    fn check(&self, start: S) -> Result<(), PositionError> {
        self.goal.check(start.into())
    }

    fn restrict(&self, file: CaseFile<S>) -> CaseFile<S> {
        S::restrict(file, self.goal)
    }
}
