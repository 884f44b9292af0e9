//! Scrambles for someone who holds the puzzle: each on a line or as its turns, and perhaps in a picture.

use std::io::{self, Write};

use minmoves_core::hash::{Colouring, Metric, Move, Position};
use minmoves_core::{Moves, Puzzle};

use crate::batch::output::Output;
use crate::cli::ScrambleArgs;
use crate::commands::solve::print_headline;
use crate::context::Context;
use crate::error::Error;
use crate::picture::{Palette, Picture, Replay};

pub struct Printer {
    /// Whether a scramble takes several lines.
    has_paragraphs: bool,
    /// `None` unless there are pictures to show.
    palette: Option<Palette>,
    legend: &'static str,
}

impl Printer {
    pub fn new(args: &ScrambleArgs, context: &Context, legend: &'static str) -> Self {
        let palette = args.show.then(|| context.palette());
        Self { has_paragraphs: args.words || args.show, palette, legend }
    }

    pub fn print<S: Picture>(&self, positions: &[S], out: &mut Output<'_>) -> Result<(), Error> {
        let write_line = |index: usize, out: &mut Output<'_>| writeln!(out, "{}", positions[index]);
        self.print_each(positions, &write_line, out).map_err(Error::Write)
    }

    /// The turns that lead from the goal to each position, which undo its solution.
    pub fn print_turns(
        &self,
        positions: &[Colouring],
        solutions: &[Moves<Position>],
        metric: Metric,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let write_turns = |index: usize, out: &mut Output<'_>| {
            let steps = undo(&solutions[index]);
            print_headline::<Colouring>(&steps, metric, false, out)?;
            Replay { start: positions[index].play(&solutions[index]), steps: &steps }.list(out)
        };
        self.print_each(positions, &write_turns, out).map_err(Error::Write)
    }

    /// `write_text` gets the index of a position.
    fn print_each<S: Picture>(
        &self,
        positions: &[S],
        write_text: &dyn Fn(usize, &mut Output<'_>) -> io::Result<()>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        for (index, position) in positions.iter().enumerate() {
            let is_first = out.job == 0 && index == 0;
            if self.has_paragraphs && !is_first {
                writeln!(out)?;
            }
            write_text(index, out)?;
            if let Some(palette) = self.palette {
                write!(out, "\n{}\n\n{}", self.legend, position.render(None, palette))?;
            }
        }
        Ok(())
    }
}

/// The solution backwards, each turn undone. A half turn undoes itself, and is always written clockwise.
fn undo(solution: &[Move]) -> Moves<Position> {
    let mut steps = Vec::new();
    for turn in solution.chunk_by(Move::eq).rev() {
        let step = if turn.len() == 3 { turn[0] } else { Position::inverse(turn[0]) };
        steps.extend(vec![step; turn.len()]);
    }
    Moves::from_iter(steps)
}
