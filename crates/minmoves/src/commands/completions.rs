use std::io::{self, Write};

use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::failure::{Failure, Status};

pub fn run(shell: Shell) -> Result<Status, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let (mut command, mut script) = (Cli::command(), Vec::new());
    clap_complete::generate(shell, &mut command, "minmoves", &mut script);
    match shell {
        Shell::Bash => script.extend(BASH_FILES.bytes()),
        Shell::Fish => add_fish_choices(&command, &mut script)?,
        _ => {}
    }
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

/// The generated function offers the puzzles and options for ever, so bash never gets to files.
const BASH_FILES: &str = r#"
_minmoves_or_files() {
    _minmoves "$@"
    if [[ $2 != -* && $3 != --@(color|metric) &&
        " ${COMP_WORDS[*]:1:COMP_CWORD-1} " =~ \ (grid|hash|hdu3278|uva704|colou?r-hash)\  ]]; then
        COMPREPLY=()
    fi
}
complete -F _minmoves_or_files -o bashdefault -o default minmoves
"#;

/// The generated script leaves out positional arguments.
fn add_fish_choices(command: &clap::Command, script: &mut Vec<u8>) -> io::Result<()> {
    for subcommand in command.get_subcommands() {
        let values =
            Vec::from_iter(subcommand.get_positionals().flat_map(Arg::get_possible_values));
        let choices = Vec::from_iter(values.iter().map(|value| value.get_name())).join(" ");
        if !choices.is_empty() {
            let name = subcommand.get_name();
            let when = format!(
                "__fish_minmoves_using_subcommand {name}; and not __fish_seen_subcommand_from {choices}"
            );
            writeln!(script, r#"complete -c minmoves -n "{when}" -f -a "{choices}""#)?;
        }
    }
    Ok(())
}
