//! `hash-complete.zst`: every position's distance modulo 3, read in place.
//!
//! A row holds one arrangement of triangles with every arrangement of separators. Of four mirror
//! images, only the one with the least triangles has a row. Each frame is a row, after the frames of
//! a directory of rows and one that lists the farthest positions.

use std::array;

use minmoves_store::{Encoding, Header};

use super::mirrors::Mirrors;
use super::position::{MAX_DISTANCE, Position};
use super::rank::Ranking;
use super::search::Node;
use super::tree::{Run, Runs, Tree};
use super::turn::Move;
use crate::table_error::TableError;
use crate::table_kind::TableKind;
use crate::tables::{OpenTable, Tables};

/// The arrangements of the ten triangles.
pub const TRIANGLE_RANKS: usize = 113_400;
/// The ways to pick five cells for the coloured separators. A row has a group for each.
pub const GROUPS: usize = 462;
/// The orders of the five colours in those cells. A group has two planes, with a bit for each.
pub const ORDERS: usize = 120;
pub const PLANE_LEN: usize = ORDERS / 8;
pub const ROW_LEN: usize = GROUPS * 2 * PLANE_LEN;

const DIRECTORY_FRAMES: usize = (2 * TRIANGLE_RANKS).div_ceil(ROW_LEN);
const FIRST_ROW_FRAME: usize = DIRECTORY_FRAMES + 1;
const NO_ROW: u16 = u16::MAX;
const TRIANGLE_CELLS: u64 = 0o070_707_070_707_070_707_070;

