//! Where tables come from, and what happens when they are wrong.

use std::fs;

use crate::support::{
    BOARD, Feed, copy_tables, depth8_only, json_lines, minmoves, repository, run,
};

#[test]
fn list_and_verify_describe_each_table() {
    let listed = json_lines(&run("tables list --json").clean());
    assert_eq!(listed[1]["name"], "hash-depth8.zst");
    assert_eq!([0, 1, 2].map(|table| &listed[table]["format_version"]), [1, 2, 1]);
    assert_eq!(listed[1]["counts"], serde_json::json!([1, 4, 12, 34, 96, 272, 770, 2180, 6120]));
    assert_eq!(listed[0]["raw_bytes"], 1 << 24);
    assert!(run("tables list").clean().contains("735471 one-colour masks"));
    assert_eq!(run("tables verify").clean().matches(": ok").count(), listed.len());
}

#[test]
fn verify_names_a_missing_table_and_its_cost() {
    let dir = tempfile::tempdir().unwrap();
    copy_tables(&["grid.zst", "hash-depth8.zst"], dir.path());
    let out = minmoves("tables verify --tables").arg(dir.path()).feed("").clean();
    let [_, _, third] = Vec::from_iter(out.lines())[..] else { panic!("{out}") };
    assert!(third.contains("hash-deep.zst: the table is missing") && third.contains("slowly"));
}

#[test]
fn a_named_folder_is_the_only_source() {
    let dir = depth8_only();
    let solve = || minmoves(&format!("solve grid {BOARD}"));
    solve().arg("--tables").arg(dir.path()).feed("").saying(3, "grid.zst: the table is missing");
    let absent = r#"MINMOVES_TABLES names "nowhere", but that folder does not exist"#;
    solve().env("MINMOVES_TABLES", "nowhere").feed("").saying(3, absent);
    solve().args(["--tables", "Cargo.toml"]).feed("").saying(3, "which is not a folder");
    solve()
        .env("MINMOVES_TABLES", dir.path())
        .arg("--tables")
        .arg(repository("tables"))
        .feed("")
        .clean();
    minmoves("tables verify --tables")
        .arg(dir.path())
        .feed("")
        .saying(3, "grid.zst: the table is missing");
}

#[test]
fn what_came_before_the_damage_is_still_printed() {
    let dir = tempfile::tempdir().unwrap();
    let mut bytes = fs::read(repository("tables/grid.zst")).unwrap();
    let len = bytes.len();
    bytes[len / 8..len / 2].fill(0);
    fs::write(dir.path().join("grid.zst"), bytes).unwrap();

    let boards = run("scramble grid -n 20 --seed 1").clean();
    let input = boards.replacen("20\n", &format!("21\n{}\n", BOARD.replace('B', "X")), 1);
    let outcome = minmoves("judge grid --tables").arg(dir.path()).feed(&input);
    assert!(outcome.err.contains("line 2"), "{outcome:?}");
    assert_eq!(outcome.saying(3, "grid.zst: frame"), "Case 1: INVALID\n");
}

