//! Breadth-first search of every Colour Hash position, on matrices of bits.
//!
//! A row is an arrangement of triangles and a column an arrangement of separators. A move sends a
//! whole row to another row, and within it each group of 120 columns to another group, shuffled. So
//! the search moves 120 positions at a time. See `docs/architecture.md`.

mod graph;
mod memory;
mod rows;
mod shuffle;

use anyhow::Result;
use minmoves_core::hash::{Metric, Position};
use minmoves_core::layout::complete::{self, GROUPS, ORDERS, PLANE_LEN, TRIANGLE_RANKS};
use minmoves_core::layout::{Cpu, Mirrors};
use rayon::prelude::*;

use self::graph::Graph;
use self::rows::{Bits, Codes, Rows, mark};
use crate::progress::Progress;

const POSITIONS: u64 = (TRIANGLE_RANKS * GROUPS * ORDERS) as u64;

/// The result of the search.
pub struct Sweep {
    graph: Graph,
    codes: Rows<Codes>,
    pub counts: Vec<u64>,
    /// Every position at the greatest distance, sorted.
    pub farthest: Vec<Position>,
}

/// The positions at one distance.
struct Level {
    bits: Rows<Bits>,
    /// The bits set in each row. A row with none may hold stale bits, and is never read.
    sizes: Vec<u32>,
}

impl Sweep {
    pub fn search(metric: Metric) -> Result<Self> {
        let graph = Graph::new(metric);
        let rows = graph.rows.len();
        memory::ensure_available(
            "/".as_ref(),
            rows * (size_of::<Codes>() + 2 * size_of::<Bits>()),
        )?;
        let level = || anyhow::Ok(Level { bits: Rows::zeroed(rows)?, sizes: vec![0; rows] });
        let (mut frontier, mut next) = (level()?, level()?);
        let mut sweep =
            Self { graph, codes: Rows::zeroed(rows)?, counts: vec![1], farthest: Vec::new() };

        let (row, (group, order)) =
            (sweep.graph.row_of(Position::GOAL), complete::column(Position::GOAL));
        frontier.bits[row][group] = 1 << order;
        frontier.sizes[row] = 1;
        mark(&mut sweep.codes[row][group], 1 << order, complete::code(0));

        let progress = Progress::new("hash: searching everything", 1000);
        let mut unseen = vec![(GROUPS * ORDERS) as u32; rows];
        unseen[row] -= 1;
        while let found @ 1.. = sweep.advance(&frontier, &mut next, &mut unseen) {
            sweep.counts.push(found);
            // The time taken grows about as the cube root of the positions found.
            let share = sweep.counts.iter().sum::<u64>() as f64 / POSITIONS as f64;
            progress.advance_to((1000.0 * share.cbrt()) as u64);
            std::mem::swap(&mut frontier, &mut next);
        }
        sweep.farthest = sweep.positions(&frontier);
        Ok(sweep)
    }

    /// Fills `next` with the unseen neighbours of `frontier`, and counts them. Each row pulls from its
    /// neighbours and writes only to itself, so threads share nothing that changes.
    fn advance(&mut self, frontier: &Level, next: &mut Level, unseen: &mut [u32]) -> u64 {
        let graph = &self.graph;
        let cpu = Cpu::detect();
        let code = complete::code(self.counts.len());
        (&graph.rows, &mut self.codes[..], &mut next.bits[..], &mut next.sizes, unseen)
            .into_par_iter()
            .with_max_len(256)
            .map(|(row, codes, bits, size, unseen)| {
                let mut links =
                    row.links.iter().filter(|link| frontier.sizes[link.row] > 0).peekable();
                *size = 0;
                if *unseen > 0 && links.peek().is_some() {
                    let mut reached = [0; GROUPS];
                    for link in links {
                        let source = &frontier.bits[link.row];
                        shuffle::pull(&graph.columns, link.map, source, &mut reached, cpu);
                    }
                    *size = shuffle::claim(&reached, codes, bits, code, cpu);
                    *unseen -= *size;
                }
                u64::from(*size) * row.images
            })
            .sum()
    }

    fn positions(&self, level: &Level) -> Vec<Position> {
        let mut positions = Vec::new();
        for (row, bits) in level.bits.iter().enumerate().filter(|&(row, _)| level.sizes[row] > 0) {
            for (group, &word) in bits.iter().enumerate() {
                for order in shuffle::ones(word) {
                    positions
                        .extend(Mirrors::of(self.graph.position(row, group, order)).positions());
                }
            }
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// A position from each row, in order.
    pub fn row_positions(&self) -> Vec<Position> {
        self.graph.rows.iter().map(|row| row.triangles).collect()
    }

    /// Appends a row as the table stores it.
    pub fn write_row(&self, row: usize, plain: &mut Vec<u8>) {
        for plane in self.codes[row].as_flattened() {
            plain.extend_from_slice(&plane.to_le_bytes()[..PLANE_LEN]);
        }
    }
}
