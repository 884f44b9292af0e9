//! `cargo xtask census`: every position, counted by distance.

mod grid;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;
use indicatif::HumanCount;
use minmoves_core::hash::Metric;
use minmoves_core::judge::Judge;

use self::grid::GridCensus;
use crate::cli::{MetricName, PuzzleName};
use crate::search::sweep::Sweep;

const EXAMPLES: usize = 5;
const BAR_WIDTH: u64 = 50;

#[derive(clap::Args)]
pub struct Args {
    puzzle: PuzzleName,

    /// What counts as one move: a step of a wheel, row or column, or a spin of any number of steps
    #[arg(long, default_value = "step")]
    metric: MetricName,

    /// Print one JSON object, whose "farthest" holds five of the farthest positions
    #[arg(long)]
    json: bool,

    /// Print every position at the greatest distance as a judge file, in place of the counts
    #[arg(long, conflicts_with = "json")]
    farthest: bool,
}

#[derive(serde::Serialize)]
struct Census {
    puzzle: String,
    metric: String,
    counts: Vec<u64>,
    total: u64,
    mean: f64,
    /// Only a few examples.
    farthest: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let metric = Metric::from(args.metric);
    match args.puzzle {
        PuzzleName::Grid => {
            let census = GridCensus::take(metric);
            print(args, &census.counts, census.farthest(), census.examples())
        }
        PuzzleName::Hash => {
            let Sweep { counts, farthest, .. } = Sweep::search(metric)?;
            print(args, &counts, farthest.iter().copied(), farthest.iter().copied())
        }
    }
}

fn print<P: Judge>(
    args: &Args,
    counts: &[u64],
    farthest: impl Iterator<Item = P>,
    examples: impl Iterator<Item = P>,
) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let census = Census::new(args, counts, examples);
    if args.farthest {
        writeln!(out, "{}", counts[counts.len() - 1])?;
        for position in farthest {
            writeln!(out, "{}", position.to_input())?;
        }
    } else if args.json {
        writeln!(out, "{}", serde_json::to_string(&census)?)?;
    } else {
        census.chart(&mut out)?;
    }
    Ok(out.flush()?)
}

/// What the command line calls `value`.
fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}

impl Census {
    fn new(args: &Args, counts: &[u64], examples: impl Iterator<Item = impl Judge>) -> Self {
        let total = counts.iter().sum();
        let moves: u64 = counts.iter().zip(0..).map(|(count, distance)| count * distance).sum();
        Self {
            puzzle: name_of(args.puzzle),
            metric: name_of(args.metric),
            counts: counts.to_vec(),
            total,
            mean: moves as f64 / total as f64,
            farthest: examples.take(EXAMPLES).map(|position| position.to_string()).collect(),
        }
    }

    fn chart(&self, out: &mut impl Write) -> io::Result<()> {
        let most = self.counts.iter().copied().max().unwrap_or(1);
        writeln!(out, "distance      positions")?;
        for (distance, &count) in self.counts.iter().enumerate() {
            let bar = "#".repeat(((count * BAR_WIDTH + most / 2) / most) as usize);
            let line = format!("{distance:8} {:>14}  {bar}", HumanCount(count).to_string());
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out, "   total {:>14}", HumanCount(self.total).to_string())?;
        writeln!(out, "    mean {:14.2}", self.mean)?;
        writeln!(out, "\nSome of the farthest positions, at distance {}:", self.counts.len() - 1)?;
        self.farthest.iter().try_for_each(|position| writeln!(out, "  {position}"))
    }
}
