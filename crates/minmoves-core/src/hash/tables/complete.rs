//! `hash-complete.zst`: every position's distance modulo 3, read in place.
//!
//! A row holds one arrangement of triangles with every arrangement of separators. Of four mirror
//! images, only the one with the least triangles has a row. Each frame is a row, after the frames of
//! a directory of rows and one that lists the farthest positions.

use std::sync::Arc;

use minmoves_store::{Encoding, Header};

pub use super::rank::{GROUPS, ORDERS, TRIANGLE_RANKS, column, triangle_rank};
use crate::cpu::{Cpu, prefetch};
use crate::hash::key::Key;
use crate::hash::mirrors::Mirrors;
use crate::hash::moves::Move;
use crate::hash::position::{MAX_DISTANCE, Position};
use crate::hash::tree::{LastTurn, Tree};
use crate::puzzle::{Moves, WithNext};
use crate::tables::error::TableError;
use crate::tables::kind::TableKind;
use crate::tables::{OpenTable, Tables};

/// A row has a group for each choice of cells, and a group has two planes with a bit for each order.
pub const PLANE_LEN: usize = ORDERS / 8;
pub const ROW_LEN: usize = GROUPS * 2 * PLANE_LEN;

const DIRECTORY_FRAMES: usize = (2 * TRIANGLE_RANKS).div_ceil(ROW_LEN);
const FIRST_ROW_FRAME: usize = DIRECTORY_FRAMES + 1;
const NO_ROW: u16 = u16::MAX;
const TRIANGLE_CELLS: u64 = 0o070_707_070_707_070_707_070;

