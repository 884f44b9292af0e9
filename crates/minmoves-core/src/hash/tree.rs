//! The move sequences that a search tries: those that no shorter one can replace.

use std::array;
use std::iter::{self, RepeatN};
use std::ops::Deref;
use std::sync::OnceLock;

use crate::hash::metric::Metric;
use crate::hash::mirrors::Rotations;
use crate::hash::moves::Move;

/// How a sequence ends, which decides what may follow: one step, made one, two or three times in a
/// row. Turns sort as moves do, and fit in four bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LastTurn(pub(crate) u32);

const LAST_TURNS: usize = 12;

impl LastTurn {
    /// The end of the empty sequence.
    pub(crate) const NONE: Self = Self(LAST_TURNS as u32);

    /// A bit for each turn, set if it is of the left wheel.
    pub(super) const LEFT_WHEEL: u64 = 0b000_111_000_111;

    pub(crate) fn step(self) -> Move {
        Move::ALL[self.0 as usize / 3 % 4]
    }

    #[inline(always)]
    pub(crate) fn is_of_left_wheel(self) -> bool {
        Self::LEFT_WHEEL >> self.0 & 1 == 1
    }

    fn len(self) -> usize {
        self.0 as usize % 3 + 1
    }

    /// Or `444`.
    fn is_333(self) -> bool {
        self.len() == 3 && self.step() >= Move::LeftCounterClockwise
    }

    /// The wheels take turns, since two turns of one wheel are one. In steps, a move may also make the
    /// last turn one step longer.
    fn may_follow(self, last: Self, metric: Metric) -> bool {
        if metric == Metric::Step && self.len() > 1 {
            return self.0 == last.0 + 1;
        }
        last == Self::NONE || !last.step().shares_wheel(self.step())
    }
}

/// A root has this many in spins. Any other node has at most 3 in steps, and 5 in spins.
pub(super) const MAX_CHILDREN: usize = 10;

/// The last turns that one more move can lead to, in move order, and padded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Children {
    pub(super) turns: [LastTurn; MAX_CHILDREN],
    /// The move to each. A copy here spares the search a look-up for each child.
    pub(super) rotations: [Rotations; MAX_CHILDREN],
    pub(super) len: usize,
}

impl Deref for Children {
    type Target = [LastTurn];

    #[inline(always)]
    fn deref(&self) -> &[LastTurn] {
        &self.turns[..self.len]
    }
}

/// Which last turns one more move can lead to, and what that move is.
pub(crate) struct Tree {
    pub(crate) metric: Metric,
    // 16 entries spare the bounds checks.
    children: Box<[Children; 16]>,
    rotations: [Rotations; 16],
}

impl Tree {
    /// Skips `333` and `444`, which equal `111` and `222` and lose the tie-break to them.
    pub(crate) fn new(metric: Metric) -> Self {
        Self::build(metric, false)
    }

    /// For listing every solution. In spins, `333` is not a move at all.
    pub(crate) fn with_ties(&self) -> &Self {
        static STEPS: OnceLock<Tree> = OnceLock::new();
        match self.metric {
            Metric::Step => STEPS.get_or_init(|| Self::build(Metric::Step, true)),
            Metric::Spin => self,
        }
    }

    fn build(metric: Metric, has_333: bool) -> Self {
        let rotations: [Rotations; 16] = array::from_fn(|turn| {
            let turn = LastTurn(turn as u32);
            Rotations::new(turn.step(), last_move(metric, turn).len())
        });
        // Made on the heap, since a copy on the stack would cost a single query four page faults.
        let children = vec![Children::default(); 16].try_into();
        let mut children: Box<[Children; 16]> = children.ok().expect("there are 16");
        for last in (0..=LastTurn::NONE.0).map(LastTurn) {
            let children = &mut children[last.0 as usize];
            for next in (0..LAST_TURNS as u32).map(LastTurn) {
                if next.may_follow(last, metric) && (has_333 || !next.is_333()) {
                    children.turns[children.len] = next;
                    children.rotations[children.len] = rotations[next.0 as usize];
                    children.len += 1;
                }
            }
        }
        Self { metric, children, rotations }
    }

    #[inline(always)]
    pub(crate) fn children(&self, turn: LastTurn) -> &Children {
        &self.children[turn.0 as usize % 16]
    }

    /// The last move of a sequence that ends in `turn`.
    #[inline(always)]
    pub(crate) fn rotations(&self, turn: LastTurn) -> &Rotations {
        &self.rotations[turn.0 as usize % 16]
    }

    /// The same move, as steps.
    #[inline]
    pub(crate) fn steps(&self, turn: LastTurn) -> RepeatN<Move> {
        last_move(self.metric, turn)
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
fn last_move(metric: Metric, turn: LastTurn) -> RepeatN<Move> {
    iter::repeat_n(turn.step(), if metric == Metric::Spin { turn.len() } else { 1 })
}
