use std::io::{self, Write};

use minmoves_core::{TableInfo, TableKind};

use crate::cli::TablesTask;
use crate::context::Context;
use crate::error::{Error, Status};
use crate::wording::write_json_line;

#[derive(serde::Serialize)]
struct Listing<'a> {
    name: &'a str,
    source: String,
    format_version: u32,
    compressed_bytes: u64,
    raw_bytes: u64,
    counts: &'a [u64],
}

pub fn run(task: &TablesTask, context: &Context) -> Result<Status, Error> {
    let tables = context.tables()?;
    let out = &mut io::stdout().lock();
    let mut status = Status::Done;
    // The verdict is for every table, even if nobody reads on.
    let mut printed = Ok(());
    for &kind in TableKind::ALL {
        let found = match task {
            TablesTask::List { .. } => tables.info(kind),
            TablesTask::Verify => tables.verify(kind),
        };
        match found {
            Ok(info) => printed = printed.and_then(|()| Listing::new(kind, &info).print(task, out)),
            Err(error) if error.is_missing() && !kind.is_required() => {
                // The complete table is never shipped, so its absence is no news.
                if matches!(task, TablesTask::Verify) && kind != TableKind::HashComplete {
                    let cost = "Colour Hash gives the same answers without it, but more slowly";
                    printed = printed.and_then(|()| writeln!(out, "{error}; {cost}"));
                }
            }
            Err(error) => status = Error::from(error).report(),
        }
    }
    printed.map(|()| status).or_else(|error| Error::Write(error).unless_closed_pipe(status))
}

impl<'a> Listing<'a> {
    fn new(kind: TableKind, info: &'a TableInfo) -> Self {
        Self {
            name: kind.file_name(),
            source: info.path.as_ref().map_or("built-in".into(), |path| path.display().to_string()),
            format_version: info.format_version,
            compressed_bytes: info.compressed_bytes,
            raw_bytes: info.raw_bytes,
            counts: &info.counts,
        }
    }

    fn print(&self, task: &TablesTask, out: &mut impl Write) -> io::Result<()> {
        match task {
            TablesTask::List { json: true } => write_json_line(out, self),
            TablesTask::List { json: false } => self.describe(out),
            TablesTask::Verify => writeln!(out, "{}: ok ({})", self.name, self.source),
        }
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let total: u128 = self.counts.iter().copied().map(u128::from).sum();
        writeln!(out, "{}", self.name)?;
        writeln!(out, "  source     {}", self.source)?;
        writeln!(out, "  format     version {}", self.format_version)?;
        writeln!(out, "  size       {} bytes, {} raw", self.compressed_bytes, self.raw_bytes)?;
        if self.name == TableKind::Grid.file_name() {
            writeln!(out, "  entries    {total} one-colour masks, by distance:")?;
        } else {
            writeln!(out, "  positions  {total}, by distance:")?;
        }
        let held = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let cells: Vec<String> =
            held.map(|(distance, count)| format!("{distance:>4}: {count:<10}")).collect();
        cells.chunks(4).try_for_each(|row| writeln!(out, "           {}", row.concat().trim_end()))
    }
}
