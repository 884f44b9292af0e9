//! Distances of masks, decoded a frame at a time.
//!
//! A mask's top half names its frame, and its bottom half a byte there. Most of those bytes are for
//! masks that do not have eight cells. The others are copied into one array when a frame is first
//! needed, so one query touches a page or two, and a long batch stays in the processor's cache.

use std::cmp::min_by_key;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};
use std::sync::{Arc, Mutex, PoisonError};

use super::board::Board;
use super::layout::{self, HALF, MASKS};
use super::mask::Mask;
use super::moves::Move;
use crate::tables::OpenTable;
use crate::tables::error::TableError;

/// No board needs more moves.
pub(crate) const MAX_DISTANCE: u8 = 9;

/// A bound on what one solution can miss: 9 moves, 20 tries each, for 3 colours.
const SINGLE_QUERY_MISSES: u32 = 9 * 20 * 3;

/// The array's first places stay empty. A mask whose frame is not decoded has its place among them.
const EMPTY_PLACES: usize = layout::MAX_BOTTOMS;
/// A power of two, so that a place needs no bounds check.
const PLACES: usize = (EMPTY_PLACES + MASKS).next_power_of_two();

/// Where the distances under one top half begin. Flipping a mask left to right keeps its distance, so
/// a frame serves its mirror image too. This fits one atomic, and is 0 until the frame is decoded.
#[derive(Clone, Copy)]
struct FrameStart(u32);

impl FrameStart {
    fn new(place: usize, is_mirrored: bool) -> Self {
        Self(2 * place as u32 + u32::from(is_mirrored))
    }

    #[inline(always)]
    fn place(self, bottom: usize) -> u32 {
        let is_mirrored = self.0 % 2 == 1;
        self.0 / 2 + layout::bottom_rank(bottom, is_mirrored) as u32
    }
}

pub(super) struct Lookup {
    pub(super) table: Arc<OpenTable>,
    /// The frames decoded so far, end to end. An entry is 1 more than a distance, or 0 if it is empty.
    entries: Box<[AtomicU8; PLACES]>,
    /// The [`FrameStart`] of each top half.
    starts: Box<[AtomicU32; HALF]>,
    /// Where the next frame goes.
    end: Mutex<usize>,
    /// The look-ups so far that found no frame.
    misses: AtomicU32,
}

impl Lookup {
    pub(super) fn new(table: Arc<OpenTable>) -> Self {
        Self {
            table,
            entries: bytemuck::zeroed_box(),
            starts: bytemuck::zeroed_box(),
            end: Mutex::new(EMPTY_PLACES),
            misses: AtomicU32::new(0),
        }
    }

    /// The least distance among the board's masks.
    #[inline(always)]
    pub(super) fn least_distance(&self, board: Board) -> Result<u8, TableError> {
        self.least_distance_at(self.places(board), &board)
    }

    /// The same for each board. Most reads miss the cache, and they overlap best in a loop of their own.
    pub(super) fn least_distances(&self, boards: &[Board]) -> Result<Vec<usize>, TableError> {
        let places = Vec::from_iter(boards.iter().map(|&board| self.places(board)));
        let mut distances = vec![0; boards.len()];
        for (index, distance) in distances.iter_mut().enumerate() {
            *distance = self.least_distance_at(places[index], &boards[index])?.into();
        }
        Ok(distances)
    }

    #[inline(always)]
    fn least_distance_at(&self, places: [u32; 3], board: &Board) -> Result<u8, TableError> {
        let [black, white, grey] = places.map(|place| self.entry(place).load(Relaxed));
        match black.min(white).min(grey).checked_sub(1) {
            Some(least @ ..=MAX_DISTANCE) => Ok(least),
            _ => self.decode_least_distance(*board),
        }
    }

    #[cold]
    fn decode_least_distance(&self, board: Board) -> Result<u8, TableError> {
        let mut least = u8::MAX;
        for mask in board.masks() {
            least = least.min(self.distance(mask, least)?);
        }
        if least <= MAX_DISTANCE { Ok(least) } else { Err(self.table.inconsistent()) }
    }

