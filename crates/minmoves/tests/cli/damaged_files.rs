//! Whatever lines of a judge file are lost, doubled or cut off, status 0 means that every case in it was
//! answered, or marked.

use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::{Feed, minmoves, run};

const FILES: usize = 400;

fn below(random: &mut impl Rng, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

/// A judge file of up to three of `cases`.
fn valid_file(cases: &[String], random: &mut impl Rng) -> Vec<String> {
    let count = below(random, 4);
    let mut lines = vec![count.to_string()];
    for _ in 0..count {
        lines.extend(cases[below(random, cases.len())].lines().map(String::from));
    }
    lines
}

fn damaged_file(cases: &[String], random: &mut impl Rng) -> Vec<String> {
    let mut lines = valid_file(cases, random);
    for _ in 0..=below(random, 3) {
        let Some(last) = lines.len().checked_sub(1) else { break };
        let start = below(random, last + 1);
        let end = last.min(start + below(random, 5));
        let cut = below(random, lines[start].len() + 1);
        match below(random, 5) {
            0 => drop(lines.drain(start..=end)),
            1 => drop(lines.splice(start..start, lines[start..=end].to_vec())),
            2 => lines[start].truncate(cut),
            3 => lines.truncate(start),
            _ => lines.extend(valid_file(cases, random)),
        }
    }
    lines
}

/// `is_whole` tells a line of a case from a count or a stump.
fn check(puzzle: &str, lines_per_case: usize, is_whole: fn(&str) -> bool) {
    let file = run(&format!("scramble {puzzle} -d 0..9 -n 50 --seed 29")).clean();
    let lines = Vec::from_iter(file.lines().skip(1));
    let cases = Vec::from_iter(lines.chunks(lines_per_case).map(|case| case.join("\n")));
    let dir = tempfile::tempdir().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(29);
    let mut accepted = 0;
    for _ in 0..FILES {
        let lines = damaged_file(&cases, &mut random);
        let file = lines.join("\n") + "\n";
        let judged = minmoves(&format!("judge {puzzle}")).feed(&file);
        fs::write(dir.path().join("output"), &judged.out).unwrap();
        let checked = minmoves(&format!("check {puzzle} - output")).current_dir(&dir).feed(&file);
        if judged.status != 0 {
            assert_eq!([judged.status, checked.status], [1, 1], "{file}");
            continue;
        }
        accepted += 1;
        let whole = Vec::from_iter(lines.iter().map(String::as_str).filter(|line| is_whole(line)));
        let count = whole.len().div_ceil(lines_per_case);
        let clean = format!("{count}\n{}", whole.join("\n"));
        assert_eq!(judged.out, minmoves(&format!("judge {puzzle}")).feed(&clean).clean(), "{file}");
        assert!(checked.saying(0, "").ends_with(&format!(": {count} right, 0 wrong\n")), "{file}");
    }
    assert!((FILES / 20..FILES / 2).contains(&accepted), "{accepted}");
}

#[test]
fn of_the_grid() {
    check("grid", 4, |line| line.len() == 6);
}

#[test]
fn of_colour_hash() {
    check("hash", 1, |line| line.split_whitespace().count() == 24);
}
