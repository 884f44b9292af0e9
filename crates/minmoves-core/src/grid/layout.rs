//! `grid.zst`: a byte per 24-bit mask, holding its distance.

use minmoves_store::{Encoding, Header};

use super::mask::Mask;
use crate::TableKind;

pub const TABLE_LEN: usize = 1 << 24;
/// The entry of a mask that does not have eight cells.
pub const NO_DISTANCE: u8 = 0xFF;
/// The masks that do.
pub const MASKS: usize = TOP_STARTS[HALF] as usize;

/// The arrangements of two rows. A frame holds every bottom half under one top half.
pub(super) const HALF: usize = 1 << 12;

pub fn header(counts: Vec<u64>) -> Header {
    let (kind, encoding) = (TableKind::Grid as u32, Encoding::Compressed);
    Header { kind, encoding, frame_len: HALF as u32, raw_len: TABLE_LEN as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.counts.clone())
}

/// The rank of an eight-cell mask among all [`MASKS`], in numeric order.
#[inline]
pub fn rank(mask: Mask) -> usize {
    let (top, bottom) = (mask.0 as usize / HALF % HALF, mask.0 as usize % HALF);
    TOP_STARTS[top] as usize + usize::from(BOTTOM_RANKS[bottom])
}

/// The bottom halves that complete `top` to eight cells, in order of rank.
pub(super) fn bottoms(top: usize) -> &'static [u16] {
    let cells = 8 - top.count_ones() as usize;
    &BOTTOMS[SIZE_STARTS[cells]..SIZE_STARTS[cells + 1]]
}

/// How many halves have fewer than `n` cells.
const SIZE_STARTS: [usize; 14] = {
    let mut starts = [0; 14];
    let (mut cells, mut halves) = (0, 1);
    while cells <= 12 {
        starts[cells + 1] = starts[cells] + halves;
        halves = halves * (12 - cells) / (cells + 1);
        cells += 1;
    }
    starts
};

/// Each half's rank among those with as many cells.
static BOTTOM_RANKS: [u16; HALF] = {
    let (mut ranks, mut seen) = ([0; HALF], [0; 13]);
    let mut half = 0;
    while half < HALF {
        ranks[half] = seen[half.count_ones() as usize];
        seen[half.count_ones() as usize] += 1;
        half += 1;
    }
    ranks
};

/// All halves, sorted by their number of cells.
static BOTTOMS: [u16; HALF] = {
    let mut sorted = [0; HALF];
    let mut half = 0;
    while half < HALF {
        sorted[SIZE_STARTS[half.count_ones() as usize] + BOTTOM_RANKS[half] as usize] = half as u16;
        half += 1;
    }
    sorted
};

/// The rank of the first mask under each top half.
static TOP_STARTS: [u32; HALF + 1] = {
    let mut starts = [0; HALF + 1];
    let mut top = 0;
    while top < HALF {
        starts[top + 1] = starts[top];
        if let Some(cells) = 8_usize.checked_sub(top.count_ones() as usize) {
            starts[top + 1] += (SIZE_STARTS[cells + 1] - SIZE_STARTS[cells]) as u32;
        }
        top += 1;
    }
    starts
};
