//! Replacing files so that, whatever happens, each is either the old one or the new one, whole.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use minmoves_core::TableKind;
use minmoves_store::{Error as StoreError, Table};

use crate::progress;

/// Fails if `path` holds anything but a table, whole or damaged, since replacing it would lose that.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    let cause = match Table::open(path) {
        Err(StoreError::Io(_)) if path.symlink_metadata().is_err() => return Ok(()),
        Err(cause @ (StoreError::Io(_) | StoreError::NotAFile | StoreError::NotATable)) => cause,
        _ => return Ok(()),
    };
    bail!("{} is not replaced: {cause}; move or delete it, and run again", path.display())
}

/// The lock keeps two generators from sharing this name.
fn temporary_name(name: &str) -> String {
    format!(".gen-tables-{name}.partial")
}

/// A folder that no other generator is writing to.
pub struct Folder {
    dir: PathBuf,
    /// The system releases the lock however the process ends.
    lock: File,
}

impl Folder {
    /// Creates the folder, waits for any other generator, and clears what a killed one left.
    pub fn lock(dir: &Path) -> Result<Self> {
        Self::try_open(dir).with_context(|| format!("cannot use the folder {}", dir.display()))
    }

    fn try_open(dir: &Path) -> io::Result<Self> {
        fs::create_dir_all(dir)?;
        // Unix can lock the folder itself, which leaves no file behind.
        let lock = if cfg!(unix) {
            File::open(dir)?
        } else {
            File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(dir.join(".gen-tables.lock"))?
        };
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                progress::note(format_args!("waiting for another gen-tables in {}", dir.display()));
                lock.lock()?;
            }
            locked => locked?,
        }
        for kind in TableKind::ALL {
            let temporary = dir.join(temporary_name(kind.file_name()));
            if temporary.exists() {
                fs::remove_file(temporary)?;
            }
        }
        Ok(Self { dir: dir.to_owned(), lock })
    }

    /// Puts what `write` writes under `name`, and gives its size.
    pub fn replace(&self, name: &str, write: impl FnOnce(&File) -> io::Result<()>) -> Result<u64> {
        let path = self.dir.join(name);
        let replace = || {
            let mut builder = tempfile::Builder::new();
            // As for any new file: the umask narrows this.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let temporary =
                builder.prefix(&temporary_name(name)).rand_bytes(0).tempfile_in(&self.dir)?;
            write(temporary.as_file())?;
            temporary.as_file().sync_all()?;
            let file = temporary.persist(&path).map_err(|failed| explain_refusal(failed.error))?;
            if cfg!(unix) {
                if_supported(self.lock.sync_all())?;
            }
            io::Result::Ok(file.metadata()?.len())
        };
        replace().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Windows refuses to rename a file over one that is in use, and says only that access is denied.
fn explain_refusal(error: io::Error) -> io::Error {
    const SHARING_VIOLATION: i32 = 32;
    let is_refusal = error.kind() == io::ErrorKind::PermissionDenied
        || error.raw_os_error() == Some(SHARING_VIOLATION);
    if cfg!(windows) && is_refusal {
        return io::Error::other(
            "the old table is in use or read-only, and is left as it was; \
             end any running minmoves and try again",
        );
    }
    error
}

/// Some file systems cannot sync a folder. The rename is then as durable as they can make it.
fn if_supported(synced: io::Result<()>) -> io::Result<()> {
    match synced.as_ref().map_err(io::Error::kind) {
        Err(io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        _ => synced,
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_table_in_use_stays_whole_for_its_user() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("table");
        let folder = Folder::lock(dir.path()).unwrap();
        folder.replace("table", |mut file| file.write_all(b"old")).unwrap();
        // SAFETY: the file is only ever replaced by renaming, never changed in place.
        let in_use = unsafe { memmap2::Mmap::map(&File::open(&path).unwrap()) }.unwrap();

        let replaced = folder.replace("table", |mut file| file.write_all(b"new"));
        assert_eq!(&*in_use, b"old");
        if cfg!(windows) {
            assert!(format!("{:#}", replaced.unwrap_err()).contains("the old table is in use"));
            assert_eq!(fs::read(&path).unwrap(), b"old");
        } else {
            replaced.unwrap();
            assert_eq!(fs::read(&path).unwrap(), b"new");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_folder_that_cannot_be_synced_still_gets_its_files() {
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder { dir: dir.path().into(), lock: File::open("/proc").unwrap() };
        assert_eq!(folder.lock.sync_all().unwrap_err().kind(), io::ErrorKind::InvalidInput);
        let len = folder.replace("table", |mut file| file.write_all(b"bytes"));
        assert_eq!(len.unwrap(), 5);
    }
}
