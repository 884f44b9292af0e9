//! Drawing the puzzles in a terminal. The pictures are ASCII, and colour only repeats the letters.

mod grid;
mod wheels;

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use minmoves_core::Puzzle;

use crate::context::Context;

pub trait Picture: Puzzle {
    /// How to read the picture.
    const LEGEND: &'static str;

    fn in_words(step: Self::Move) -> String;

    /// The puzzle, with the move that led to it marked.
    fn draw(self, last: Option<Self::Move>, artist: &Artist) -> String;
}

pub struct Artist {
    use_colour: bool,
}

/// Text and background from the 256-colour palette, which terminal themes leave alone.
#[derive(Clone, Copy)]
struct Paint(u8, u8);

const BLACK: u8 = 16;
const WHITE: u8 = 231;
const GREY: u8 = 245;

impl Artist {
    pub fn new(context: &Context) -> Self {
        Self { use_colour: context.use_colour() }
    }

    pub fn draw_moves<P: Picture>(
        &self,
        mut position: P,
        moves: &[P::Move],
        out: &mut impl Write,
    ) -> io::Result<()> {
        write!(out, "Start. {}\n\n{}", P::LEGEND, position.draw(None, self))?;
        for (number, &step) in (1..).zip(moves) {
            position = position.apply(step);
            let solved = if position.is_solved() { ". Solved." } else { "" };
            writeln!(
                out,
                "\nMove {number} of {}: {step}, {}{solved}\n",
                moves.len(),
                P::in_words(step)
            )?;
            out.write_all(position.draw(Some(step), self).as_bytes())?;
        }
        Ok(())
    }

    fn paint(&self, text: &str, Paint(foreground, background): Paint) -> String {
        let style = if self.use_colour {
            Ansi256Color(foreground).on(Ansi256Color(background))
        } else {
            Style::new()
        };
        format!("{style}{text}{style:#}")
    }
}
