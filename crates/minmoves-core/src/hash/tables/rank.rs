//! A position's coordinates: the ranks of its triangles and of its separators, in dictionary order.
//!
//! Each cell adds to a rank the arrangements that match up to it and have a smaller piece there.
//! That depends only on the pieces from that cell on, so a rank is a sum over two halves, and each
//! half is one look-up.

use std::iter;
use std::sync::LazyLock;

use crate::hash::position::Position;

/// The arrangements of the ten triangles.
pub const TRIANGLE_RANKS: usize = 113_400;
/// The ways to pick five cells for the coloured separators.
pub const GROUPS: usize = 462;
/// The orders of the five colours in those cells.
pub const ORDERS: usize = 120;

/// How many pieces of each colour.
type Tally = [u8; 6];

/// What a cell adds to a rank, given the pieces from that cell on, and its own colour.
type Share = fn(Tally, usize) -> u32;

/// The cells of one shape in the second half. The first half has the others.
const TAIL_LEN: u32 = 5;
/// A group and an order are summed as one number, with the order in so many low bits.
const ORDER_BITS: u32 = 7;

static TRIANGLES: LazyLock<Halves> =
    LazyLock::new(|| Halves::new([0, 2, 2, 2, 2, 2], arrangements_before));
static SEPARATORS: LazyLock<Halves> =
    LazyLock::new(|| Halves::new([6, 1, 1, 1, 1, 1], separator_share));

/// The rank of a position's triangles.
#[inline(always)]
pub fn triangle_rank(position: Position) -> usize {
    TRIANGLES.rank(position.0 >> 3, 5)
}

/// The group and the order of a position's separators.
#[inline(always)]
pub fn column(position: Position) -> (usize, usize) {
    let both = SEPARATORS.rank(position.0, 6);
    (both >> ORDER_BITS, both % (1 << ORDER_BITS))
}

/// The arrangements of `pieces` that start with a colour below `colour`.
fn arrangements_before<const N: usize>(pieces: [u8; N], colour: usize) -> u32 {
    let factorial = |n: u8| (1..=u32::from(n)).product::<u32>();
    let smaller: u8 = pieces[..colour].iter().sum();
    let repeats: u32 = pieces.map(factorial).iter().product();
    u32::from(smaller) * factorial(pieces.iter().sum::<u8>() - 1) / repeats
}

/// The group ranks grey against coloured, and the order ranks the coloured among themselves. A grey
/// separator comes first in the one and is not in the other, so it adds nothing.
fn separator_share([grey, coloured @ ..]: Tally, colour: usize) -> u32 {
    if colour == 0 {
        return 0;
    }
    let group = arrangements_before([grey, coloured.iter().sum()], 1);
    let order = arrangements_before(coloured, colour - 1);
    group << ORDER_BITS | order
}

/// What each half of the cells of one shape adds to a rank, by the [`index`] of its colours.
struct Halves {
    heads: Vec<u32>,
    tails: Vec<u32>,
}

impl Halves {
    fn new(all: Tally, share: Share) -> Self {
        let head_len = u32::from(all.iter().sum::<u8>()) - TAIL_LEN;
        Self {
            // From the first cell on lie all the pieces, and from the tail on only its own.
            heads: tabulate(head_len, all, |colours| sum_shares(colours, all, share)),
            tails: tabulate(TAIL_LEN, all, |colours| sum_shares(colours, tally(colours), share)),
        }
    }

    #[inline(always)]
    fn rank(&self, cells: u64, head_len: u32) -> usize {
        let head = self.heads[index(cells, head_len)];
        let tail = self.tails[index(cells >> (6 * head_len), TAIL_LEN)];
        (head + tail) as usize
    }
}

/// The `value` of each way to fill `len` cells from the pieces `all`.
fn tabulate(len: u32, all: Tally, value: impl Fn(&[usize]) -> u32) -> Vec<u32> {
    let mut table = vec![0; 1 << (3 * len)];
    let mut colours = Vec::new();
    for number in 0..6_usize.pow(len) {
        colours.clear();
        colours.extend((0..len).map(|cell| number / 6_usize.pow(cell) % 6));
        if iter::zip(tally(&colours), all).all(|(used, there)| used <= there) {
            let cells = colours.iter().rev().fold(0, |cells, &colour| cells << 6 | colour as u64);
            table[index(cells, len)] = value(&colours);
        }
    }
    table
}

fn tally(colours: &[usize]) -> Tally {
    let mut tally = [0; 6];
    for &colour in colours {
        tally[colour] += 1;
    }
    tally
}

/// What cells of these `colours` add, if the pieces from the first of them on are `left`.
fn sum_shares(colours: &[usize], mut left: Tally, share: Share) -> u32 {
    let mut sum = 0;
    for &colour in colours {
        sum += share(left, colour);
        left[colour] -= 1;
    }
    sum
}

/// Packs every second cell, `len` in all, by moving the last of them into the gaps between the first.
#[inline(always)]
fn index(cells: u64, len: u32) -> usize {
    let cells = cells & 0o07_07_07_07_07_07 >> (6 * (6 - len));
    ((cells | cells >> 15) & ((1 << (3 * len)) - 1)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::key::Key;

    /// Every arrangement of `pieces`, in dictionary order.
    fn arrangements(pieces: &[u8]) -> Vec<Vec<u8>> {
        if pieces.iter().all(|&count| count == 0) {
            return vec![Vec::new()];
        }
        let mut all = Vec::new();
        for first in (0..pieces.len()).filter(|&colour| pieces[colour] > 0) {
            let mut others = pieces.to_vec();
            others[first] -= 1;
            all.extend(
                arrangements(&others).iter().map(|rest| [&[first as u8], &rest[..]].concat()),
            );
        }
        all
    }

    /// The goal, with `colours` in the cells of one `shape`.
    fn goal_with(shape: usize, colours: &[u8]) -> Position {
        let colour = |cell| match cell % 2 == shape {
            true => colours[cell / 2],
            false => Position::GOAL.key().colour(cell),
        };
        Position(Key::from_colours(colour).0)
    }

    #[test]
    fn triangles_rank_in_dictionary_order() {
        let all = arrangements(&[0, 2, 2, 2, 2, 2]);
        let ranks = all.iter().map(|colours| triangle_rank(goal_with(1, colours)));
        assert!(ranks.eq(0..TRIANGLE_RANKS));
    }

    #[test]
    fn separators_rank_by_their_cells_and_by_their_order() {
        let groups = arrangements(&[6, 5]);
        let orders = arrangements(&[0, 1, 1, 1, 1, 1]);
        assert_eq!([groups.len(), orders.len()], [GROUPS, ORDERS]);
        for (group, cells) in groups.iter().enumerate() {
            for (order, colours) in orders.iter().enumerate() {
                let mut separators = cells.clone();
                let coloured = separators.iter_mut().filter(|cell| **cell == 1);
                coloured.zip(colours).for_each(|(cell, &colour)| *cell = colour);
                assert_eq!(column(goal_with(0, &separators)), (group, order));
            }
        }
    }
}
