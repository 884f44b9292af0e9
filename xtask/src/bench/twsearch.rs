//! Speaking to twsearch.

use std::path::Path;

use anyhow::Result;
use minmoves_core::hash::{Metric, Position};

use super::process::Process;

/// At the quickest settings found for it: one thread, and a stored table of 19 MB, or 8 MB for spins.
pub fn process(
    program: Process,
    metric: Metric,
    puzzle: &Path,
    cache: &Path,
    scrambles: &Path,
) -> Process {
    let depth =
        if metric == Metric::Spin { "--startprunedepth 10" } else { "-q --startprunedepth 17" };
    let options = format!("{depth} -t 1 -M 64 --writeprunetables always --cachedir");
    program.args(options.split(' ')).args([cache, puzzle, scrambles])
}

/// Colour Hash as two sets: `EVEN`, the separators, and `ODD`, the triangles.
pub fn puzzle() -> String {
    // For each cell, the cell that its piece comes from. Names `x` and `y` mark symmetries.
    type Source = fn(usize) -> usize;
    let sources: [(&str, Source); 4] = [
        ("L", |cell| if cell < 12 { (cell + 10) % 12 } else { cell }),
        ("R", |cell| if cell >= 9 { 9 + (cell - 7) % 12 } else { cell }),
        ("x", |cell| if (9..12).contains(&cell) { cell } else { (cell + 12) % 24 }),
        ("y", |cell| [8, 20, 32][usize::from(cell >= 9) + usize::from(cell >= 12)] - cell),
    ];
    let moves = sources.map(|(name, source)| block(&format!("Move {name}"), source));
    let solved = block("Solved", |cell| Position::GOAL.numbers()[cell].into());
    format!("Name ColourHash\nSet EVEN 11 1\nSet ODD 10 1\n{solved}{}", moves.concat())
}

pub fn scrambles(positions: &[String]) -> Result<String> {
    let scramble = |(number, position): (usize, &String)| {
        let numbers = position.parse::<Position>()?.numbers();
        Ok(block(&format!("Scramble p{number}"), |cell| numbers[cell].into()))
    };
    positions.iter().enumerate().map(scramble).collect()
}

/// A cell or a piece has the parity of its set, and twsearch counts within each from 1.
fn block(title: &str, value: impl Fn(usize) -> usize) -> String {
    let [even, odd] = [0, 1].map(|first| {
        Vec::from_iter((first..21).step_by(2).map(|cell| (value(cell) / 2 + 1).to_string()))
            .join(" ")
    });
    format!("{title}\nEVEN\n{even}\nODD\n{odd}\nEnd\n")
}

/// The length of each solution in its output. Its tie-break is not ours.
pub fn lengths(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix("Found 1 solution max depth ")?.split(' ').next())
        .collect()
}
