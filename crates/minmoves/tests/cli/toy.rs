//! Other goals, spins, hints and words.

use std::collections::BTreeMap;
use std::fs;

use minmoves_core::Moves;
use minmoves_core::hash::{Colouring, Position};
use serde_json::{Value, json};

use crate::support::{BOARD, Feed, GOAL, json_lines, minmoves, repository, run};

/// For `any`: every second separator alike, and the five groups of three between them each alike.
fn is_goal(letters: &str, goal: &str) -> bool {
    let cells = letters.as_bytes();
    let is_tidy = cells.chunks_exact(4).all(|four| four == [cells[20], four[1], four[1], four[1]]);
    if goal == "any" { is_tidy } else { letters == goal }
}

#[test]
fn every_row_of_the_goal_cases() {
    let tsv = fs::read_to_string(repository("crates/minmoves-core/tests/cases/goals.tsv")).unwrap();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for line in tsv.lines().skip(1) {
        let row: [&str; 7] = Vec::from_iter(line.split('\t')).try_into().unwrap();
        groups.entry((row[0], row[1])).or_default().push(row);
    }
    assert_eq!(groups.len(), 15);
    for ((metric, goal), rows) in groups {
        let input = String::from_iter(rows.iter().map(|row| format!("{}\n", row[2])));
        let solve = |flags| {
            let words = format!("solve hash --json --metric {metric} --to {goal} {flags}");
            json_lines(&minmoves(&words).feed(&input).clean())
        };
        let (firsts, objects) = (solve(""), solve("--all --next"));
        assert_eq!((firsts.len(), objects.len()), (rows.len(), rows.len()));
        for ((row, first), object) in rows.iter().zip(firsts).zip(objects) {
            let [_, _, position, distance, moves, count, next] = *row;
            let distance: u8 = distance.parse().unwrap();
            assert_eq!(
                first,
                json!({ "position": position, "distance": distance, "moves": moves })
            );
            assert_eq!(object["next"], json!(Vec::from_iter(next.split_whitespace())));
            let all = object["solutions"].as_array().unwrap();
            let all = Vec::from_iter(all.iter().filter_map(Value::as_str));
            assert_eq!((all[0], &*all.len().to_string()), (moves, count));
            assert!(all.is_sorted_by(|a, b| a < b));
            for solution in all {
                let steps: Moves<Position> = solution.parse().unwrap();
                let end = position.parse::<Colouring>().unwrap().play(&steps);
                assert!(is_goal(&end.to_string(), goal), "{position} {solution}");
            }
        }
    }
}

#[test]
fn spins_read_back_in_apply() {
    let position = ".v.yyy.ccrrc.rvv.ggg.";
    assert_eq!(run(&format!("solve hash {position} --metric spin")).clean(), "4 spins: 2 3 2 33\n");
    let solved = minmoves(&format!("apply hash {position} -m")).arg("2 3 2 33").feed("").clean();
    assert_eq!(solved.trim_end(), GOAL);
    assert_eq!(run("apply hash goal -m 1 --letters").clean(), "yy.ccc.vvv.y.ggg.rrr.\n");
    assert_eq!(
        run("apply hash -m 3 --letters OO.YYY.BBB.O.GGG.RRR.").clean(),
        ".yyy.bbb.ooo.ggg.rrr.\n"
    );
}

#[test]
fn json_gives_the_position_as_it_was_written() {
    let input = format!("{GOAL}\nWYYYWBBBWRRR WKKKWGGGW\n");
    let objects = json_lines(&minmoves("solve hash --to any --json").feed(&input).clean());
    assert_eq!([0, 1].map(|n| &objects[n]["position"]), [GOAL, "wyyywbbbwrrrwkkkwgggw"]);
}

