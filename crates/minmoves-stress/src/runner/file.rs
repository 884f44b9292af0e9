//! The file that a program's name stands for.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

/// Where Unix looks for programs if there is no `PATH`.
const DEFAULT_PATH: &str = "/bin:/usr/bin";

pub fn has_folder(name: &OsStr) -> bool {
    name.to_string_lossy().contains(path::is_separator)
}

/// As a Unix shell finds it: a bare name is looked for in `PATH`, and a file that may be executed
/// comes before one that may not.
pub fn locate(name: &OsStr) -> Option<PathBuf> {
    if has_folder(name) {
        return Some(name.into());
    }
    let folders = env::var_os("PATH").unwrap_or(DEFAULT_PATH.into());
    let files = env::split_paths(&folders).map(|folder| folder.join(name));
    files.filter(|file| file.is_file()).min_by_key(|file| !is_executable(file))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    let Ok(file) = std::ffi::CString::new(file.as_os_str().as_encoded_bytes()) else {
        return false;
    };
    // SAFETY: it is given a C string.
    unsafe { libc::access(file.as_ptr(), libc::X_OK) == 0 }
}

#[cfg(windows)]
fn is_executable(_: &Path) -> bool {
    true
}

/// The start of the program's first line, if it is a text file.
pub fn first_line(name: &OsStr) -> Option<String> {
    let file = locate(name).filter(|file| file.is_file())?;
    let mut start = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.split(|&byte| byte == b'\n').next()?;
    let is_binary = start.contains(&0) && !line.starts_with(b"#!");
    (!is_binary).then(|| String::from_utf8_lossy(line).into_owned())
}

/// What follows `#!` in a script, on a system that heeds it.
pub fn interpreter(name: &OsStr) -> Option<String> {
    let line = first_line(name).filter(|_| cfg!(unix))?;
    line.strip_prefix("#!").map(String::from)
}
