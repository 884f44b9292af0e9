use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use minmoves_core::input::{Event, Options, Readable, Reader};
use minmoves_core::{Puzzle, TableKind, Tables};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tempfile::TempDir;

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn scramble<P: Puzzle>(&mut self, start: P, moves: usize) -> P {
        (0..moves).fold(start, |position, _| position.apply(P::MOVES[self.below(P::MOVES.len())]))
    }
}

pub struct Case<P> {
    pub position: P,
    pub distance: usize,
    pub smallest: &'static str,
    pub solutions: usize,
}

pub const GRID_CASES: &str = include_str!("../cases/grid.tsv");
pub const HASH_CASES: &str = include_str!("../cases/hash.tsv");

pub fn cases<P: Puzzle>(tsv: &'static str) -> Vec<Case<P>> {
    let case = |line: &'static str| {
        let [position, distance, smallest, solutions] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("not four fields: {line}")
        };
        Case {
            position: position.parse().unwrap(),
            distance: distance.parse().unwrap(),
            smallest,
            solutions: solutions.parse().unwrap(),
        }
    };
    tsv.lines().skip(1).map(case).collect()
}

pub fn shipped_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tables")
}

/// Tables as the release that introduced `version` wrote them.
pub fn released_dir(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/released/v{version}"))
}

pub fn shipped(kind: TableKind) -> Vec<u8> {
    fs::read(shipped_dir().join(kind.file_name())).unwrap()
}

/// A folder with copies of some shipped tables.
pub fn folder_with(kinds: &[TableKind]) -> (TempDir, Tables) {
    let dir = tempfile::tempdir().unwrap();
    for &kind in kinds {
        fs::write(dir.path().join(kind.file_name()), shipped(kind)).unwrap();
    }
    let tables = Tables::in_dir(dir.path());
    (dir, tables)
}

/// Gives a byte at a time, which splits every token and keeps the reader off its fast path.
pub struct Trickle<'a>(pub &'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The events of a file, which must not depend on how its bytes arrive.
#[track_caller]
pub fn read<P>(file: impl AsRef<[u8]>, options: Options) -> Vec<Event<P>>
where
    P: Readable + Debug + PartialEq,
{
    let whole: Vec<_> = Reader::new(file.as_ref(), options).map(Result::unwrap).collect();
    let trickled: Vec<_> =
        Reader::new(Trickle(file.as_ref()), options).map(Result::unwrap).collect();
    assert_eq!(whole, trickled);
    whole
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
}
