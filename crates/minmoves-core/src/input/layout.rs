//! How a puzzle's cases lie across the lines of a file.

use super::Words;
use super::tally::Tally;

/// The words of a line that a layout sees at once. It is over two cases' worth, so a layout can
/// tell a whole case from the start of a line that is too long.
pub(super) const WINDOW: usize = 64;

/// The bytes that [`Layout::exact`] looks at.
pub(super) const EXACT_LEN: usize = 64;

/// Ties a puzzle to its layout. Being unnameable outside the crate, it also seals `Puzzle`.
pub trait Syntax: Sized {
    type Layout: Layout<Self>;
}

/// The words of a line not yet taken.
#[derive(Default)]
pub struct Line {
    pub(super) words: Words,
    pub(super) number: u64,
    /// Whether a case has been taken from this line.
    pub(super) is_continued: bool,
    /// Whether the line ends after these words.
    pub(super) is_complete: bool,
}

pub trait Layout<P>: Default + Send {
    /// Whether `words`, the first data in the file, are a count followed by cases.
    fn starts_with_count<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool;

    /// Whether the judge's format lets a case share the count's line.
    const COUNT_MAY_SHARE_LINE: bool;

    /// Takes some words from the front of `line`, which is complete or fills the window.
    fn take(&mut self, line: &mut Line, tally: &mut Tally<P>);

    fn blank_line(&mut self, _tally: &mut Tally<P>) {}

    fn end(&mut self, _tally: &mut Tally<P>) {}

    /// The fast path, at the start of a line: one valid case exactly as the judge writes it, with
    /// the bytes and the lines it takes. It must agree with [`take`](Self::take).
    fn exact(&mut self, text: &[u8; EXACT_LEN], crlf: bool) -> Option<(P, usize, u64)>;
}
