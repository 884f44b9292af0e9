//! How a run ends.

use std::fmt::Display;
use std::io::{self, Write};

use minmoves_core::hash::SolveError;
use minmoves_core::scramble::ScrambleError;
use minmoves_core::{PositionError, TableError};

use crate::advice;
use crate::wording::escaped;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Done = 0,
    BadInput = 1,
    Usage = 2,
    Broken = 3,
    WrongAnswer = 4,
}

impl Status {
    /// Bad input comes before a wrong answer, since the answer may be wrong only because of it.
    pub fn and(self, other: Self) -> Self {
        if self == Self::Done || other == Self::BadInput { other } else { self }
    }

    pub fn exit(self) -> ! {
        std::process::exit(self as i32)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Usage(String),
    #[error("{0}; {cure}", cure = advice::for_table(.0))]
    Table(#[from] TableError),
    #[error("{0}")]
    Unavailable(String),
    #[error("cannot read {name}: {error}")]
    Read { name: String, error: io::Error },
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Self {
        Self::BadInput(format!("bad position: {error}"))
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Table(error) => error.into(),
            error => Self::BadInput(format!("bad position: {error}")),
        }
    }
}

impl From<ScrambleError> for Error {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::Table(error) => error.into(),
            ScrambleError::ManyGoals => {
                Self::Usage(format!("{error}; write the solved toy out after --to"))
            }
            ScrambleError::NotFound { .. } => Self::BadInput(format!(
                "this toy has no such position, or too few to find: {error}"
            )),
            ScrambleError::TooRare { .. } => Self::BadInput(format!(
                "{error}; `cargo xtask census hash --metric spin --farthest` lists them"
            )),
            error => Self::Usage(format!("there is no such position: {error}")),
        }
    }
}

impl From<minmoves_stress::Error> for Error {
    fn from(error: minmoves_stress::Error) -> Self {
        match error {
            minmoves_stress::Error::Table(error) => error.into(),
            minmoves_stress::Error::NoCases => Self::BadInput(error.to_string()),
            minmoves_stress::Error::Start(message) => Self::Unavailable(escaped(&message)),
        }
    }
}

impl Error {
    /// Whether whoever reads the output has stopped, which is no error.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// A closed pipe must not hide a `status` that is already decided.
    pub fn unless_closed_pipe(self, status: Status) -> Result<Status, Self> {
        if self.is_closed_pipe() { Ok(status) } else { Err(self) }
    }

    pub fn report(self) -> Status {
        let status = match &self {
            _ if self.is_closed_pipe() => return Status::Done,
            Self::BadInput(_) => Status::BadInput,
            Self::Usage(_) => Status::Usage,
            Self::Table(_) | Self::Unavailable(_) | Self::Read { .. } | Self::Write(_) => {
                Status::Broken
            }
        };
        tell(format_args!("error: {self}"));
        status
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
