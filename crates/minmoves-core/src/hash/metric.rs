use std::fmt;

use super::moves::Move;

/// What counts as one move. It prints as `step` or `spin`.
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
        let mut text = String::with_capacity(2 * steps.len());
        for steps in self.split(steps) {
            if self == Self::Spin && !text.is_empty() {
                text.push(' ');
            }
            text.extend(steps.iter().map(|step| step.digit()));
        }
        text
    }

    pub(super) fn split(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Self::Spin && a == b)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Step => "step",
            Self::Spin => "spin",
        })
    }
}
