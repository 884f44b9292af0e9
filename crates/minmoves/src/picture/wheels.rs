use minmoves_core::hash::{Move, Position};

use super::{Artist, BLACK, GREY, Paint, Picture, WHITE};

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

/// Grey, yellow, cyan, violet, green and red.
const COLOURS: [(char, Paint); 6] = [
    ('.', Paint(BLACK, GREY)),
    ('y', Paint(BLACK, 226)),
    ('c', Paint(BLACK, 51)),
    ('v', Paint(WHITE, 93)),
    ('g', Paint(BLACK, 40)),
    ('r', Paint(WHITE, 160)),
];

impl Picture for Position {
    const LEGEND: &'static str =
        "<Y> is a yellow triangle, (y) a yellow separator, (.) a grey one.";

    fn in_words(step: Move) -> String {
        match step {
            Move::LeftClockwise => "left wheel clockwise",
            Move::RightClockwise => "right wheel clockwise",
            Move::LeftCounterClockwise => "left wheel counter-clockwise",
            Move::RightCounterClockwise => "right wheel counter-clockwise",
        }
        .into()
    }

    fn draw(self, last: Option<Move>, artist: &Artist) -> String {
        let arrows = match last {
            Some(Move::LeftClockwise) => ["-->", "   ", "<--", "   "],
            Some(Move::RightClockwise) => ["   ", "-->", "   ", "<--"],
            Some(Move::LeftCounterClockwise) => ["<--", "   ", "-->", "   "],
            Some(Move::RightCounterClockwise) => ["   ", "<--", "   ", "-->"],
            None => ["   "; 4],
        };
        let pieces = self.numbers().map(|number| {
            let (letter, paint) = COLOURS[usize::from(number.div_ceil(2))];
            let piece = if number % 2 == 1 {
                format!("<{}>", letter.to_ascii_uppercase())
            } else {
                format!("({letter})")
            };
            artist.paint(&piece, paint)
        });
        let fillings = ('a'..='u').zip(pieces).chain(('1'..).zip(arrows.map(String::from)));
        fillings.fold(WHEELS[1..].to_owned(), |picture, (slot, text)| {
            picture.replace(&format!("{{{slot}}}"), &text)
        })
    }
}
