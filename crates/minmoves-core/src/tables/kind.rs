/// One of the table files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The grid's distance table.
    Grid = 1,
    /// The depth-8 maps: every Colour Hash position within 8 moves of the goal.
    HashDepth8 = 2,
    /// A pruning table for Colour Hash, which only adds speed.
    HashDeep = 3,
    /// Every Colour Hash position, which only adds speed.
    HashComplete = 4,
}

impl TableKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Grid, Self::HashDepth8, Self::HashDeep, Self::HashComplete];

    /// The name of the table's file.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Grid => "grid.zst",
            Self::HashDepth8 => "hash-depth8.zst",
            Self::HashDeep => "hash-deep.zst",
            Self::HashComplete => "hash-complete.zst",
        }
    }

    /// Whether its puzzle cannot be solved without it.
    pub const fn is_required(self) -> bool {
        matches!(self, Self::Grid | Self::HashDepth8)
    }
}
