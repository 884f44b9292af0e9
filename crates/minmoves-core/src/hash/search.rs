//! The search for solutions of one exact length, in move order.
//!
//! Lengths are tried from 0 upward, so no shorter solution exists, and each position along a
//! solution is exactly as far from the goal as there are moves left. A guide rules out the others.
//! A guide's false alarm costs only time: every branch must still pass the exact depth-8 maps.

use std::ops::ControlFlow;

use super::mirrors::Mirrors;
use super::near::{self, Near};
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

    #[inline]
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

    #[inline]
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

/// The latest move, and how many times in a row it was made.
#[derive(Clone, Copy)]
pub(super) struct Run {
    step: Move,
    length: u8,
}

impl Run {
    pub(super) const NONE: Self = Self { step: Move::LeftClockwise, length: 0 };

    /// The run after `step`, unless a shorter sequence does the same. Without `ties`, also unless a
    /// smaller one does: `333` is `111`, and `444` is `222`.
    #[inline]
    pub(super) fn then(self, step: Move, ties: bool) -> Option<Self> {
        let longest = if ties || step < Move::LeftCounterClockwise { 3 } else { 2 };
        let length = if step == self.step { self.length + 1 } else { 1 };
        let undoes = step == self.step.inverse() && self.length > 0;
        (length <= longest && !undoes).then_some(Self { step, length })
    }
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
    near: &'a Near,
    /// Whether to follow sequences that a smaller one makes needless.
    ties: bool,
    visit: Visit<'a>,
    path: [Move; MAX_DISTANCE],
    length: usize,
    found: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(near: &'a Near, ties: bool, visit: Visit<'a>) -> Self {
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
            if let Err(Stop::Failed(error)) = self.enter(guide, node, length, Run::NONE) {
                return Err(error);
            }
            if self.found {
                break;
            }
        }
        Ok(self.found)
    }

    /// Most nodes are ruled out here, so this part is inlined into the loop over moves.
    #[inline(always)]
    fn enter<G: Guide>(
        &mut self,
        guide: &G,
        node: G::Node,
        left: usize,
        run: Run,
    ) -> Result<(), Stop> {
        if left <= near::DEPTH {
            if self.near.holds(node.position(), left) {
                return self.expand(self.near, node.position(), left, run);
            }
        } else if left > guide.depth() || guide.may_be_at(node, left)? {
            return self.expand(guide, node, left, run);
        }
        Ok(())
    }

    fn expand<G: Guide>(
        &mut self,
        guide: &G,
        node: G::Node,
        left: usize,
        run: Run,
    ) -> Result<(), Stop> {
        if left == 0 {
            return self.arrive(node.position());
        }
        // Written out so that each move's shifts are constants.
        self.try_move(guide, node, left, run, Move::LeftClockwise)?;
        self.try_move(guide, node, left, run, Move::RightClockwise)?;
        self.try_move(guide, node, left, run, Move::LeftCounterClockwise)?;
        self.try_move(guide, node, left, run, Move::RightCounterClockwise)
    }

    #[inline(always)]
    fn try_move<G: Guide>(
        &mut self,
        guide: &G,
        node: G::Node,
        left: usize,
        run: Run,
        step: Move,
    ) -> Result<(), Stop> {
        let Some(run) = run.then(step, self.ties) else { return Ok(()) };
        self.path[self.length - left] = step;
        self.enter(guide, node.turn(step), left - 1, run)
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
