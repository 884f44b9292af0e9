use crate::support::{BOARD, Feed, GOAL, NO_SOLUTION, cases, depth8_only, minmoves, sample};

#[test]
fn the_samples_on_mapped_and_embedded_tables() {
    for (puzzle, aliases) in
        [("grid", "grid hdu3278"), ("hash", "hash uva704 colour-hash color-hash turnstile")]
    {
        let (input, output) = sample(puzzle);
        for name in aliases.split(' ') {
            assert_eq!(minmoves(&format!("judge {name} --strict")).feed(&input).clean(), output);
        }
        let embedded =
            minmoves(&format!("judge {puzzle} -")).env("MINMOVES_TABLES", "").feed(&input);
        if cfg!(feature = "embedded-tables") {
            assert_eq!(embedded.clean(), output);
        } else {
            embedded.saying(3, "the table is missing");
        }
    }
}

#[test]
fn a_long_file_keeps_its_order_on_any_number_of_threads() {
    let dir = depth8_only();
    for (puzzle, len) in [("grid", 120_000), ("hash", 12_000)] {
        let (mut input, mut expected) = (format!("{len}\n"), String::new());
        for (number, [position, distance, moves, _]) in (1..=len).zip(cases(puzzle).iter().cycle())
        {
            input += &format!("{position}\n");
            expected += &match (puzzle, moves.len()) {
                ("grid", _) => format!("Case {number}: {distance}\n"),
                (_, 0) => "PUZZLE ALREADY SOLVED\n".into(),
                (_, 1..=16) => format!("{moves}\n"),
                _ => format!("{NO_SOLUTION}\n"),
            };
        }
        for threads in [1, 2, 7] {
            assert!(
                minmoves(&format!("--threads {threads} judge {puzzle}")).feed(&input).clean()
                    == expected
            );
        }
        if puzzle == "hash" {
            assert!(
                minmoves("judge hash --tables").arg(dir.path()).feed(&input).clean() == expected
            );
        }
    }
}

#[test]
fn a_bad_case_keeps_its_line() {
    let input = format!("3\n{}\n{}\n{GOAL}\n", GOAL.replace('4', "6"), &GOAL[2..]);
    let out = minmoves("judge hash")
        .feed(&input)
        .saying(1, "error: standard input, line 3, case 2: found 23");
    assert_eq!(out, format!("{NO_SOLUTION}\nINVALID\nPUZZLE ALREADY SOLVED\n"));

    let input = format!("2\nB{}\n{BOARD}\n", &BOARD[1..]);
    let out = minmoves("judge grid")
        .feed(&input)
        .saying(1, "line 2, case 1: the board has 9 B, 8 W and 7 G");
    assert_eq!(out, "Case 1: INVALID\nCase 2: 2\n");
}

#[test]
fn a_wrong_count_is_an_error_for_judge_and_a_warning_for_solve() {
    for (count, expected) in [(0, ""), (1, "Case 1: 2\n"), (5, "Case 1: 2\nCase 2: 2\n")] {
        let input = format!("{count}\n{BOARD}\n{BOARD}\n");
        let message =
            format!("standard input, line 1: the count is {count}, but the number of cases is 2");
        let out = minmoves("judge grid").feed(&input).saying(1, &format!("error: {message}"));
        assert_eq!(out, expected);
        let out = minmoves("solve grid").feed(&input).saying(0, &format!("warning: {message}"));
        assert_eq!(out, "2 moves: D0 R2\n".repeat(2));
    }
    minmoves("judge grid").feed("").saying(1, "the file has no case");
    minmoves("judge grid").feed("5\n").saying(1, "the number of cases is 0");
    assert_eq!(minmoves("judge grid").feed("0\n").clean(), "");
}

#[test]
fn no_board_after_a_lost_row_gets_a_number() {
    let file = crate::support::run("scramble grid -n 40 --seed 3").clean();
    let mut lines = Vec::from_iter(file.lines());
    lines.remove(3);
    let outcome = minmoves("judge grid").feed(&lines.join("\n"));
    assert_eq!(outcome.err.lines().count(), 1);
    assert_eq!(outcome.saying(1, "lost or doubled"), "Case 1: INVALID\n");
}

#[test]
fn strict_mode_finds_crlf_among_exact_lines() {
    for (puzzle, case) in [("grid", BOARD), ("hash", GOAL)] {
        let cases = format!("{case}\n").repeat(5);
        let input = format!("12\n{cases}{case}\r\n{case}\r\n{cases}");
        let lenient = minmoves(&format!("judge {puzzle}")).feed(&input).clean();
        let strict = minmoves(&format!("judge {puzzle} --strict")).feed(&input);
        assert_eq!(strict.saying(1, "line 7: "), lenient);
    }
}

#[test]
fn only_a_byte_order_mark_is_called_one() {
    for (start, is_mark) in [("\u{feff}", true), ("\u{1f9e9}", false), ("\u{ff08}", false)] {
        let outcome = minmoves("judge grid --strict").feed(&format!("{start}Tests\n1\n{BOARD}\n"));
        assert_eq!(outcome.err.contains("byte order mark"), is_mark, "{outcome:?}");
        assert_eq!(outcome.saying(1, "line 1"), "Case 1: 2\n");
    }
}
