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
fn each_script_offers_every_option_that_the_help_lists() {
    for (shell, prefix) in [("bash", "--"), ("zsh", "--"), ("fish", "-l "), ("powershell", "'--")] {
        let script = run(&format!("completions {shell}")).clean();
        for command in ["solve", "judge", "check", "stress", "scramble", "apply"] {
            let help = run(&format!("{command} --help")).clean();
            let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
            let options = Vec::from_iter(words.filter_map(|word| word.strip_prefix("--")));
            assert!(options.len() > 3);
            for option in options {
                assert!(script.contains(&format!("{prefix}{option}")), "{shell}: {option}");
            }
        }
    }
}

/// The script joins the words typed so far with semicolons, and looks that up.
#[test]
fn powershell_looks_past_every_name_of_a_puzzle() {
    let script = run("completions powershell").clean();
    let (_, rest) = script.split_once("switch ($command -replace '").unwrap();
    let (pattern, cases) = rest.split_once('\'').unwrap();
    assert!(cases.contains("'minmoves;solve' {"));
    for rest in ["grid", "hash;yy.ccc", "turnstile", "uva704;0;3"] {
        let looked_up =
            shell(&format!("sed -E 's/{pattern}//'")).feed(&format!("minmoves;solve;{rest}\n"));
        assert_eq!(looked_up.clean(), "minmoves;solve\n");
    }
}