    /// The first move from index `first` on that brings `mask` to `distance`, and the mask then.
    #[inline(always)]
    pub(super) fn next_move_to(
        &self,
        distance: u8,
        mask: Mask,
        first: usize,
    ) -> Result<Option<(usize, Mask)>, TableError> {
        // Not a loop, so that each move's shifts are constants.
        macro_rules! try_each {
            ($($index:literal)*) => {$(
                let moved = mask.apply(Move::ALL[$index]);
                if first <= $index && self.is_at(moved, distance)? {
                    return Ok(Some(($index, moved)));
                }
            )*};
        }
        try_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
        Ok(None)
    }

    /// Whether `mask` is exactly `distance` from the centre.
    #[inline(always)]
    pub(super) fn is_at(&self, mask: Mask, distance: u8) -> Result<bool, TableError> {
        // A walk of all solutions asks this most often, and it needs no look-up.
        if distance == 0 {
            return Ok(mask == Mask::CENTRE);
        }
        Ok(self.distance(mask, distance)? == distance)
    }

    /// The distance of `mask`. If that is over `limit`, it may be any number over `limit`.
    #[inline(always)]
    pub(super) fn distance(&self, mask: Mask, limit: u8) -> Result<u8, TableError> {
        match self.decoded(mask) {
            Some(distance) => Ok(distance),
            None => self.decode_for(mask, limit),
        }
    }

    #[inline(always)]
    fn decoded(&self, mask: Mask) -> Option<u8> {
        self.entry(self.place(mask)).load(Relaxed).checked_sub(1)
    }

    #[inline(always)]
    fn places(&self, board: Board) -> [u32; 3] {
        let [black, white, grey] = board.masks();
        [self.place(black), self.place(white), self.place(grey)]
    }

    #[inline(always)]
    fn place(&self, mask: Mask) -> u32 {
        let (top, bottom) = layout::halves(mask);
        FrameStart(self.starts[top].load(Acquire)).place(bottom)
    }

    #[inline(always)]
    fn entry(&self, place: u32) -> &AtomicU8 {
        &self.entries[place as usize % PLACES]
    }

    /// The distance of a mask whose frame is not decoded, or else a lower bound that is over `limit`.
    ///
    /// A single query decodes as little as it can. A batch will need every frame anyway.
    #[cold]
    fn decode_for(&self, mask: Mask, limit: u8) -> Result<u8, TableError> {
        let is_batch = self.misses.fetch_add(1, Relaxed) >= SINGLE_QUERY_MISSES;
        if is_batch { self.decode_distance(mask) } else { self.decode_sparingly(mask, limit) }
    }

    fn decode_sparingly(&self, mask: Mask, limit: u8) -> Result<u8, TableError> {
        let lower_bound = mask.missing_cells();
        if lower_bound > limit {
            return Ok(lower_bound);
        }
        // Upside down, a mask keeps its distance. That frame may be decoded already, or be smaller.
        let flipped = mask.upside_down();
        let frame_len = |&mask: &Mask| layout::bottoms(layout::halves(mask).0).len();
        match self.decoded(flipped) {
            Some(distance) => Ok(distance),
            None => self.decode_distance(min_by_key(mask, flipped, frame_len)),
        }
    }

    fn decode_distance(&self, mask: Mask) -> Result<u8, TableError> {
        let (top, _) = layout::halves(mask);
        self.decode_frame(top)?;
        self.decoded(mask).ok_or_else(|| self.table.inconsistent())
    }

    fn decode_frame(&self, top: usize) -> Result<(), TableError> {
        let mut frame = Vec::new();
        self.table.decode(top, &mut frame)?;
        let mut end = self.end.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have got there first.
        if self.starts[top].load(Acquire) == 0 {
            let bottoms = layout::bottoms(top);
            for (entry, &bottom) in self.entries[*end..].iter().zip(bottoms) {
                entry.store(frame[usize::from(bottom)].saturating_add(1), Relaxed);
            }
            self.starts[layout::mirrored(top)].store(FrameStart::new(*end, true).0, Release);
            self.starts[top].store(FrameStart::new(*end, false).0, Release);
            *end += bottoms.len();
        }
        Ok(())
    }
}
