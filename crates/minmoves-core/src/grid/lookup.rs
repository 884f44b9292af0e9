//! Distances of masks, decoded a frame at a time.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::layout::{self, HALF, MASKS, NO_DISTANCE};
use super::mask::Mask;
use crate::TableError;
use crate::tables::OpenTable;

pub(super) struct Lookup {
    pub(super) table: OpenTable,
    /// One more than the distance, by rank, or 0 until decoded. Leaving out the table's filler lets
    /// it fit the processor's cache. Threads that race to decode a frame write the same values.
    decoded: Box<[AtomicU8]>,
}

impl Lookup {
    pub(super) fn new(table: OpenTable) -> Self {
        Self { table, decoded: bytemuck::zeroed_slice_box(MASKS) }
    }

    #[inline]
    pub(super) fn distance(&self, mask: Mask) -> Result<u8, TableError> {
        match self.decoded[layout::rank(mask)].load(Relaxed) {
            0 => self.decode(mask),
            entry => Ok(entry - 1),
        }
    }

    #[cold]
    fn decode(&self, mask: Mask) -> Result<u8, TableError> {
        let top = mask.0 as usize / HALF;
        let mut frame = Vec::new();
        self.table.decode(top, &mut frame)?;
        let entries = &self.decoded[layout::rank(Mask((top * HALF) as u32))..];
        for (entry, &bottom) in entries.iter().zip(layout::bottoms(top)) {
            entry.store(frame[usize::from(bottom)].wrapping_add(1), Relaxed);
        }
        match frame[mask.0 as usize % HALF] {
            NO_DISTANCE => Err(self.table.inconsistent()),
            distance => Ok(distance),
        }
    }
}
