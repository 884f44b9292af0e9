//! A position through its moves.

use std::io::{self, Write};

use minmoves_core::Moves;

use super::render::{Palette, Picture, Step};
use crate::wording::counted;

pub struct Replay<'a, S: Picture> {
    pub start: S,
    pub steps: &'a [Step<S>],
}

/// A turn of the hand, and the position that it leaves.
#[derive(serde::Serialize)]
pub struct Turn {
    turn: String,
    position: String,
}

impl<S: Picture> Replay<'_, S> {
    /// Each step, or with `by_turn` each run of equal steps, and the position after it.
    fn moves(&self, by_turn: bool) -> impl Iterator<Item = (&[Step<S>], S)> {
        let moves = self.steps.chunk_by(move |a, b| by_turn && a == b);
        moves.scan(self.start, |position, steps| {
            *position = position.after(steps);
            Some((steps, *position))
        })
    }

    pub fn turns(&self) -> Vec<Turn> {
        let turn = |(steps, position): (_, S)| Turn {
            turn: describe::<S>(steps),
            position: position.letters(),
        };
        self.moves(true).map(turn).collect()
    }

    pub fn list(&self, out: &mut dyn Write) -> io::Result<()> {
        let turns = self.turns();
        let width = turns.iter().map(|turn| turn.turn.len()).max().unwrap_or(0);
        writeln!(out, "    {:width$}  {}", "start", self.start.letters())?;
        for (number, Turn { turn, position }) in (1..).zip(turns) {
            writeln!(out, "{number:2}. {turn:width$}  {position}")?;
        }
        Ok(())
    }

    /// The same, cut short after one turn of the hand.
    pub fn first_turn(&self) -> Replay<'_, S> {
        let steps = self.moves(true).next().map_or(self.steps, |(steps, _)| steps);
        Replay { start: self.start, steps }
    }

    /// `solves` says that the last move reaches a goal, whichever that is.
    pub fn render(
        &self,
        legend: &str,
        palette: Palette,
        by_turn: bool,
        solves: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.render_start(legend, palette, out)?;
        let total = self.moves(by_turn).count();
        for (number, (steps, position)) in (1..).zip(self.moves(by_turn)) {
            let name = Moves::<S::Puzzle>::from_iter(steps.iter().copied());
            let words = if by_turn { describe::<S>(steps) } else { S::in_words(steps[0]) };
            let is_solved = if solves { number == total } else { position.is_goal() };
            let solved = if is_solved { ". Solved." } else { "" };
            writeln!(out, "\nMove {number} of {total}: {name}, {words}{solved}\n")?;
            out.write_all(position.render(Some(steps[0]), palette).as_bytes())?;
        }
        Ok(())
    }

    /// Draws the position before and after a solution's first turn, and tells nothing of the others.
    pub fn render_hint(
        &self,
        legend: &str,
        palette: Palette,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.render_start(legend, palette, out)?;
        let Some((steps, position)) = self.moves(true).next() else { return Ok(()) };
        let solved = if steps.len() == self.steps.len() { ". Solved." } else { "" };
        writeln!(out, "\nAfter the turn: {}{solved}\n", describe::<S>(steps))?;
        out.write_all(position.render(Some(steps[0]), palette).as_bytes())
    }

    fn render_start(&self, legend: &str, palette: Palette, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "Start. {legend}\n\n{}", self.start.render(None, palette))
    }
}

fn describe<S: Picture>(steps: &[Step<S>]) -> String {
    format!("{}, {}", S::in_words(steps[0]), counted(steps.len() as u64, "step"))
}
