//! Speaking to twsearch.

use std::path::Path;

use anyhow::Result;
use minmoves_core::hash::Position;

use super::process::Process;

/// At the quickest settings found for it: one thread, and a stored table of 19 MB.
pub fn process(program: &Path, puzzle: &Path, cache: &Path, scrambles: &Path) -> Process {
    let options = "-q -t 1 -M 64 --startprunedepth 17 --writeprunetables always --cachedir";
    Process::new(program).args(options.split(' ')).args([cache, puzzle, scrambles])
}

/// Positions as sets `EVEN` (separators: grey, then the five colours) and `ODD` (triangles).
pub fn scrambles<'a>(positions: impl Iterator<Item = &'a str>) -> Result<String> {
    let mut text = String::new();
    for (number, position) in positions.enumerate() {
        let numbers = position.parse::<Position>()?.numbers();
        let [even, odd] = [0, 1].map(|first| {
            Vec::from_iter(
                numbers[first..21].iter().step_by(2).map(|piece| (piece / 2 + 1).to_string()),
            )
            .join(" ")
        });
        text += &format!("Scramble p{number}\nEVEN\n{even}\nODD\n{odd}\nEnd\n");
    }
    Ok(text)
}

/// The length of each solution in its output. Its tie-break is not ours.
pub fn lengths(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix("Found 1 solution max depth ")?.split(' ').next())
        .collect()
}
