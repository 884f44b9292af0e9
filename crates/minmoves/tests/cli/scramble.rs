use std::collections::HashSet;

use crate::support::{Feed, GOAL, depth8_only, json_lines, minmoves, run};

fn assert_at_distance(puzzle: &str, file: &str, count: usize, distance: u64) {
    let objects = json_lines(&minmoves(&format!("solve {puzzle} --json")).feed(file).clean());
    assert!(
        objects.len() == count && objects.iter().all(|object| object["distance"] == distance),
        "{objects:?}"
    );
    minmoves(&format!("judge {puzzle} --strict")).feed(file).clean();
}

#[test]
fn every_distance_works_and_no_other() {
    for (puzzle, works, greatest) in [("grid", 9, 9), ("hash", 25, 26)] {
        for distance in 0..=works {
            let file =
                run(&format!("scramble {puzzle} --distance {distance} -n 3 --seed 1")).clean();
            assert_at_distance(puzzle, &file, 3, distance);
        }
        for distance in [-1, greatest + 1] {
            run(&format!("scramble {puzzle} --distance {distance}"))
                .saying(2, &format!("0 to {greatest}"));
        }
    }
    let out = minmoves("scramble hash --distance 26 --tables").arg(depth8_only().path()).feed("");
    assert_eq!(out.saying(3, "gen-tables --complete"), "");
}

#[test]
#[ignore = "needs the complete table, in the folder that COMPLETE_TABLES names"]
fn distance_26_comes_from_the_complete_table() {
    let dir = std::env::var_os("COMPLETE_TABLES").unwrap();
    let scramble = |words| minmoves(words).arg("--tables").arg(&dir).feed("").clean();
    assert_at_distance("hash", &scramble("scramble hash --distance 26 -n 20 --seed 1"), 20, 26);
    let words = "scramble hash --distance 25 -n 20 --seed 1";
    assert_eq!(scramble(words), run(words).clean());
}

#[test]
fn a_seed_gives_the_same_file_in_every_release() {
    let words = [
        "grid",
        "grid -d 0",
        "grid -d 3",
        "grid -d 8",
        "hash",
        "hash -d 12",
        "hash -d 23",
        "hash -d 25",
    ];
    let files = words.map(|words| run(&format!("scramble {words} -n 2 --seed 704")).clean());
    assert_eq!(files.concat(), include_str!("../snapshots/scrambles.txt"));

    let words = ["hash", "hash -d 3..6", "grid", "grid -d 2..5"];
    let files = words.map(|words| run(&format!("scramble {words} --ties -n 4 --seed 704")).clean());
    assert_eq!(files.concat(), include_str!("../snapshots/ties.txt"));
}

#[test]
fn too_few_cases_for_a_range_get_a_warning() {
    let out =
        run("scramble hash -d 0..18 --seed 1").saying(0, "it takes -n 19 to reach distance 18");
    assert_eq!(out, format!("1\n{GOAL}\n"));
    run("scramble hash -d 0..5 --ties -n 2 --seed 1").saying(0, "it takes -n 3");
    run("scramble hash -d 0..5 --ties -n 3 --seed 1").clean();
}

#[test]
fn threads_and_tables_do_not_change_the_file() {
    let dir = depth8_only();
    for words in ["scramble hash -n 9000 --seed 2", "scramble hash -n 40 -d 22 --seed 2"] {
        let slow =
            minmoves(words).args(["--threads", "1", "--tables"]).arg(dir.path()).feed("").clean();
        assert!(slow == run(&format!("{words} --threads 3")).clean());
    }
}

#[test]
fn the_reported_seed_repeats_the_file() {
    let first = run("scramble grid -n 5");
    let seed = first.err.strip_prefix("seed: ").unwrap();
    assert_eq!(run(&format!("scramble grid -n 5 --seed {seed}")).clean(), first.out);
    assert_ne!(run("scramble grid -n 5").out, first.out);
}

#[test]
fn each_piece_is_as_likely_in_any_cell() {
    const CASES: usize = 33_000;
    // Within five standard deviations.
    let assert_share = |found: usize, share: f64| {
        let mean = CASES as f64 * share;
        assert!(
            (found as f64 - mean).abs() < 5.0 * (mean * (1.0 - share)).sqrt(),
            "{found}, not {mean}"
        );
    };
    let file = run(&format!("scramble hash -n {CASES} --seed 3")).clean();
    let positions: Vec<Vec<&str>> =
        file.lines().skip(1).map(|line| line.split(' ').collect()).collect();
    assert!(HashSet::<&Vec<&str>>::from_iter(&positions).len() > CASES - 5);
    for cell in 0..21 {
        let (piece, share) = if cell % 2 == 0 { ("4", 1.0 / 11.0) } else { ("3", 0.2) };
        assert_share(positions.iter().filter(|position| position[cell] == piece).count(), share);
    }
    let file = run(&format!("scramble grid -n {CASES} --seed 3")).clean();
    let letters: Vec<u8> = file.bytes().filter(u8::is_ascii_alphabetic).collect();
    for cell in 0..24 {
        assert_share(letters.chunks(24).filter(|board| board[cell] == b'B').count(), 1.0 / 3.0);
    }
}

