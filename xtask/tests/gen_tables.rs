//! The generator, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use minmoves_core::{TableKind, Tables};
use minmoves_store::{Table, Writer};

const NAMES: [&str; 3] = ["grid.zst", "hash-deep.zst", "hash-depth8.zst"];

fn gen_tables(dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["gen-tables", "--out"]).arg(dir).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn fail(command: &mut Command, message: &str) {
    let output = command.output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains(message),
        "{output:?}"
    );
}

fn contents(dir: &Path) -> [Vec<u8>; 3] {
    NAMES.map(|name| fs::read(dir.join(name)).unwrap())
}

fn has_temporary_file(dir: &Path) -> bool {
    fs::read_dir(dir)
        .unwrap()
        .any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with(".gen-tables-"))
}

#[test]
fn any_number_of_threads_gives_the_same_ordinary_files() {
    let parent = tempfile::tempdir().unwrap();
    let (one, three) = (parent.path().join("new folder/one"), parent.path().join("three"));
    let report = succeed(gen_tables(&one).args(["--threads", "1"]));
    assert!(
        report.contains("735,471") && report.contains("16,777,216") && report.contains("9,489"),
        "{report}"
    );
    succeed(gen_tables(&three).args(["--threads", "3"]));
    assert!(contents(&one) == contents(&three));

    fs::write(one.join("ordinary"), b"").unwrap();
    let permissions = |name| fs::metadata(one.join(name)).unwrap().permissions();
    assert_eq!(permissions("grid.zst"), permissions("ordinary"));
}

#[test]
fn check_fails_on_a_whole_table_with_one_wrong_entry() {
    let dir = tempfile::tempdir().unwrap();
    succeed(&mut gen_tables(dir.path()));
    succeed(gen_tables(dir.path()).arg("--check"));

    let path = dir.path().join("hash-deep.zst");
    let table = Table::from_bytes(fs::read(&path).unwrap()).unwrap();
    let header = table.header();
    let mut plain: Vec<u8> =
        (0..header.frame_count()).flat_map(|frame| table.stored(frame).unwrap()).copied().collect();
    plain[5000] ^= 1;
    let mut writer = Writer::with_version(fs::File::create(&path).unwrap(), header, 1).unwrap();
    writer.append(&header.encoding.encode(&plain, header.frame_len as usize).unwrap()).unwrap();
    writer.finish().unwrap();
    fail(
        gen_tables(dir.path()).arg("--check"),
        "hash-deep.zst: frame 1 is not what the generator makes",
    );
}

#[test]
fn check_gives_the_cause_of_damage_once() {
    let dir = tempfile::tempdir().unwrap();
    succeed(&mut gen_tables(dir.path()));
    let path = dir.path().join("hash-deep.zst");
    let mut bytes = fs::read(&path).unwrap();
    bytes[47_000] ^= 1;
    fs::write(&path, bytes).unwrap();
    fail(gen_tables(dir.path()).arg("--check"), "hash-deep.zst: frame 11 is damaged\n");
}

#[test]
fn a_killed_run_leaves_whole_tables_and_two_more_at_once_clear_up() {
    let dir = tempfile::tempdir().unwrap();
    succeed(&mut gen_tables(dir.path()));
    let before = contents(dir.path());
    while !has_temporary_file(dir.path()) {
        let mut child = gen_tables(dir.path()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() && !has_temporary_file(dir.path()) {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(contents(dir.path()) == before);
    }

    let mut children = [(); 2].map(|()| gen_tables(dir.path()).spawn().unwrap());
    while children.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        Tables::in_dir(dir.path()).verify(TableKind::HashDeep).unwrap();
    }
    assert!(children.iter_mut().all(|child| child.wait().unwrap().success()));
    assert!(contents(dir.path()) == before && !has_temporary_file(dir.path()));
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_disk_or_memory_leaves_the_old_tables() {
    let dir = tempfile::tempdir().unwrap();
    succeed(&mut gen_tables(dir.path()));
    let before = contents(dir.path());
    for (limit, flags, message) in
        [("-f 100", "", "cannot write"), ("-v 600000", "--complete", "not enough memory")]
    {
        let script = format!(
            r#"trap '' XFSZ; ulimit {limit}; exec "$0" gen-tables --threads 2 {flags} --out "$1""#
        );
        fail(
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_xtask")]).arg(dir.path()),
            message,
        );
        assert!(contents(dir.path()) == before && !has_temporary_file(dir.path()));
    }
}

#[test]
fn files_that_are_not_tables_are_neither_replaced_nor_deleted() {
    let dir = tempfile::tempdir().unwrap();
    let names = ["grid.zst", ".gen-tables-notes.txt", ".gen-tables-backup"];
    for name in names {
        fs::write(dir.path().join(name), "mine").unwrap();
    }
    let is_kept = |name: &&str| fs::read(dir.path().join(name)).unwrap() == b"mine";
    fail(&mut gen_tables(dir.path()), "grid.zst is not replaced");
    assert!(names.iter().all(is_kept) && fs::read_dir(&dir).unwrap().count() == 3);

    // A damaged table is replaced.
    let table = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/grid.zst")).unwrap();
    fs::write(dir.path().join("grid.zst"), &table[..1000]).unwrap();
    succeed(&mut gen_tables(dir.path()));
    assert!(names[1..].iter().all(is_kept));

    fs::write(dir.path().join("hash-complete.zst"), "junk").unwrap();
    fail(gen_tables(dir.path()).arg("--check"), "hash-complete.zst: it does not start like");
}
