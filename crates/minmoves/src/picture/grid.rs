use minmoves_core::Puzzle;
use minmoves_core::grid::{Board, Colour, Direction, Move};

use super::render::{BLACK, GREY, Paint, Palette, Picture, WHITE};

const CENTRE_EDGE: &str = "         +---------------+\n";

impl Picture for Board {
    type Puzzle = Self;

    const LEGEND: &'static str = "B is black, W white and G grey. The box is the centre.";

    fn in_words(step: Move) -> String {
        let (line, way) = match step.direction() {
            Direction::Left => ("row", "left"),
            Direction::Right => ("row", "right"),
            Direction::Up => ("column", "up"),
            Direction::Down => ("column", "down"),
        };
        format!("{line} {} {way}", step.line())
    }

    fn after(self, steps: &[Move]) -> Self {
        self.play(steps)
    }

    fn is_goal(self) -> bool {
        self.is_solved()
    }

    fn render(self, last: Option<Move>, palette: Palette) -> String {
        let last = last.map(|step| (step.direction(), step.line()));
        let column_arrow = match last {
            Some((Direction::Up, column)) => format!("{:>1$}\n", '^', 8 + 4 * column),
            Some((Direction::Down, column)) => format!("{:>1$}\n", 'v', 8 + 4 * column),
            _ => String::new(),
        };
        let mut picture = format!("       0   1   2   3   4   5\n{column_arrow}");
        for (row, cells) in self.cells().chunks(6).enumerate() {
            let arrow = match last {
                Some((Direction::Left, moved)) if moved == row => '<',
                Some((Direction::Right, moved)) if moved == row => '>',
                _ => ' ',
            };
            let mut line = format!("  {row} {arrow}");
            for (column, &colour) in cells.iter().enumerate() {
                line.push(if matches!((row, column), (1 | 2, 1 | 5)) { '|' } else { ' ' });
                line += &palette.paint(&format!(" {} ", colour.letter()), paint(colour));
            }
            picture += format!("{line} {arrow}").trim_end();
            picture.push('\n');
            picture += if matches!(row, 0 | 2) { CENTRE_EDGE } else { "" };
        }
        picture + &column_arrow
    }
}

fn paint(colour: Colour) -> Paint {
    match colour {
        Colour::Black => Paint(WHITE, BLACK),
        Colour::White => Paint(BLACK, WHITE),
        Colour::Grey => Paint(BLACK, GREY),
    }
}
