//! `gen-tables --check`.

use std::path::Path;

use anyhow::{Result, ensure};
use minmoves_store::Table;

use super::contents::Contents;

/// Fails unless the file holds `fresh`; gives its size. Decoded bytes are compared,
/// since compressed ones differ between versions of libzstd.
pub fn compare(dir: &Path, fresh: &Contents) -> Result<u64> {
    let path = dir.join(fresh.kind.file_name());
    let table = Table::open(&path)?;
    let stale = |part: String| {
        format!(
            "{}: {part} is not what the generator makes; run `cargo xtask gen-tables`",
            path.display()
        )
    };
    let is_fresh =
        (table.header(), table.format_version()) == (&fresh.header, fresh.format_version());
    ensure!(is_fresh, stale("the header".into()));
    let mut plain = Vec::new();
    for frame in 0..fresh.header.frame_count() {
        table.decode(frame, &mut plain)?;
        ensure!(plain == fresh.plain(frame..frame + 1), stale(format!("frame {frame}")));
    }
    Ok(table.file_len())
}
