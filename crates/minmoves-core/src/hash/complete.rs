//! `hash-complete.zst`: every position's distance modulo 3, read in place.
//!
//! A row holds one arrangement of triangles with every arrangement of separators. Of four mirror
//! images, only the one with the least triangles has a row. Each frame is a row, after the frames of
//! a directory of rows and one that lists the farthest positions.

use std::array;

use minmoves_store::{Encoding, Header};

use super::mirrors::Mirrors;
use super::rank::Ranking;
use super::search::MAX_DISTANCE;
use super::{Move, Position};
use crate::tables::OpenTable;
use crate::{Puzzle, TableError, TableKind};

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
    pub(super) table: OpenTable,
}

impl Complete {
    /// Steps to the first neighbour that is one nearer until the goal. Neighbours' distances differ
    /// by at most one, so the remainder tells which those are.
    ///
    /// The system may map 2 MiB around each byte that is read. A `frugal` walk gives that back as it
    /// goes, which suits a position that few others follow.
    pub(super) fn walk(&self, position: Position, frugal: bool) -> Result<Vec<Move>, TableError> {
        let mut mirrors = Mirrors::of(position);
        let mut here = self.code_of(mirrors)?;
        let mut path = Vec::with_capacity(MAX_DISTANCE);
        'walk: while !mirrors.0[0].is_solved() {
            if frugal && path.len() % 3 == 2 {
                self.table.release_memory();
            }
            let nearer = code(usize::from(here) + 1);
            for step in Move::ALL {
                let is_worth_trying =
                    path.len() < MAX_DISTANCE && path.last() != Some(&step.inverse());
                if is_worth_trying && self.code_of(mirrors.apply(step))? == nearer {
                    path.push(step);
                    (mirrors, here) = (mirrors.apply(step), nearer);
                    continue 'walk;
                }
            }
            return Err(self.table.inconsistent());
        }
        Ok(path)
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

    fn code_of(&self, mirrors: Mirrors) -> Result<u8, TableError> {
        let position = mirrors.0[image_with_row(mirrors)];
        let at = 2 * triangle_rank(position);
        let row = u16::from_le_bytes(self.table.read(at / ROW_LEN, at % ROW_LEN)?);
        let (frame, (group, order)) = (FIRST_ROW_FRAME + usize::from(row), column(position));
        let planes: [u8; 2 * PLANE_LEN] = self.table.read(frame, group * 2 * PLANE_LEN)?;
        let bit = |plane: usize| planes[plane * PLANE_LEN + order / 8] >> (order % 8) & 1;
        Ok(bit(0) | bit(1) << 1)
    }
}
