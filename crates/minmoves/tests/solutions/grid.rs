//! A judge solution of HDU 3278, for the mutation test of `stress`. It is right unless its
//! argument names a bug to switch on, and `--bugs` lists the names.
//!
//! Each colour is a 24-bit mask, searched breadth first until it meets a table grown from the goal.

use std::fmt::Write;

#[derive(Debug, PartialEq, Clone, Copy)]
enum Bug {
    /// Ended the loop over columns one short.
    NoLastColumn,
    /// Left "bottom row to the right" out of a list of moves typed by hand.
    OneMoveMissing,
    /// Never shifted the top or bottom row, since they hold no goal cell.
    EdgeRowsSkipped,
    /// Meant to prune undoing a move, and pruned repeating it too.
    NoLineTwice,
    /// Tested only seven of the eight middle cells.
    GoalSkipsCell,
    /// Tried black and white, but not grey.
    GreyForgotten,
    /// Tried only the colour with the most cells in the middle.
    GreedyColour,
    /// Tested for the goal only after making a move.
    SolvedNotChecked,
    /// Stopped the search at eight moves.
    CutOffAtEight,
    /// Hashed masks modulo a prime, and ignored collisions.
    KeysCollide,
    /// Kept the visited marks of earlier cases.
    VisitedNotCleared,
    /// Stamped visited masks with the case number, in one byte.
    StampWraps,
    /// Stored the cases in an array of 100.
    RoomFor100,
    /// Stored the cases in an array of 5,000.
    RoomFor5000,
    /// Gave the queue room for 100,000 masks.
    QueueTooSmall,
    /// Read the number of cases as one character.
    OneDigitCount,
    /// Numbered the cases from 0.
    LabelFromZero,
    /// Printed a space after each answer.
    TrailingSpace,
    /// Printed line ends only between cases.
    NoLastLineEnd,
    /// Printed a blank line between cases.
    BlankLines,
}

use Bug::*;

#[rustfmt::skip]
const BUGS: [Bug; 20] = [
    NoLastColumn, OneMoveMissing, EdgeRowsSkipped, NoLineTwice, GoalSkipsCell, GreyForgotten,
    GreedyColour, SolvedNotChecked, CutOffAtEight, KeysCollide, VisitedNotCleared, StampWraps,
    RoomFor100, RoomFor5000, QueueTooSmall, OneDigitCount, LabelFromZero, TrailingSpace,
    NoLastLineEnd, BlankLines,
];

const GOAL: u32 = 0x01E780;
/// A prime above the number of masks, 735,471.
const SLOTS: usize = 1_000_003;
/// Deeper levels cost more to build than the two moves of search that they would save.
const TABLE_DEPTH: u8 = 7;

/// A rotation of the bits in `line`, made of two shifts.
#[derive(Clone, Copy)]
struct Move {
    line: u32,
    left: u32,
    right: u32,
}

impl Move {
    fn apply(self, mask: u32) -> u32 {
        let cells = mask & self.line;
        let rotated = (cells << self.left) | (cells >> self.right);
        (mask & !self.line) | (rotated & self.line)
    }

    fn inverse(self) -> Move {
        Move { line: self.line, left: self.right, right: self.left }
    }
}

fn moves(bug: Option<Bug>) -> Vec<Move> {
    let rows = if bug == Some(EdgeRowsSkipped) { 1..3 } else { 0..4 };
    let columns = if bug == Some(NoLastColumn) { 0..5 } else { 0..6 };
    let mut moves = Vec::new();
    for column in columns {
        let up = Move { line: 0x820820 >> column, left: 6, right: 18 };
        moves.extend([up, up.inverse()]);
    }
    for row in rows {
        let left = Move { line: 0xFC0000 >> (6 * row), left: 1, right: 5 };
        moves.extend([left, left.inverse()]);
    }
    if bug == Some(OneMoveMissing) {
        moves.pop();
    }
    moves
}

/// Numbers the masks of eight cells densely, which keeps the tables in the cache.
struct Index {
    bug: Option<Bug>,
    /// For each top half, how many masks have a smaller one.
    block: Vec<usize>,
    /// For each bottom half, how many smaller ones have as many cells.
    rank: Vec<usize>,
}

impl Index {
    fn new(bug: Option<Bug>) -> Index {
        let mut index = Index { bug, block: Vec::new(), rank: Vec::new() };
        let mut halves_with = [0; 13];
        for cells in (0..4096).map(usize::count_ones) {
            index.rank.push(halves_with[cells as usize]);
            halves_with[cells as usize] += 1;
        }
        let mut masks = 0;
        for cells in (0..4096).map(usize::count_ones) {
            index.block.push(masks);
            if cells <= 8 {
                masks += halves_with[8 - cells as usize];
            }
        }
        index
    }

    fn slot(&self, mask: u32) -> usize {
        let mask = mask as usize;
        if self.bug == Some(KeysCollide) {
            mask % SLOTS
        } else {
            self.block[mask >> 12] + self.rank[mask & 0xFFF]
        }
    }
}

