//! Distances of masks, decoded a frame at a time.

use std::cmp::min_by_key;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};
use std::sync::{Mutex, PoisonError};

use super::board::Board;
use super::layout::{self, HALF, MASKS};
use super::mask::Mask;
use crate::tables::OpenTable;
use crate::tables::error::TableError;

/// A bound on what one solution can miss: 9 moves, 20 tries each, for 3 colours.
const SINGLE_QUERY_MISSES: u32 = 9 * 20 * 3;

/// Where a mask is among the decoded distances. Not an `Option`, which would take a branch to make.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    is_decoded: bool,
}

pub(super) struct Lookup {
    pub(super) table: OpenTable,
    /// The frames decoded so far, end to end, with only the masks that have eight cells. So one query
    /// touches a page or two, and a long batch stays in the processor's cache.
    distances: Box<[AtomicU8; 1 + MASKS]>,
    /// For each top half, twice its frame's start in `distances`, or 0 until that is decoded. Odd
    /// when the frame is that of its mirror image, which halves the decoding.
    starts: Box<[AtomicU32; HALF]>,
    /// Where the next frame goes.
    end: Mutex<usize>,
    /// The look-ups so far that found no frame.
    misses: AtomicU32,
}

impl Lookup {
    pub(super) fn new(table: OpenTable) -> Self {
        Self {
            table,
            distances: bytemuck::zeroed_box(),
            starts: bytemuck::zeroed_box(),
            end: Mutex::new(1),
            misses: AtomicU32::new(0),
        }
    }

    /// The least distance among the board's masks.
    #[inline(always)]
    pub(super) fn least_distance(&self, board: Board) -> Result<u8, TableError> {
        let [black, white, grey] = board.masks();
        // All are placed before any is read, which lets the reads overlap.
        let places = [self.place(black), self.place(white), self.place(grey)];
        if places.iter().any(|place| !place.is_decoded) {
            return self.decode_least_distance(board);
        }
        let [black, white, grey] = places;
        Ok(self.read(black).min(self.read(white)).min(self.read(grey)))
    }

    #[cold]
    fn decode_least_distance(&self, board: Board) -> Result<u8, TableError> {
        let mut least = u8::MAX;
        for mask in board.masks() {
            let distance = match self.decoded(mask) {
                Some(distance) => distance,
                None => self.decode_for(mask, least)?,
            };
            least = least.min(distance);
        }
        Ok(least)
    }

    /// Whether `mask` is exactly `distance` from the centre.
    #[inline(always)]
    pub(super) fn is_at(&self, mask: Mask, distance: u8) -> Result<bool, TableError> {
        match self.decoded(mask) {
            Some(found) => Ok(found == distance),
            None => Ok(self.decode_for(mask, distance)? == distance),
        }
    }

    #[inline(always)]
    fn decoded(&self, mask: Mask) -> Option<u8> {
        let place = self.place(mask);
        place.is_decoded.then(|| self.read(place))
    }

    #[inline(always)]
    fn place(&self, mask: Mask) -> Place {
        let (top, bottom) = layout::halves(mask);
        let start = self.starts[top].load(Acquire) as usize;
        let index = start / 2 + layout::bottom_rank(bottom, start % 2 == 1);
        Place { index, is_decoded: start != 0 }
    }

    #[inline(always)]
    fn read(&self, place: Place) -> u8 {
        self.distances[place.index].load(Relaxed)
    }

    /// The distance of a mask whose frame is not decoded, or else a lower bound that is over `limit`.
    ///
    /// A single query decodes as little as it can. A batch will need every frame, so once there have been
    /// more misses than one query has, each miss decodes its own.
    #[cold]
    fn decode_for(&self, mut mask: Mask, limit: u8) -> Result<u8, TableError> {
        if self.misses.fetch_add(1, Relaxed) < SINGLE_QUERY_MISSES {
            if mask.missing_cells() > limit {
                return Ok(mask.missing_cells());
            }
            // Upside down, a mask keeps its distance, and a fuller top half has a smaller frame.
            let flipped = mask.upside_down();
            if let Some(distance) = self.decoded(flipped) {
                return Ok(distance);
            }
            mask = min_by_key(mask, flipped, |&mask| layout::bottoms(layout::halves(mask).0).len());
        }
        self.decode(layout::halves(mask).0)?;
        self.decoded(mask).ok_or_else(|| self.table.inconsistent())
    }

    fn decode(&self, top: usize) -> Result<(), TableError> {
        let mut frame = Vec::new();
        self.table.decode(top, &mut frame)?;
        let mut end = self.end.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have got there first.
        if self.starts[top].load(Acquire) == 0 {
            let bottoms = layout::bottoms(top);
            for (distance, &bottom) in self.distances[*end..].iter().zip(bottoms) {
                distance.store(frame[usize::from(bottom)], Relaxed);
            }
            self.starts[layout::mirrored(top)].store(2 * *end as u32 + 1, Release);
            self.starts[top].store(2 * *end as u32, Release);
            *end += bottoms.len();
        }
        Ok(())
    }
}
