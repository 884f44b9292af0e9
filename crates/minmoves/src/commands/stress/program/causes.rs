//! Why a program did not start, where the system's own error would mislead.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path};

/// Refuses two kinds of script that would start, only to fail in a puzzling way. The C library hands
/// one with no `#!` line to `sh`, and `#!/usr/bin/env` takes a CR for part of the name after it.
pub fn check_script(name: &OsStr) -> io::Result<()> {
    let fault = match first_line(name) {
        Some(_) if cfg!(windows) => return Ok(()),
        Some(line) if !line.starts_with("#!") => "it is text that does not start with a #! line",
        Some(line) if ends_name_with_cr(&line) => {
            "its #! line ends in CRLF; save the file with LF line ends"
        }
        _ => return Ok(()),
    };
    Err(io::Error::other(fault))
}

/// After an interpreter's options, a CR may do no harm.
fn ends_name_with_cr(line: &str) -> bool {
    line.ends_with('\r') && !line.contains(" -")
}

/// The likely cause of `error`, with its cure.
pub fn of_failed_start(name: &OsStr, error: &io::Error) -> String {
    let path = Path::new(name);
    let text = name.to_string_lossy();
    let is_missing = error.kind() == ErrorKind::NotFound;
    let first_line = first_line(name);
    let interpreter = first_line.as_deref().and_then(|line| line.strip_prefix("#!"));

    if is_missing && path.is_file() && !has_folder(name) {
        format!("a bare name is looked for only in PATH; for the file here, write ./{text}")
    } else if is_missing && !path.exists() && text.contains(' ') {
        "no program has that whole name; write the program and each argument as separate words, \
         with no quotes round them all"
            .into()
    } else if is_missing && let Some(interpreter) = interpreter {
        format!("its #! line names {}, which is not there", interpreter.trim())
    } else if path.is_dir() && has_folder(name) {
        "it is a folder".into()
    } else if first_line.is_some() && interpreter.is_none() {
        format!("{error}; compile it, or name its interpreter first, as in `python3 {text}`")
    } else if error.kind() == ErrorKind::PermissionDenied && path.is_file() {
        format!("it may not be executed; try `chmod +x {text}`")
    } else {
        error.to_string()
    }
}

fn has_folder(name: &OsStr) -> bool {
    name.to_string_lossy().contains(path::is_separator)
}

/// The start of the first line, if `name` is the path of a text file.
fn first_line(name: &OsStr) -> Option<String> {
    if !has_folder(name) || !Path::new(name).is_file() {
        return None;
    }
    let mut start = Vec::new();
    File::open(name).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.split(|&byte| byte == b'\n').next()?;
    let is_binary = start.contains(&0) && !line.starts_with(b"#!");
    (!is_binary).then(|| String::from_utf8_lossy(line).into_owned())
}
