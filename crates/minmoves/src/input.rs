//! Where positions come from: the arguments, a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use minmoves_core::PositionError;
use minmoves_core::input::{EventGroup, Options, Readable, Reader};

use crate::advice;
use crate::cli::Positions;
use crate::error::{Error, tell};
use crate::wording::escaped;

pub const STANDARD_INPUT: &str = "-";
/// What stands for the goal, as an argument or with `--lines`, if the puzzle has only one.
const GOAL: &str = "goal";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

pub type Stream = Box<dyn Read + Send>;

/// A file, as messages speak of it.
pub struct Origin {
    pub name: String,
    /// The command's option for a toy's own letters.
    own_letters: Option<&'static str>,
    pub tells_of_bad_cases: bool,
}

impl Origin {
    pub fn error(&self, error: io::Error) -> Error {
        Error::Read { name: self.name.clone(), error }
    }

    /// What to tell the user of `group`, if anything.
    pub fn message<P>(&self, group: &EventGroup<P>) -> Option<String> {
        let level = if group.is_error() { "error" } else { "warning" };
        match group {
            EventGroup::Bad(case) if self.tells_of_bad_cases => {
                let advice = advice::for_position(&case.error, self.own_letters);
                Some(format!("{level}: {}, {case}{advice}", self.name))
            }
            EventGroup::Notice(notice) => Some(format!("{level}: {}, {notice}", self.name)),
            EventGroup::Cases { .. } | EventGroup::Bad(_) => None,
        }
    }
}

pub fn open(path: &Path) -> Result<(Origin, Stream), Error> {
    let origin = |name| Origin { name, own_letters: None, tells_of_bad_cases: true };
    if path == Path::new(STANDARD_INPUT) {
        return Ok((origin("standard input".into()), Box::new(io::stdin())));
    }
    let origin = origin(escaped(&path.to_string_lossy()));
    let file = File::open(path).map_err(|error| origin.error(error))?;
    Ok((origin, Box::new(file)))
}

pub struct CaseFile<P: Readable> {
    pub origin: Origin,
    pub reader: Reader<P, Stream>,
}

impl<P: Readable> CaseFile<P> {
    fn open(path: &Path, mut options: Options) -> Result<Self, Error> {
        options.interactive = path == Path::new(STANDARD_INPUT) && io::stdin().is_terminal();
        if options.interactive {
            tell(format_args!("waiting for positions on standard input; end with {END_OF_INPUT}"));
        }
        let (origin, stream) = open(path)?;
        Ok(Self { origin, reader: Reader::new(stream, options) })
    }
}

/// A file of cases, read as a judge's program would: no further than its count.
pub fn judge_file<P: Readable>(path: &Path, strict: bool) -> Result<CaseFile<P>, Error> {
    let mut options = Options::default();
    options.stop_at_count = true;
    options.strict = strict;
    CaseFile::open(path, options)
}

/// Whether standard input is a terminal, or ends before its first byte.
pub fn is_nothing_piped() -> bool {
    io::stdin().is_terminal() || io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty)
}

/// Whether standard input is a device, such as a terminal, as opposed to a pipe or a file.
pub fn is_from_device() -> bool {
    // Git Bash's terminal is a pipe, which `is_terminal` knows by its name.
    io::stdin().is_terminal() || is_from_character_device()
}

#[cfg(unix)]
fn is_from_character_device() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    stdin.and_then(|file| file.metadata()).is_ok_and(|found| found.file_type().is_char_device())
}

#[cfg(windows)]
fn is_from_character_device() -> bool {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_CHAR, GetFileType};

    // SAFETY: the call only asks about the handle, and fails if that is not open.
    unsafe { GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_CHAR }
}

impl Positions {
    /// Whether there is neither a position nor a sign of a file.
    pub fn is_empty(&self) -> bool {
        self.position.is_empty() && self.file.is_none() && !self.lines
    }

    /// The position in the arguments, or `None` if positions come from a file.
    pub fn argument<P: Readable>(&self, goal: Option<P>) -> Option<Result<P, PositionError>> {
        if let Some(goal) = goal
            && matches!(&self.position[..], [only] if only.eq_ignore_ascii_case(GOAL))
        {
            return Some(Ok(goal));
        }
        let is_given = !self.position.is_empty() && self.position != [STANDARD_INPUT];
        is_given.then(|| self.position.join(" ".as_ref()).to_string_lossy().parse())
    }

    pub fn open<P: Readable>(
        &self,
        goal: Option<P>,
        own_letters: &'static str,
    ) -> Result<CaseFile<P>, Error> {
        let path = self.file.as_deref().unwrap_or(STANDARD_INPUT.as_ref());
        let mut options = Options::default();
        options.lines = self.lines;
        let mut file = CaseFile::open(path, options)?;
        file.origin.own_letters = Some(own_letters);
        if let Some(goal) = goal {
            file.reader = file.reader.with_alias(GOAL, goal);
        }
        Ok(file)
    }

    pub fn error(&self, error: &PositionError, own_letters: &str) -> Error {
        let advice = match &self.position[..] {
            [only] if Path::new(only).is_file() => "; to read a file, use --file".into(),
            _ => advice::for_position(error, Some(own_letters)),
        };
        Error::BadInput(format!("bad position: {error}{advice}"))
    }
}
