//! What each kind of position must tell about itself, and the colours to draw it in.

use anstyle::{Ansi256Color, Style};
use minmoves_core::hash::Metric;
use minmoves_core::input::Readable;
use minmoves_core::{Moves, Puzzle};

pub type Step<S> = <<S as Picture>::Puzzle as Puzzle>::Move;

pub trait Picture: Readable + Sync {
    /// Whose moves it takes.
    type Puzzle: Puzzle;

    /// How to read the picture.
    const LEGEND: &'static str;

    fn in_words(step: Step<Self>) -> String;

    fn after(self, steps: &[Step<Self>]) -> Self;

    /// Whether it is the judge's goal.
    fn is_goal(self) -> bool;

    fn letters(self) -> String {
        self.to_string()
    }

    /// In the form that it was given in.
    fn name(self) -> String {
        self.to_string()
    }

    fn length(steps: &Moves<Self::Puzzle>, _: Metric) -> usize {
        steps.len()
    }

    fn append_moves(steps: &Moves<Self::Puzzle>, _: Metric, text: &mut Vec<u8>) {
        steps.append_to(text);
    }

    /// The puzzle, with the move that led to it marked.
    fn render(self, last: Option<Step<Self>>, palette: Palette) -> String;
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub use_colour: bool,
}

/// Text and background from the 256-colour palette, which terminal themes leave alone.
#[derive(Clone, Copy)]
pub(super) struct Paint(pub u8, pub u8);

pub(super) const BLACK: u8 = 16;
pub(super) const WHITE: u8 = 231;
pub(super) const GREY: u8 = 245;

impl Palette {
    pub(super) fn paint(self, text: &str, Paint(foreground, background): Paint) -> String {
        let style = if self.use_colour {
            Ansi256Color(foreground).on(Ansi256Color(background))
        } else {
            Style::new()
        };
        format!("{style}{text}{style:#}")
    }
}
