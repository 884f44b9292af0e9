//! `scramble` for someone who holds a toy.

use std::collections::HashMap;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::{Feed, depth8_only, json_lines, minmoves, run};

const AVENGER: &str = "wkkkwyyywgggwbbbwrrrw";
/// One odd separator and one odd triangle make 110 positions.
const SMALL_TOY: &str = "xxaaaaaaaaaaaaaaaaaaa";

/// Two random goals each with two, three and six colours.
fn goals() -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(39);
    let mut letter = |colours| char::from(b'a' + (random.next_u32() % colours) as u8);
    let goals = [2, 2, 3, 3, 6, 6].map(|colours| (0..21).map(|_| letter(colours)).collect());
    [&goals[..], &[AVENGER.into()]].concat()
}

fn solved(toy: &str, file: &str) -> Vec<serde_json::Value> {
    json_lines(&minmoves(&format!("solve hash {toy} --all --json")).feed(file).clean())
}

#[test]
fn each_position_is_at_its_distance_and_the_turns_lead_to_it() {
    for goal in goals() {
        for (metric, last) in [("step", 12), ("spin", 8)] {
            let toy = format!("--to {goal} --metric {metric}");
            let scramble = format!("scramble hash {toy} -d 0..{last} -n {} --seed 1", last + 1);
            let objects = solved(&toy, &run(&scramble).clean());
            let words = run(&format!("{scramble} --words")).clean();
            assert_eq!((objects.len(), words.split("\n\n").count()), (last + 1, last + 1));

            for (distance, (object, reply)) in objects.iter().zip(words.split("\n\n")).enumerate() {
                assert_eq!(object["distance"], distance);
                let position = object["position"].as_str().unwrap();
                let (length, turns) = reply.lines().next().unwrap().split_once(": ").unwrap();
                assert!(length.starts_with(&format!("{distance} ")), "{reply}");
                assert!(reply.trim_end().ends_with(position), "{reply}");

                let turns = turns.replace("already solved", "");
                let made =
                    if metric == "spin" { turns.split_whitespace().count() } else { turns.len() };
                assert!(made == distance && !turns.contains("333") && !turns.contains("444"));
                let mut apply = minmoves(&format!("apply hash --letters {goal} --moves"));
                assert_eq!(apply.arg(turns).feed("").clean().trim_end(), position);
            }
        }
    }
}

#[test]
fn with_no_distance_every_position_is_equally_likely() {
    const EACH: f64 = 400.0;
    let file = run(&format!("scramble hash --to {SMALL_TOY} -n 44000 --seed 1")).clean();
    let mut times = HashMap::new();
    for position in file.lines().skip(1) {
        *times.entry(position).or_insert(0.0) += 1.0;
    }
    assert_eq!(times.len(), 110);
    // With 109 degrees of freedom, chance goes over 165 less than once in a thousand seeds.
    let chi_squared: f64 = times.values().map(|found| (found - EACH) * (found - EACH) / EACH).sum();
    assert!(chi_squared < 165.0, "{chi_squared}");
}

#[test]
fn a_small_toy_gives_every_distance_that_it_has_and_refuses_the_next() {
    for metric in ["step", "spin"] {
        let toy = format!("--to {SMALL_TOY} --metric {metric}");
        let all = solved(&toy, &run(&format!("scramble hash {toy} -n 2000 --seed 1")).clean());
        let last = all.iter().map(|object| object["distance"].as_u64().unwrap()).max().unwrap();
        let file =
            run(&format!("scramble hash {toy} -d 0..{last} -n {} --seed 1", last + 1)).clean();
        assert!(
            solved(&toy, &file)
                .iter()
                .map(|object| &object["distance"])
                .eq(&Vec::from_iter(0..=last))
        );

        for distance in [last + 1, i64::MAX as u64] {
            let refused = run(&format!("scramble hash {toy} -d {distance} --seed 1"));
            assert_eq!(refused.saying(1, &format!("none turned up at distance {distance} in")), "");
        }
    }
    run("scramble hash --to aaaaaaaaaaaaaaaaaaaaa --ties").saying(1, "none turned up in");
}

