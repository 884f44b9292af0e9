//! What a program is written in, as far as that changes its limits or how it is started.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use super::file;

/// A kind of program that has limits of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// `java`.
    Java,
    /// `node`.
    Node,
    /// `python` or `pypy`.
    Python,
    /// An executable that was built with AddressSanitizer.
    Sanitised,
    /// Anything else.
    Other,
}

impl Language {
    /// Goes by the name of `program`, or else by that of the interpreter on its `#!` line.
    pub(crate) fn of(program: &OsStr) -> Self {
        let by_interpreter = || Self::named(interpreter_words(program).first()?);
        match Self::named(program).or_else(by_interpreter) {
            Some(language) => language,
            None if has_address_sanitiser(program) => Self::Sanitised,
            None => Self::Other,
        }
    }

    fn named(program: &OsStr) -> Option<Self> {
        let name = Path::new(program).file_name()?.to_str()?.to_ascii_lowercase();
        let is_of_version = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
        match name.trim_end_matches(".exe").trim_end_matches(is_of_version) {
            "java" => Some(Self::Java),
            "node" | "nodejs" => Some(Self::Node),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }
}

/// The words that start a Java program with a limit on its heap. The last `-Xmx` wins, so the user's
/// own still does.
pub(crate) fn with_heap_limit(words: &[OsString], mebibytes: u32) -> Vec<OsString> {
    let is_script = Language::named(&words[0]).is_none();
    let mut limited = words.to_vec();
    if is_script && let Some(script) = file::locate(&words[0]) {
        limited[0] = script.into();
        limited.splice(..0, interpreter_words(&words[0]));
    }
    // An initial size above the limit would keep the JVM from starting, and a judge would not pass it.
    let is_option =
        |word: &OsString, name: &str| word.as_encoded_bytes().starts_with(name.as_bytes());
    if !limited.iter().any(|word| is_option(word, "-Xmx")) {
        limited.retain(|word| !is_option(word, "-Xms"));
    }
    limited.insert(1, format!("-Xmx{mebibytes}m").into());
    limited
}

/// A script's interpreter and its options, less any `env` that only serves to find it.
fn interpreter_words(script: &OsStr) -> Vec<OsString> {
    let line = file::interpreter(script).unwrap_or_default();
    let is_of_env =
        |word: &&str| word.ends_with("/env") || word.starts_with('-') || word.contains('=');
    line.split_whitespace().skip_while(is_of_env).map(OsString::from).collect()
}

/// Every such executable has the sanitiser's entry point among its symbols, which end in NUL.
fn has_address_sanitiser(program: &OsStr) -> bool {
    let file = file::locate(program).filter(|file| file.is_file());
    let bytes = file.and_then(|file| fs::read(file).ok()).unwrap_or_default();
    let is_entry_point = |symbol: &[u8]| symbol == b"__asan_init" || symbol == b"___asan_init";
    bytes.split(|&byte| byte == 0).any(is_entry_point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_without_its_folder_its_version_and_exe() {
        for (name, language) in [
            ("/opt/jdk-21/bin/java", Some(Language::Java)),
            ("JAVA.EXE", Some(Language::Java)),
            ("nodejs", Some(Language::Node)),
            ("node-20", Some(Language::Node)),
            ("python3.11.exe", Some(Language::Python)),
            ("pypy3", Some(Language::Python)),
            ("javac", None),
            ("java/sol", None),
            ("python_port", None),
            ("node.sh", None),
        ] {
            assert_eq!(Language::named(name.as_ref()), language, "{name}");
        }
    }
}
