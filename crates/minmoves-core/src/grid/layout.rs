//! `grid.zst`: a byte per 24-bit mask, holding its distance.

use minmoves_store::{Encoding, Header};

use super::mask::Mask;
use crate::tables::kind::TableKind;

pub const TABLE_LEN: usize = 1 << 24;
/// The entry of a mask that does not have eight cells.
pub const NO_DISTANCE: u8 = 0xFF;
/// The masks that do.
pub const MASKS: usize = TOP_STARTS[HALF] as usize;

/// The arrangements of two rows. A frame holds every bottom half under one top half.
pub(super) const HALF: usize = 1 << 12;
/// The most bottom halves that complete one top half to eight cells.
pub(super) const MAX_BOTTOMS: usize = SIZE_STARTS[7] - SIZE_STARTS[6];

pub fn header(counts: Vec<u64>) -> Header {
    let kind = TableKind::Grid as u32;
    let encoding = Encoding::Compressed;
    Header { kind, encoding, frame_len: HALF as u32, raw_len: TABLE_LEN as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.counts.clone())
}

/// The rank of an eight-cell mask among all [`MASKS`], in numeric order.
#[inline]
pub fn rank(mask: Mask) -> usize {
    let (top, bottom) = halves(mask);
    TOP_STARTS[top] as usize + bottom_rank(bottom, false)
}

#[inline]
pub(super) fn halves(mask: Mask) -> (usize, usize) {
    (mask.0 as usize / HALF % HALF, mask.0 as usize % HALF)
}

/// A half flipped left to right. Flipping both halves keeps a mask's distance.
pub(super) const fn mirrored(half: usize) -> usize {
    let reversed = (half as u16).reverse_bits() as usize >> 4;
    (reversed >> 6 | reversed << 6) % HALF
}

/// The rank of a bottom half, or of its mirror image, among those with as many cells.
#[inline]
pub(super) fn bottom_rank(bottom: usize, mirror: bool) -> usize {
    BOTTOM_RANKS[bottom][usize::from(mirror)].into()
}

/// The bottom halves that complete `top` to eight cells, in order of rank.
pub(super) fn bottoms(top: usize) -> &'static [u16] {
    let cells = 8 - top.count_ones() as usize;
    &BOTTOMS[SIZE_STARTS[cells]..SIZE_STARTS[cells + 1]]
}

/// How many halves have fewer than `n` cells.
const SIZE_STARTS: [usize; 14] = {
    let mut starts = [0; 14];
    let mut cells = 0;
    let mut halves = 1;
    while cells <= 12 {
        starts[cells + 1] = starts[cells] + halves;
        halves = halves * (12 - cells) / (cells + 1);
        cells += 1;
    }
    starts
};

/// For each half, its own rank and its mirror image's, among the halves with as many cells.
static BOTTOM_RANKS: [[u16; 2]; HALF] = {
    let mut ranks = [[0; 2]; HALF];
    let mut seen = [0; 13];
    let mut half = 0;
    while half < HALF {
        ranks[half][0] = seen[half.count_ones() as usize];
        ranks[mirrored(half)][1] = ranks[half][0];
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
        sorted[SIZE_STARTS[half.count_ones() as usize] + BOTTOM_RANKS[half][0] as usize] =
            half as u16;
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
