//! `cargo xtask census`: every position, counted by distance.

mod grid;

use std::io::{self, Write};

use anyhow::Result;
use indicatif::HumanCount;

use crate::search::metric::Metric;
use crate::search::sweep::Sweep;

const FARTHEST_SHOWN: usize = 5;
const BAR_WIDTH: u64 = 50;

#[derive(clap::Args)]
pub struct Args {
    puzzle: Puzzle,

    /// What counts as one move
    #[arg(long, value_enum, default_value_t = Metric::Step)]
    metric: Metric,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Puzzle {
    #[value(alias = "hdu3278")]
    Grid,
    #[value(aliases = ["uva704", "colour-hash", "color-hash"])]
    Hash,
}

#[derive(serde::Serialize)]
struct Census {
    puzzle: Puzzle,
    metric: Metric,
    counts: Vec<u64>,
    total: u64,
    mean: f64,
    farthest: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let (counts, farthest) = match args.puzzle {
        Puzzle::Grid => {
            let (counts, farthest) = grid::count(args.metric, FARTHEST_SHOWN);
            (counts, farthest.iter().map(ToString::to_string).collect())
        }
        Puzzle::Hash => {
            let Sweep { counts, farthest, .. } = Sweep::search(args.metric)?;
            (counts, farthest.iter().take(FARTHEST_SHOWN).map(ToString::to_string).collect())
        }
    };
    let total = counts.iter().sum();
    let mean = counts.iter().zip(0..).map(|(count, distance)| count * distance).sum::<u64>() as f64
        / total as f64;
    let census = Census { puzzle: args.puzzle, metric: args.metric, counts, total, mean, farthest };

    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&census)?)?;
    } else {
        census.chart(&mut out)?;
    }
    Ok(())
}

impl Census {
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
