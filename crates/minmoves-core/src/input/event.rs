//! What a reader is asked for, and what it finds.

use std::fmt;

use crate::text::error::PositionError;
use crate::text::quote::Quote;

/// How to read. The default takes every case and forgives every harmless form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Take no more cases than the count says, as judge programs do. A wrong count is then an
    /// error, and so is a file with no count and no case.
    pub stop_at_count: bool,
    /// Make an error of each warning, and of each kind of departure from the judge's own format.
    pub strict: bool,
    /// Make exactly one case of each line, at once. There is no title, count or comment.
    pub lines: bool,
    /// Someone is typing the file, so warn at once of a line at its top that is no case.
    pub interactive: bool,
}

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

/// The same findings, with neighbouring valid cases together, so that a batch needs no work for each.
/// It is a type of its own so that a loop over [`Event`]s never meets a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventGroup<P> {
    /// Valid cases that follow one another.
    Cases {
        /// The number of the first, from 1.
        first: u64,
        /// The cases, in order.
        positions: Vec<P>,
    },
    /// A case that is no position.
    Bad(Box<BadCase>),
    /// Something about the file that is not a case.
    Notice(Box<Notice>),
}

impl<P> EventGroup<P> {
    /// Whether it shows the file to be bad.
    pub fn is_error(&self) -> bool {
        match self {
            Self::Cases { .. } => false,
            Self::Bad(_) => true,
            Self::Notice(notice) => notice.is_error,
        }
    }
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
    /// Whether it has words, and stands where a title would.
    pub(super) may_be_title: bool,
}

impl fmt::Display for BadCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, case {}: {}", self.line, self.case, self.error)?;
        if self.may_be_title {
            f.write_str("; the line was taken for a case, so if it is a title, put `#` before it")?;
        }
        Ok(())
    }
}

/// A warning or an error about the file as a whole. It prints as `line 1: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Notice {
    pub(super) line: u64,
    pub(super) cause: Cause,
    pub(super) is_error: bool,
}

impl Notice {
    /// Whether the file is bad, rather than just unusual.
    pub fn is_error(&self) -> bool {
        self.is_error
    }
}

/// What the stages of the reader pass on.
pub(super) enum Found {
    Count(Option<Count>),
    /// The count stands before the first case. If the next case has a number too, both are labels,
    /// and this is what the top of the file gives instead.
    IfNumbered(Vec<Found>),
    /// A label with a number in it.
    Numbered,
    Case(CaseWords),
    /// The start of a case that cannot be valid. The whole of it follows.
    Unfinished(CaseWords),
    /// With its line.
    Notice(u64, Cause),
    /// A notice that ends the reading.
    Stop(u64, Cause),
}

/// The number of cases, as the file gives it.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub(super) value: u64,
    pub(super) line: u64,
    /// False for a number that may be no count at all, as in `Test 1`. It limits nothing, and gets no
    /// warning when it is wrong.
    pub(super) is_binding: bool,
}

/// The words of one case, good or bad.
#[derive(Clone, Default)]
pub(super) struct CaseWords {
    pub(super) words: Vec<String>,
    pub(super) line: u64,
    /// Whether it has a line to itself, which shows where it starts and ends.
    pub(super) is_alone: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the count is {count}, but the number of cases is {cases}")]
    Miscount { count: u64, cases: u64 },
    #[error("the count is {count}, but over {more} more cases or lines follow; reading stops here")]
    FarPastCount { count: u64, more: u64 },
    #[error("{0} cases in a row are bad; reading stops here")]
    BadInARow(u64),
    #[error("{0} is taken for a title, and skipped")]
    Skipped(Quote),
    #[error("this is no case: {0}")]
    NoCase(PositionError),
    #[error("{0} comes after the counted cases, and is ignored with any other text")]
    TextAfter(Quote),
    #[error("over {lines} lines or {mebibytes} MiB in a row hold no case; reading stops here")]
    LongGap { lines: u64, mebibytes: usize },
    #[error("the file has no case")]
    Empty,
    #[error("{0} is left over after the counted cases, so their answers may be out of step: {1}")]
    LeftOver(Quote, PositionError),
    #[error("no count and no case was found; on this line, {0}")]
    OnlyText(PositionError),
    #[error("{0} is not a count of cases")]
    BadCount(Quote),
    #[error("a word that starts {0} is too long; reading stops here")]
    LongWord(Quote),
    #[error("this is not text in UTF-8, or in UTF-16 with a byte order mark; reading stops here")]
    NotText,
    #[error("not the judge's format: {0}")]
    Departure(&'static str),
}

impl Cause {
    /// A warning is for what loses no case.
    pub(super) fn is_error(&self, options: Options) -> bool {
        match self {
            _ if options.strict => true,
            Self::Miscount { .. } | Self::Empty => options.stop_at_count,
            Self::Skipped(_) | Self::NoCase(_) | Self::TextAfter(_) => false,
            _ => true,
        }
    }
}
