//! The move sequences that a search tries: those that no shorter one can replace.

use std::array;
use std::iter::{self, RepeatN};
use std::ops::Deref;

use crate::hash::metric::Metric;
use crate::hash::mirrors::Rotations;
use crate::hash::moves::Move;

/// How a sequence ends: its last step, made one, two or three times in a row. Runs sort as moves do,
/// and fit in four bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run(pub(crate) u32);

pub(crate) const RUNS: usize = 12;

impl Run {
    /// The end of the empty sequence.
    pub(crate) const NONE: Self = Self(RUNS as u32);

    pub(crate) fn step(self) -> Move {
        Move::ALL[self.0 as usize / 3 % 4]
    }

    fn len(self) -> usize {
        self.0 as usize % 3 + 1
    }
}

/// The runs that one more move can lead to, in move order. Padded, so that they copy without a loop.
#[derive(Clone, Copy, Default)]
pub(crate) struct Children {
    pub(crate) padded: [Run; RUNS],
    pub(crate) len: usize,
}

impl Deref for Children {
    type Target = [Run];

    #[inline(always)]
    fn deref(&self) -> &[Run] {
        &self.padded[..self.len]
    }
}

/// Which runs one more move can lead to, and what that move is.
pub(crate) struct Tree {
    metric: Metric,
    // 16 entries spare the bounds checks.
    children: [Children; 16],
    rotations: [Rotations; 16],
}

impl Tree {
    /// Skips `333` and `444`, which equal `111` and `222` and lose the tie-break to them.
    pub(crate) fn new(metric: Metric) -> Self {
        Self::build(metric, false)
    }

    /// For listing every solution. In spins, `333` is not a move at all.
    pub(crate) fn with_ties(&self) -> Self {
        Self::build(self.metric, self.metric == Metric::Step)
    }

    fn build(metric: Metric, has_333: bool) -> Self {
        let may_follow = |last: Run, next: Run| {
            let other_wheel = last.0 == Run::NONE.0 || !last.step().shares_wheel(next.step());
            (has_333 || next.len() < 3 || next.step() < Move::LeftCounterClockwise)
                && match metric {
                    Metric::Step if next.len() > 1 => next.0 == last.0 + 1,
                    _ => other_wheel,
                }
        };
        let children = array::from_fn(|last| {
            let mut children = Children::default();
            for next in (0..RUNS as u32).map(Run).filter(|&next| may_follow(Run(last as u32), next))
            {
                children.padded[children.len] = next;
                children.len += 1;
            }
            children
        });
        let rotations = array::from_fn(|run| {
            let step = Run(run as u32).step();
            let times = last_move(metric, Run(run as u32)).len();
            Rotations::new(step, times)
        });
        Self { metric, children, rotations }
    }

    #[inline(always)]
    pub(crate) fn children(&self, run: Run) -> &Children {
        &self.children[run.0 as usize % 16]
    }

    /// The last move of a sequence that ends in `run`.
    #[inline(always)]
    pub(crate) fn rotations(&self, run: Run) -> &Rotations {
        &self.rotations[run.0 as usize % 16]
    }

    /// The same move, as steps.
    #[inline]
    pub(crate) fn steps(&self, run: Run) -> RepeatN<Move> {
        last_move(self.metric, run)
    }

    /// The first move of `solution`, and of its twin if this tree skips one. Each is given as steps.
    pub(crate) fn first_moves(&self, solution: &[Move]) -> Vec<Vec<Move>> {
        match *solution {
            [a, b, c, ..] if self.metric == Metric::Step && a == b && b == c => {
                vec![vec![a], vec![a.inverse()]]
            }
            _ => self.metric.split(solution).take(1).map(<[Move]>::to_vec).collect(),
        }
    }

    /// About how many sequences have `length` moves.
    pub(crate) fn leaves(&self, length: usize) -> f64 {
        let (scale, growth) = match self.metric {
            Metric::Step => (1.5, 2.83_f64),
            Metric::Spin => (2.0, 5.0),
        };
        scale * growth.powi(length as i32)
    }
}

#[inline]
fn last_move(metric: Metric, run: Run) -> RepeatN<Move> {
    iter::repeat_n(run.step(), if metric == Metric::Spin { run.len() } else { 1 })
}
