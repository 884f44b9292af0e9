use super::turn::Move;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// A turn of one wheel by 60 degrees, as the judge counts.
    #[default]
    Step,
    /// A turn of one wheel by any amount: `1 11 111 2 22 222 3 33 4 44`.
    Spin,
}

impl Metric {
    /// How many moves `steps` make.
    pub fn length(self, steps: &[Move]) -> usize {
        self.split(steps).count()
    }

    /// `steps` in this metric's notation: `23233` in steps is `2 3 2 33` in spins.
    pub fn write(self, steps: &[Move]) -> String {
        let moves = self.split(steps).map(|steps| steps.iter().map(|step| step.digit()).collect());
        Vec::<String>::from_iter(moves).join(if self == Self::Spin { " " } else { "" })
    }

    fn split(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Self::Spin && a == b)
    }
}
