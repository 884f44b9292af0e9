//! The first solutions of many boards at once.
//!
//! A board's first solution is the first among those of its nearest masks. Each mask walks to the centre
//! on its own, and all take a step together, so that their reads overlap. They keep passing through the same
//! few masks, whose first moves are therefore remembered.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::board::Board;
use super::layout::{self, MASKS};
use super::lookup::{Lookup, MAX_DISTANCE};
use super::mask::Mask;
use super::moves::Move;
use crate::puzzle::Moves;
use crate::tables::error::TableError;

const MOVE_BITS: usize = 5;

/// For each mask by rank, 1 more than the index of the first move that brings it nearer, or 0 until that
/// is known.
pub(super) struct FirstMoves(Box<[AtomicU8; MASKS]>);

struct Walker {
    board: usize,
    mask: Mask,
    /// The indexes of its moves so far, the first highest. So paths of one length sort as numbers.
    path: u64,
}

impl FirstMoves {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub(super) fn solve(
        &self,
        lookup: &Lookup,
        boards: &[Board],
    ) -> Result<Vec<Moves<Board>>, TableError> {
        let mut distances = Vec::with_capacity(boards.len());
        let mut starting_at: [Vec<Walker>; MAX_DISTANCE as usize + 1] = Default::default();
        for (index, &board) in boards.iter().enumerate() {
            let distance = lookup.least_distance(board)?;
            distances.push(distance);
            for mask in board.masks() {
                if lookup.is_at(mask, distance)? {
                    starting_at[usize::from(distance)].push(Walker { board: index, mask, path: 0 });
                }
            }
        }

        let mut walkers = Vec::new();
        for distance in (1..=MAX_DISTANCE).rev() {
            walkers.append(&mut starting_at[usize::from(distance)]);
            for walker in &mut walkers {
                let index = self.first_move(lookup, walker.mask, distance)?;
                walker.mask = walker.mask.apply(Move::ALL[index]);
                walker.path = walker.path << MOVE_BITS | index as u64;
            }
        }

        let mut paths = vec![u64::MAX; boards.len()];
        for walker in walkers {
            paths[walker.board] = paths[walker.board].min(walker.path);
        }
        Ok(paths.into_iter().zip(distances).map(|(path, len)| unpack(path, len)).collect())
    }

    #[inline(always)]
    fn first_move(&self, lookup: &Lookup, mask: Mask, distance: u8) -> Result<usize, TableError> {
        let known = &self.0[layout::rank(mask)];
        if let Some(index) = known.load(Relaxed).checked_sub(1) {
            return Ok(index.into());
        }
        let found = lookup.next_move_to(distance - 1, mask, 0)?;
        let (index, _) = found.ok_or_else(|| lookup.table.inconsistent())?;
        known.store(index as u8 + 1, Relaxed);
        Ok(index)
    }
}

fn unpack(path: u64, len: u8) -> Moves<Board> {
    let index = |place: u8| (path >> (MOVE_BITS * usize::from(place))) as usize % (1 << MOVE_BITS);
    (0..len).rev().map(|place| Move::ALL[index(place)]).collect()
}
