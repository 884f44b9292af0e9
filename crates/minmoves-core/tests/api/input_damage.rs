//! One whole line dropped, doubled or replaced never gives wrong answers in silence, however the cases
//! wrap. `input_slips` has the slips within a line.

use minmoves_core::Puzzle;
use minmoves_core::grid::Board;
use minmoves_core::hash::Position;
use minmoves_core::input::{Event, Options};
use minmoves_core::scramble::{Scramble, Scrambler, seeds};

use crate::support::{Random, read};

const JUNK: [&str; 8] = ["", "x", "7", "0", "hello", "Sample Input 2", "#REF!", "BWG BWG"];

fn damage(lines: &mut Vec<String>, random: &mut Random) {
    let (at, other) = (random.below(lines.len()), random.below(lines.len()));
    match random.below(4) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, lines[at].clone()),
        2 => lines[at] = lines[other].clone(),
        _ => lines[at] = JUNK[random.below(JUNK.len())].into(),
    }
}

/// The cases of a file that is valid as a program with `scanf` sees it, with or without its count.
fn strictly<P: Puzzle>(lines: &[String], case_len: usize) -> Option<Vec<P>> {
    let words = Vec::from_iter(lines.iter().flat_map(|line| line.split_whitespace()));
    let (count, words) = words.split_at(words.len() % case_len);
    let cases = words.chunks(case_len).map(|case| case.join(" ").parse().ok());
    cases.collect::<Option<Vec<P>>>().filter(|cases| match count {
        [count] => count.parse() == Ok(cases.len()),
        _ => count.is_empty(),
    })
}

fn check<P: Scramble>(case_len: usize, line_lens: &[usize]) {
    let (mut random, mut options) = (Random::new(11), Options::default());
    let mut outcomes = [0; 3];
    for seed in 0..20_000 {
        let seeds = Vec::from_iter(seeds(seed).take(1 + random.below(4)));
        let cases = Scrambler::<P>::uniform().draw(&seeds).unwrap();
        let text = Vec::from_iter(cases.iter().map(P::to_string)).join(" ");
        let line_len = line_lens[random.below(line_lens.len())];
        let words = Vec::from_iter(text.split(' '));
        let mut lines = Vec::from_iter(words.chunks(line_len).map(|line| line.join(" ")));
        if (case_len == 24 && line_len != 24) || random.below(4) > 0 {
            lines.insert(0, cases.len().to_string());
        }
        damage(&mut lines, &mut random);

        options.stop_at_count = seed % 2 == 0;
        let (mut found, mut has_warning, mut has_error) = (Vec::new(), false, false);
        for event in read::<P>(lines.join("\n"), options) {
            match event {
                Event::Case(position) => found.push(position),
                Event::Notice(notice) if !notice.is_error() => has_warning = true,
                _ => has_error = true,
            }
        }
        // All that stands above a count is a title.
        let mut tops = (0..lines.len()).filter(|&top| top == 0 || lines[top].parse::<u8>().is_ok());
        let is_right = found == cases
            || tops.any(|top| strictly(&lines[top..], case_len).as_ref() == Some(&found));
        // A warning may cover a case that is lost or repeated whole, but never one put together anew.
        let is_unshifted = found.iter().all(|position| cases.contains(position));
        assert!(has_error || is_right || (has_warning && is_unshifted), "{lines:#?}\n{found:#?}");
        outcomes[if has_error { 2 } else { usize::from(has_warning) }] += 1;
    }
    assert!(outcomes.iter().all(|&times| times > 100), "{outcomes:?}");
}

#[test]
fn in_a_grid_file() {
    check::<Board>(4, &[1, 2, 4]);
}

#[test]
fn in_a_colour_hash_file() {
    check::<Position>(24, &[1, 4, 12, 24, 24]);
}
