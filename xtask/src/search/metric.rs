use minmoves_core::{Puzzle, grid, hash};

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// One step of a wheel, row or column, as the judges count
    Step,
    /// Any number of steps of one wheel, row or column
    Spin,
}

impl Metric {
    pub fn hash_moves(self) -> Vec<Vec<hash::Move>> {
        self.moves::<hash::Position>(|_| 6)
    }

    pub fn grid_moves(self) -> Vec<Vec<grid::Move>> {
        self.moves::<grid::Board>(|step| match step.direction() {
            grid::Direction::Left | grid::Direction::Right => 6,
            grid::Direction::Up | grid::Direction::Down => 4,
        })
    }

    /// Each move as a sequence of steps, given how many of a step make a full turn.
    fn moves<P: Puzzle>(self, full_turn: fn(P::Move) -> usize) -> Vec<Vec<P::Move>> {
        let steps = P::MOVES.iter().copied();
        match self {
            Self::Step => steps.map(|step| vec![step]).collect(),
            Self::Spin => steps
                .filter(|&step| step < P::inverse(step))
                .flat_map(|step| (1..full_turn(step)).map(move |times| vec![step; times]))
                .collect(),
        }
    }
}
