//! `cargo xtask bench`: whole processes, timed in turn with their baselines.

mod process;
mod twsearch;
mod works;
mod workshop;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use self::process::{Process, median};
use self::works::{Ratio, Work};
use self::workshop::Workshop;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// An empty Rust program
    #[arg(long, value_name = "PROGRAM")]
    empty: Option<PathBuf>,

    /// A solution of HDU 3278 that reads standard input
    #[arg(long, value_name = "PROGRAM")]
    hdu3278: Option<PathBuf>,

    /// A solution of UVa 704 that reads standard input
    #[arg(long, value_name = "PROGRAM")]
    uva704: Option<PathBuf>,

    /// The C++ twsearch
    #[arg(long, value_name = "PROGRAM", requires = "twsearch_puzzle")]
    twsearch: Option<PathBuf>,

    /// Colour Hash with its mirror images, defined for twsearch
    #[arg(long, value_name = "FILE")]
    twsearch_puzzle: Option<PathBuf>,

    /// Multiply the batch sizes by N
    #[arg(long, value_name = "N", default_value = "1")]
    scale: NonZeroUsize,

    /// Run only the rows whose name contains TEXT
    #[arg(long, value_name = "TEXT", default_value = "", allow_hyphen_values = true)]
    only: String,
}

pub fn run(args: &Args) -> Result<()> {
    let workshop = Workshop::new(args)?;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "| work | baseline | its time | ours | ratio | on one thread | ratio | peak memory |"
    )?;
    writeln!(out, "|---|---|--:|--:|--:|--:|--:|--:|")?;
    for (name, prepare) in
        workshop.works().into_iter().filter(|(name, _)| name.contains(&args.only))
    {
        progress::note(format_args!("timing: {name}"));
        writeln!(out, "| {name} | {} |", measure(&prepare(&workshop)?)?.join(" | "))?;
    }
    Ok(())
}

/// The cells of a row, after its name.
fn measure(work: &Work) -> Result<[String; 7]> {
    if let Some((ours, theirs)) = &work.answers {
        ensure!(ours == theirs, "the answers differ from the baseline's");
    }
    let mut times: [Vec<f64>; 3] = Default::default();
    // The first round only warms the caches.
    for round in 0..=work.rounds {
        let ours = &work.ours[round % work.ours.len()];
        // The order changes, since in a fixed one each process tends to keep getting the same core.
        for which in if round % 2 == 0 { [0, 1, 2] } else { [1, 0, 2] } {
            let time = match which {
                0 => work.baseline.as_ref().map(|baseline| baseline.seconds()),
                1 => Some(ours.seconds()),
                _ => work.is_threaded.then(|| ours.clone().args(["--threads", "1"]).seconds()),
            };
            times[which].extend(time.transpose()?.filter(|_| round > 0));
        }
    }
    let [baseline, ours, one_thread] = times.map(median);
    let ratio = |ours: Option<f64>| {
        let (ours, baseline) = ours.zip(baseline)?;
        Some(match work.ratio {
            Ratio::OfTime => format!("{:.2}x its time", ours / baseline),
            Ratio::Faster => format!("{}x faster", HumanCount((baseline / ours) as u64)),
        })
    };
    let time = |seconds: Option<f64>| {
        seconds.map(|seconds| match seconds {
            ..0.01 => format!("{:.2} ms", 1e3 * seconds),
            ..1.0 => format!("{:.0} ms", 1e3 * seconds),
            ..100.0 => format!("{seconds:.2} s"),
            _ => format!("{seconds:.0} s"),
        })
    };
    let memory = work.ours.iter().take(20).filter_map(Process::peak_kib).max();
    let cells = [
        work.baseline.as_ref().map(|baseline| baseline.name.to_owned()),
        time(baseline),
        time(ours),
        ratio(ours),
        time(one_thread),
        ratio(one_thread),
        memory.map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0)),
    ];
    Ok(cells.map(|cell| cell.unwrap_or("-".into())))
}
