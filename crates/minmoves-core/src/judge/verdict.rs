use std::fmt;

/// What is wrong with a line of output. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The moves do not reach the goal.
    DoesNotSolve,
    /// It says that the position is solved, and it is not. Its name is that of the one above.
    NotSolved,
    /// A shorter solution exists.
    NotShortest,
    /// A shortest solution, but not the smallest.
    NotSmallest,
    /// A solution of more moves than the judge allows.
    OverLimit,
    /// It says that there is no solution, but there is one.
    MissedSolution,
    /// The grid's distance is wrong.
    WrongNumber,
    /// The grid's `Case N: ` is wrong.
    WrongLabel,
    /// Not in the judge's format.
    Unreadable,
    /// A case has no line.
    MissingLine,
    /// A line belongs to no case.
    ExtraLine,
}

impl Verdict {
    /// A name for programs, such as `not-shortest`.
    pub fn name(self) -> &'static str {
        self.name_and_words().0
    }

    fn name_and_words(self) -> (&'static str, &'static str) {
        match self {
            Self::DoesNotSolve => ("does-not-solve", "the moves do not solve it"),
            Self::NotSolved => ("does-not-solve", "says solved, and the position is not"),
            Self::NotShortest => ("not-shortest", "not the shortest"),
            Self::NotSmallest => ("not-smallest", "shortest but not the smallest"),
            Self::OverLimit => ("over-limit", "over 16 moves"),
            Self::MissedSolution => ("missed-solution", "says no solution where there is one"),
            Self::WrongNumber => ("wrong-number", "wrong number"),
            Self::WrongLabel => ("wrong-label", "wrong case label"),
            Self::Unreadable => ("unreadable", "not an answer in the judge's format"),
            Self::MissingLine => ("missing-line", "missing line"),
            Self::ExtraLine => ("extra-line", "extra line"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_words().1)
    }
}
