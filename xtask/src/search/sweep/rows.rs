//! Large zeroed matrices.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use bytemuck::Pod;
use indicatif::HumanBytes;
use memmap2::MmapMut;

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
