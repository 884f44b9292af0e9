//! The backward half of a long search, for when `hash-deep.zst` is absent.

use super::filter::Filter;
use super::mirrors::Mirrors;
use super::run::Run;
use super::search::Guide;
use super::{Move, Position, near};
use crate::TableError;

/// A filter of every position that a few more moves from the goal lead to. Finding each once would
/// need a real search; marking some at too great a distance as well only costs false alarms.
pub(super) struct Spare {
    filter: Filter,
    depth: usize,
}

impl Spare {
    pub(super) fn search(depth: usize) -> Self {
        // About 16 bits for each position.
        let mut spare = Self { filter: Filter::new(3_usize.pow(depth as u32) / 16), depth };
        // The other first moves give mirror images.
        let step = Move::LeftClockwise;
        spare.mark(Mirrors::of(Position::GOAL).apply(step), Run::NONE.then(step), 1);
        spare
    }

    fn mark(&mut self, mirrors: Mirrors, run: Run, distance: usize) {
        if distance > near::DEPTH {
            self.filter.insert(mirrors.least(), distance);
        }
        for step in Move::ALL {
            if distance < self.depth && run.next_moves(false).contains(step) {
                self.mark(mirrors.apply(step), run.then(step), distance + 1);
            }
        }
    }
}

impl Guide for Spare {
    type Node = Mirrors;

    fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    fn may_be_at(&self, mirrors: Mirrors, distance: usize) -> Result<bool, TableError> {
        Ok(self.filter.may_hold(mirrors.least(), distance))
    }
}
