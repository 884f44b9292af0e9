//! The `console` examples in the docs print what they show.

#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, repository};

/// Runs a page's examples in order, in one empty folder with `tables` in it.
fn check_examples(page: &str) {
    let dir = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(repository("tables"), dir.path().join("tables")).unwrap();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env!("PATH"));
    let text = fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let example = example.replace("\n> ", "\r");
        let (command, shown) = example.split_once('\n').unwrap_or((&example, ""));
        // `.ci/ship` runs this one as written.
        let command = command.replace("cargo run --", "minmoves").replace('\r', "\n");
        let mut shell = Command::new("bash");
        let output = shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .current_dir(&dir)
            .output();
        assert_eq!(
            without_measurements(&String::from_utf8(output.unwrap().stdout).unwrap()),
            without_measurements(shown),
            "{command}"
        );
    }
}

/// The time and memory that `stress` reports differ from run to run.
fn without_measurements(text: &str) -> Vec<String> {
    let steady = |line: &str| match line.starts_with("slowest run: ") {
        true => line.replace(|c: char| c.is_ascii_digit(), ""),
        false => line.to_owned(),
    };
    text.trim_end().lines().map(steady).collect()
}

#[test]
fn in_the_readme_and_the_manual() {
    ["README.md", "docs/commands.md", "docs/input.md", "docs/puzzles.md", "docs/testing.md"]
        .into_iter()
        .for_each(check_examples);
}

#[test]
#[ignore = "needs the zstd program"]
fn on_the_format_page() {
    check_examples("docs/table-format.md");
}
