//! Asking how much memory is free. Linux grants what it does not have, and kills the process later.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::HumanBytes;

/// `root` is the folder that holds `proc` and `sys`.
pub fn ensure_available(root: &Path, needed: usize) -> Result<()> {
    let free = free_in_system(root).into_iter().chain(free_in_control_groups(root)).min();
    let (needed, available) = (HumanBytes(needed as u64), HumanBytes(free.unwrap_or(u64::MAX)));
    ensure!(
        needed.0 <= available.0,
        "not enough memory: the search needs {needed}, and {available} is available"
    );
    Ok(())
}

/// The first number after `label` in a file.
fn read_number(path: &Path, label: &str) -> Option<u64> {
    fs::read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

fn free_in_system(root: &Path) -> Option<u64> {
    let kib = |label| read_number(&root.join("proc/meminfo"), label);
    Some(1024 * (kib("MemAvailable:")? + kib("SwapFree:")?))
}

/// The least left under a limit, in this process's control group and its parents, of either version.
fn free_in_control_groups(root: &Path) -> Option<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let free_in_group = |line: &str| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        let (limit, usage, prefix) = match controller {
            "" => ("memory.max", "memory.current", ""),
            "memory" => ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
            _ => return None,
        };
        let free = |group: &Path| {
            let dir = root.join("sys/fs/cgroup").join(controller).join(group);
            let read = |file: &str, label: &str| read_number(&dir.join(file), label);
            // Cached files count as used, but the system gives them up on demand.
            let cached = ["active_file", "inactive_file"]
                .map(|name| read("memory.stat", &format!("\n{prefix}{name} ")).unwrap_or(0));
            let used = read(usage, "").unwrap_or(0).saturating_sub(cached.iter().sum());
            Some(read(limit, "")?.saturating_sub(used))
        };
        Path::new(group).ancestors().filter_map(free).min()
    };
    groups.lines().filter_map(free_in_group).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    #[track_caller]
    fn assert_free(files: &[(&str, &str)], free: usize) {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        ensure_available(root.path(), free).unwrap();
        ensure_available(root.path(), free + 1).unwrap_err();
    }

    #[test]
    fn the_system_offers_free_memory_and_swap() {
        assert_free(&[("proc/meminfo", "MemAvailable:  2048 kB\nSwapFree:  1024 kB\n")], 3 * MIB);
    }

    #[test]
    fn a_control_group_offers_its_limit_less_what_is_in_use() {
        let version_2 = [
            ("proc/self/cgroup", "0::/box/job\n"),
            ("sys/fs/cgroup/box/job/memory.max", "max\n"),
            ("sys/fs/cgroup/box/memory.max", "1073741824\n"),
            ("sys/fs/cgroup/box/memory.current", "943718400\n"),
            (
                "sys/fs/cgroup/box/memory.stat",
                "anon 1\ninactive_file 1048576\nactive_file 2097152\n",
            ),
        ];
        assert_free(&version_2[..4], 124 * MIB);
        assert_free(&version_2, 127 * MIB);
        let version_1 = [
            ("proc/self/cgroup", "3:cpu:/\n2:memory:/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "943718400\n"),
        ];
        assert_free(&version_1, 124 * MIB);
    }
}
