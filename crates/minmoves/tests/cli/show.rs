use crate::support::{Feed, minmoves, run};

const PICTURES: [(&str, &str); 2] = [
    ("apply hash goal --moves 1234 --show", include_str!("../snapshots/hash.txt")),
    (
        "apply grid --moves L0,R2,U1,D5 --show WWWWWW/BGGGGB/WGGGGW/BBBBBB",
        include_str!("../snapshots/grid.txt"),
    ),
];

#[test]
fn the_pictures_match_their_snapshots_and_fit_80_columns() {
    for (words, snapshot) in PICTURES {
        assert_eq!(run(words).clean(), snapshot);
        assert!(snapshot.lines().all(|line| line.len() <= 80));
    }
}

#[test]
fn colour_adds_nothing_but_escape_codes() {
    for (words, snapshot) in PICTURES {
        let coloured =
            minmoves(&format!("{words} --color always")).env("NO_COLOR", "1").feed("").clean();
        assert!(coloured.contains("\x1B[48;5;"));
        let plain: String = format!("m{coloured}")
            .split('\x1B')
            .map(|part| part.split_once('m').unwrap().1)
            .collect();
        assert!(plain.lines().map(str::trim_end).eq(snapshot.lines()));
    }
}

#[test]
fn solve_draws_the_start_and_each_move() {
    let out = run("solve hash --show yy.ccc.vvv.y.ggg.rrr.").clean();
    assert!(out.starts_with("1 move: 3\n\nStart."));
    assert!(out.contains("Move 1 of 1: 3, left wheel counter-clockwise. Solved."));
    assert_eq!(out.matches("right").count(), 2);
}
