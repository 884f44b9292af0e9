//! A judge solution of UVa 704, for the mutation test of `stress`. It is right unless its
//! argument names a bug to switch on, and `--bugs` lists the names.
//!
//! It meets in the middle: eight moves from the start, and a table of the last eight.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Debug, PartialEq, Clone, Copy)]
enum Bug {
    /// Looped over the moves from 1 while less than 4.
    NoMove4,
    /// Took clockwise to rotate both wheels' numbers the same way.
    RightWheelReversed,
    /// Pruned a third equal move from the start, as if a wheel had four stops.
    NoThreeInARow,
    /// Compared only 12 numbers to see whether the puzzle is already solved.
    GoalTestLeftWheel,
    /// Had no special case for a solved puzzle, and so printed an empty line.
    SolvedNotChecked,
    /// Tried the moves wheel by wheel: 1, 3, 2, 4.
    WrongMoveOrder,
    /// Took the first position in the goal's queue that the other search had reached.
    FirstMeeting,
    /// Kept the first path found from the goal, which reversed need not be the smallest.
    GoalSideTies,
    /// Searched one move too few.
    Depth15,
    /// Searched one move too many.
    Depth17,
    /// Packed 21 cells of four bits into 64, which drops five.
    KeyOverflows,
    /// Compared 32-bit hashes, never the positions.
    KeysCollide,
    /// Never reset the flag that says there is no solution.
    FlagLeftOver,
    /// Wrote each solution over the last, without ending the string.
    AnswerNotCleared,
    /// Stored the cases in an array of 1,000.
    RoomFor1000,
    /// Gave the queue room for 10,000 positions.
    QueueTooSmall,
    /// Read the number of cases into one byte.
    CountInAByte,
    /// Kept the solution as a 32-bit number.
    AnswerIn32Bits,
    /// Copied the no-solution message with a space at its end.
    TrailingSpace,
    /// Printed line ends only between cases.
    NoLastLineEnd,
    /// Preferred the larger of two moves, but only after so many others.
    TieAt(usize, u64, u64),
}

use Bug::*;

#[rustfmt::skip]
const BUGS: [Bug; 20] = [
    NoMove4, RightWheelReversed, NoThreeInARow, GoalTestLeftWheel, SolvedNotChecked, WrongMoveOrder,
    FirstMeeting, GoalSideTies, Depth15, Depth17, KeyOverflows, KeysCollide, FlagLeftOver,
    AnswerNotCleared, RoomFor1000, QueueTooSmall, CountInAByte, AnswerIn32Bits, TrailingSpace,
    NoLastLineEnd,
];

/// Half turns tie from three moves before the end, and any two moves can from eight.
fn tie_bugs() -> Vec<Bug> {
    let mut bugs = Vec::new();
    for (smaller, larger) in [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)] {
        let last_place = if larger == inverse(smaller) { 16 - 3 } else { 16 - 8 };
        bugs.extend((0..=last_place).map(|place| TieAt(place, smaller, larger)));
    }
    bugs
}

const GOAL: Position = Position { left: 0x0343_0565_0121, right: 0x0787_09A9_0121 };
const WHEEL: u64 = 0xFFFF_FFFF_FFFF;
const SHARED: u64 = 0xFFF;

/// Moves as the digits of a decimal number, with 0 for none.
type Path = u64;

fn length(path: Path) -> u32 {
    path.checked_ilog10().map_or(0, |log| log + 1)
}

fn join(head: Path, tail: Path) -> Path {
    head * 10u64.pow(length(tail)) + tail
}

fn inverse(turn: u64) -> u64 {
    if turn > 2 { turn - 2 } else { turn + 2 }
}

/// Each wheel is 12 hexadecimal digits, in the order of the input.
#[derive(PartialEq, Clone, Copy)]
struct Position {
    left: u64,
    right: u64,
}