struct Solver {
    bug: Option<Bug>,
    moves: Vec<Move>,
    index: Index,
    distances: Vec<Option<u8>>,
    depth: u8,
    /// The masks at `depth`, each with the line that was shifted to reach it.
    frontier: Vec<(u32, u32)>,
    /// The last case that visited each mask, so that nothing needs clearing.
    stamps: Vec<u32>,
}

impl Solver {
    fn new(bug: Option<Bug>) -> Solver {
        let mut goals = vec![GOAL];
        if bug == Some(GoalSkipsCell) {
            let seven = GOAL & (GOAL - 1);
            goals = (0..24).map(|cell| seven | (1 << cell)).filter(|&goal| goal != seven).collect();
        }
        let index = Index::new(bug);
        let mut distances = vec![None; SLOTS];
        for &goal in &goals {
            distances[index.slot(goal)] = Some(0);
        }
        let frontier = goals.iter().map(|&goal| (goal, 0)).collect();
        let stamps = vec![0; SLOTS];
        Solver { bug, moves: moves(bug), index, distances, depth: 0, frontier, stamps }
    }

    fn grow_table(&mut self) {
        self.depth += 1;
        for (mask, last_line) in std::mem::take(&mut self.frontier) {
            for shift in &self.moves {
                if self.bug == Some(NoLineTwice) && shift.line == last_line {
                    continue;
                }
                let before = shift.inverse().apply(mask);
                let distance = &mut self.distances[self.index.slot(before)];
                if distance.is_none() {
                    *distance = Some(self.depth);
                    self.frontier.push((before, shift.line));
                }
            }
        }
        assert!(self.bug != Some(QueueTooSmall) || self.frontier.len() <= 100_000, "queue overrun");
    }

    fn look_up(&self, masks: &[u32]) -> Option<u8> {
        masks.iter().filter_map(|&mask| self.distances[self.index.slot(mask)]).min()
    }

    fn neighbours(&self, masks: &[u32]) -> Vec<u32> {
        masks
            .iter()
            .flat_map(|&mask| self.moves.iter().map(move |shift| shift.apply(mask)))
            .collect()
    }

    fn solve(&mut self, mut level: Vec<u32>, case: u32) -> Option<u8> {
        while self.depth < TABLE_DEPTH && self.look_up(&level).is_none() {
            self.grow_table();
        }
        let stamp = match self.bug {
            Some(VisitedNotCleared) => 1,
            Some(StampWraps) => case % 256,
            _ => case,
        };
        let limit = if self.bug == Some(CutOffAtEight) { 8 } else { 12 };
        for moves_made in 0..=limit - TABLE_DEPTH {
            level.retain(|&mask| {
                let last_visit = std::mem::replace(&mut self.stamps[self.index.slot(mask)], stamp);
                last_visit != stamp
            });
            match self.look_up(&level) {
                // Shifting an edge row keeps a board solved.
                Some(0) if self.bug == Some(SolvedNotChecked) => return Some(1),
                Some(rest) => return Some(moves_made + rest),
                None => level = self.neighbours(&level),
            }
        }
        None
    }
}

fn colour_masks(rows: &[&str], bug: Option<Bug>) -> Vec<u32> {
    let cells = rows.concat();
    let mask_of = |colour| cells.chars().fold(0, |mask, cell| 2 * mask + u32::from(cell == colour));
    let mut masks = Vec::from(['B', 'W', 'G'].map(mask_of));
    if bug == Some(GreyForgotten) {
        masks.pop();
    }
    if bug == Some(GreedyColour) {
        masks.sort_by_key(|mask| (mask & !GOAL).count_ones());
        masks.truncate(1);
    }
    masks
}

fn judge(input: &str, bug: Option<Bug>) -> String {
    let words: Vec<&str> = input.split_whitespace().collect();
    let digits = if bug == Some(OneDigitCount) { &words[0][..1] } else { words[0] };
    let count: u32 = digits.parse().expect("the number of cases");
    assert!(bug != Some(RoomFor100) || count <= 100, "array overrun");
    assert!(bug != Some(RoomFor5000) || count <= 5000, "array overrun");

    let mut solver = Solver::new(bug);
    let mut output = String::new();
    for (case, rows) in (1..=count).zip(words[1..].chunks(4)) {
        let answer = solver.solve(colour_masks(rows, bug), case).map_or(-1, i32::from);
        let label = if bug == Some(LabelFromZero) { case - 1 } else { case };
        let line_end = match bug {
            Some(TrailingSpace) => " \n",
            Some(NoLastLineEnd) if case == count => "",
            Some(BlankLines) if case < count => "\n\n",
            _ => "\n",
        };
        write!(output, "Case {label}: {answer}{line_end}").unwrap();
    }
    output
}

fn main() {
    let argument = std::env::args().nth(1);
    if argument.as_deref() == Some("--bugs") {
        for bug in BUGS {
            println!("{bug:?}");
        }
        return;
    }
    let bug = argument.map(|name| bug_named(&name));
    let input = std::io::read_to_string(std::io::stdin()).expect("the judge's input");
    print!("{}", judge(&input, bug));
}

fn bug_named(name: &str) -> Bug {
    BUGS.into_iter().find(|bug| format!("{bug:?}") == name).expect("a name that --bugs lists")
}
