//! What a reader finds.

use std::fmt;

use super::MAX_WORD_LEN;
use crate::{PositionError, Quote};

/// One finding, in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<P> {
    /// A valid case.
    Case(P),
    /// A case that is no position. It still counts as a case.
    Bad(Box<BadCase>),
    /// Something about the file that is not a case.
    Notice(Box<Notice>),
}

/// A case that is no position. It prints as `line 7, case 2: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadCase {
    /// The line where the case starts, from 1.
    pub line: u64,
    /// The number of the case, from 1.
    pub case: u64,
    /// What is wrong with it.
    pub error: PositionError,
    /// Whether the file does not show where this case ends, so that its neighbours may be misread.
    pub out_of_step: bool,
}

impl fmt::Display for BadCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, case {}: {}", self.line, self.case, self.error)?;
        if self.out_of_step {
            f.write_str("; if something was lost here or earlier, later cases may be out of step")?;
        }
        Ok(())
    }
}

/// A warning or an error about the file as a whole. It prints as `line 1: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {topic}")]
pub struct Notice {
    pub(super) line: u64,
    pub(super) topic: Topic,
    pub(super) is_error: bool,
}

impl Notice {
    /// Whether the file is bad, rather than just unusual.
    pub fn is_error(&self) -> bool {
        self.is_error
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Topic {
    #[error("the count is {count}, but the number of cases is {cases}")]
    Miscount { count: u128, cases: u64 },
    #[error("the count is {count}, but the number of cases is {}{cases}; the rest are ignored", if *at_least { "at least " } else { "" })]
    Surplus { count: u128, cases: u64, at_least: bool },
    #[error("a row too many after case {case}, whose answer may be wrong")]
    ExtraRow { case: u64 },
    #[error("the file is empty")]
    Empty,
    #[error("no count and no case was found, only text such as {0}")]
    OnlyText(Quote),
    #[error("{0} is not a count of cases")]
    BadCount(Quote),
    #[error("a word that starts {0} is longer than {MAX_WORD_LEN} bytes; reading stops here")]
    LongWord(Quote),
    #[error("this is not text in UTF-8, or in UTF-16 with a byte order mark; reading stops here")]
    NotText,
    #[error("not the judge's format: {0}")]
    Departure(Departure),
}

impl Topic {
    pub(super) fn is_warning(&self) -> bool {
        matches!(self, Self::Miscount { .. } | Self::Surplus { .. } | Self::Empty)
    }
}

/// A way in which a readable file differs from the judge's own format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Departure {
    #[error("a byte order mark (UTF-16, or UTF-8 with BOM)")]
    ByteOrderMark,
    #[error("a line ends with CR or CRLF, not LF")]
    CarriageReturn,
    #[error("the last line has no line end")]
    NoFinalNewline,
    #[error("a Ctrl-Z")]
    CtrlZ,
    #[error("a blank line")]
    BlankLine,
    #[error("a comment")]
    Comment,
    #[error("a title")]
    Title,
    #[error("spacing or punctuation other than one space between words")]
    Spacing,
    #[error("the count of cases is missing")]
    NoCount,
    #[error("the count is not a plain number on a line of its own")]
    CountForm,
    #[error("a board is not 4 words of 6 capital letters")]
    BoardForm,
    #[error("a position is not 24 plain numbers on a line of its own")]
    PositionForm,
}