pub fn header(rows: usize, counts: Vec<u64>) -> Header {
    let kind = TableKind::HashComplete as u32;
    let encoding = Encoding::Stored;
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

/// The position with the triangles of one and the separators of another.
pub fn combine(triangles: Position, separators: Position) -> Position {
    Position(triangles.0 & TRIANGLE_CELLS | separators.0 & !TRIANGLE_CELLS)
}

pub(crate) struct Complete {
    table: Arc<OpenTable>,
}

impl Complete {
    pub(crate) fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { table: tables.open(TableKind::HashComplete, fits)? })
    }

    /// Steps each position to its first neighbour that is one nearer, until the goal. Neighbours'
    /// distances differ by at most one, so the remainder tells which those are.
    pub(crate) fn walk(
        &self,
        tree: &Tree,
        keys: &[Key],
        cpu: Cpu,
    ) -> Result<Vec<WithNext<Position>>, TableError> {
        let mut paths = Vec::from_iter(keys.iter().map(|_| Vec::with_capacity(MAX_DISTANCE)));
        let starts = Vec::from_iter(keys.iter().copied().map(Mirrors::of_key));
        let codes = self.codes(starts.iter().copied())?;
        let mut walkers = Vec::new();
        for ((mirrors, code), path) in starts.into_iter().zip(codes).zip(&mut paths) {
            walkers.push(Walker { mirrors, code, untried: tree.children(LastTurn::NONE), path });
        }
        for _ in 0..=MAX_DISTANCE {
            walkers.retain(|walker| walker.mirrors.key() != Position::GOAL.key());
            if walkers.is_empty() {
                let answer = |path| WithNext { solution: Moves(path), next: Vec::new() };
                return Ok(paths.into_iter().map(answer).collect());
            }
            cpu.run(
                #[inline(always)]
                |cpu| self.step(tree, &mut walkers, cpu),
            )?;
        }
        Err(self.table.inconsistent())
    }

    /// Each round, every walker that has not found its move tries one more.
    #[inline(always)]
    fn step<'a>(
        &self,
        tree: &'a Tree,
        walkers: &mut [Walker<'a>],
        cpu: Cpu,
    ) -> Result<(), TableError> {
        let mut seeking = Vec::from_iter(0..walkers.len());
        while !seeking.is_empty() {
            let codes =
                self.codes(seeking.iter().map(|&number| walkers[number].moved(tree, cpu)))?;
            let mut kept = 0;
            for (place, code) in codes.into_iter().enumerate() {
                let walker = &mut walkers[seeking[place]];
                let missed = code != walker.nearer_code();
                walker.untried = &walker.untried[usize::from(missed)..];
                seeking[kept] = seeking[place];
                // The last move left needs no look-up.
                kept += usize::from(missed & (walker.untried.len() > 1));
            }
            seeking.truncate(kept);
        }
        for walker in walkers {
            walker.mirrors = walker.moved(tree, cpu);
            walker.code = walker.nearer_code();
            walker.path.extend(tree.steps(walker.untried[0]));
            walker.untried = tree.children(walker.untried[0]);
        }
        Ok(())
    }

    /// Adds to each position's first solution the other moves that start one. Only moves that sort
    /// after its first can, and each takes one look-up.
    pub(crate) fn add_next(
        &self,
        keys: &[Key],
        answers: &mut [WithNext<Position>],
    ) -> Result<(), TableError> {
        let mut tries = Vec::new();
        for (index, WithNext { solution, next }) in answers.iter_mut().enumerate() {
            if let Some(&first) = solution.first() {
                next.push(Moves(vec![first]));
                let later = Move::ALL.into_iter().filter(|&step| step > first);
                tries.extend(later.map(|step| (index, step)));
            }
        }
        let moved =
            tries.iter().map(|&(index, step)| Mirrors::of(Position(keys[index].0).turned(step)));
        for (found, &(index, step)) in self.codes(moved)?.into_iter().zip(&tries) {
            if found == code(answers[index].solution.len() - 1) {
                answers[index].next.push(Moves(vec![step]));
            }
        }
        Ok(())
    }

    pub(crate) fn farthest(&self) -> Result<Vec<Position>, TableError> {
        let count = self.table.header().counts.last().copied().unwrap_or(0);
        let read = |index: u64| {
            let bytes = self.table.read(DIRECTORY_FRAMES, 8 * index as usize)?;
            let unchecked = Position(u64::from_le_bytes(*bytes));
            Position::checked(&unchecked.numbers()).ok_or_else(|| self.table.inconsistent())
        };
        (0..count.max(1)).map(read).collect()
    }

    /// A short loop for each read that depends on the last, so that many cache misses overlap.
    #[inline(always)]
    fn codes(&self, nodes: impl Iterator<Item = Mirrors>) -> Result<Vec<u8>, TableError> {
        let mut places = Vec::with_capacity(nodes.size_hint().0);
        for mirrors in nodes {
            let position = Position(mirrors.0[image_with_row(mirrors)].0);
            places.push((2 * triangle_rank(position), column(position)));
        }
        let mut planes = Vec::with_capacity(places.len());
        for (at, (group, order)) in places {
            let row = u16::from_le_bytes(*self.table.read(at / ROW_LEN, at % ROW_LEN)?);
            let frame = FIRST_ROW_FRAME + usize::from(row);
            let at = group * 2 * PLANE_LEN + order / 8;
            let bytes @ [low, .., high] = self.table.read::<{ PLANE_LEN + 1 }>(frame, at)?;
            prefetch(low);
            prefetch(high);
            planes.push((bytes, order % 8));
        }
        Ok(planes
            .iter()
            .map(|&([low, .., high], bit)| low >> bit & 1 | (high >> bit & 1) << 1)
            .collect())
    }
}

/// One position on its way to the goal.
struct Walker<'a> {
    mirrors: Mirrors,
    code: u8,
    /// The moves that may still come next.
    untried: &'a [LastTurn],
    path: &'a mut Vec<Move>,
}

impl Walker<'_> {
    #[inline(always)]
    fn moved(&self, tree: &Tree, cpu: Cpu) -> Mirrors {
        self.mirrors.rotate(tree.rotations(self.untried[0]), cpu)
    }

    #[inline(always)]
    fn nearer_code(&self) -> u8 {
        code(usize::from(self.code) + 1)
    }
}
