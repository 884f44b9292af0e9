//! Breadth-first search of the grid's one-colour masks.

use minmoves_core::grid::Move;
use minmoves_core::hash::Metric;
use minmoves_core::layout::Mask;
use minmoves_core::layout::grid::{MASKS, NO_DISTANCE, rank};

use crate::progress::Progress;
use crate::search::moves;

pub struct MaskDistances {
    by_rank: Vec<u8>,
    pub counts: Vec<u64>,
}

impl MaskDistances {
    pub fn search(metric: Metric) -> Self {
        let progress = Progress::new("grid: searching", MASKS as u64);
        let moves = moves::of_grid(metric);
        let mut found = Self { by_rank: vec![NO_DISTANCE; MASKS], counts: Vec::new() };
        let mut frontier = vec![Mask::CENTRE];
        found.by_rank[rank(Mask::CENTRE)] = 0;
        while !frontier.is_empty() {
            found.counts.push(frontier.len() as u64);
            progress.advance(frontier.len() as u64);
            let mut next = Vec::new();
            for steps in &moves {
                for moved in play(steps, &frontier) {
                    let distance = &mut found.by_rank[rank(moved)];
                    if *distance == NO_DISTANCE {
                        *distance = found.counts.len() as u8;
                        next.push(moved);
                    }
                }
            }
            frontier = next;
        }
        found
    }

    /// The 16 MiB table.
    pub fn by_mask(&self) -> Vec<u8> {
        let mut table = vec![NO_DISTANCE; minmoves_core::layout::grid::TABLE_LEN];
        for (mask, &distance) in eight_cell_masks().zip(&self.by_rank) {
            table[mask.0 as usize] = distance;
        }
        table
    }

    #[inline]
    pub fn of(&self, mask: Mask) -> u8 {
        self.by_rank[rank(mask)]
    }
}

/// A step at a time for all masks, which the compiler turns into vector code.
fn play(steps: &[Move], masks: &[Mask]) -> Vec<Mask> {
    let mut masks = masks.to_vec();
    for &step in steps {
        masks.iter_mut().for_each(|mask| *mask = mask.apply(step));
    }
    masks
}

/// In order of rank.
pub fn eight_cell_masks() -> impl Iterator<Item = Mask> {
    // The lowest run of cells moves its top cell up by one and the rest to the bottom.
    let next = |&Mask(mask): &Mask| {
        let carried = mask + (1 << mask.trailing_zeros());
        Some(Mask(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2)))
    };
    std::iter::successors(Some(Mask(0xFF)), next).take(MASKS)
}
