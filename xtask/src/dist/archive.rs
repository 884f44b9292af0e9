//! Packing files under one folder. Their dates are fixed, so the same files give the same archive.

use std::io::{self, Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{DateTime, ZipWriter, write::SimpleFileOptions};

use super::File;

pub fn tar_gz(folder: &str, files: &[File]) -> io::Result<Vec<u8>> {
    /// Some tools balk at zero.
    const MODIFIED: u64 = 1_000_000_000;
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode(path));
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{path}"), &bytes[..])?;
    }
    archive.into_inner()?.finish()
}

pub fn zip(folder: &str, files: &[File]) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(format!("{folder}/{path}"), options.unix_permissions(mode(path)))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn mode(path: &str) -> u32 {
    if path.starts_with("bin/") { 0o755 } else { 0o644 }
}
