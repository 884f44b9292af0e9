//! What to do about an error. The library states causes, and knows of no command.

use std::io::ErrorKind;

use minmoves_core::{TableError, TableKind};

pub fn for_table(error: &TableError) -> String {
    let first_aid = match error.io_kind() {
        Some(ErrorKind::OutOfMemory) => return "raise the limit on memory".into(),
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
