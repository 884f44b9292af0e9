//! The man page, from the binary's own definition of its command line.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

// Included as a file, since xtask must build when the binary, which embeds the tables, cannot.
#[path = "../../../crates/minmoves/src/cli.rs"]
#[allow(dead_code)]
mod cli;

pub fn page() -> io::Result<Vec<u8>> {
    let mut command = cli::Cli::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        // The global options stand once, above.
        let help = subcommand
            .clone()
            .mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg })
            .render_help();
        verbatim(&format!("minmoves {}", subcommand.get_name()), &help.to_string(), &mut page)?;
    }
    verbatim("notes", cli::MAIN_HELP, &mut page)?;
    verbatim("files", FILES, &mut page)?;
    Ok(page)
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
