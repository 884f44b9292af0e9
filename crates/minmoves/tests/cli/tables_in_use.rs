//! A table that changes on disk while it is in use gives right answers, or status 3.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use crate::support::{Feed, Outcome, copy_tables, minmoves, run, shell};

const TABLES: [(&str, &str); 3] =
    [("grid", "grid.zst"), ("hash", "hash-depth8.zst"), ("hash", "hash-deep.zst")];

fn zero_in_place(path: &Path) {
    let zeros = vec![0; fs::metadata(path).unwrap().len() as usize];
    File::options().write(true).open(path).unwrap().write_all_at(&zeros, 0).unwrap();
}

fn cut_short(path: &Path) {
    File::create(path).unwrap();
}

fn copy_over(path: &Path) {
    fs::write(path, fs::read(path).unwrap()).unwrap();
}

fn rename_over(path: &Path) {
    fs::copy(path, path.with_extension("new")).unwrap();
    fs::rename(path.with_extension("new"), path).unwrap();
}

/// As `cp -p` does, given a damaged copy of the same length and time.
fn damage_and_put_the_time_back(path: &Path) {
    let modified = fs::metadata(path).unwrap().modified().unwrap();
    let mut bytes = fs::read(path).unwrap();
    let len = bytes.len();
    bytes[len / 4..len / 2].fill(0);
    fs::write(path, bytes).unwrap();
    File::open(path).unwrap().set_modified(modified).unwrap();
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

fn link(path: &Path) {
    fs::hard_link(path, path.with_extension("link")).unwrap();
}

/// Gives the command `before`, changes a table once there is a first answer, and gives it `after`.
fn change_midway(
    words: &str,
    table: &str,
    change: fn(&Path),
    before: &str,
    after: &str,
) -> Outcome {
    let dir = tempfile::tempdir().unwrap();
    copy_tables(&TABLES.map(|(_, name)| name), dir.path());
    let path = dir.path().join(table);
    // As an installed table is, so that a change within one tick of the clock shows.
    File::open(&path).unwrap().set_modified(UNIX_EPOCH).unwrap();
    // The time of the last status change cannot be set, so its tick has to pass.
    thread::sleep(Duration::from_millis(20));

    let mut child = minmoves(words).env("MINMOVES_TABLES", dir.path()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let mut out = String::new();
    let (tell_changed, changed) = std::sync::mpsc::channel();
    thread::scope(|scope| {
        // The program may rightly end without reading it all.
        scope.spawn(move || {
            stdin.write_all(before.as_bytes()).ok();
            changed.recv().unwrap();
            stdin.write_all(after.as_bytes()).ok();
        });
        stdout.read_line(&mut out).unwrap();
        change(&path);
        tell_changed.send(()).unwrap();
        stdout.read_to_string(&mut out).unwrap();
    });
    let ended = child.wait_with_output().unwrap();
    let err = String::from_utf8(ended.stderr).unwrap();
    Outcome { status: ended.status.code().unwrap(), out, err }
}

/// One a line, with no count.
fn positions(puzzle: &str, count: usize) -> String {
    let file = run(&format!("scramble {puzzle} -n {count} --seed 29")).clean();
    minmoves(&format!("apply {puzzle} --moves=")).feed(&file).clean()
}

#[test]
fn in_a_conversation() {
    for (puzzle, table) in TABLES {
        let words = format!("solve {puzzle} --lines");
        let request = positions(puzzle, 1);
        let reply = minmoves(&words).feed(&request).clean();
        for change in [zero_in_place, cut_short, copy_over, damage_and_put_the_time_back] {
            let outcome = change_midway(&words, table, change, &request, &request);
            assert_eq!(outcome.saying(3, &format!("{table}: the file changed")), reply);
        }
        for change in [rename_over, make_read_only, link] {
            let outcome = change_midway(&words, table, change, &request, &request);
            assert_eq!(outcome.clean(), reply.repeat(2));
        }
    }
}

#[test]
fn in_a_batch() {
    for (puzzle, table) in TABLES {
        let words = format!("solve {puzzle}");
        let cases = positions(puzzle, 6000);
        let right = minmoves(&words).feed(&cases).clean().repeat(2);
        for change in [zero_in_place, cut_short, copy_over] {
            let out = change_midway(&words, table, change, &cases, &cases).saying(3, "renaming");
            assert!(right.starts_with(&out), "{table}");
        }
    }
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "macOS does not tell the cause")]
fn a_bus_error_from_elsewhere_is_not_blamed_on_a_table() {
    let script = "ulimit -c 0; exec minmoves solve grid --lines";
    let mut child = shell(script).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(positions("grid", 1).as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    shell(&format!("kill -BUS {}", child.id())).feed("").clean();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(libc::SIGBUS));
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "");
}
