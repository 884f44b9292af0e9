//! Every entry of the shipped tables, against a naive search.

use std::collections::HashMap;

use minmoves_core::hash::{Position, Solver};
use minmoves_core::{Solve, TableKind, Tables};
use sha2::{Digest, Sha256};

use crate::naive;
use crate::support::{shipped, shipped_dir};

fn plain(kind: TableKind) -> Vec<u8> {
    zstd::decode_all(&shipped(kind)[..]).unwrap()
}

fn counts(kind: TableKind) -> Vec<u64> {
    Tables::in_dir(shipped_dir()).verify(kind).unwrap().counts
}

#[test]
fn the_grid_table_is_the_naive_one() {
    let (edge, middle) = ([false; 6], [false, true, true, true, true, false]);
    let neighbours =
        |rows| naive::shifts().map(|(way, line)| naive::shift(rows, way, line)).collect();
    let mut expected = vec![0xFF; 1 << 24];
    for (rows, distance) in naive::distances([edge, middle, middle, edge], u8::MAX, neighbours) {
        expected[rows.as_flattened().iter().fold(0, |mask, &cell| 2 * mask + usize::from(cell))] =
            distance;
    }
    let table = plain(TableKind::Grid);
    assert!(table == expected);

    let digest: String = Sha256::digest(&table).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(digest, "84b5a8a46f6dc01afe1603243f5c4cb79c5f7f541f7d50aa00e7d4f040afeee4");
    assert_eq!(
        counts(TableKind::Grid),
        [1, 12, 108, 874, 5752, 28514, 95878, 194030, 219597, 135391, 45867, 8718, 729]
    );
}

/// Reads the depth-8 maps as `docs/table-format.md` describes them.
pub fn depth8_entries() -> Vec<([u8; 24], u8)> {
    let plain = plain(TableKind::HashDepth8);
    let counts = counts(TableKind::HashDepth8);
    let distances = (0..).zip(counts).flat_map(|(distance, count)| vec![distance; count as usize]);
    let numbers = |&entry: &[u8; 8]| {
        std::array::from_fn(|index| {
            let cell = if index < 21 { index } else { index - 12 };
            2 * (u64::from_le_bytes(entry) >> (3 * cell) & 7) as u8 - cell as u8 % 2
        })
    };
    plain[8 * 2048..].as_chunks().0.iter().map(numbers).zip(distances).collect()
}

#[test]
fn the_depth8_maps_are_the_naive_ones() {
    let entries = depth8_entries();
    assert_eq!(entries.len(), 9489);
    assert_eq!(HashMap::from_iter(entries), naive::hash_distances(8));
}

#[test]
fn every_position_to_depth_11_gets_the_naive_smallest_solution() {
    let solver = Solver::open(&Tables::in_dir(shipped_dir())).unwrap();
    let distances = naive::hash_distances(11);
    for (&numbers, &distance) in &distances {
        let (mut cells, mut expected) = (numbers, String::new());
        for nearer in (0..distance).rev() {
            let step =
                (1..=4).find(|&step| distances.get(&naive::turn(cells, step)) == Some(&nearer));
            cells = naive::turn(cells, step.unwrap());
            expected += &step.unwrap().to_string();
        }
        assert_eq!(
            solver.solve(Position::from_numbers(numbers).unwrap()).unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn the_deep_table_has_the_known_counts() {
    assert_eq!(
        counts(TableKind::HashDeep)[9..],
        [17160, 47906, 133566, 370662, 1025094, 2821590, 7719150]
    );
}

#[test]
fn the_shipped_tables_fit_in_3_mib() {
    assert!(minmoves_tables::FILES.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= 3 << 20);
}
