use crate::Quote;

/// Why some text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(#[from] pub(crate) Fault);

impl PositionError {
    /// Whether the text is 24 whole numbers that no moves can solve. The judge's answer to those is
    /// that there is no solution; any other bad text has no answer at all.
    pub fn is_unsolvable(&self) -> bool {
        matches!(self.0, Fault::Pieces(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("this looks like a Colour Hash position: use `hash`, not `grid`")]
    HashForGrid,
    #[error("{letter} in {word} is not a colour: the letters are B, W and G")]
    GridLetter { letter: Quote, word: Quote },
    #[error("{word} has {letters} letters, but a row has 6")]
    RowLength { word: Quote, letters: usize },
    #[error("the row before {0} does not have 6 letters")]
    RowMisaligned(Quote),
    #[error("the board has {0} letters, but needs 4 rows of 6")]
    BoardLength(usize),
    #[error("the board has {0} of its 4 rows")]
    MissingRows(usize),
    #[error("the board has {black} B, {white} W and {grey} G, but needs 8 of each")]
    ColourCounts { black: u32, white: u32, grey: u32 },

    #[error("this looks like a grid board: use `grid`, not `hash`")]
    GridForHash,
    #[error("{0} is not a whole number")]
    NotANumber(Quote),
    #[error("found {0} number{s}, but a position is 24 on one line", s = if *.0 == 1 { "" } else { "s" })]
    NumberCount(usize),
    #[error(
        "found 21 numbers, but in a file a position also repeats cells 9-11 as 21-23, since 21 could be a line cut short"
    )]
    RepeatsLeftOut,
    #[error("{letter} in {word} is not a colour: the letters are y, c, v, g, r and . for grey")]
    HashLetter { letter: Quote, word: Quote },
    #[error("{word} has {letters} letters, but a position has 21 or 24")]
    LetterCount { word: Quote, letters: usize },
    /// In a position given as 24 numbers.
    #[error(transparent)]
    Pieces(PieceFault),
    /// In a position given in any other form.
    #[error(transparent)]
    ShortFormPieces(PieceFault),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PieceFault {
    #[error("cell {cell} holds {found}, but the pieces are 0 to 10")]
    Unknown { cell: usize, found: Quote },
    #[error("cell {cell} is for a {wanted}, but holds {piece}, a {found}")]
    Misplaced { cell: usize, piece: u8, found: &'static str, wanted: &'static str },
    #[error("cell {cell} is for a triangle, and no triangle is grey")]
    GreyTriangle { cell: usize },
    #[error("cells 21-23 must repeat cells 9-11, but cell {cell} holds {found} and cell {} holds {wanted}", cell - 12)]
    Repeat { cell: usize, found: u8, wanted: u8 },
    #[error("piece {piece} ({colour} {shape}) appears {found} times, but the puzzle has {wanted}")]
    TooMany { piece: u8, colour: &'static str, shape: &'static str, found: usize, wanted: usize },
}
