//! `solve --hint`.

use serde_json::{Value, json};

use crate::support::{BOARD, Feed, GOAL, json_lines, minmoves, run};

const TOY: &str = "hash .b.ooo.yyggy.gbb.rrr. --to .yyy.bbb.ooo.rrr.ggg.";

fn reply(words: &str, position: &str) -> Value {
    json_lines(&minmoves(&format!("solve {words} --json")).feed(position).clean()).remove(0)
}

#[test]
fn asking_again_and_again_follows_the_first_shortest_solution() {
    for words in [
        "grid",
        "hash",
        "hash --metric spin",
        "hash --to any",
        "hash --metric spin --to yy.ccc.vvv.y.ggg.rrr.",
    ] {
        let mut position = run(&format!("scramble {} --seed 26", &words[..4])).clean();
        let turns = reply(&format!("{words} --words"), &position)["words"].clone();
        for turn in turns.as_array().unwrap() {
            let solved = reply(words, &position);
            let expected = json!({
                "position": solved["position"], "distance": solved["distance"], "words": [turn],
            });
            assert_eq!(reply(&format!("{words} --hint"), &position), expected);
            position = turn["position"].as_str().unwrap().into();
        }
        let last = reply(&format!("{words} --hint"), &position);
        assert_eq!((&last["distance"], &last["words"]), (&json!(0), &json!([])));
    }
}

#[test]
fn the_text_has_the_moves_left_and_one_turn() {
    let turn = "    start                          .b.ooo.yyggy.gbb.rrr.\n \
                1. right wheel clockwise, 1 step  .b.ooo.yyy.gbb.rrr.gg\n";
    for (options, top) in [
        ("", "5 moves left"),
        ("--words", "5 moves left"),
        ("--metric spin", "4 spins left"),
        ("--next", "next: 2\n5 moves left"),
    ] {
        assert_eq!(run(&format!("solve {TOY} --hint {options}")).clean(), format!("{top}\n{turn}"));
    }
    assert!(
        run(&format!("solve hash {GOAL} --hint")).clean().starts_with("0 moves: already solved\n")
    );
    assert_eq!(reply("grid --hint --next", BOARD)["next"], json!(["D0", "D4"]));
    run(&format!("solve {TOY} --hint --all")).saying(2, "cannot be used with");
}

#[test]
fn the_pictures_are_the_first_two_of_the_solution() {
    let pictures = |words: &str| {
        let out = run(&format!("solve {words} --show")).clean();
        Vec::from_iter(out.trim_end().split("\n\n").skip(2).step_by(2).map(String::from))
    };
    for start in [TOY, &format!("grid {BOARD}")] {
        assert_eq!(
            pictures(&format!("{start} --hint")),
            pictures(&format!("{start} --words"))[..2]
        );
        assert!(!run(&format!("solve {start} --hint --show")).clean().contains("Solved"));
    }
    assert_eq!(pictures(&format!("hash {GOAL} --hint")).len(), 1);
    let last = run("solve hash yy.ccc.vvv.y.ggg.rrr. --hint --show").clean();
    assert!(last.contains("After the turn: left wheel counter-clockwise, 1 step. Solved."));
}

#[test]
fn a_blank_line_ends_each_reply_of_a_conversation() {
    let one = run(&format!("solve grid {BOARD} --hint")).clean();
    let outcome = minmoves("solve grid --hint --lines").feed(&format!("{BOARD}\nhello\n{BOARD}\n"));
    assert_eq!(outcome.saying(1, "line 2"), format!("{one}\nINVALID\n\n{one}\n"));
}
