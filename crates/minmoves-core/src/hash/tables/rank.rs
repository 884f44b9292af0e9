//! A position's coordinates: the ranks of its triangles and of its separators, in dictionary order.
//!
//! Each cell adds to a rank the arrangements that match up to it and have a smaller piece there.
//! That depends only on the pieces from that cell on, so a rank is a sum over two halves, and each
//! half is one look-up.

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

static TRIANGLES: LazyLock<Halves> =
    LazyLock::new(|| Halves::new([0, 2, 2, 2, 2, 2], arrangements_before));

/// The group above the lowest seven bits, and the order in them.
static SEPARATORS: LazyLock<Halves> = LazyLock::new(|| {
    Halves::new([6, 1, 1, 1, 1, 1], |[grey, colours @ ..], colour| match colour {
        0 => 0,
        _ => {
            arrangements_before([grey, colours.iter().sum()], 1) << 7
                | arrangements_before(colours, colour - 1)
        }
    })
});

/// The rank of a position's triangles.
#[inline(always)]
pub fn triangle_rank(position: Position) -> usize {
    TRIANGLES.rank(position.0 >> 3, 5)
}

/// The group and the order of a position's separators.
#[inline(always)]
pub fn column(position: Position) -> (usize, usize) {
    let both = SEPARATORS.rank(position.0, 6);
    (both >> 7, both % 128)
}

/// The arrangements of `pieces` that start with a colour below `colour`.
fn arrangements_before<const N: usize>(pieces: [u8; N], colour: usize) -> u32 {
    let factorial = |n: u8| (1..=u32::from(n)).product::<u32>();
    let smaller: u8 = pieces[..colour].iter().sum();
    let repeats: u32 = pieces.map(factorial).iter().product();
    u32::from(smaller) * factorial(pieces.iter().sum::<u8>() - 1) / repeats
}

/// What the first cells of one shape add to a rank, and what the last five add.
struct Halves {
    heads: Vec<u32>,
    tails: Vec<u32>,
}

impl Halves {
    /// `share` is what a cell adds, given the pieces from it on and its colour.
    fn new(all: Tally, share: fn(Tally, usize) -> u32) -> Self {
        let table = |len: u32, is_head: bool| {
            let mut ranks = vec![0; 1 << (3 * len)];
            for number in 0..6_usize.pow(len) {
                let colours = || (0..len).map(|cell| number / 6_usize.pow(cell) % 6);
                let mut own = [0; 6];
                colours().for_each(|colour| own[colour] += 1);
                if own.iter().zip(all).all(|(&own, all)| own <= all) {
                    let mut left = if is_head { all } else { own };
                    let cells = colours().rev().fold(0, |cells, colour| cells << 6 | colour as u64);
                    for colour in colours() {
                        ranks[index(cells, len)] += share(left, colour);
                        left[colour] -= 1;
                    }
                }
            }
            ranks
        };
        Self { heads: table(u32::from(all.iter().sum::<u8>()) - 5, true), tails: table(5, false) }
    }

    #[inline(always)]
    fn rank(&self, cells: u64, head_len: u32) -> usize {
        (self.heads[index(cells, head_len)] + self.tails[index(cells >> (6 * head_len), 5)])
            as usize
    }
}

/// Packs every second cell, `len` in all, by moving the last of them into the gaps between the first.
#[inline(always)]
fn index(cells: u64, len: u32) -> usize {
    let cells = cells & 0o07_07_07_07_07_07 >> (6 * (6 - len));
    ((cells | cells >> 15) & ((1 << (3 * len)) - 1)) as usize
}
