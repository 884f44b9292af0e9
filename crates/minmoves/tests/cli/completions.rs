//! The completion scripts, in their shells.

use std::fs;

use crate::support::{Feed, run, shell};

/// What is typed before Tab, and what the last word then becomes.
const LINES: &[(&str, &str)] = &[
    ("jud", "judge"),
    ("judge g", "grid"),
    ("completions z", "zsh"),
    ("tables v", "verify"),
    ("judge grid --st", "--strict"),
    ("solve hash --wo", "--words"),
    ("solve turnstile yy.ccc.vvv.y.ggg.rrr. --wo", "--words"),
    ("apply hash --le", "--letters"),
    ("stress hash --js", "--json"),
    ("judge grid --color n", "never"),
    ("--color=n", "--color=never"),
    ("solve hash --metric sp", "spin"),
    ("solve hash --metric=sp", "--metric=spin"),
    ("solve hash --metric=st", "--metric=step"),
    ("solve --metric=st", "--metric=step"),
    ("solve hash --file=ca", "--file=cases.in"),
    ("judge grid ca", "cases.in"),
    ("judge uva704 ca", "cases.in"),
    ("judge turnstile g", "good.out"),
    ("check hash cases.in g", "good.out"),
    ("stress hash -- ./sp", "./speedy"),
];

/// Starts an interactive shell on a terminal that `script` provides, and types each line into it.
fn assert_completes(start: &str, load: &str) {
    let dir = tempfile::tempdir().unwrap();
    for name in ["cases.in", "good.out", "speedy"] {
        fs::write(dir.path().join(name), "").unwrap();
    }
    let mut keys = format!("{load}\n");
    let mut expected = String::new();
    for (line, completed) in LINES {
        // Ctrl-A and Ctrl-E go to the ends of the line, to make it a command that records itself.
        keys += &format!("minmoves {line}\t\x01echo \x05 >>lines\n");
        let kept = line.trim_end_matches(|letter| letter != ' ');
        expected += &format!("minmoves {kept}{completed}\n");
    }
    keys += "exit\n";

    let mut terminal = shell(&format!("timeout 60 script -qec '{start}' /dev/null"));
    terminal.current_dir(&dir).env("HOME", dir.path()).env("TERM", "xterm");
    let screen = terminal.feed(&keys).clean();
    assert_eq!(fs::read_to_string(dir.path().join("lines")).unwrap(), expected, "{screen}");
}

#[test]
#[ignore = "needs util-linux's script"]
fn in_bash() {
    assert_completes("bash --norc", r#"eval "$(minmoves completions bash)""#);
}

#[test]
#[ignore = "needs zsh and util-linux's script"]
fn in_zsh() {
    let load = "bindkey -e; autoload compinit; compinit -u; source <(minmoves completions zsh)";
    assert_completes("zsh --no-rcs", load);
}

#[test]
#[ignore = "needs fish and util-linux's script"]
fn in_fish() {
    assert_completes("fish --no-config", "minmoves completions fish | source");
}

#[test]
fn each_script_names_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).clean().contains("distance"));
    }
}

#[test]
fn powershell_looks_past_the_puzzle() {
    assert!(run("completions powershell").clean().contains("$command -replace ';(grid|"));
}
