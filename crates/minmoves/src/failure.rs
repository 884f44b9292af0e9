//! How a run ends.

use std::fmt::Display;
use std::io::{self, Write};

use minmoves_core::TableError;

use crate::advice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    BadInput = 1,
    Usage = 2,
    Broken = 3,
    WrongAnswer = 4,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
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
    Write(#[from] io::Error),
}

impl Failure {
    pub fn report(self) -> Status {
        let status = match &self {
            Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Done,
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
