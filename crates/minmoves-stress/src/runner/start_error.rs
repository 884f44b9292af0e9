//! Why a program did not start, where the system's own error would mislead.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path};

use super::file::{first_line, has_folder, interpreter};

/// The error for a file that is no program of this system.
#[cfg(unix)]
const BAD_FORMAT: i32 = libc::ENOEXEC;
#[cfg(windows)]
const BAD_FORMAT: i32 = windows_sys::Win32::Foundation::ERROR_BAD_EXE_FORMAT as i32;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Refuses a script whose interpreter's name ends in a CR. Through `#!/usr/bin/env` it would start, only
/// to fail in a puzzling way. After an interpreter's options, a CR may do no harm.
pub fn check_script(name: &OsStr) -> io::Result<()> {
    match interpreter(name) {
        Some(line) if line.ends_with('\r') && !line.contains(" -") => {
            Err(io::Error::other("its #! line ends in CRLF; save the file with LF line ends"))
        }
        _ => Ok(()),
    }
}

/// The likely cause of `error`, with its cure.
pub fn explain(name: &OsStr, error: &io::Error) -> String {
    let path = Path::new(name);
    let text = name.to_string_lossy();
    let is_missing = error.kind() == ErrorKind::NotFound;
    let is_forbidden = error.kind() == ErrorKind::PermissionDenied;
    let is_refused = error.raw_os_error() == Some(BAD_FORMAT);
    let interpreter = interpreter(name);

    if is_missing && let Some(file) = file_in_this_folder(name) {
        format!(
            "a bare name is looked for only in PATH; for the file here, write .{MAIN_SEPARATOR}{file}"
        )
    } else if is_missing && !path.exists() && text.contains(' ') {
        "no program has that whole name; write the program and each argument as separate words, \
         with no quotes round them all"
            .into()
    } else if let Some(interpreter) = &interpreter
        && (is_missing || is_refused)
    {
        let fault = if is_missing { "is not there" } else { "this system cannot run" };
        format!("its #! line names {}, which {fault}", interpreter.trim())
    } else if path.is_dir() && has_folder(name) {
        "it is a folder".into()
    } else if cfg!(unix) && first_line(name).is_some_and(|line| line.starts_with("\u{feff}#!")) {
        "a byte order mark hides its #! line; save the file without one".into()
    } else if let Some(command) = command_for(path)
        && path.is_file()
        && interpreter.is_none()
    {
        format!("it needs an interpreter; name that first, as in `{command}`")
    } else if first_line(name).is_some() && interpreter.is_none() {
        let fault = if cfg!(windows) { "it is text" } else { "it is text with no #! line" };
        format!("{fault}; compile it, or name its interpreter first")
    } else if is_refused || (path.is_file() && is_object_file(path)) {
        "it is not a program that this system can run; it may be an object file that is not linked \
         yet, or built for another processor or system"
            .into()
    } else if cfg!(unix) && is_forbidden && path.is_file() {
        format!("it may not be executed; try `chmod +x {text}`")
    } else {
        error.to_string()
    }
}

/// How to run a file whose ending names a language that has an interpreter.
fn command_for(path: &Path) -> Option<String> {
    let interpreter = match path.extension()?.to_str()? {
        "py" => PYTHON,
        "js" => "node",
        "java" => "java",
        "jar" => "java -jar",
        "class" => {
            let folder = path.parent().filter(|folder| *folder != Path::new(""));
            let folder = folder.unwrap_or(Path::new(".")).display();
            return Some(format!("java -cp {folder} {}", path.file_stem()?.display()));
        }
        _ => return None,
    };
    Some(format!("{interpreter} {}", path.display()))
}

/// Compilers save these without the right to execute, and giving it would not help.
fn is_object_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "o" || ending == "obj")
}

/// The file that a bare name may be meant for. Windows lets its users leave out the `.exe`.
fn file_in_this_folder(name: &OsStr) -> Option<String> {
    let text = name.to_string_lossy();
    let files = [format!("{text}{EXE_SUFFIX}"), text.into_owned()];
    files.into_iter().find(|file| !has_folder(name) && Path::new(file).is_file())
}
