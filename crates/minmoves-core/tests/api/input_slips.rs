//! Files in every form give their cases, and one slip of the keyboard never gives others in silence.

use std::fmt::Debug;

use minmoves_core::grid::Board;
use minmoves_core::hash::{Colouring, Goal, Position};
use minmoves_core::input::{Event, Options, Readable, Reader};
use minmoves_core::scramble::{Scramble, Scrambler, seeds};

use crate::support::{Random, Trickle};

const FILES: usize = 4_000;
const TITLES: [&str; 12] = [
    "Sample Input",
    "Sample Input 2",
    "UVa 704",
    "HDU 3278 Puzzle",
    "Wiggle tests",
    "Gregory",
    "Big bug",
    "seed: 99",
    "样例输入",
    "```text",
    "v1.2 (copy)",
    "row1,row2,row3,row4",
];
const COUNTS: [&str; 6] = ["", "N\n", "N\n\n", "N ", "Input: N ", "cases: N\n"];
const COMMENTS: [&str; 8] = ["", "", "", "", " # 12 moves?", " #WA! again", " #TODO!", "#1"];
/// `N` is the case's number. Before a case that wraps, the first could end in a mistyped row.
const LABELS: [&str; 8] = ["case N is ", "N. ", "N,", "N ", "- ", "#N: ", "Case #N: ", "mine: "];
const NOTES: [&str; 4] = ["", "", ",checked", " (took 45 tries)"];
const ENDINGS: [&str; 6] = ["", "", "", "Sample Output\n", "END\n", "```\n"];

/// A case as lines of words.
struct Layout {
    lines: Vec<Vec<String>>,
    needs_count: bool,
}

impl Layout {
    fn new(cells: &[String], word_len: usize, line_len: usize) -> Self {
        let words = Vec::from_iter(cells.chunks(word_len).map(<[String]>::concat));
        Self { lines: words.chunks(line_len).map(<[String]>::to_vec).collect(), needs_count: false }
    }
}

fn letters(text: &str) -> Vec<String> {
    text.chars().filter(|&c| c != ' ').map(String::from).collect()
}

fn board_layout(board: Board, choice: usize) -> Layout {
    let (word_len, line_len) = [(6, 4), (6, 1), (6, 2), (24, 1), (1, 24), (1, 6)][choice];
    Layout::new(&letters(&board.to_string()), word_len, line_len)
}

fn letters_layout(colouring: Colouring, choice: usize) -> Layout {
    let mut cells = letters(&colouring.to_string());
    if choice.is_multiple_of(3) {
        cells.extend_from_within(9..12);
    }
    Layout::new(&cells, if choice % 3 == 2 { 12 } else { 24 }, 2)
}

fn position_layout(position: Position, choice: usize) -> Layout {
    let Some(&line_len) = [24, 12, 1].get(choice) else {
        return letters_layout(position.into(), choice);
    };
    let numbers = position.numbers().map(|number| number.to_string());
    Layout { needs_count: line_len < 24, ..Layout::new(&numbers, 1, line_len) }
}

struct File {
    text: String,
    /// Where the characters of its cases are.
    places: Vec<usize>,
}

fn write(random: &mut Random, layouts: Vec<Layout>, may_have_ending: bool) -> File {
    let count = random.pick(&COUNTS[usize::from(layouts[0].needs_count)..]);
    // A label would pass for a cell among numbers that wrap, and leaves no room for a count on its line.
    let is_labelled = !layouts[0].needs_count && !count.ends_with(' ') && random.below(2) == 0;
    let labels = &LABELS[usize::from(layouts[0].lines.len() > 1)..];
    let label = if is_labelled { random.pick(labels) } else { "" };
    let note = if is_labelled { random.pick(&NOTES) } else { "" };
    let gap = random.pick(&[" ", " ", " ", ",", ", ", "\t", ";", "|"]);
    let comment = random.pick(&COMMENTS);
    let spacing = random.pick(&["", "", "\n"]);
    let recase = random.pick(&[str::to_lowercase, str::to_uppercase]);

    let mut text = String::new();
    if random.below(5) < 2 {
        text = format!("{}\n", random.pick(&TITLES));
    }
    text += &count.replace('N', &layouts.len().to_string());
    let mut places = Vec::new();
    for (number, layout) in (random.below(2)..).zip(layouts) {
        text += &label.replace('N', &number.to_string());
        let last_line = layout.lines.len() - 1;
        for (index, words) in layout.lines.iter().enumerate() {
            let note = if index == last_line { note } else { "" };
            let line = recase(&words.join(gap));
            places.extend(text.len()..text.len() + line.len());
            text += &format!("{line}{note}{comment}\n");
        }
        text += spacing;
    }
    if may_have_ending && !count.is_empty() {
        text += random.pick(&ENDINGS);
    }
    File { text, places }
}

