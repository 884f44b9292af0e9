//! A program's standard input. Judges give it a file, which it may size, map or rewind.

use std::fmt::Display;
use std::fs::{File, FileTimes};
use std::io::{self, BufWriter, Seek, Write};
use std::time::{Duration, SystemTime};

/// A file with no name.
pub struct Input {
    file: File,
    /// Its time of access before the run.
    accessed: Option<SystemTime>,
}

impl Input {
    pub fn new(text: &dyn Display) -> io::Result<Self> {
        let mut writer = BufWriter::new(tempfile::tempfile()?);
        write!(writer, "{text}")?;
        let mut file = writer.into_inner()?;
        file.rewind()?;
        // Set back, that time changes even for a read within the same tick of the clock.
        let _ = file
            .set_times(FileTimes::new().set_accessed(SystemTime::now() - Duration::from_secs(60)));
        Ok(Self { accessed: time_of_access(&file), file })
    }

    /// A handle that shares our offset.
    pub fn for_program(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// A program that maps the file, or opens `/dev/stdin`, leaves the offset alone. Most file systems
    /// still note the access.
    pub fn has_been_read(&self) -> bool {
        let has_moved = (&self.file).stream_position().is_ok_and(|offset| offset > 0);
        has_moved || time_of_access(&self.file) != self.accessed
    }
}

fn time_of_access(file: &File) -> Option<SystemTime> {
    file.metadata().ok()?.accessed().ok()
}
