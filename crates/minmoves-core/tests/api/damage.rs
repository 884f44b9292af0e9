//! A damaged table gives the right answer or an error, and `verify` always finds the damage.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::time::UNIX_EPOCH;

use minmoves_core::grid::Board;
use minmoves_core::hash::{self, Position};
use minmoves_core::{Puzzle, Solve, TableKind, Tables};

use crate::support::{GRID_CASES, HASH_CASES, Random, cases, folder_with, shipped};

const HASH_KINDS: [TableKind; 2] = [TableKind::HashDepth8, TableKind::HashDeep];

/// Damages `file`, and gives the ranges that changed.
fn damage(file: &mut Vec<u8>, random: &mut Random) -> [Range<usize>; 2] {
    let len = file.len();
    let block = 1 << random.below(13);
    // The header and the index are small, so they get a share of their own.
    let at = match random.below(4) {
        0 => random.below(200),
        1 => len - block - random.below(len / 100),
        _ => random.below(len - block),
    };
    let other = random.below(len - block);
    let (here, there) = (at..at + block, other..other + block);
    match random.below(8) {
        0 => {
            file.truncate(at);
            return [at..len, 0..0];
        }
        1 | 2 => file[here.clone()].fill(0),
        3 | 4 => here.clone().zip(there.clone()).for_each(|(a, b)| file.swap(a, b)),
        _ => file[at] ^= 1 << random.below(8),
    }
    [here, there]
}

fn sweep<P: Puzzle>(kind: TableKind, kinds: &[TableKind], tsv: &'static str, copies: usize) {
    let ((dir, tables), whole) = (folder_with(kinds), shipped(kind));
    let mut disk = File::options().write(true).open(dir.path().join(kind.file_name())).unwrap();
    let mut save = |bytes: &[u8], ranges: &[Range<usize>]| {
        disk.set_len(bytes.len() as u64).unwrap();
        for range in ranges {
            disk.seek(SeekFrom::Start(range.start as u64)).unwrap();
            disk.write_all(bytes.get(range.clone()).unwrap_or_default()).unwrap();
        }
    };
    let mut cases = cases::<P>(tsv);
    cases.retain(|case| case.distance <= 21);
    let (mut random, mut tried, mut answered, mut refused) = (Random::new(kind as u64), 0, 0, 0);
    while tried < copies {
        let mut damaged = whole.clone();
        let ranges = damage(&mut damaged, &mut random);
        if damaged == whole {
            continue;
        }
        tried += 1;
        save(&damaged, &ranges);
        assert_eq!(tables.verify(kind).unwrap_err().kind(), kind);
        let case = &cases[random.below(cases.len())];
        match P::solver(&tables).and_then(|solver| solver.solve(case.position)) {
            Ok(moves) => {
                assert_eq!(moves.to_string(), case.smallest);
                answered += 1;
            }
            Err(error) => {
                assert!(error.kind() == kind && !error.is_missing());
                refused += 1;
            }
        }
        save(&whole, &ranges);
    }
    tables.verify(kind).unwrap();
    // A query reads only the frames that it needs.
    assert!(refused > 0 && answered > 0);
}

#[test]
fn of_the_grid_table() {
    sweep::<Board>(TableKind::Grid, &[TableKind::Grid], GRID_CASES, 2000);
}

#[test]
fn of_the_depth8_maps() {
    sweep::<Position>(TableKind::HashDepth8, &HASH_KINDS, HASH_CASES, 4000);
}

#[test]
fn of_the_deep_table() {
    sweep::<Position>(TableKind::HashDeep, &HASH_KINDS, HASH_CASES, 4000);
}

#[test]
fn only_an_absent_table_comes_from_the_embedded_copy() {
    let (dir, tables) = folder_with(&[]);
    assert!(hash::Solver::open(&tables).unwrap_err().is_missing());
    let tables: Tables = tables.or_embedded(minmoves_tables::FILES);
    assert_eq!(tables.info(TableKind::HashDeep).unwrap().path, None);

    let path = dir.path().join("hash-deep.zst");
    let assert_refused = |cause: &str| {
        let message = hash::Solver::open(&tables).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}: {cause}", path.display())), "{message}");
    };
    let mut newer = shipped(TableKind::HashDeep);
    newer[16] = 3;
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (shipped(TableKind::Grid), "it holds another table, grid.zst"),
        (newer, "its format version is 3, newer"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(cause);
    }
    fs::remove_file(&path).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere", &path).unwrap();
        assert_refused("No such file");
        fs::remove_file(&path).unwrap();
    }
    fs::create_dir(&path).unwrap();
    assert_refused("it is not a regular file");
}

/// Moves a file's time of modification, as a write does.
fn touch(path: &Path) {
    File::options().write(true).open(path).unwrap().set_modified(UNIX_EPOCH).unwrap();
}

#[test]
fn a_change_is_seen_after_its_solver_is_gone_and_others_have_been_opened() {
    let (dir, tables) = folder_with(&HASH_KINDS);
    let solve = || hash::Solver::open(&tables).unwrap().solve(Position::GOAL).unwrap();
    solve();
    tables.check_unchanged().unwrap();
    touch(&dir.path().join("hash-deep.zst"));
    for _ in 0..3 {
        let error = tables.check_unchanged().unwrap_err();
        assert!(error.has_changed() && error.kind() == TableKind::HashDeep);
        solve();
    }
}

#[test]
fn a_change_to_the_table_of_the_farthest_positions_is_seen() {
    let (dir, tables) = folder_with(&HASH_KINDS);
    let path = dir.path().join("hash-complete.zst");
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1/hash-complete.zst");
    fs::copy(released, &path).unwrap();
    let solver = hash::Solver::open(&tables).unwrap();
    solver.farthest().unwrap();
    touch(&path);
    assert_eq!(tables.check_unchanged().unwrap_err().kind(), TableKind::HashComplete);
}