#[test]
fn the_usual_goal_in_any_colours_has_known_greatest_distances() {
    for toy in ["", &format!("--to {AVENGER}")] {
        for (metric, greatest) in [("step", 26), ("spin", 17)] {
            let beyond = format!("scramble hash {toy} --metric {metric} -d {}", greatest + 1);
            run(&beyond).saying(2, &format!("the distances are 0 to {greatest}"));
        }
    }
    let mut hardest = minmoves(&format!("scramble hash --to {AVENGER} -d 26 --tables"));
    hardest.arg(depth8_only().path()).feed("").saying(3, "gen-tables --complete");
}

#[test]
#[ignore = "makes every try, which takes seconds"]
fn a_draw_that_misses_17_spins_says_that_there_are_such_positions() {
    let missed = run("scramble hash --metric spin -d 17 --seed 1");
    assert!(missed.err.contains("there are 7,534 positions"), "{missed:?}");
    missed.saying(1, "cargo xtask census hash --metric spin --farthest");
}

#[test]
#[ignore = "needs the complete table, in the folder that COMPLETE_TABLES names"]
fn a_toy_at_distance_26_comes_from_the_complete_table() {
    let dir = std::env::var_os("COMPLETE_TABLES").unwrap();
    // The second has one set of colours for its triangles, and another for its separators.
    for goal in [AVENGER, "wkykwygywgbgwbrbwrkrw"] {
        let mut scramble = minmoves(&format!("scramble hash --to {goal} -d 26 -n 5 --seed 1"));
        let file = scramble.arg("--tables").arg(&dir).feed("").clean();
        let objects = solved(&format!("--to {goal}"), &file);
        assert!(objects.iter().map(|object| &object["distance"]).eq(&[26; 5]));
    }
}

#[test]
fn ties_leave_out_the_near_distances_that_have_none() {
    for (toy, least) in [(format!("--to {AVENGER}"), 3), ("--metric spin".into(), 4)] {
        let file = run(&format!("scramble hash {toy} --ties -d 0..6 -n 4 --seed 1")).clean();
        let objects = solved(&toy, &file);
        assert_eq!(objects[0]["distance"], least);
        assert!(objects.iter().all(|object| object["solutions"].as_array().unwrap().len() > 1));
        let below = format!("scramble hash {toy} --ties -d {}", least - 1);
        run(&below).saying(2, &format!("below distance {least}"));
    }
}

#[test]
fn a_picture_shows_only_the_position_and_changes_no_seed() {
    for (puzzle, legend) in [("hash", "a yellow triangle"), ("grid", "B is black")] {
        let plain = run(&format!("scramble {puzzle} -d 7 --seed 3")).clean();
        let position = Vec::from_iter(plain.lines().skip(1)).join(" ");
        let shown = run(&format!("scramble {puzzle} -d 7 --seed 3 --show")).clean();
        let [line, shown_legend, picture] = Vec::from_iter(shown.split("\n\n"))[..] else {
            panic!("{shown}")
        };
        assert!(line == position && shown_legend.contains(legend), "{shown}");
        let applied = run(&format!("apply {puzzle} {position} --show")).clean();
        assert!(picture.lines().count() >= 7 && applied.contains(picture));
    }
}

#[test]
fn a_seed_gives_the_same_toy_scrambles_on_any_threads_and_in_every_release() {
    let words =
        ["", "-d 5..6", "-d 22", "--metric spin -d 6 --words", "--metric spin -d 14 --ties"];
    for threads in [1, 3] {
        let scramble = format!("scramble hash --to {AVENGER} -n 2 --seed 704 --threads {threads}");
        let files = words.map(|words| run(&format!("{scramble} {words}")).clean());
        assert_eq!(files.concat(), include_str!("../snapshots/toys.txt"));
    }
}

#[test]
fn wrong_usage_and_bad_goals() {
    run("scramble hash --to any").saying(2, "write the solved toy out");
    run(&format!("scramble hash --to {AVENGER} -d -1")).saying(2, "below 0");
    for option in [&format!("--to {AVENGER}"), "--metric spin", "--words"] {
        run(&format!("scramble grid {option}")).saying(2, "is for hash");
        run(&format!("scramble hash --tests {option}")).saying(2, "cannot be used with");
    }
    run("scramble hash --tests --show").saying(2, "cannot be used with");
    for goal in ["abc", "abcdefgabcdefgabcdefg"] {
        let refused = run(&format!("scramble hash --to {goal}"));
        assert_eq!(refused, run(&format!("solve hash {AVENGER} --to {goal}")));
        refused.saying(1, "bad goal");
    }
}
