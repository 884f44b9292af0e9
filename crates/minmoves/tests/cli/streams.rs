//! Pipes that pause, close or fill.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::{BOARD, GOAL, minmoves, run};

/// Only a hung program takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Says each thing, and waits for its lines of reply before going on.
fn converse(words: &str, turns: &[(String, usize, &str)]) {
    let mut child = minmoves(words).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (said, lines, last) in turns {
        stdin.write_all(said.as_bytes()).unwrap();
        let reply: Vec<String> =
            (0..*lines).map(|_| replies.recv_timeout(PATIENCE).unwrap()).collect();
        assert_eq!(reply[lines - 1], *last);
    }
    drop(stdin);
    child.wait().unwrap();
}

#[test]
fn answers_are_flushed_when_the_input_pauses() {
    let solved = "0 moves: already solved";
    converse(
        "solve hash",
        &[
            (format!("{GOAL}\n"), 1, solved),
            ("1 2 3\n".into(), 1, "INVALID"),
            (format!("{GOAL}\r"), 1, solved),
        ],
    );
    converse(
        "judge grid --threads 3",
        &[
            (format!("20002\n{}\n", BOARD.replace(' ', "\n")), 1, "Case 1: 2"),
            (format!("{BOARD}\n").repeat(20_000), 20_000, "Case 20001: 2"),
            (format!("\n{BOARD}\n"), 1, "Case 20002: 2"),
        ],
    );
}

#[test]
fn with_lines_every_request_gets_its_reply_at_once() {
    for first in ["hello\n", "5\n", "\n", "# note\n"] {
        let good = "yy.ccc.vvv.y.ggg.rrr.\n";
        converse(
            "solve hash --lines",
            &[(first.into(), 1, "INVALID"), (good.into(), 1, "1 move: 3")],
        );
        converse("solve hash --lines --all", &[(first.into(), 2, ""), (good.into(), 2, "")]);
        converse(
            "apply hash -m 3 --lines",
            &[(first.into(), 1, "INVALID"), (good.into(), 1, GOAL)],
        );
    }
}

#[test]
fn a_mistyped_first_case_is_answered_at_once() {
    converse("solve hash", &[("bb.ooo.ppp.b.www.rrr.\n".into(), 1, "INVALID")]);
    converse("solve hash", &[(GOAL.replace('4', "x") + "\n", 1, "INVALID")]);
    converse("solve grid", &[("RRRRRR YYYYYY RRYYKK KKKKKK\n".into(), 1, "INVALID")]);
    converse("solve grid", &[("GWGGWW\nBBBBBW\nXXXXXX\nWGGGWW\n".into(), 1, "INVALID")]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in
        ["scramble grid -n 1000000000000 --seed 1", "solve grid --all BGGWWG GGBBBG WGWWWW GBBBBW"]
    {
        let mut child = minmoves(words).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    use crate::support::Feed;

    for words in [
        "judge hash",
        "solve hash .ccc.vvv.yyy.ggg.rrr.",
        "scramble hash",
        "tables list",
        "completions bash",
        "apply hash -m 1",
        "--help",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        minmoves(words).stdout(full).feed(GOAL).saying(3, "cannot write the output");
    }
}

#[test]
fn an_unreadable_file_is_named() {
    run("judge grid no-such-file").saying(3, "cannot read no-such-file");
    run("judge grid tests").saying(3, "cannot read tests");
}

#[test]
#[cfg(unix)]
fn a_closed_standard_input_reads_as_empty() {
    use crate::support::{Feed, shell};

    let out = shell("minmoves check hash tests/samples/hash.in - <&-").feed("").saying(4, "");
    assert_eq!(out.matches("missing line: got nothing").count(), 3);
}
