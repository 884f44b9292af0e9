//! Large zeroed matrices, with a clear message when there is no room for them.

use std::fs;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result, ensure};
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

/// Linux grants memory that it does not have and kills the process later, so ask first.
pub fn ensure_available(needed: usize) -> Result<()> {
    let available =
        system_memory().into_iter().chain(control_group_limit()).min().unwrap_or(u64::MAX);
    let (needed, available) = (HumanBytes(needed as u64), HumanBytes(available));
    ensure!(
        needed.0 <= available.0,
        "not enough memory: the search needs {needed}, and {available} is available"
    );
    Ok(())
}

fn system_memory() -> Option<u64> {
    let info = fs::read_to_string("/proc/meminfo").ok()?;
    let kib = |name| info.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some(1024 * (kib("MemAvailable:")? + kib("SwapFree:")?))
}

/// The tightest limit on this process's control group and its parents, in either version.
fn control_group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (root, file, group) = match line.split_once(':')?.1.split_once(':')? {
            ("", group) => ("/sys/fs/cgroup", "memory.max", group),
            ("memory", group) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let limit = |dir: &std::path::Path| {
            fs::read_to_string(format!("{root}{}/{file}", dir.display())).ok()?.trim().parse().ok()
        };
        std::path::Path::new(group).ancestors().filter_map(limit).min()
    });
    limits.min()
}
