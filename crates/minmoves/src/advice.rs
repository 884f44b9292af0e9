//! What to do about an error. The library states causes, and knows of no command.

use std::io::ErrorKind;

use minmoves_core::{PositionError, TableError, TableKind};

pub fn for_table(error: &TableError) -> String {
    let first_aid = match error.io_kind() {
        Some(ErrorKind::OutOfMemory) => return "raise the limit on memory".into(),
        _ if error.has_changed() => {
            return "run again, and replace tables only by renaming new files over them".into();
        }
        Some(ErrorKind::PermissionDenied) => "make it readable, or ",
        _ if error.is_too_new() => "upgrade minmoves, or ",
        _ => "",
    };
    let cure = match (error.kind(), error.path()) {
        (TableKind::HashComplete, _) => "generate it with `cargo xtask gen-tables --complete`",
        (_, Some(_)) => "restore it from a release or generate it with `cargo xtask gen-tables`",
        (_, None) => "install the program again",
    };
    let elsewhere = match error.is_missing() {
        true => ", or name its folder with --tables DIR or MINMOVES_TABLES",
        false => "",
    };
    format!("{first_aid}{cure}{elsewhere}")
}

/// What to add to the message. `own_letters` is the command's option for those, if it has one.
pub fn for_position(error: &PositionError, own_letters: Option<&str>) -> String {
    let mut advice = String::new();
    if error.is_other_puzzle() {
        advice += "; name the other puzzle, `grid` or `hash`";
    }
    if let Some(option) = own_letters.filter(|_| error.has_own_letters()) {
        advice += &format!("; for your own letters, use {option}");
    }
    if error.has_too_few_colours() {
        advice += "; two colours may share a letter, such as grey and green, so give each its own";
    }
    if error.names_cells_by_number() {
        advice += "; `minmoves solve --help` shows how the cells are numbered";
    }
    advice
}