#[test]
fn a_wrong_piece_or_letter_says_what_to_do() {
    let (goal, wrong) = (".yyy.bbb.rrr.ooo.ggg.", ".yyy.bbb.rrr.ooo.ggb.");
    run(&format!("solve hash {goal}")).saying(1, "use --to");
    minmoves("solve hash --metric spin").feed(goal).saying(1, "use --to");
    run(&format!("apply hash -m 1 {goal}")).saying(1, "use --letters");
    run(&format!("solve hash {wrong} --to {goal}")).saying(1, r#"missing: 1 "g" triangle"#);
    run(&format!("solve hash {goal} --to short")).saying(1, "bad goal");
    let out = minmoves(&format!("solve hash --to {goal}")).feed(&format!("{wrong}\n{goal}\n"));
    assert_eq!(out.saying(1, "line 1, case 1: extra"), "INVALID\n0 moves: already solved\n");
}

#[test]
fn the_judges_numbers_are_named_as_the_cause_when_the_goal_is_in_other_letters() {
    let words = "solve hash --to .yyy.bbb.ooo.rrr.ggg.";
    let cause = "the position is in the judge's numbers, but the goal";
    assert_eq!(minmoves(words).feed(GOAL).saying(1, cause), "INVALID\n");
    run(&format!("{words} {GOAL}")).saying(1, cause);
    let out = run(&format!("solve hash --to yy.ccc.vvv.y.ggg.rrr. {GOAL}")).clean();
    assert_eq!(out, "1 move: 1\n");
}

#[test]
fn a_reading_that_starts_one_piece_off_is_named() {
    for goal in [".yyy.bbb.ooo.rrr.ggg.", "any"] {
        for toy in ["b.rgyoryo.g.gby.o.br.", "yyy.bbb.ooo.rrr.ggg..", "o.yyy.bbb.oo.rrr.ggg."] {
            run(&format!("solve hash {toy} --to {goal}")).saying(1, "seems to start one piece off");
        }
        // Two neighbours swapped.
        run(&format!("solve hash y.yy.bbb.ooo.rrr.ggg. --to {goal}")).saying(1, "extra: 1");
    }
}

#[test]
fn next_moves_for_both_puzzles() {
    assert_eq!(run(&format!("solve grid {BOARD} --next")).clean(), "next: D0 D4\n");
    assert_eq!(run(&format!("solve hash {GOAL} --next")).clean(), "next: none, already solved\n");
    let objects = json_lines(&run(&format!("solve hash {GOAL} --next --json")).clean());
    assert_eq!(objects[0]["next"], json!([]));
}

#[test]
fn words_take_a_line_for_each_turn_of_the_hand() {
    assert_eq!(
        run("solve grid BWWWWW GGGBBG WGGGGW BBBBBW --words").clean(),
        "2 moves: R1 R1\n    \
         start                 BWWWWW GGGBBG WGGGGW BBBBBW\n \
         1. row 1 right, 2 steps  BWWWWW BGGGGB WGGGGW BBBBBW\n"
    );
    let objects = json_lines(&run("solve hash .v.yyy.ccrrc.rvv.ggg. --words --json").clean());
    let last = json!({ "turn": "left wheel counter-clockwise, 2 steps", "position": ".ccc.vvv.yyy.ggg.rrr." });
    assert_eq!(objects[0]["words"][3], last);
}

#[test]
fn the_picture_has_the_users_letters_and_their_colours() {
    let out = run("solve hash bb.qqq.yyy.b.ggg.rrr. --to any --show --color always").clean();
    assert!(out.contains("\x1B[48;5;27m<B>") && out.contains(" <Q> "), "{out}");
    assert!(out.contains("Move 1 of 1: 1, left wheel clockwise. Solved."), "{out}");
}

#[test]
fn a_misread_toy_gets_advice_as_an_argument_and_in_a_file() {
    let numbering = "`minmoves solve --help` shows how the cells are numbered";
    for (position, goal, advice) in [
        ("gbgooogyyggyggbbgrrrg", "any", "two colours may share a letter"),
        ("gbgooogyyggyggbbgrrrg", ".yyy.bbb.ooo.rrr.ggg.", "two colours may share a letter"),
        (".b.ooo.yyggy.gbb.rrg.", ".yyy.bbb.ooo.rrr.ggg.", numbering),
    ] {
        run(&format!("solve hash {position} --to {goal}")).saying(1, advice);
        minmoves(&format!("solve hash --to {goal}")).feed(position).saying(1, advice);
    }
    run("solve hash --to .yyy.bbb.ooo.rrr.ggg.oob").saying(1, numbering);
    assert!(run("solve --help").clean().contains("7  8     20 19"));
}
