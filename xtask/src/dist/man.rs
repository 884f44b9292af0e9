//! The man page, from the binary's own definition of its command line.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli;

/// The day that the command line last changed.
const DATE: &str = "2026-12-25";

pub fn page() -> io::Result<Vec<u8>> {
    let mut command = cli::Cli::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()).title("MINMOVES").date(DATE), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    describe_subcommands(&command, "minmoves", &mut page)?;
    verbatim("notes", cli::MAIN_HELP, &mut page)?;
    verbatim("files", FILES, &mut page)?;
    // The generated title ends in a space and the name's line is too long, which `mandoc` objects to.
    let page = String::from_utf8_lossy(&page).replacen(r" \- ", " \\-\n", 1);
    Ok(page.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into())
}

fn describe_subcommands(command: &Command, words: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for subcommand in command.get_subcommands() {
        // The global options stand once, above.
        let help = subcommand
            .clone()
            .mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg })
            .render_help();
        let words = format!("{words} {}", subcommand.get_name());
        verbatim(&words, &help.to_string(), page)?;
        describe_subcommands(subcommand, &words, page)?;
    }
    Ok(())
}

const FILES: &str = "\
Tables come from the first of: --tables DIR; the folder that MINMOVES_TABLES
names; ../share/minmoves from the executable; copies built into it.
The manual is in ../share/doc/minmoves from the executable.";

/// Keeps the lines as they are, for the sake of the diagrams.
fn verbatim(heading: &str, text: &str, page: &mut impl Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [&*heading.to_uppercase()]).control("nf", []);
    for line in text.lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(page)
}
