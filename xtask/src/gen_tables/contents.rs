//! What each table holds.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use minmoves_core::TableKind;
use minmoves_core::hash::Metric;
use minmoves_core::layout::{Filter, complete, deep, depth8, grid};
use minmoves_store::{Header, Writer};
use rayon::prelude::*;

use crate::progress::Progress;
use crate::search::frontiers;
use crate::search::masks::MaskDistances;
use crate::search::sweep::Sweep;

/// One level more would leave under three bits an entry, and false alarms would swamp the search.
const DEEP_DEPTH: usize = 15;
/// As large as keeps the shipped tables under 3 MiB together.
const DEEP_WORDS: usize = 576 * deep::FRAME_WORDS;

/// Frames that a thread encodes in one go, and runs that are encoded before any is written.
const RUN_FRAMES: usize = 32;
const BATCH_RUNS: usize = 16;

/// Appends the plain bytes of a frame.
type FrameSource = Box<dyn Fn(usize, &mut Vec<u8>) + Send + Sync>;

pub struct Contents {
    pub kind: TableKind,
    pub header: Header,
    frame: FrameSource,
}

pub fn grid() -> Contents {
    let distances = MaskDistances::search(Metric::Step);
    Contents::new(TableKind::Grid, grid::header(distances.counts.clone()), distances.by_mask())
}

pub fn depth8() -> Contents {
    let mut frontiers: Vec<Vec<_>> = frontiers::search(depth8::DEPTH)
        .iter()
        .map(|frontier| frontier.positions().collect())
        .collect();
    frontiers.iter_mut().for_each(|positions| positions.sort_unstable());
    let counts = frontiers.iter().map(|positions| positions.len() as u64).collect();
    Contents::new(TableKind::HashDepth8, depth8::header(counts), depth8::to_bytes(&frontiers))
}

pub fn deep() -> Contents {
    let (mut counts, mut filter) = (vec![0; depth8::DEPTH + 1], Filter::new(DEEP_WORDS));
    for (distance, frontier) in
        frontiers::search(DEEP_DEPTH).iter().enumerate().skip(depth8::DEPTH + 1)
    {
        counts.push(frontier.positions().count() as u64);
        frontier.least.iter().for_each(|&position| filter.insert(position, distance));
    }
    Contents::new(TableKind::HashDeep, deep::header(DEEP_WORDS, counts), filter.to_bytes())
}

pub fn complete() -> Result<Contents> {
    let sweep = Sweep::search(Metric::Step)?;
    let rows = sweep.row_positions();
    let header = complete::header(rows.len(), sweep.counts.clone());
    let preamble = complete::preamble(&rows, &sweep.farthest);
    let frame = move |number: usize, plain: &mut Vec<u8>| match preamble
        .chunks(complete::ROW_LEN)
        .nth(number)
    {
        Some(frame) => plain.extend_from_slice(frame),
        None => sweep.write_row(number - preamble.len() / complete::ROW_LEN, plain),
    };
    Ok(Contents { kind: TableKind::HashComplete, header, frame: Box::new(frame) })
}

impl Contents {
    fn new(kind: TableKind, header: Header, table: Vec<u8>) -> Self {
        let frame_len = header.frame_len as usize;
        let frame = move |number: usize, plain: &mut Vec<u8>| {
            plain.extend_from_slice(table.chunks(frame_len).nth(number).unwrap_or_default());
        };
        Self { kind, header, frame: Box::new(frame) }
    }

    /// The first version with this layout, so that every release that could read the table does.
    pub fn format_version(&self) -> u32 {
        if self.kind == TableKind::HashDepth8 { 2 } else { 1 }
    }

    pub fn plain(&self, frames: Range<usize>) -> Vec<u8> {
        let mut plain = Vec::with_capacity(frames.len() * self.header.frame_len as usize);
        frames.for_each(|number| (self.frame)(number, &mut plain));
        plain
    }

    /// Each frame is encoded on its own, so the bytes do not depend on the number of threads.
    pub fn write(&self, file: impl Write) -> io::Result<()> {
        let Header { encoding, frame_len, .. } = self.header;
        let frames = self.header.frame_count();
        let progress = Progress::new(&format!("{}: writing", self.kind.file_name()), frames as u64);
        let runs: Vec<_> = (0..frames)
            .step_by(RUN_FRAMES)
            .map(|first| first..frames.min(first + RUN_FRAMES))
            .collect();
        let file = io::BufWriter::with_capacity(1 << 20, file);
        let mut writer = Writer::with_version(file, &self.header, self.format_version())?;
        for batch in runs.chunks(BATCH_RUNS) {
            let encode =
                |run: &Range<usize>| encoding.encode(&self.plain(run.clone()), frame_len as usize);
            for run in batch.par_iter().map(encode).collect::<io::Result<Vec<_>>>()? {
                writer.append(&run)?;
                progress.advance(run.len() as u64);
            }
        }
        writer.finish().map(drop)
    }
}
