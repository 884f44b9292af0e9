//! Starting a program with the kernel alone.
//!
//! Left to itself, `Command` may hand a file that the kernel refuses to `sh`, which runs whatever the
//! bytes happen to spell. Or its child shares our memory until the program starts, and is charged with
//! our own peak, tables and all.

use std::ffi::{CString, OsStr, OsString, c_char};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, io, ptr};

/// Has `command` fork, and run `file` with its arguments and the variables that it sets.
pub fn start_directly(command: &mut Command, file: &Path) -> io::Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let is_inherited = |name: &OsStr| command.get_envs().all(|(set, _)| set != name);
    let inherited = env::vars_os().filter(|(name, _)| is_inherited(name));
    let set = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let variables = inherited.chain(set).map(|(name, value)| [name, value].join(OsStr::new("=")));
    let file = CString::new(file.as_os_str().as_encoded_bytes())?;
    let words = CStrings::new(words.map(OsStr::to_owned))?;
    let variables = CStrings::new(variables)?;
    let exec = move || {
        // SAFETY: the file is a C string, and each list is of C strings and ends in null.
        unsafe { libc::execve(file.as_ptr(), words.as_ptr(), variables.as_ptr()) };
        Err(io::Error::last_os_error())
    };
    // SAFETY: `exec` neither allocates nor locks, and `execve` may be called after `fork`.
    unsafe { command.pre_exec(exec) };
    Ok(())
}

/// A list of strings as C takes it.
struct CStrings {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

// SAFETY: the pointers are to the strings, which it owns and never changes.
unsafe impl Send for CStrings {}
// SAFETY: as above.
unsafe impl Sync for CStrings {}

impl CStrings {
    fn new(texts: impl Iterator<Item = OsString>) -> io::Result<Self> {
        let strings = texts.map(|text| CString::new(text.into_vec()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }

    fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}
