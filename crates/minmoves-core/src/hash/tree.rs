//! The move sequences that a search tries: those that no shorter one can replace.

use std::array;
use std::iter::{self, RepeatN};

use super::key::Rotation;
use super::metric::Metric;
use super::turn::Move;

/// How a sequence ends: its last step, made one, two or three times in a row. Runs sort as moves do.
#[derive(Clone, Copy, Default)]
pub(super) struct Run(u8);

const RUNS: usize = 12;

impl Run {
    /// The end of the empty sequence.
    pub(super) const NONE: Self = Self(RUNS as u8);

    fn step(self) -> Move {
        Move::ALL[usize::from(self.0 / 3) % 4]
    }

    fn len(self) -> usize {
        usize::from(self.0 % 3 + 1)
    }
}

/// A set of runs, which iterates in move order.
#[derive(Clone, Copy)]
pub(super) struct Runs(u16);

impl Iterator for Runs {
    type Item = Run;

    #[inline(always)]
    fn next(&mut self) -> Option<Run> {
        let first = (self.0 != 0).then(|| Run(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// One move's rotation of each of the four mirror images, a field per array so that it vectorises.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    wheels: [u64; 4],
    ups: [u64; 4],
    downs: [u64; 4],
}

impl Turn {
    #[inline(always)]
    pub(super) fn of_image(&self, image: usize) -> Rotation {
        Rotation { wheel: self.wheels[image], up: self.ups[image], down: self.downs[image] }
    }
}

/// Which runs one more move can lead to, and what that move is.
pub(super) struct Tree {
    metric: Metric,
    // 16 entries spare the bounds checks.
    children: [Runs; 16],
    turns: [Turn; 16],
}

impl Tree {
    /// Skips `333` and `444`, which equal `111` and `222` and lose the tie-break to them.
    pub(super) fn new(metric: Metric) -> Self {
        Self::build(metric, false)
    }

    /// For listing every solution. In spins, `333` is not a move at all.
    pub(super) fn with_ties(&self) -> Self {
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
            let next = (0..RUNS as u8).filter(|&next| may_follow(Run(last as u8), Run(next)));
            Runs(next.map(|next| 1 << next).sum())
        });
        let turns = array::from_fn(|run| {
            let (step, times) = (Run(run as u8).step(), last_move(metric, Run(run as u8)).len());
            let images = [0, 1, 2, 3].map(|image| Rotation::new(step.mirrored(image), times));
            Turn {
                wheels: images.map(|rotation| rotation.wheel),
                ups: images.map(|rotation| rotation.up),
                downs: images.map(|rotation| rotation.down),
            }
        });
        Self { metric, children, turns }
    }

    #[inline(always)]
    pub(super) fn children(&self, run: Run) -> Runs {
        self.children[usize::from(run.0 % 16)]
    }

    /// The last move of a sequence that ends in `run`.
    #[inline(always)]
    pub(super) fn turn(&self, run: Run) -> &Turn {
        &self.turns[usize::from(run.0 % 16)]
    }

    /// The same move, as steps.
    #[inline]
    pub(super) fn steps(&self, run: Run) -> RepeatN<Move> {
        last_move(self.metric, run)
    }

    /// About how many sequences have `length` moves.
    pub(super) fn leaves(&self, length: usize) -> f64 {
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
