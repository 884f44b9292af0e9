//! The mutation test of `stress`, on more seeds than the tests have time for.

use anyhow::{Result, ensure};

use crate::cargo::cargo;

#[derive(clap::Args)]
pub struct Args {
    /// Try the seeds from 1 to N
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let mut test = cargo();
    test.args(["test", "--workspace", "--test", "cli", "mutants::", "--", "--nocapture"]);
    let status = test.env("MUTATION_SEEDS", args.seeds.to_string()).status()?;
    ensure!(status.success(), "the mutation test failed");
    Ok(())
}
