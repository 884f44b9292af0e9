//! What the two puzzles have in common.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Deref};
use std::str::FromStr;
use std::{slice, vec};

use crate::tables::Tables;
use crate::tables::error::TableError;
use crate::text::error::PositionError;
use crate::text::notation::{MoveNotation, PositionNotation};

/// A valid position: a [`grid::Board`](crate::grid::Board) or a
/// [`hash::Position`](crate::hash::Position). No other type can implement this.
pub trait Puzzle:
    Copy + Eq + Hash + Debug + Display + FromStr<Err = PositionError> + Send + Sync + PositionNotation
{
    /// One move. Moves sort in the order that breaks ties between solutions.
    type Move: Copy + Ord + Hash + Debug + Display + Send + Sync + MoveNotation + 'static;

    /// This puzzle's solver.
    type Solver: Solve<Self, Error = TableError> + 'static;

    /// Every move, in order.
    const MOVES: &'static [Self::Move];

    /// Opens the puzzle's solver.
    fn solver(tables: &Tables) -> Result<Self::Solver, TableError>;

    /// The position one move later.
    #[must_use]
    fn apply(self, step: Self::Move) -> Self;

    /// The move that undoes `step`.
    fn inverse(step: Self::Move) -> Self::Move;

    /// Whether no move is needed.
    fn is_solved(self) -> bool;

    /// The position after all of `moves`.
    #[must_use]
    fn play(self, moves: &[Self::Move]) -> Self {
        moves.iter().fold(self, |position, &step| position.apply(step))
    }
}

/// Moves in the order they are played. They print and parse as `D0 R2` for the grid and as `1434`
/// for Colour Hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves<P: Puzzle>(pub(crate) Vec<P::Move>);

impl<P: Puzzle> Deref for Moves<P> {
    type Target = [P::Move];

    fn deref(&self) -> &[P::Move] {
        &self.0
    }
}

impl<P: Puzzle> FromIterator<P::Move> for Moves<P> {
    fn from_iter<I: IntoIterator<Item = P::Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<P: Puzzle> Default for Moves<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P: Puzzle> IntoIterator for Moves<P> {
    type Item = P::Move;
    type IntoIter = vec::IntoIter<P::Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, P: Puzzle> IntoIterator for &'a Moves<P> {
    type Item = &'a P::Move;
    type IntoIter = slice::Iter<'a, P::Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// A position's first shortest solution, and the ways to start one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithNext<P: Puzzle> {
    /// What [`Solve::solve`] gives.
    pub solution: Moves<P>,
    /// What [`Solve::next_moves`] gives.
    pub next: Vec<Moves<P>>,
}

/// Takes a solution, and says whether it wants more.
pub type Visit<'a, P> = &'a mut dyn FnMut(&Moves<P>) -> ControlFlow<()>;

/// Finds shortest solutions, in the moves of puzzle `P`, of positions of type `S`.
pub trait Solve<P: Puzzle, S: Copy = P>: Sized + Send + Sync {
    /// Why there is no answer.
    type Error: Error;

    /// The length of a shortest solution, in the solver's metric. A solution is always given as steps, so
    /// in spins it can have more.
    fn distance(&self, position: S) -> Result<usize, Self::Error> {
        Ok(self.solve(position)?.len())
    }

    /// The first shortest solution, in move order.
    fn solve(&self, position: S) -> Result<Moves<P>, Self::Error> {
        Ok(self.solve_many(&[position])?.remove(0))
    }

    /// Every move that starts a shortest solution, in order. Each is one step, except that a spin is
    /// given as its steps.
    fn next_moves(&self, position: S) -> Result<Vec<Moves<P>>, Self::Error> {
        Ok(self.solve_many_with_next(&[position])?.remove(0).next)
    }

    /// What [`solve`](Self::solve) gives for each position, in less time than one by one.
    fn solve_many(&self, positions: &[S]) -> Result<Vec<Moves<P>>, Self::Error>;

    /// The same, with what [`next_moves`](Self::next_moves) gives.
    fn solve_many_with_next(&self, positions: &[S]) -> Result<Vec<WithNext<P>>, Self::Error>;

    /// Calls `visit` with every shortest solution, in order, until it breaks off.
    fn for_each_solution(&self, position: S, visit: Visit<'_, P>) -> Result<(), Self::Error>;

    /// Says that about `positions` are to be solved in all, so that the solver can use a table that
    /// pays off only in long batches. The answers stay the same.
    fn expect_batch(&self, positions: u64);
}
