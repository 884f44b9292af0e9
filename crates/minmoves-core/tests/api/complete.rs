//! Tests that need the complete table. `.ci/run` builds it and names its folder in `COMPLETE_TABLES`.

use std::collections::HashSet;
use std::path::PathBuf;

use minmoves_core::hash::{Position, Solver};
use minmoves_core::layout::complete::{self, PLANE_LEN, ROW_LEN};
use minmoves_core::layout::{Filter, Mirrors};
use minmoves_core::{Puzzle, Solve, TableKind, Tables};
use minmoves_store::Table;

use crate::cases::check_cases;
use crate::page::{self, TableFile};
use crate::support::{HASH_CASES, Random, cases, shipped, shipped_dir};

fn dir() -> PathBuf {
    std::env::var_os("COMPLETE_TABLES").expect("COMPLETE_TABLES names a folder").into()
}

/// With the library's ranking, which is quick enough for millions of positions.
fn remainder(table: &Table, position: Position) -> usize {
    let mirrors = Mirrors::of(position);
    let position = mirrors.positions()[complete::image_with_row(mirrors)];
    let at = 2 * complete::triangle_rank(position);
    let row = u16::from_le_bytes(
        *table.stored(at / ROW_LEN).unwrap()[at % ROW_LEN..].first_chunk().unwrap(),
    );
    let (group, order) = complete::column(position);
    let planes = &table.stored(18 + usize::from(row)).unwrap()[2 * PLANE_LEN * group..];
    let bit = |plane: usize| usize::from(planes[PLANE_LEN * plane + order / 8] >> (order % 8) & 1);
    bit(0) + 2 * bit(1) - 1
}

#[test]
#[ignore = "needs the complete table"]
fn the_shipped_frontiers_are_those_of_the_complete_table() {
    let table = Table::open(&dir().join("hash-complete.zst")).unwrap();
    let depth8 = TableFile::read(&shipped_dir().join("hash-depth8.zst")).depth8_entries();
    let deep = zstd::decode_all(&shipped(TableKind::HashDeep)[..]).unwrap();
    let deep_counts = Tables::in_dir(shipped_dir()).info(TableKind::HashDeep).unwrap().counts;

    let (mut filter, mut frontier) = (Filter::new(deep.len() / 8), HashSet::from([Position::GOAL]));
    for (distance, &deep_count) in deep_counts.iter().enumerate().skip(1) {
        // The complete table alone decides which neighbours lie one further out.
        frontier = (frontier.iter())
            .flat_map(|position| {
                Position::MOVES.iter().map(|&step| Mirrors::of(position.apply(step)).least())
            })
            .filter(|&position| remainder(&table, position) == distance % 3)
            .collect();
        let images = |&position: &Position| HashSet::from(Mirrors::of(position).positions());
        if distance <= 8 {
            let listed = depth8.iter().filter(|entry| entry.1 == distance).map(|entry| entry.0);
            let key = |position: Position| page::key(page::cells(position.numbers()));
            assert_eq!(
                HashSet::<u64>::from_iter(listed),
                frontier.iter().flat_map(images).map(key).collect()
            );
        } else {
            assert_eq!(deep_count, table.header().counts[distance]);
            assert_eq!(
                deep_count,
                frontier.iter().map(|position| images(position).len() as u64).sum()
            );
            frontier.iter().for_each(|&position| filter.insert(position, distance));
        }
    }
    assert!(filter.to_bytes() == deep);
}

#[test]
#[ignore = "needs the complete table"]
fn walking_gives_the_answers_of_searching() {
    assert!(
        Tables::in_dir(dir()).verify(TableKind::HashComplete).unwrap().compressed_bytes
            <= 400_000_000
    );
    let walker = Solver::open(&Tables::in_dir(dir())).unwrap();
    let searcher = Solver::open(&Tables::in_dir(shipped_dir())).unwrap();
    for batch_len in [1, u64::MAX] {
        walker.expect_batch(batch_len);
        check_cases::<Position>(&walker, HASH_CASES);
    }
    let mut random = Random::new(6);
    let positions = Vec::from_iter((0..20_000).map(|n| random.scramble(Position::GOAL, n % 300)));
    assert!(walker.solve_many(&positions).unwrap() == searcher.solve_many(&positions).unwrap());
    let farthest = walker.farthest().unwrap();
    assert_eq!(HashSet::<&Position>::from_iter(&farthest).len(), 622);
    assert!(farthest.iter().all(|&position| searcher.distance(position).unwrap() == 26));
}

#[test]
#[ignore = "needs the complete table"]
fn the_format_page_is_enough_to_read_the_complete_table() {
    let file = TableFile::read(&dir().join("hash-complete.zst"));
    let farthest = file.farthest_keys();
    assert!(farthest.len() == 622 && farthest.is_sorted());
    for case in cases::<Position>(HASH_CASES) {
        let cells = page::cells(case.position.numbers());
        assert_eq!(file.remainder(cells), case.distance % 3);
        assert_eq!(farthest.contains(&page::key(cells)), case.distance == 26);
    }
}