#[test]
fn a_range_is_spread_evenly_and_ties_leave_out_the_distances_with_none() {
    for (words, count, distances, least_solutions) in [
        ("hash -d 0..18", 57, 0..=18, 1),
        ("hash -d 0..22 --ties", 60, 3..=22, 2),
        ("grid -d 0..9 --ties", 24, 2..=9, 2),
    ] {
        let file = run(&format!("scramble {words} -n {count} --seed 4")).clean();
        let solve = format!("solve {} --all --json", &words[..4]);
        let objects = json_lines(&minmoves(&solve).feed(&file).clean());
        assert_eq!(objects.len(), count);
        for (object, distance) in objects.iter().zip(distances.cycle()) {
            assert_eq!(object["distance"], distance);
            assert!(object["solutions"].as_array().unwrap().len() >= least_solutions);
        }
    }
    let same = |distance| run(&format!("scramble hash -n 5 --seed 5 -d {distance}")).clean();
    assert_eq!(same("12..12"), same("12"));

    let file = run("scramble hash --ties -n 50 --seed 6").clean();
    let all = minmoves("solve hash --all").feed(&file).clean();
    assert!(all.split("\n\n").all(|solutions| solutions.lines().count() > 1));

    run("scramble hash -d 0..2 --ties").saying(2, "below distance 3");
    run("scramble hash -d 5..3").saying(2, "the smaller first");
    run("scramble grid -d 5..10").saying(2, "0 to 9");
}

#[test]
#[cfg(target_os = "linux")]
fn threads_start_and_are_capped() {
    use std::io::Read;

    let mut child =
        minmoves("scramble hash -n 1000000000 --seed 1 --threads 2000").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 4 << 20]).unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((2..=9).contains(&threads), "{threads}");
}

#[test]
fn a_test_file_has_every_distance_few_repeats_and_no_telling_order() {
    for (puzzle, last) in [("grid", 9), ("hash", 18)] {
        let file = run(&format!("scramble {puzzle} --tests --seed 5")).clean();
        assert!(file.starts_with("1000\n"));
        let cases = json_lines(&minmoves(&format!("solve {puzzle} --json")).feed(&file).clean());
        let distances = Vec::from_iter(cases.iter().map(|case| case["distance"].as_u64().unwrap()));
        assert!((0..=last).all(|distance| distances.contains(&distance)));
        assert!(!distances.windows(6).any(|run| run.windows(2).all(|pair| pair[1] == pair[0] + 1)));

        let positions: std::collections::HashSet<_> =
            cases.iter().map(|case| &case["position"]).collect();
        assert!((960..1000).contains(&positions.len()), "{}", positions.len());
    }
    assert_eq!(run("scramble hash --tests -n 3 --seed 1").clean().lines().count(), 4);
    for words in ["--ties", "--distance 3"] {
        run(&format!("scramble hash --tests {words}")).saying(2, "cannot be used with");
    }
}

#[test]
fn a_test_file_has_a_tie_at_every_distance_and_place_between_every_pair_of_moves() {
    for seed in 1..=20 {
        let file = run(&format!("scramble hash --tests --seed {seed}")).clean();
        let mut ties = HashSet::new();
        for object in json_lines(&minmoves("solve hash --all --json").feed(&file).clean()) {
            let [first, second, ..] = &object["solutions"].as_array().unwrap()[..] else {
                continue;
            };
            let [first, second] = [first, second].map(|moves| moves.as_str().unwrap().as_bytes());
            let place = first.iter().zip(second).position(|(a, b)| a != b).unwrap();
            ties.insert((first.len(), place, [first[place], second[place]]));
        }
        for pair in [b"12", b"13", b"14", b"23", b"24", b"34"] {
            let least_left = if [b"13", b"24"].contains(&pair) { 3 } else { 8 };
            for distance in least_left..=16 {
                let has_tie = |place| ties.contains(&(distance, place, *pair));
                assert!(
                    (0..=distance - least_left).all(has_tie),
                    "seed {seed}, distance {distance}"
                );
            }
        }
    }
}
