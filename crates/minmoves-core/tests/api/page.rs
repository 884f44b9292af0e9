//! A reader of table files written from `docs/table-format.md`. It uses nothing of the library.

use std::fs;
use std::path::Path;

/// The colours of cells 0 to 20.
pub type Cells = [u8; 21];

pub struct TableFile {
    bytes: Vec<u8>,
    pub version: usize,
    pub kind: usize,
    frame_len: usize,
    frames: usize,
    pub counts: Vec<usize>,
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

pub fn cells(numbers: [u8; 24]) -> Cells {
    std::array::from_fn(|cell| numbers[cell].div_ceil(2))
}

pub fn key(cells: Cells) -> u64 {
    (0..21).map(|cell| u64::from(cells[cell]) << (3 * cell)).sum()
}

fn images(cells: Cells) -> [Cells; 4] {
    let upside_down = |cells: Cells| -> Cells {
        let source = |i| [8, 20, 32][usize::from(i >= 9) + usize::from(i >= 12)] - i;
        std::array::from_fn(|i| [0, 1, 3, 2, 5, 4][usize::from(cells[source(i)])])
    };
    let sideways = |cells: Cells| -> Cells {
        let source = |i| if (9..12).contains(&i) { i } else { (i + 12) % 24 };
        std::array::from_fn(|i| [0, 1, 4, 5, 2, 3][usize::from(cells[source(i)])])
    };
    [cells, upside_down(cells), sideways(cells), sideways(upside_down(cells))]
}

/// Counts the arrangements that come before `symbols`.
fn rank(symbols: &[u8]) -> usize {
    let factorial = |n: usize| (1..=n).product::<usize>();
    let share = |rest: &[u8]| {
        let repeats = (0..6).map(|symbol| rest.iter().filter(|&&s| s == symbol).count());
        let smaller = rest.iter().filter(|&&symbol| symbol < rest[0]).count();
        smaller * factorial(rest.len() - 1) / repeats.map(factorial).product::<usize>()
    };
    (0..symbols.len()).map(|first| share(&symbols[first..])).sum()
}

fn filter_admits(word: impl Fn(usize) -> u64, words: usize, key: u64, distance: usize) -> bool {
    let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
    let hash = (product >> 64) as u64 ^ product as u64;
    let word = word((((hash >> 32) * words as u64) >> 32) as usize);
    [0, 6, 12].iter().all(|shift| word >> (((hash >> shift) % 64 + distance as u64) % 64) & 1 == 1)
}

impl TableFile {
    pub fn read(path: &Path) -> Self {
        let bytes = fs::read(path).unwrap();
        let field = |at: usize, len: usize| little_endian(&bytes[at..at + len]) as usize;
        let counts = Vec::from_iter((0..field(40, 4)).map(|n| field(44 + 8 * n, 8)));
        let end = 44 + 8 * counts.len();
        assert_eq!(
            (field(0, 4), field(4, 4), &bytes[8..16]),
            (0x184D_2A50, end - 4, &b"MINMOVES"[..])
        );
        assert_eq!(field(end, 4), crc32fast::hash(&bytes[..end]) as usize);
        let (frame_len, frames) = (field(28, 4), field(32, 8).div_ceil(field(28, 4)));
        Self { version: field(16, 4), kind: field(20, 4), frame_len, frames, counts, bytes }
    }

    fn frame(&self, number: usize) -> Vec<u8> {
        let field = |at: usize| little_endian(&self.bytes[at..at + 4]) as u32;
        let (header_crc, index) = (44 + 8 * self.counts.len(), self.bytes.len() - 8 * self.frames);
        assert_eq!([field(index - 8), field(index - 4)], [0x184D_2A51, 8 * self.frames as u32]);
        let entry = index + 8 * number;
        let start = if number == 0 { header_crc + 4 } else { field(entry - 8) as usize };
        let frame = &self.bytes[start..field(entry) as usize];
        let fields = [field(header_crc), number as u32, field(entry), crc32fast::hash(frame)];
        assert_eq!(field(entry + 4), crc32fast::hash(fields.map(u32::to_le_bytes).as_flattened()));
        zstd::bulk::decompress(frame, self.frame_len).unwrap()
    }

    /// The integer of `len` bytes at offset `at` of the plain table.
    fn plain(&self, at: usize, len: usize) -> u64 {
        little_endian(&self.frame(at / self.frame_len)[at % self.frame_len..][..len])
    }

    pub fn grid_distance(&self, board: &str) -> usize {
        let letters = || board.chars().filter(|&letter| letter != ' ');
        let mask = |colour| letters().fold(0, |mask, cell| 2 * mask + usize::from(cell == colour));
        "BWG".chars().map(|colour| self.plain(mask(colour), 1) as usize).min().unwrap()
    }

    /// Each key with its distance, in the order stored.
    pub fn depth8_entries(&self) -> Vec<(u64, usize)> {
        let distances = self.counts.iter().enumerate().flat_map(|(d, &count)| vec![d; count]);
        if self.version == 1 {
            let words = Vec::from_iter(self.frame(0).chunks(8).map(little_endian));
            let entries = Vec::from_iter(words[2048..].iter().copied().zip(distances));
            assert!(entries.iter().all(|&(key, d)| filter_admits(|n| words[n], 2048, key, d)));
            return entries;
        }
        let keys = |number| {
            let frame = self.frame(number);
            let key =
                |n: usize| little_endian(&Vec::from_iter((0..8).map(|byte| frame[256 * byte + n])));
            Vec::from_iter((0..256).map(key))
        };
        let frames = Vec::from_iter((1..self.frames).map(keys));
        assert_eq!(keys(0)[..frames.len()], Vec::from_iter(frames.iter().map(|keys| keys[0])));
        frames.concat().into_iter().zip(distances).collect()
    }

    pub fn deep_admits(&self, cells: Cells, distance: usize) -> bool {
        let words = little_endian(&self.bytes[32..40]) as usize / 8;
        let least = images(cells).map(key).into_iter().min().unwrap();
        filter_admits(|word| self.plain(8 * word, 8), words, least, distance)
    }

    /// The distance modulo 3, from the complete table.
    pub fn remainder(&self, cells: Cells) -> usize {
        let triangles_only = |cells: &Cells| key(std::array::from_fn(|i| cells[i] * (i as u8 % 2)));
        let cells = images(cells).into_iter().min_by_key(triangles_only).unwrap();
        let pieces = |first: usize| cells[first..].iter().copied().step_by(2);
        let row = self.plain(2 * rank(&Vec::from_iter(pieces(1))), 2) as usize;
        let group = rank(&Vec::from_iter(pieces(0).map(|colour| colour.min(1))));
        let order = rank(&Vec::from_iter(pieces(0).filter(|&colour| colour > 0)));
        let planes = &self.frame(18 + row)[30 * group..];
        let bit = |plane: usize| usize::from(planes[15 * plane + order / 8] >> (order % 8) & 1);
        bit(0) + 2 * bit(1) - 1
    }

    pub fn farthest_keys(&self) -> Vec<u64> {
        self.frame(17).chunks(8).map(little_endian).take_while(|&key| key != 0).collect()
    }
}