impl Position {
    fn new(cells: &[u64]) -> Position {
        let pack = |cells: &[u64]| cells.iter().fold(0, |wheel, cell| (wheel << 4) | cell);
        Position { left: pack(&cells[..12]), right: pack(&cells[12..]) }
    }

    fn after(self, turn: u64, bug: Option<Bug>) -> Position {
        let on_left = matches!(turn, 1 | 3);
        let rightwards =
            if bug == Some(RightWheelReversed) { turn <= 2 } else { matches!(turn, 1 | 4) };
        let wheel = if on_left { self.left } else { self.right };
        let bits = if rightwards { 8 } else { 40 };
        let turned = ((wheel >> bits) | (wheel << (48 - bits))) & WHEEL;
        if on_left {
            Position { left: turned, right: (self.right & !SHARED) | (turned & SHARED) }
        } else {
            Position { left: (self.left & !SHARED) | (turned & SHARED), right: turned }
        }
    }

    fn key(self, bug: Option<Bug>) -> u128 {
        let cells = (u128::from(self.left) << 36) | u128::from(self.right >> 12);
        match bug {
            Some(KeyOverflows) => cells % (1 << 64),
            Some(KeysCollide) => cells % 4_294_967_291,
            _ => cells,
        }
    }
}

/// The default hasher would take most of the running time.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.as_chunks().0 {
            self.0 = (self.0 ^ u64::from_ne_bytes(*chunk)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.0 ^= self.0 >> 32;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The best path to the goal from each position within eight moves of it.
type Table = HashMap<u128, Path, BuildHasherDefault<KeyHasher>>;

fn turns(bug: Option<Bug>) -> &'static [u64] {
    match bug {
        Some(NoMove4) => &[1, 2, 3],
        Some(WrongMoveOrder) => &[1, 3, 2, 4],
        _ => &[1, 2, 3, 4],
    }
}

fn build_table(bug: Option<Bug>) -> Table {
    let mut table = Table::with_capacity_and_hasher(10_000, Default::default());
    table.insert(GOAL.key(bug), 0);
    let mut level = vec![(GOAL, 0)];
    for _ in 0..8 {
        let mut steps = Vec::new();
        for &turn in turns(bug) {
            steps.extend((0..level.len()).map(|parent| (turn, parent)));
        }
        // The turn comes first in its path, so it has to be the outer loop.
        if bug == Some(GoalSideTies) {
            steps.sort_by_key(|&(turn, parent)| (parent, turn));
        }
        let mut next = Vec::new();
        for (turn, parent) in steps {
            let (position, tail) = level[parent];
            let before = position.after(inverse(turn), bug);
            if let Entry::Vacant(entry) = table.entry(before.key(bug)) {
                let path = join(turn, tail);
                entry.insert(path);
                next.push((before, path));
            }
        }
        level = next;
    }
    table
}

/// All cases share one, since getting its memory anew would take much of the running time.
type Queue = Vec<(Position, Path)>;

/// Adds the level after the one that starts at `level_start`. It keeps the paths in order, so that a
/// level's first meeting gives the smallest solution.
fn add_level(queue: &mut Queue, level_start: usize, bug: Option<Bug>) {
    for parent in level_start..queue.len() {
        let (position, path) = queue[parent];
        for &turn in turns(bug) {
            let undoes_last = path % 10 == inverse(turn);
            let pruned_wrongly = bug == Some(NoThreeInARow) && path % 100 == 11 * turn;
            if !undoes_last && !pruned_wrongly {
                queue.push((position.after(turn, bug), 10 * path + turn));
            }
        }
    }
}

