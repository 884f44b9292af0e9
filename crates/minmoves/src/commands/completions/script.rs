//! clap's completion scripts, each mended where it falls short in its shell.
//!
//! `xtask` includes this file to fill the archive, so it uses only clap and `cli`.

use clap::builder::PossibleValue;
use clap::{Arg, Command, CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::cli::{Cli, PuzzleName};

pub fn for_shell(shell: Shell) -> String {
    let mut command = Cli::command();
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut command, "minmoves", &mut bytes);
    let script = String::from_utf8_lossy(&bytes).into_owned();
    match shell {
        Shell::Bash => script + &BASH_WRAPPER.replace("PUZZLES", &puzzle_pattern()),
        Shell::Fish => script + &fish_positionals(&command),
        // With two colons, zsh takes every word after the puzzle for a position, even an option.
        Shell::Zsh => script.replace("\n'*::", "\n'*:"),
        // The script takes the puzzle for a subcommand that it does not know, and offers nothing.
        Shell::PowerShell => script.replace(
            "switch ($command)",
            &format!("switch ($command -replace ';({})(;.*)?$')", puzzle_pattern()),
        ),
        _ => script,
    }
}

/// It must load in bash 3.2, which macOS has.
const BASH_WRAPPER: &str = r#"
_minmoves_or_files() {
    local word=$2 previous=$3
    local typed=${COMP_LINE:0:COMP_POINT}

    # _minmoves knows "--metric spin", but not "--metric=spin".
    local joined=' (--[a-z-]+)=$'
    if [[ ${typed%"$word"} =~ $joined ]]; then
        previous=${BASH_REMATCH[1]}
        COMP_WORDS=("${COMP_WORDS[@]:0:COMP_CWORD}" "$previous" "$word")
        COMP_CWORD=$((COMP_CWORD + 1))
    fi
    _minmoves "$1" "$word" "$previous"

    # After the puzzle it still offers puzzles, so bash would never get to file names.
    local puzzle=' (PUZZLES) '
    if [[ $typed =~ $puzzle && $word != -* && $previous != --color && $previous != --metric ]]; then
        COMPREPLY=()
    fi
}
complete -F _minmoves_or_files -o bashdefault -o default minmoves
"#;

/// The generated script leaves out the choices for positional arguments.
fn fish_positionals(command: &Command) -> String {
    let mut lines = String::new();
    for subcommand in command.get_subcommands() {
        let values =
            Vec::from_iter(subcommand.get_positionals().flat_map(Arg::get_possible_values));
        if values.is_empty() {
            continue;
        }
        let name = subcommand.get_name();
        let offered = Vec::from_iter(values.iter().map(PossibleValue::get_name)).join(" ");
        let accepted = names_and_aliases(&values, " ");
        let when = format!(
            "__fish_minmoves_using_subcommand {name}; and not __fish_seen_subcommand_from {accepted}"
        );
        lines += &format!("complete -c minmoves -n \"{when}\" -f -a \"{offered}\"\n");
    }
    lines
}

/// A regular expression for any name of a puzzle.
fn puzzle_pattern() -> String {
    let values = PuzzleName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    names_and_aliases(&Vec::from_iter(values), "|")
}

fn names_and_aliases(values: &[PossibleValue], separator: &str) -> String {
    let mut names = Vec::new();
    for value in values {
        for name in value.get_name_and_aliases() {
            names.push(name);
        }
    }
    names.join(separator)
}
