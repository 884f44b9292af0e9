//! The search's matrices, and their rows.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use bytemuck::Pod;
use indicatif::HumanBytes;
use memmap2::MmapMut;
use minmoves_core::layout::complete::GROUPS;

/// A bit per column.
pub type Bits = [u128; GROUPS];

/// The two planes of each group's distance codes. Both bits are zero until a position is found.
pub type Codes = [[u128; 2]; GROUPS];

pub struct Rows<T> {
    map: MmapMut,
    row: PhantomData<T>,
}

impl<T: Pod> Rows<T> {
    pub fn zeroed(rows: usize) -> Result<Self> {
        let len = rows * size_of::<T>();
        let map = MmapMut::map_anon(len)
            .with_context(|| format!("not enough memory for another {}", HumanBytes(len as u64)))?;
        // Only a hint: huge pages spare most page faults and address translations.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, row: PhantomData })
    }
}

impl<T: Pod> Deref for Rows<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map)
    }
}

impl<T: Pod> DerefMut for Rows<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}

#[inline(always)]
pub fn mark(planes: &mut [u128; 2], bits: u128, code: u8) {
    for (number, plane) in planes.iter_mut().enumerate() {
        *plane |= if code >> number & 1 == 1 { bits } else { 0 };
    }
}
