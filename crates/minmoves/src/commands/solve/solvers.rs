//! The grid's solver and the toy's, as the printer sees them.

use std::fmt::Display;

use minmoves_core::grid::{self, Board};
use minmoves_core::hash::{Colouring, GoalSolver, Metric, Position};
use minmoves_core::{Moves, Solve, WithNext};

use crate::failure::Failure;
use crate::picture::Picture;

pub type Steps<S> = Moves<<<S as Solver>::Start as Picture>::Puzzle>;
pub type AllWithNext<S> = Vec<WithNext<<<S as Solver>::Start as Picture>::Puzzle>>;
pub type Visit<'a, S> = &'a mut dyn FnMut(&Steps<S>) -> Result<(), Failure>;

pub trait Solver: Sync {
    type Start: Picture;

    /// The positions that take about a millisecond.
    const JOB_LEN: usize;

    /// A position, as JSON gives it.
    fn name(start: Self::Start) -> String;

    /// A solution's length and its text.
    fn measure(steps: &Steps<Self>, metric: Metric) -> (usize, impl Display);

    fn expect(&self, positions: u64);

    fn first_solutions(&self, starts: &[Self::Start]) -> Result<Vec<Steps<Self>>, Failure>;

    fn first_solutions_with_next(
        &self,
        starts: &[Self::Start],
    ) -> Result<AllWithNext<Self>, Failure>;

    fn all_solutions(&self, start: Self::Start, visit: Visit<'_, Self>) -> Result<(), Failure>;
}

impl Solver for grid::Solver {
    type Start = Board;

    const JOB_LEN: usize = 512;

    fn name(board: Board) -> String {
        board.to_string()
    }

    fn measure(steps: &Moves<Board>, _: Metric) -> (usize, impl Display) {
        (steps.len(), steps)
    }

    fn expect(&self, _: u64) {}

    fn first_solutions(&self, boards: &[Board]) -> Result<Vec<Moves<Board>>, Failure> {
        Ok(self.solve_many(boards)?)
    }

    fn first_solutions_with_next(&self, boards: &[Board]) -> Result<AllWithNext<Self>, Failure> {
        let mut answers = Vec::with_capacity(boards.len());
        for &board in boards {
            let next = self.next_moves(board)?.into_iter().map(|step| Moves::from_iter([step]));
            answers.push(WithNext { solution: self.solve(board)?, next: next.collect() });
        }
        Ok(answers)
    }

    fn all_solutions(&self, board: Board, visit: Visit<'_, Self>) -> Result<(), Failure> {
        self.for_each_solution(board, visit)
    }
}

impl Solver for GoalSolver {
    type Start = Colouring;

    const JOB_LEN: usize = 128;

    fn name(toy: Colouring) -> String {
        toy.as_written()
    }

    fn measure(steps: &Moves<Position>, metric: Metric) -> (usize, impl Display) {
        (metric.length(steps), metric.write(steps))
    }

    fn expect(&self, positions: u64) {
        self.expect_batch(positions);
    }

    fn first_solutions(&self, toys: &[Colouring]) -> Result<Vec<Moves<Position>>, Failure> {
        Ok(self.solve_many(toys)?)
    }

    fn first_solutions_with_next(&self, toys: &[Colouring]) -> Result<AllWithNext<Self>, Failure> {
        Ok(self.solve_many_with_next(toys)?)
    }

    fn all_solutions(&self, toy: Colouring, visit: Visit<'_, Self>) -> Result<(), Failure> {
        self.for_each_solution(toy, visit)
    }
}
