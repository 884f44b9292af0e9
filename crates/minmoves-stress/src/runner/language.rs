//! What a program is written in, as far as that changes its limits.

use std::ffi::{CStr, OsStr};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use memchr::memmem;

use super::file;

/// A kind of program that has limits of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Anything that runs on the JVM.
    Java,
    /// JavaScript on Node.
    Node,
    /// CPython or PyPy.
    Python,
    /// One with another runtime, such as .NET or Mono.
    OtherRuntime,
    /// An executable that was built with a sanitiser.
    Sanitised,
    /// Any other executable.
    Native,
}

/// Strings that show what an executable is, whatever its name.
const SIGNS: [(&str, Language); 9] = [
    // Every sanitiser has this in its own code, even when that is linked in and stripped.
    ("SanitizerTool", Language::Sanitised),
    ("libasan.so", Language::Sanitised),
    ("liblsan.so", Language::Sanitised),
    ("libtsan.so", Language::Sanitised),
    ("libubsan.so", Language::Sanitised),
    ("@rpath/libclang_rt.", Language::Sanitised),
    // The JDK's launchers, `javac` among them.
    ("JLI_Launch", Language::Java),
    ("Py_BytesMain", Language::Python),
    // The executable that .NET makes for a program.
    ("hostfxr_main", Language::OtherRuntime),
];

impl Language {
    /// Goes by the name of `program`, by that of the interpreter on its `#!` line, or by its file.
    pub(super) fn of_program(program: &OsStr, executables: &Executables) -> Self {
        let by_interpreter = || Self::named(&interpreter(program)?);
        let by_file = || Some(executables.language(&file::locate(program)?));
        Self::named(program.as_ref())
            .or_else(by_interpreter)
            .or_else(by_file)
            .unwrap_or(Self::Native)
    }

    fn named(program: &Path) -> Option<Self> {
        let name = program.file_name()?.to_str()?.to_ascii_lowercase();
        let name = name.trim_end_matches(".exe").trim_end_matches("-c");
        let is_of_version = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
        match name.trim_end_matches(is_of_version) {
            "java" => Some(Self::Java),
            "node" | "nodejs" => Some(Self::Node),
            "python" | "pypy" | "py" => Some(Self::Python),
            "dotnet" | "mono" | "mono-sgen" | "bun" | "deno" | "julia" | "lua" | "luajit"
            | "perl" | "php" | "ruby" => Some(Self::OtherRuntime),
            _ => None,
        }
    }

    fn by_signs(executable: &Path) -> Option<Self> {
        if !executable.is_file() {
            return None;
        }
        let bytes = fs::read(executable).ok()?;
        let (_, language) = SIGNS.iter().find(|(sign, _)| has_sign(&bytes, sign))?;
        Some(*language)
    }
}

/// Whether `sign` is one of the C strings in `bytes`. Only a version or a library's ending may follow it,
/// so that our own list is no sign.
fn has_sign(bytes: &[u8], sign: &str) -> bool {
    memmem::find_iter(bytes, sign).any(|start| {
        let rest =
            CStr::from_bytes_until_nul(&bytes[start + sign.len()..]).unwrap_or_default().to_bytes();
        bytes[..start].ends_with(&[0]) && (rest.len() <= 3 || rest.ends_with(b"_dynamic.dylib"))
    })
}

/// The languages of the executables met so far. Each is read only once.
#[derive(Default)]
pub struct Executables(Mutex<Vec<(PathBuf, Language)>>);

impl Executables {
    pub fn language(&self, executable: &Path) -> Language {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, language)) = known.iter().find(|(path, _)| path == executable) {
            return *language;
        }
        let language = Language::named(executable).or_else(|| Language::by_signs(executable));
        let language = language.unwrap_or(Language::Native);
        known.push((executable.into(), language));
        language
    }
}

/// A script's interpreter, past any `env` that only serves to find it.
fn interpreter(script: &OsStr) -> Option<PathBuf> {
    let line = file::interpreter(script)?;
    let is_of_env =
        |word: &str| word.ends_with("/env") || word.starts_with('-') || word.contains('=');
    line.split_whitespace().find(|word| !is_of_env(word)).map(PathBuf::from)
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
            ("py.exe", Some(Language::Python)),
            ("pypy3", Some(Language::Python)),
            ("pypy3.9-c", Some(Language::Python)),
            ("/usr/bin/mono-sgen", Some(Language::OtherRuntime)),
            ("javac", None),
            ("java/sol", None),
            ("python_port", None),
            ("node.sh", None),
        ] {
            assert_eq!(Language::named(name.as_ref()), language, "{name}");
        }
    }

    #[test]
    fn a_sign_is_a_whole_string_of_the_file() {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("sol");
        for (bytes, language) in [
            ("ELF\0libtsan.so.2\0", Some(Language::Sanitised)),
            ("ELF\0SanitizerTool\0", Some(Language::Sanitised)),
            ("\0@rpath/libclang_rt.asan_osx_dynamic.dylib\0", Some(Language::Sanitised)),
            ("ELF\0hostfxr_main\0", Some(Language::OtherRuntime)),
            ("ELF\0no SanitizerTool\0libasan.so is missing\0", None),
        ] {
            fs::write(&file, bytes).unwrap();
            assert_eq!(Language::by_signs(&file), language, "{bytes:?}");
        }
    }
}
