use super::quote::Quote;

/// Why some text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(#[from] pub(crate) PositionFault);

impl PositionError {
    /// Whether the text is 24 whole numbers that no moves can solve. The judge's answer to those is
    /// that there is no solution; any other bad text has no answer at all.
    pub fn is_unsolvable(&self) -> bool {
        matches!(self.0, PositionFault::Unsolvable(_))
    }

    /// Whether the text looks like a position of the other puzzle.
    pub fn is_other_puzzle(&self) -> bool {
        matches!(self.0, PositionFault::HashForGrid | PositionFault::GridForHash)
    }

    /// Whether the text is a [`Colouring`](crate::hash::Colouring) in letters other than the judge's.
    pub fn has_own_letters(&self) -> bool {
        matches!(self.0, PositionFault::OwnLetter(_))
    }

    /// Whether a toy has fewer colours than its goal.
    pub fn has_too_few_colours(&self) -> bool {
        matches!(
            self.0,
            PositionFault::TooFewColours { .. }
                | PositionFault::Pieces(PieceFault::Mismatch { lacks_a_colour: true, .. })
        )
    }

    /// Whether the message speaks of cells by their numbers.
    pub fn names_cells_by_number(&self) -> bool {
        matches!(
            self.0,
            PositionFault::Pieces(_)
                | PositionFault::Unsolvable(_)
                | PositionFault::TooManyColours { .. }
        )
    }

    /// Whether it is what the end of one case and the start of the next would give.
    pub(crate) fn may_be_shifted(&self) -> bool {
        matches!(
            self.0,
            PositionFault::ColourCounts { .. }
                | PositionFault::Unsolvable(
                    PieceFault::Misplaced { .. } | PieceFault::Repeat { .. }
                )
        )
    }

    /// Whether more rows or numbers could have mended the text.
    pub(crate) fn is_too_short(&self) -> bool {
        matches!(
            self.0,
            PositionFault::BoardLength(..24)
                | PositionFault::MissingRows(_)
                | PositionFault::NumberCount(..24)
                | PositionFault::RepeatsLeftOut
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PositionFault {
    #[error("{0} has bytes that are not UTF-8")]
    Encoding(Quote),
    #[error("the line is too long for one position")]
    LongLine,
    #[error("this is a table's header, which numbers the columns")]
    ColumnNumbers,
    #[error(
        "{0}; a row or a number may have been lost or doubled, in this case or one just before it, so reading stops here"
    )]
    Shifted(Box<PositionError>),

    #[error("this looks like a Colour Hash position")]
    HashForGrid,
    #[error("{letter} in {word} is not a colour: the letters are B, W and G")]
    GridLetter { letter: Quote, word: Quote },
    #[error("{word} has {letters} letters, but a row has 6")]
    RowLength { word: Quote, letters: usize },
    #[error("{word} has {letters} letters, but a board has 4 rows of 6")]
    RowsLength { word: Quote, letters: usize },
    #[error("the row before {0} does not have 6 letters")]
    RowMisaligned(Quote),
    #[error("the board has {0} letter{s}, but needs 4 rows of 6", s = if *.0 == 1 { "" } else { "s" })]
    BoardLength(usize),
    #[error("the board has {0} of its 4 rows")]
    MissingRows(usize),
    #[error("the board has {black} B, {white} W and {grey} G, but needs 8 of each")]
    ColourCounts { black: u32, white: u32, grey: u32 },

    #[error("this looks like a grid board")]
    GridForHash,
    #[error("{0} is not a whole number")]
    NotANumber(Quote),
    #[error("found {0} number{s}, but a position has 24", s = if *.0 == 1 { "" } else { "s" })]
    NumberCount(usize),
    #[error(
        "found 21 numbers, but in a file a position also repeats cells 9-11 as 21-23, since 21 could be a line cut short"
    )]
    RepeatsLeftOut,
    #[error(
        "{0} has a digit for each piece, but digits are not letters: use letters, or 24 numbers with spaces"
    )]
    DigitsForLetters(Quote),
    #[error("{letter} in {text} is not a colour: those are letters and dots")]
    NotALetter { letter: Quote, text: Quote },
    #[error("{0} is not one of the judge's colours: y, c, v, g, r and . for grey")]
    OwnLetter(Quote),
    #[error("{text} has {letters} letter{s}, but a position has 21 or 24", s = if *letters == 1 { "" } else { "s" })]
    LetterCount { text: Quote, letters: usize },
    #[error("{text} has {colours} colour{s}, but this goal has 6", s = if *colours == 1 { "" } else { "s" })]
    TooFewColours { text: Quote, colours: usize },
    #[error("{text} has {colours} colours, but a toy has at most 6: {rarest}")]
    TooManyColours { text: Quote, colours: usize, rarest: String },
    #[error(
        "the position is in the judge's numbers, but the goal, {0}, is not in the judge's colours: write the position in the goal's letters"
    )]
    NumbersForOwnGoal(Quote),
    /// In a position given as 24 numbers.
    #[error(transparent)]
    Unsolvable(PieceFault),
    /// In a position given in any other form.
    #[error(transparent)]
    Pieces(PieceFault),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PieceFault {
    #[error("cell {cell} holds {found}, but the pieces are 0 to 10")]
    Unknown { cell: usize, found: Quote },
    #[error("cell {cell} is for a {wanted}, but holds {number}, a {found}")]
    Misplaced { cell: usize, number: u8, found: String, wanted: &'static str },
    #[error("cells 21-23 must repeat cells 9-11, but cell {cell} holds {found} and cell {} holds {wanted}", cell - 12)]
    Repeat { cell: usize, found: String, wanted: String },
    #[error(
        "the reading seems to start one piece off: start at cell 0, the right-hand one of the two pieces at the bottom of the left wheel"
    )]
    OnePieceOff,
    #[error("extra: {extra}; missing: {missing}")]
    Mismatch { extra: String, missing: String, lacks_a_colour: bool },
}
