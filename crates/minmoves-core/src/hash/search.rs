//! The search for solutions of one exact length, in move order.
//!
//! Lengths are tried from 0 upward, so no shorter solution exists, and each position along a
//! solution is exactly as far from the goal as there are moves left. A guide rules out the others.
//! A guide's false alarm costs only time: every branch must still pass the exact depth-8 maps.

use std::ops::ControlFlow;

use super::mirrors::Mirrors;
use super::near::{self, Near};
use super::run::Run;
use super::{Move, Position};
use crate::{Puzzle, TableError};

/// A position in the form that a guide wants.
pub(super) trait Node: Copy {
    fn new(position: Position) -> Self;
    fn position(self) -> Position;
    fn turn(self, step: Move) -> Self;
}

impl Node for Position {
    fn new(position: Position) -> Self {
        position
    }

    #[inline]
    fn position(self) -> Position {
        self
    }

    #[inline(always)]
    fn turn(self, step: Move) -> Self {
        self.apply(step)
    }
}

impl Node for Mirrors {
    fn new(position: Position) -> Self {
        Self::of(position)
    }

    #[inline]
    fn position(self) -> Position {
        self.0[0]
    }

    #[inline(always)]
    fn turn(self, step: Move) -> Self {
        self.apply(step)
    }
}

/// What a table knows about distances past depth 8.
pub(super) trait Guide {
    type Node: Node;

    /// The greatest distance it can be asked about.
    fn depth(&self) -> usize;

    /// Must be true if `node` is exactly `distance` from the goal.
    fn may_be_at(&self, node: Self::Node, distance: usize) -> Result<bool, TableError>;
}

/// No position is farther than this. A search that gets past it was misled by a table.
pub(super) const MAX_DISTANCE: usize = 26;

/// Why a search ends early.
pub(super) enum Stop {
    Enough,
    Failed(TableError),
}

impl From<TableError> for Stop {
    fn from(error: TableError) -> Self {
        Self::Failed(error)
    }
}

/// Takes each solution, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

pub(super) struct Search<'a> {
    near: &'a Near<'a>,
    /// Whether to follow sequences that a smaller one makes needless.
    ties: bool,
    visit: Visit<'a>,
    path: [Move; MAX_DISTANCE],
    length: usize,
    found: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(near: &'a Near<'a>, ties: bool, visit: Visit<'a>) -> Self {
        Self {
            near,
            ties,
            visit,
            path: [Move::LeftClockwise; MAX_DISTANCE],
            length: 0,
            found: false,
        }
    }

    /// Visits the solutions of the first of `lengths` that has any, and says whether one had.
    pub(super) fn run<G: Guide>(
        &mut self,
        guide: &G,
        position: Position,
        lengths: impl Iterator<Item = usize>,
    ) -> Result<bool, TableError> {
        let node = G::Node::new(position);
        for length in lengths {
            self.length = length;
            if self.admits(guide, node, length)?
                && let Err(Stop::Failed(error)) = self.enter(guide, node, length, Run::NONE)
            {
                return Err(error);
            }
            if self.found {
                break;
            }
        }
        Ok(self.found)
    }

    /// Whether the filters let `node` be `left` moves from the goal.
    #[inline(always)]
    fn admits<G: Guide>(&self, guide: &G, node: G::Node, left: usize) -> Result<bool, TableError> {
        match left {
            ..=near::DEPTH => self.near.may_be_at(node.position(), left),
            _ if left <= guide.depth() => guide.may_be_at(node, left),
            _ => Ok(true),
        }
    }

    #[inline(always)]
    fn enter<G: Guide>(
        &mut self,
        guide: &G,
        node: G::Node,
        left: usize,
        run: Run,
    ) -> Result<(), Stop> {
        if left > near::DEPTH {
            self.expand(guide, node, left - 1, run)
        } else if !self.near.holds(node.position(), left) {
            Ok(())
        } else if left > 0 {
            self.expand(self.near, node.position(), left - 1, run)
        } else {
            self.arrive(node.position())
        }
    }

    /// `left` counts the moves after this one.
    fn expand<G: Guide>(
        &mut self,
        guide: &G,
        node: G::Node,
        left: usize,
        run: Run,
    ) -> Result<(), Stop> {
        let allowed = run.next_moves(self.ties);
        // Not a loop, so that each move's shifts are constants.
        macro_rules! try_each {
            ($($step:ident),*) => {$(
                if allowed.contains(Move::$step) && self.admits(guide, node.turn(Move::$step), left)? {
                    self.path[self.length - left - 1] = Move::$step;
                    self.enter(guide, node.turn(Move::$step), left, run.then(Move::$step))?;
                }
            )*};
        }
        try_each!(LeftClockwise, RightClockwise, LeftCounterClockwise, RightCounterClockwise);
        Ok(())
    }

    fn arrive(&mut self, position: Position) -> Result<(), Stop> {
        if !position.is_solved() {
            return Err(self.near.table.inconsistent().into());
        }
        self.found = true;
        match (self.visit)(&self.path[..self.length]) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Enough),
        }
    }
}
