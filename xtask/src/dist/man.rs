//! The man page, from the binary's own definition of its command line.

use std::io;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::cli;

/// The day that the command line last changed.
const DATE: &str = "2027-01-02";

/// What `man` leaves between its margins on a screen of 80 columns.
const TEXT_WIDTH: usize = 71;

const FILES: &str = "\
Tables come from the first of: --tables DIR; the folder that MINMOVES_TABLES
names; ../share/minmoves from the executable; copies built into it.
The manual is in ../share/doc/minmoves from the executable.";

pub fn page() -> io::Result<String> {
    let mut command = cli::Cli::command().disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone()).title("MINMOVES").date(DATE);
    let mut top = Vec::new();
    man.render_title(&mut top)?;
    man.render_name_section(&mut top)?;
    // Justifying would stretch the diagrams, and hyphenating would break the examples.
    top.extend(b".na\n.nh\n");
    man.render_synopsis_section(&mut top)?;
    man.render_options_section(&mut top)?;

    let mut rest = Roff::new();
    describe_subcommands(&command, "minmoves", &mut rest);
    write_text(cli::MAIN_HELP, rest.control("SH", ["NOTES"]));
    write_text(FILES, rest.control("SH", ["FILES"]));

    let page = String::from_utf8_lossy(&top).into_owned() + &rest.to_roff();
    Ok(tidy(&page))
}

/// `mandoc` objects to the length of the name's line, to `\\` for a backslash, and to trailing spaces.
fn tidy(page: &str) -> String {
    let page = page.replacen(r" \- ", " \\-\n", 1).replace(r"\\", r"\e");
    page.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn describe_subcommands(command: &Command, words: &str, roff: &mut Roff) {
    for subcommand in command.get_subcommands() {
        let words = format!("{words} {}", subcommand.get_name());
        roff.control("SH", [&*words.to_uppercase()]);
        roff.text([roman(subcommand.get_about().unwrap_or_default().to_string())]);
        roff.control("PP", []).text([roman(subcommand.clone().render_usage().to_string())]);
        describe_arguments(subcommand, roff);
        if let Some(notes) = subcommand.get_after_help() {
            write_text(&notes.to_string(), roff.control("PP", []));
        }
        describe_subcommands(subcommand, &words, roff);
    }
}

fn describe_arguments(command: &Command, roff: &mut Roff) {
    for arg in command.get_arguments() {
        // These stand once, at the top.
        if arg.is_global_set() || arg.get_id() == "help" {
            continue;
        }
        let short = arg.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
        roff.control("TP", []).text([bold(format!("{short}{arg}"))]);
        roff.text([roman(arg.get_help().unwrap_or_default().to_string())]);

        let values = arg.get_possible_values();
        if !values.is_empty() && !arg.is_hide_possible_values_set() {
            let names = Vec::from_iter(values.iter().map(|value| value.get_name()));
            roff.text([roman(format!("[possible values: {}]", names.join(", ")))]);
        }
        if let [default] = arg.get_default_values()
            && arg.get_action().takes_values()
        {
            roff.text([roman(format!("[default: {}]", default.display()))]);
        }
    }
}

/// Prose is filled to the width of the screen. An indented line, such as a diagram's, stands alone.
fn write_text(text: &str, roff: &mut Roff) {
    let mut follows_indented = false;
    for line in text.lines() {
        let is_indented = line.starts_with(' ');
        if line.is_empty() {
            roff.control("PP", []);
        } else {
            // An indented line breaks from the one before it by itself.
            if follows_indented && !is_indented {
                roff.control("br", []);
            }
            roff.text([roman(continue_long_example(line))]);
        }
        follows_indented = is_indented;
    }
}

/// Breaks a command before its options, so that what is copied from the screen still runs.
fn continue_long_example(line: &str) -> String {
    match line.split_once(" --") {
        Some((start, options)) if line.starts_with("  minmoves ") && line.len() > TEXT_WIDTH => {
            format!("{start} \\\n      --{options}")
        }
        _ => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_stand_alone_fit_80_columns() {
        let page = page().unwrap().replace(r"\-", "-").replace(r"\e", r"\");
        let indented = Vec::from_iter(page.lines().filter(|line| line.starts_with(' ')));
        assert!(indented.iter().any(|line| line.ends_with(r" \")));
        for line in indented {
            assert!(line.len() <= TEXT_WIDTH, "{line}");
        }
    }
}
