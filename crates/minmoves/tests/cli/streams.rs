//! Pipes that pause, close or fill.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::{BOARD, Feed, GOAL, minmoves, run};

/// Only a hung program takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The lines of a stream, as they come.
fn lines_of(stream: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    lines
}

/// Says each thing, and waits for its lines of reply before going on.
fn converse(words: &str, turns: &[(String, usize, &str)]) {
    let mut child = minmoves(words).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let replies = lines_of(child.stdout.take().unwrap());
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
fn with_lines_and_json_the_reply_alone_holds_an_error() {
    let outcome = minmoves("solve hash --lines --json").feed(&"hello\n".repeat(800));
    assert_eq!((outcome.status, &*outcome.err), (1, ""));
    assert_eq!(outcome.out.matches(r#"{"error":"line "#).count(), 800);
}

/// The user's end of a new terminal, and the program's.
#[cfg(unix)]
fn open_terminal(columns: u16) -> [std::fs::File; 2] {
    use std::os::fd::FromRawFd;
    use std::ptr::null_mut;

    let mut ends = [0; 2];
    let mut size = libc::winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: `openpty` fills in two new descriptors, which nothing else owns.
    unsafe {
        let status =
            libc::openpty(&mut ends[0], &mut ends[1], null_mut(), null_mut(), &raw mut size);
        assert_eq!(status, 0);
        ends.map(|descriptor| std::fs::File::from_raw_fd(descriptor))
    }
}

#[test]
#[cfg(unix)]
fn the_progress_line_fits_in_one_row() {
    for columns in [20, 60] {
        let [screen, terminal] = open_terminal(columns);
        let mut never_found = minmoves("scramble hash --to aaaaaaaaaaaaaaaaaaaaa -d 1 --seed 1");
        let mut child = never_found.stderr(terminal).spawn().unwrap();
        let mut row = Vec::new();
        BufReader::new(&screen).read_until(b'\r', &mut row).unwrap();
        assert!(row.starts_with(b"looking [") && row.len() <= columns.into(), "{row:?}");
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_is_told_what_is_awaited_and_what_is_no_case() {
    let [mut keyboard, terminal] = open_terminal(80);
    let mut child = minmoves("solve hash").stdin(terminal).spawn().unwrap();
    let messages = lines_of(child.stderr.take().unwrap());
    assert!(messages.recv_timeout(PATIENCE).unwrap().starts_with("waiting for positions"));
    keyboard.write_all(b"hello\n").unwrap();
    assert!(messages.recv_timeout(PATIENCE).unwrap().contains(r#"no case: "hello" has 5 letters"#));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_reply_is_written_as_it_grows() {
    // Every solution with its pictures, which is over 20 MB.
    let mut child = minmoves("solve grid --all --show --threads 1").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"BGGWWG GGBBBG WGWWWW GBBBBW\n").unwrap();
    let mut stdout = child.stdout.take().unwrap();
    stdout.read_exact(&mut [0]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let heap = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    let heap_kib: u64 = heap.trim_end_matches("kB").trim().parse().unwrap();
    let len = std::io::copy(&mut stdout, &mut std::io::sink()).unwrap();
    child.wait().unwrap();
    assert!(len > 20_000_000 && heap_kib < 8_000, "{len} bytes, {heap_kib} KiB");
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_long_file_starts_threads() {
    for words in ["judge grid --threads 3", "solve grid --threads 3"] {
        let mut child = minmoves(words).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let replies = lines_of(child.stdout.take().unwrap());
        let mut threads_after = |boards: usize| {
            stdin.write_all(format!("{BOARD}\n").repeat(boards).as_bytes()).unwrap();
            for _ in 0..boards {
                replies.recv_timeout(PATIENCE).unwrap();
            }
            std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count()
        };
        assert_eq!(threads_after(1), 1);
        // The main thread waits for the three that work.
        assert!((2..=4).contains(&threads_after(20_000)));
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_ends_the_run_while_another_thread_waits_for_input() {
    // Unlike a pipe, a socket can be closed while another test's new process holds a copy of it.
    let (replies, stdout) = std::os::unix::net::UnixStream::pair().unwrap();
    let stdout = std::os::fd::OwnedFd::from(stdout);
    let mut child = minmoves("judge grid --threads 4").stdout(stdout).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let boards = format!("{BOARD}\n").repeat(10_000);
    thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(boards.as_bytes()).unwrap());
        assert_eq!(BufReader::new(&replies).lines().nth(9_999).unwrap().unwrap(), "Case 10000: 2");
    });
    replies.shutdown(std::net::Shutdown::Read).unwrap();
    writeln!(stdin, "{BOARD}").unwrap();
    let ended = lines_of(child.stderr.take().unwrap()).recv_timeout(PATIENCE);
    assert_eq!(ended, Err(mpsc::RecvTimeoutError::Disconnected));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_mistyped_first_case_is_answered_at_once() {
    converse("solve hash", &[("yy.ccc.vvv.y.ggg.rrr\n".into(), 1, "INVALID")]);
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
#[cfg(unix)]
fn a_closed_pipe_does_not_hide_an_error_that_was_told() {
    for command in ["judge grid", "solve grid", "apply grid -m L0"] {
        let script = format!(
            "{{ echo X{}; yes {BOARD}; }} | minmoves {command} | head -n 1; exit ${{PIPESTATUS[1]}}",
            &BOARD[1..]
        );
        crate::support::shell(&script).feed("").saying(1, "line 1, case 1");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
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
    use crate::support::shell;

    let out = shell("minmoves check hash tests/samples/hash.in - <&-").feed("").saying(4, "");
    assert_eq!(out.matches("missing line: got nothing").count(), 3);
}

#[test]
fn many_threads_print_what_one_does() {
    for (words, scramble) in [
        ("solve grid --all", "grid -n 3000"),
        // Some jobs here are too long to hold, and wait for their turn to write.
        ("solve grid --all --words", "grid -n 300"),
        ("solve hash --all --metric spin", "hash -n 300"),
        ("solve hash --next --metric spin --to any", "hash -d 0..16 -n 2000"),
    ] {
        let input = run(&format!("scramble {scramble} --seed 24")).clean();
        let on = |threads| minmoves(&format!("{words} --threads {threads}")).feed(&input).clean();
        assert!(on(64) == on(1), "{words}");
    }
}
