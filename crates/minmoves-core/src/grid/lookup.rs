//! Distances of masks, decoded a frame at a time.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};
use std::sync::{Mutex, PoisonError};

use super::layout::{self, HALF, MASKS};
use super::mask::Mask;
use crate::table_error::TableError;
use crate::tables::OpenTable;

pub(super) struct Lookup {
    pub(super) table: OpenTable,
    /// The frames decoded so far, end to end and without their filler. So one query touches a page
    /// or two, and a long batch stays in the processor's cache.
    distances: Box<[AtomicU8]>,
    /// For each top half, twice its frame's start in `distances`, or 0 until that is decoded. Odd
    /// when the frame is that of its mirror image, which halves the decoding.
    starts: Box<[AtomicU32; HALF]>,
    /// Where the next frame goes.
    end: Mutex<usize>,
}

impl Lookup {
    pub(super) fn new(table: OpenTable) -> Self {
        let distances = bytemuck::zeroed_slice_box(1 + MASKS);
        Self { table, distances, starts: bytemuck::zeroed_box(), end: Mutex::new(1) }
    }

    #[inline(always)]
    pub(super) fn distance(&self, mask: Mask) -> Result<u8, TableError> {
        let (top, bottom) = layout::halves(mask);
        let start = match self.starts[top].load(Acquire) {
            0 => self.decode(top)?,
            start => start,
        } as usize;
        Ok(self.distances[start / 2 + layout::bottom_rank(bottom, start % 2 == 1)].load(Relaxed))
    }

    /// The same, for a caller that may read only a few frames. Upside down, a mask keeps its distance,
    /// and a fuller top half has a smaller frame.
    pub(super) fn distance_sparingly(&self, mask: Mask) -> Result<u8, TableError> {
        let cost = |&mask: &Mask| {
            let top = layout::halves(mask).0;
            if self.starts[top].load(Relaxed) == 0 { layout::bottoms(top).len() } else { 0 }
        };
        self.distance(std::cmp::min_by_key(mask, mask.upside_down(), cost))
    }

    #[cold]
    fn decode(&self, top: usize) -> Result<u32, TableError> {
        let mut frame = Vec::new();
        self.table.decode(top, &mut frame)?;
        let mut end = self.end.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have got there first.
        if self.starts[top].load(Relaxed) == 0 {
            let bottoms = layout::bottoms(top);
            for (distance, &bottom) in self.distances[*end..].iter().zip(bottoms) {
                distance.store(frame[usize::from(bottom)], Relaxed);
            }
            self.starts[layout::mirrored(top)].store(2 * *end as u32 + 1, Release);
            self.starts[top].store(2 * *end as u32, Release);
            *end += bottoms.len();
        }
        Ok(self.starts[top].load(Relaxed))
    }
}
