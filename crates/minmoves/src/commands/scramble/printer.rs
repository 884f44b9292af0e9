//! A scramble for someone who holds the toy.

use std::io::{self, Write};

use minmoves_core::hash::{Colouring, GoalSolver, Metric, Move, Position};
use minmoves_core::{Moves, Puzzle, Solve};

use crate::batch::output::Output;
use crate::cli::ScrambleArgs;
use crate::commands::solve::print_headline;
use crate::error::Error;
use crate::picture::{Palette, Picture, Replay};

pub struct Printer<'a> {
    pub args: &'a ScrambleArgs,
    pub solver: &'a GoalSolver,
    pub metric: Metric,
    /// `None` unless there are pictures to show.
    pub palette: Option<Palette>,
}

impl Printer<'_> {
    /// `is_first` says that nothing comes before these.
    pub fn print(
        &self,
        positions: &[Colouring],
        is_first: bool,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let solutions =
            if self.args.words { self.solver.solve_many(positions)? } else { Vec::new() };
        for (index, &position) in positions.iter().enumerate() {
            if (self.args.words || self.args.show) && (index > 0 || !is_first) {
                writeln!(out).map_err(Error::Write)?;
            }
            self.print_one(position, solutions.get(index), out).map_err(Error::Write)?;
        }
        Ok(())
    }

    fn print_one(
        &self,
        position: Colouring,
        solution: Option<&Moves<Position>>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let has_own_letters = self.args.to.is_some();
        if let Some(solution) = solution {
            let steps = undo(solution);
            print_headline::<Colouring>(&steps, self.metric, false, out)?;
            Replay { start: position.play(solution), steps: &steps }.list(out)?;
        } else if has_own_letters {
            writeln!(out, "{position}")?;
        } else {
            let numbers = position.to_string().parse::<Position>().expect("the judge's pieces");
            writeln!(out, "{numbers}")?;
        }
        let Some(palette) = self.palette else { return Ok(()) };
        let legend = if has_own_letters { Colouring::LEGEND } else { Position::LEGEND };
        write!(out, "\n{legend}\n\n{}", position.render(None, palette))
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
