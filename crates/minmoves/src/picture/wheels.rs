use minmoves_core::hash::{Colouring, Metric, Move, Position};
use minmoves_core::{Moves, Puzzle};

use super::render::{BLACK, GREY, Paint, Palette, Picture, WHITE};

/// `{a}` to `{u}` are cells 0 to 20. `{1}` to `{4}` are the arrows over and under each hub.
const WHEELS: &str = r"
           {h}---{i}       {u}---{t}
          /         \     /         \
       {g}            {j}            {s}
       /             /   \             \
     {f}     {1}    |     |    {2}     {r}
      |             |     |             |
     {e}    left    | {k} |    right   {q}
      |             |     |             |
     {d}     {3}    |     |    {4}     {p}
       \             \   /             /
       {c}            {l}            {o}
          \         /     \         /
           {b}---{a}       {m}---{n}
";

/// The colour that a letter suggests.
fn paint(letter: char) -> Option<Paint> {
    Some(match letter {
        '.' => Paint(BLACK, GREY),
        'b' => Paint(WHITE, 27),
        'c' => Paint(BLACK, 51),
        'g' => Paint(BLACK, 40),
        'k' => Paint(WHITE, BLACK),
        'm' => Paint(BLACK, 201),
        'o' => Paint(BLACK, 208),
        'p' | 'v' => Paint(WHITE, 93),
        'r' => Paint(WHITE, 160),
        'w' => Paint(BLACK, WHITE),
        'y' => Paint(BLACK, 226),
        _ => return None,
    })
}

impl Picture for Position {
    type Puzzle = Self;

    const LEGEND: &'static str =
        "<Y> is a yellow triangle, (y) a yellow separator, (.) a grey one.";

    fn in_words(step: Move) -> String {
        Colouring::in_words(step)
    }

    fn after(self, steps: &[Move]) -> Self {
        self.play(steps)
    }

    fn is_goal(self) -> bool {
        self.is_solved()
    }

    fn letters(self) -> String {
        Colouring::from(self).to_string()
    }

    fn render(self, last: Option<Move>, palette: Palette) -> String {
        Colouring::from(self).render(last, palette)
    }
}

impl Picture for Colouring {
    type Puzzle = Position;

    const LEGEND: &'static str = "Triangles are in <>, and separators in ().";

    fn in_words(step: Move) -> String {
        match step {
            Move::LeftClockwise => "left wheel clockwise",
            Move::RightClockwise => "right wheel clockwise",
            Move::LeftCounterClockwise => "left wheel counter-clockwise",
            Move::RightCounterClockwise => "right wheel counter-clockwise",
        }
        .into()
    }

    fn after(self, steps: &[Move]) -> Self {
        self.play(steps)
    }

    fn is_goal(self) -> bool {
        self == Position::GOAL.into()
    }

    fn name(self) -> String {
        self.as_written()
    }

    fn length(steps: &Moves<Position>, metric: Metric) -> usize {
        metric.length(steps)
    }

    fn append_moves(steps: &Moves<Position>, metric: Metric, text: &mut Vec<u8>) {
        text.extend_from_slice(metric.write(steps).as_bytes());
    }

    fn render(self, last: Option<Move>, palette: Palette) -> String {
        let arrows = match last {
            Some(Move::LeftClockwise) => ["-->", "   ", "<--", "   "],
            Some(Move::RightClockwise) => ["   ", "-->", "   ", "<--"],
            Some(Move::LeftCounterClockwise) => ["<--", "   ", "-->", "   "],
            Some(Move::RightCounterClockwise) => ["   ", "<--", "   ", "-->"],
            None => ["   "; 4],
        };
        let letters = self.to_string();
        let pieces = letters.char_indices().map(|(cell, letter)| {
            let piece = if cell % 2 == 1 {
                format!("<{}>", letter.to_ascii_uppercase())
            } else {
                format!("({letter})")
            };
            paint(letter).map_or(piece.clone(), |paint| palette.paint(&piece, paint))
        });
        let fillings = ('a'..='u').zip(pieces).chain(('1'..).zip(arrows.map(String::from)));
        fillings.fold(WHEELS[1..].to_owned(), |picture, (slot, text)| {
            picture.replace(&format!("{{{slot}}}"), &text)
        })
    }
}