pub fn header(rows: usize, counts: Vec<u64>) -> Header {
    let (kind, encoding) = (TableKind::HashComplete as u32, Encoding::Stored);
    let raw_len = (FIRST_ROW_FRAME + rows) as u64 * ROW_LEN as u64;
    Header { kind, encoding, frame_len: ROW_LEN as u32, raw_len, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    let rows = (found.raw_len as usize / ROW_LEN).saturating_sub(FIRST_ROW_FRAME);
    *found == header(rows, found.counts.clone())
}

/// The frames before the rows. `rows` has a position from each row, in order.
pub fn preamble(rows: &[Position], farthest: &[Position]) -> Vec<u8> {
    assert!(8 * farthest.len() <= ROW_LEN, "the farthest positions must fit in one frame");
    let mut directory = vec![NO_ROW; DIRECTORY_FRAMES * ROW_LEN / 2];
    for (row, &position) in rows.iter().enumerate() {
        directory[triangle_rank(position)] = row as u16;
    }
    let mut plain: Vec<u8> = directory.into_iter().flat_map(u16::to_le_bytes).collect();
    plain.extend(farthest.iter().flat_map(|position| position.0.to_le_bytes()));
    plain.resize(FIRST_ROW_FRAME * ROW_LEN, 0);
    plain
}

/// The two bits that stand for `distance`: the first plane's, then the second's. Never both zero.
pub const fn code(distance: usize) -> u8 {
    distance as u8 % 3 + 1
}

/// Which of `mirrors` has a row.
#[inline]
pub fn image_with_row(mirrors: Mirrors) -> usize {
    // The cells below the first triangle are free to carry the image's number.
    let tagged = |image: usize| mirrors.0[image].0 & TRIANGLE_CELLS | image as u64;
    (tagged(0).min(tagged(1)).min(tagged(2).min(tagged(3))) & 3) as usize
}

#[inline]
pub fn triangle_rank(position: Position) -> usize {
    static RANKING: Ranking<5, 243> = Ranking::new([2; 5]);
    RANKING.rank((0..10).map(|n| position.colour(2 * n + 1) - 1))
}

/// The group and the order of a position's separators.
#[inline]
pub fn column(position: Position) -> (usize, usize) {
    static CELLS: Ranking<2, 42> = Ranking::new([6, 5]);
    static COLOURS: Ranking<5, 32> = Ranking::new([1; 5]);
    let separators: [u8; 11] = array::from_fn(|n| position.colour(2 * n));
    let (mut colours, mut found) = ([0; 8], 0);
    // A grey separator is overwritten by the next, which saves an unpredictable branch.
    for colour in separators {
        colours[found % 8] = colour;
        found += usize::from(colour != 0);
    }
    let group = CELLS.rank(separators.iter().map(|&colour| u8::from(colour != 0)));
    (group, COLOURS.rank(colours[..5].iter().map(|colour| colour - 1)))
}

/// The position with the triangles of one and the separators of another.
pub fn combine(triangles: Position, separators: Position) -> Position {
    Position(triangles.0 & TRIANGLE_CELLS | separators.0 & !TRIANGLE_CELLS)
}

pub(super) struct Complete {
    table: OpenTable,
}

/// One position on its way to the goal.
struct Walker {
    number: usize,
    mirrors: Mirrors,
    code: u8,
    /// The move to look up next, and those after it.
    run: Run,
    untried: Runs,
}

impl Complete {
    pub(super) fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { table: tables.open(TableKind::HashComplete, fits)? })
    }

    /// Steps each position to its first neighbour that is one nearer, until the goal. Neighbours'
    /// distances differ by at most one, so the remainder tells which those are.
    pub(super) fn walk(
        &self,
        tree: &Tree,
        positions: &[Position],
    ) -> Result<Vec<Vec<Move>>, TableError> {
        let mut paths = Vec::from_iter(positions.iter().map(|_| Vec::with_capacity(MAX_DISTANCE)));
        let starts = Vec::from_iter(positions.iter().copied().map(Mirrors::of));
        let mut walkers = Vec::new();
        for (number, (&mirrors, code)) in starts.iter().zip(self.codes(&starts)?).enumerate() {
            let mut untried = tree.children(Run::NONE);
            let run = untried.next().unwrap_or_default();
            if mirrors.0[0] != Position::GOAL {
                walkers.push(Walker { number, mirrors, code, run, untried });
            }
        }
        while !walkers.is_empty() {
            let tried = Vec::from_iter(walkers.iter().map(|w| w.mirrors.turn(tree.turn(w.run))));
            for ((walker, found), mirrors) in walkers.iter_mut().zip(self.codes(&tried)?).zip(tried)
            {
                let path = &mut paths[walker.number];
                if found == code(usize::from(walker.code) + 1) && path.len() < MAX_DISTANCE {
                    path.extend(tree.steps(walker.run));
                    (walker.mirrors, walker.code) = (mirrors, found);
                    walker.untried = tree.children(walker.run);
                }
                walker.run = walker.untried.next().ok_or_else(|| self.table.inconsistent())?;
            }
            walkers.retain(|walker| walker.mirrors.0[0] != Position::GOAL);
        }
        Ok(paths)
    }

    pub(super) fn farthest(&self) -> Result<Vec<Position>, TableError> {
        let count = self.table.header().counts.last().copied().unwrap_or(0);
        let read = |index: u64| {
            let bytes = self.table.read(DIRECTORY_FRAMES, 8 * index as usize)?;
            let unchecked = Position(u64::from_le_bytes(bytes));
            Position::checked(&unchecked.numbers()).ok_or_else(|| self.table.inconsistent())
        };
        (0..count.max(1)).map(read).collect()
    }

    /// Finds every place before it reads any, so that the cache misses overlap.
    fn codes(&self, nodes: &[Mirrors]) -> Result<Vec<u8>, TableError> {
        let mut places = Vec::with_capacity(nodes.len());
        for &mirrors in nodes {
            let position = mirrors.0[image_with_row(mirrors)];
            let at = 2 * triangle_rank(position);
            let row = u16::from_le_bytes(self.table.read(at / ROW_LEN, at % ROW_LEN)?);
            let (group, order) = column(position);
            let row = self.table.stored(FIRST_ROW_FRAME + usize::from(row))?;
            let at = group * 2 * PLANE_LEN + order / 8;
            places.push((&row[at], &row[at + PLANE_LEN], order % 8));
        }
        Ok(places
            .into_iter()
            .map(|(low, high, bit)| low >> bit & 1 | (high >> bit & 1) << 1)
            .collect())
    }
}