fn solve(start: Position, table: &Table, queue: &mut Queue, bug: Option<Bug>) -> Option<Path> {
    if bug == Some(GoalTestLeftWheel) && start.left == GOAL.left {
        return Some(0);
    }
    let limit = match bug {
        Some(Depth15) => 7,
        Some(Depth17) => 9,
        _ => 8,
    };
    queue.clear();
    queue.push((start, 0));
    let mut level_start = 0;
    for depth in 0..=limit {
        if depth > 0 {
            let next_start = queue.len();
            add_level(queue, level_start, bug);
            level_start = next_start;
        }
        assert!(bug != Some(QueueTooSmall) || queue.len() <= 10_000, "queue overrun");
        let mut meetings = queue[level_start..]
            .iter()
            .filter_map(|&(position, head)| Some((head, *table.get(&position.key(bug))?)));
        let meeting = match bug {
            Some(FirstMeeting) => meetings.min_by_key(|&(_, tail)| tail),
            _ => meetings.next(),
        };
        if let Some((head, tail)) = meeting {
            return Some(join(head, tail));
        }
    }
    None
}

/// The solution that `TieAt` gives in place of `right`, if it differs.
fn with_wrong_tie(
    start: Position,
    right: Path,
    table: &Table,
    queue: &mut Queue,
    bug: Option<Bug>,
) -> Option<Path> {
    let Some(TieAt(place, smaller, larger)) = bug else { return None };
    let mut turns: Vec<u64> =
        right.to_string().bytes().map(|digit| u64::from(digit - b'0')).collect();
    if turns.get(place) != Some(&smaller) {
        return None;
    }
    turns.truncate(place);
    turns.push(larger);
    let position = turns.iter().fold(start, |position, &turn| position.after(turn, None));
    let tail = solve(position, table, queue, None)?;
    let is_tie = turns.len() as u32 + length(tail) == length(right);
    is_tie.then(|| join(turns.into_iter().fold(0, join), tail))
}

fn answer(solution: Option<Path>, last_digits: &mut String, bug: Option<Bug>) -> String {
    match (solution, bug) {
        (None, Some(TrailingSpace)) => "NO SOLUTION WAS FOUND IN 16 STEPS ".to_owned(),
        (None, _) => "NO SOLUTION WAS FOUND IN 16 STEPS".to_owned(),
        (Some(0), Some(SolvedNotChecked)) => String::new(),
        (Some(0), _) => "PUZZLE ALREADY SOLVED".to_owned(),
        (Some(path), Some(AnswerIn32Bits)) => (path as i32).to_string(),
        (Some(path), Some(AnswerNotCleared)) => {
            let digits = path.to_string();
            last_digits.replace_range(..digits.len().min(last_digits.len()), &digits);
            last_digits.clone()
        }
        (Some(path), _) => path.to_string(),
    }
}

fn judge(input: &str, bug: Option<Bug>) -> String {
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let count = if bug == Some(CountInAByte) { numbers[0] % 256 } else { numbers[0] };
    assert!(bug != Some(RoomFor1000) || count <= 1000, "array overrun");

    let table = build_table(bug);
    let mut queue = Queue::new();
    let mut failed = false;
    let mut last_digits = String::new();
    let mut output = String::new();
    for cells in numbers[1..].chunks(24).take(count as usize) {
        let start = Position::new(cells);
        let mut solution = solve(start, &table, &mut queue, bug);
        solution = solution
            .map(|right| with_wrong_tie(start, right, &table, &mut queue, bug).unwrap_or(right));
        failed |= solution.is_none();
        if bug == Some(FlagLeftOver) && failed && solution != Some(0) {
            solution = None;
        }
        output += &answer(solution, &mut last_digits, bug);
        output.push('\n');
    }
    if bug == Some(NoLastLineEnd) {
        output.pop();
    }
    output
}

fn main() {
    let argument = std::env::args().nth(1);
    if argument.as_deref() == Some("--bugs") {
        for bug in bugs() {
            println!("{bug:?}");
        }
        return;
    }
    let bug = argument.map(|name| bug_named(&name));
    let input = std::io::read_to_string(std::io::stdin()).expect("the judge's input");
    print!("{}", judge(&input, bug));
}

fn bugs() -> impl Iterator<Item = Bug> {
    BUGS.into_iter().chain(tie_bugs())
}

fn bug_named(name: &str) -> Bug {
    bugs().find(|bug| format!("{bug:?}") == name).expect("a name that --bugs lists")
}
