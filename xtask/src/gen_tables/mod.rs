//! `cargo xtask gen-tables`: builds the tables, then writes them or compares them with the files.

mod check;
mod contents;
mod folder;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::HumanCount;
use minmoves_core::{TableKind, Tables};
use rayon::prelude::*;

use self::contents::Contents;
use self::folder::Folder;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of tables [default: tables/ in the checkout]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write nothing; fail unless every table in the folder is what the generator makes
    #[arg(long)]
    check: bool,

    /// Also build hash-complete.zst (about 400 MB, and 1 GiB of memory)
    #[arg(long)]
    complete: bool,
}

struct Summary {
    kind: TableKind,
    entries: u64,
    raw_len: u64,
    file_len: u64,
    time: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let dir = args.out.clone().unwrap_or_else(|| crate::cargo::project_root().join("tables"));
    let mut kinds = vec![TableKind::Grid, TableKind::HashDepth8, TableKind::HashDeep];
    let has_complete = dir.join(TableKind::HashComplete.file_name()).symlink_metadata().is_ok();
    if args.complete || (args.check && has_complete) {
        kinds.push(TableKind::HashComplete);
    }
    // What would fail anyway fails before the searches, and before anything is written.
    for &kind in &kinds {
        if args.check {
            Tables::in_dir(&dir).verify(kind)?;
        } else {
            folder::ensure_replaceable(&dir.join(kind.file_name()))?;
        }
    }

    let folder = if args.check { None } else { Some(Folder::lock(&dir)?) };
    let finish = |contents: Contents, start: Instant| {
        let Contents { kind, header, .. } = &contents;
        let file_len = match &folder {
            Some(folder) => folder.replace(kind.file_name(), |file| contents.write(file))?,
            None => check::compare(&dir, &contents)?,
        };
        let (entries, raw_len) = (header.counts.iter().sum(), header.raw_len);
        anyhow::Ok(Summary { kind: *kind, entries, raw_len, file_len, time: start.elapsed() })
    };
    let make = |build: fn() -> Contents| {
        let start = Instant::now();
        finish(build(), start)
    };

    // The complete search goes first, so that a lack of memory is met before anything is written.
    // The small tables then fill the time that it waits for the disk.
    let start = Instant::now();
    let complete = kinds.contains(&TableKind::HashComplete).then(contents::complete).transpose()?;
    let (complete, shipped) = rayon::join(
        || complete.map(|contents| finish(contents, start)),
        || {
            [contents::grid, contents::depth8, contents::deep]
                .into_par_iter()
                .map(make)
                .collect::<Vec<_>>()
        },
    );
    let summaries: Vec<Summary> = shipped.into_iter().chain(complete).collect::<Result<_>>()?;
    Ok(report(args, &dir, &summaries)?)
}

fn report(args: &Args, dir: &Path, summaries: &[Summary]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{:18}{:>14}{:>13}{:>18}{:>9}",
        "table", "entries", "raw bytes", "compressed bytes", "time"
    )?;
    for Summary { kind, entries, raw_len, file_len, time } in summaries {
        let [entries, raw_len, file_len] =
            [entries, raw_len, file_len].map(|&n| HumanCount(n).to_string());
        let (name, seconds) = (kind.file_name(), time.as_secs_f64());
        writeln!(out, "{name:18}{entries:>14}{raw_len:>13}{file_len:>18}{seconds:>7.2} s")?;
    }
    let dir = dir.display();
    if args.check {
        writeln!(out, "\nThe tables in {dir} are what the generator makes.")
    } else if args.complete {
        writeln!(out, "\nTo use the complete table, run `minmoves --tables '{dir}' ...`")?;
        writeln!(out, "or set MINMOVES_TABLES to that folder.")
    } else {
        writeln!(out, "\nThe tables are in {dir}.")
    }
}