#[test]
fn damage_has_status_3_and_no_wrong_answer() {
    let dir = tempfile::tempdir().unwrap();
    for (name, puzzle) in
        [("grid.zst", "grid"), ("hash-depth8.zst", "hash"), ("hash-deep.zst", "hash")]
    {
        copy_tables(&["grid.zst", "hash-depth8.zst", "hash-deep.zst"], dir.path());
        let mut bytes = fs::read(dir.path().join(name)).unwrap();
        bytes[40_000..44_096].fill(0);
        fs::write(dir.path().join(name), bytes).unwrap();

        // A bad case reads no table, so its line must come before the failure.
        let positions = run(&format!("scramble {puzzle} -n 3000 --seed 1")).clean();
        let input = positions.replacen("3000\n", "3001\nthis is nonsense\n", 1);
        let solve = format!("solve {puzzle}");
        let out = minmoves(&solve)
            .arg("--tables")
            .arg(dir.path())
            .feed(&input)
            .saying(3, &format!("{name}: frame"));
        let whole = minmoves(&solve).feed(&input).saying(1, "line 2, case 1");
        assert!(out.starts_with("INVALID\n") && out.ends_with('\n'), "{out:?}");
        assert!(whole.starts_with(&out) && whole != out);
        minmoves("tables verify --tables")
            .arg(dir.path())
            .feed("")
            .saying(3, "cargo xtask gen-tables");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn odd_and_read_only_paths_work() {
    use std::os::unix::{ffi::OsStrExt, fs::PermissionsExt};

    let parent = tempfile::tempdir().unwrap();
    let dir = parent.path().join(std::ffi::OsStr::from_bytes(b"my \xFF tables"));
    copy_tables(&["grid.zst", "hash-depth8.zst"], &dir);
    fs::write(dir.join("input"), BOARD).unwrap();
    fs::set_permissions(&dir, fs::Permissions::from_mode(0o555)).unwrap();
    let out =
        minmoves("judge grid").arg(dir.join("input")).env("MINMOVES_TABLES", &dir).feed("").clean();
    assert_eq!(out, "Case 1: 2\n");
    assert_eq!(
        json_lines(&minmoves("tables list --json --tables").arg(&dir).feed("").clean()).len(),
        2
    );
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 3);
    fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[cfg(all(unix, feature = "embedded-tables"))]
fn installed_tables_come_before_embedded_ones() {
    use std::process::Command;

    let prefix = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = |name: &str| prefix.path().join(name);
    copy_tables(&["grid.zst"], &path("share/minmoves"));
    fs::create_dir(path("bin")).unwrap();
    fs::hard_link(crate::support::BINARY, path("bin/minmoves")).unwrap();
    std::os::unix::fs::symlink("bin/minmoves", path("link")).unwrap();
    let list = || {
        Command::new(path("link"))
            .args(["tables", "list", "--json"])
            .env_remove("MINMOVES_TABLES")
            .output()
            .unwrap()
    };

    let listed = json_lines(&String::from_utf8(list().stdout).unwrap());
    assert!(listed[0]["source"].as_str().unwrap().ends_with("share/minmoves/grid.zst"));
    assert_eq!(listed[1]["source"], "built-in");
    fs::write(path("share/minmoves/grid.zst"), b"").unwrap();
    assert_eq!(list().status.code(), Some(3));
}

#[test]
fn an_old_table_reports_its_own_version() {
    let dir = repository("crates/minmoves-core/tests/released/v1");
    let listed = json_lines(&minmoves("tables list --json --tables").arg(dir).feed("").clean());
    assert_eq!(Vec::from_iter(listed.iter().map(|table| &table["format_version"])), [1; 4]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_complete_table_too_large_to_map_is_done_without() {
    let dir = depth8_only();
    fs::File::create(dir.path().join("hash-complete.zst")).unwrap().set_len(400 << 20).unwrap();
    let input = run("scramble hash --distance 12 -n 5000 --seed 1").clean();
    for words in ["judge hash", "solve hash"] {
        let script = format!("ulimit -v 262144; minmoves {words} --threads 1");
        let out = crate::support::shell(&script).env("MINMOVES_TABLES", dir.path()).feed(&input);
        assert!(out.clean() == minmoves(words).feed(&input).clean());
    }
}

#[test]
#[cfg(unix)]
fn a_closed_output_does_not_change_the_verdict() {
    let dir = tempfile::tempdir().unwrap();
    copy_tables(&["grid.zst", "hash-depth8.zst", "hash-deep.zst"], dir.path());
    let unread = |words: &str| {
        let (reader, writer) = std::os::unix::net::UnixStream::pair().unwrap();
        reader.shutdown(std::net::Shutdown::Read).unwrap();
        let writer = std::os::fd::OwnedFd::from(writer);
        minmoves(words).env("MINMOVES_TABLES", dir.path()).stdout(writer).feed("")
    };
    unread("tables verify").clean();

    let deep = dir.path().join("hash-deep.zst");
    let mut bytes = fs::read(&deep).unwrap();
    bytes[40_000] ^= 1;
    fs::write(&deep, bytes).unwrap();
    unread("tables verify").saying(3, "hash-deep.zst: frame");
    fs::write(&deep, "").unwrap();
    unread("tables list").saying(3, "hash-deep.zst");
}