fn slip(random: &mut Random, File { text, places }: &File) -> String {
    // A slip in the very first number can make it a count.
    let starts_with_number = text.as_bytes()[places[0]].is_ascii_digit();
    let places = &places[if starts_with_number { 2 } else { 0 }..];
    let near_top = &places[..places.len().min(30)];
    let places = random.pick(&[places, near_top]);
    let at = random.pick(places);
    let meant = &text[at..=at];
    let key = char::from(random.pick(b"0123456789abgwxoy.-_"));
    let typed = match random.below(5) {
        0 => String::new(),
        1 => meant.repeat(2),
        2 => format!("{meant} {meant}"),
        3 => key.to_string(),
        _ => format!("{key}{meant}"),
    };
    format!("{}{typed}{}", &text[..at], &text[at + 1..])
}

/// The cases among `events`, or `None` if there is an error.
fn cases<P>(events: Vec<Event<P>>) -> Option<Vec<P>> {
    let mut cases = Vec::new();
    for event in events {
        match event {
            Event::Case(position) => cases.push(position),
            Event::Notice(notice) if !notice.is_error() => {}
            _ => return None,
        }
    }
    Some(cases)
}

/// `read` makes a reader of the kind under test.
fn check<P: Readable + Debug + PartialEq>(
    draw: impl Fn(&mut Random) -> P,
    layout: impl Fn(P, usize) -> Layout,
    read: impl Fn(&mut dyn std::io::Read, Options) -> Vec<Event<P>>,
) {
    let mut random = Random::new(17);
    let mut refused = 0;
    for _ in 0..FILES {
        // `judge` and `check` stop at the count, and `solve` and `apply` do not.
        let mut options = Options::default();
        options.stop_at_count = random.below(3) > 0;
        let read_both_ways = |text: &str| {
            let events = read(&mut text.as_bytes(), options);
            assert_eq!(events, read(&mut Trickle(text.as_bytes()), options), "{text:?}");
            cases(events)
        };
        let meant = Vec::from_iter((0..=random.below(3)).map(|_| draw(&mut random)));
        let choice = random.below(6);
        let layouts = meant.iter().map(|&position| layout(position, choice)).collect();
        let file = write(&mut random, layouts, options.stop_at_count);
        assert_eq!(read_both_ways(&file.text).as_ref(), Some(&meant), "{:?}", file.text);

        for _ in 0..3 {
            let slipped = slip(&mut random, &file);
            match read_both_ways(&slipped) {
                Some(found) => assert_eq!(found, meant, "{slipped:?}"),
                None => refused += 1,
            }
        }
    }
    assert!(refused > FILES, "{refused}");
}

fn uniform<P: Scramble>(random: &mut Random) -> P {
    let seed = Vec::from_iter(seeds(random.below(usize::MAX) as u64).take(1));
    Scrambler::uniform().draw(&seed).unwrap()[0]
}

fn events<P: Readable>(file: &mut dyn std::io::Read, options: Options) -> Vec<Event<P>> {
    Reader::new(file, options).map(Result::unwrap).collect()
}

#[test]
fn boards() {
    check(uniform, board_layout, events);
}

#[test]
fn positions() {
    check(uniform, position_layout, events);
}

#[test]
fn a_toys_own_letters() {
    let recolour = |position: Position| {
        let own = |letter| "wokbmp".chars().nth(".ycvgr".find(letter).unwrap()).unwrap();
        let letters = String::from_iter(Colouring::from(position).to_string().chars().map(own));
        letters.parse::<Colouring>().unwrap()
    };
    for goal in [Goal::ANY, recolour(Position::GOAL).into()] {
        check(
            |random| recolour(uniform(random)),
            letters_layout,
            |file, options| Reader::new(file, options).for_goal(goal).map(Result::unwrap).collect(),
        );
    }
}
