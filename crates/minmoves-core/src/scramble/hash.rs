//! Random Colour Hash positions, and those that find bugs.

use std::iter;
use std::ops::RangeInclusive;

use super::draw::{Draw, Drawer, Kind};
use super::random::{Random, shuffle, shuffle_by_shape};
use super::ties::{Tie, every_tie};
use crate::hash::{JUDGE_LIMIT, MAX_DISTANCE, Move, Position, Solver};
use crate::puzzle::{Puzzle, Solve};
use crate::tables::error::TableError;

type Drawn = Result<Position, TableError>;

/// Just past the limit is where a search that goes too deep shows.
const PAST_LIMIT: usize = JUDGE_LIMIT + 2;

impl Draw for Position {
    const MAX_DISTANCE: usize = MAX_DISTANCE;
    const MIN_TIE_DISTANCE: usize = 3;
    const MAX_WALK: usize = 20;
    const MAX_UNIFORM: usize = 24;
    const LAST_OPENING_DISTANCE: usize = PAST_LIMIT;

    const ANSWER_SORTS: [RangeInclusive<usize>; 4] =
        [0..=0, 1..=8, JUDGE_LIMIT..=JUDGE_LIMIT, JUDGE_LIMIT + 1..=PAST_LIMIT];

    const QUICK_KIND: Kind<Self> = |drawer| drawer.at_where(9..=11, has_real_tie);

    const KINDS: &'static [(Kind<Self>, usize)] = &[
        (|drawer| drawer.at(1..=PAST_LIMIT), 70),
        (|drawer| drawer.at(JUDGE_LIMIT - 1..=PAST_LIMIT), 50),
        (one_way, 20),
        (two_pieces_swapped, 42),
        (one_wheel_right, 16),
        (recoloured, 12),
        (mirrored, 2),
        (near_a_false_goal, 35),
        (|drawer| Ok(Self::uniform(&mut drawer.random)), 15),
    ];

    fn uniform(random: &mut Random) -> Self {
        edited_goal(|cells| shuffle_by_shape(random, cells))
    }

    fn goal(_: &mut Random) -> Self {
        Self::GOAL
    }

    fn distances(solver: &Self::Solver, positions: &[Self]) -> Result<Vec<usize>, TableError> {
        Ok(solver.solve_many(positions)?.iter().map(|moves| moves.len()).collect())
    }

    fn farthest(solver: &Self::Solver) -> Result<Vec<Self>, TableError> {
        solver.farthest()
    }

    fn ties(drawer: &mut Drawer<'_, Self>) -> Result<Vec<Self>, TableError> {
        every_tie(drawer)
    }
}

/// `edit` gets the judge's numbers, less the three that repeat.
fn edited_goal(edit: impl FnOnce(&mut [u8; 21])) -> Position {
    let mut numbers = Position::GOAL.numbers();
    edit(numbers.first_chunk_mut().expect("21 of 24"));
    numbers.copy_within(9..12, 21);
    Position::from_numbers(numbers).expect("the goal's pieces, each in a cell of its shape")
}

fn has_real_tie(solver: &Solver, position: Position) -> Result<bool, TableError> {
    Ok(Tie::of(solver, position)?.is_some_and(|tie| !tie.is_half_turn))
}

/// Each wheel has turned in one direction only. Such solutions are the first and the last that a search
/// gets to, where its arrays end.
fn one_way(drawer: &mut Drawer<'_, Position>) -> Drawn {
    let left = drawer.choose(&[Move::LeftClockwise, Move::LeftCounterClockwise]);
    let right = drawer.choose(&[Move::RightClockwise, Move::RightCounterClockwise]);
    let mut steps = Vec::new();
    for step in [left, right].into_iter().cycle().skip(drawer.pick(0..=1)).take(JUDGE_LIMIT) {
        steps.extend(iter::repeat_n(step, drawer.pick(1..=2)));
    }
    Ok(Position::GOAL.play(&steps[..JUDGE_LIMIT]))
}

// The kinds below look solved to a goal test that is too lax. They are far from the goal in moves, so
// no walk finds them.

fn two_pieces_swapped(drawer: &mut Drawer<'_, Position>) -> Drawn {
    let first = drawer.pick(0..=20);
    // Cells of one parity hold pieces of one shape.
    let second = 2 * drawer.pick(0..=10 - first % 2) + first % 2;
    Ok(edited_goal(|cells| cells.swap(first, second)))
}

fn one_wheel_right(drawer: &mut Drawer<'_, Position>) -> Drawn {
    // The cells that are in only the left wheel, or only the right.
    let start = 12 * drawer.pick(0..=1);
    Ok(edited_goal(|cells| shuffle_by_shape(&mut drawer.random, &mut cells[start..start + 9])))
}

fn recoloured(drawer: &mut Drawer<'_, Position>) -> Drawn {
    let mut colours = [1, 2, 3, 4, 5];
    if drawer.pick(0..=1) == 0 {
        shuffle(&mut drawer.random, &mut colours);
    } else {
        colours.swap(drawer.pick(0..=4), drawer.pick(0..=4));
    }
    Ok(edited_goal(|cells| {
        // Colour `c` has the triangles `2c - 1` and the separator `2c`.
        for number in cells.iter_mut().filter(|number| **number > 0) {
            *number = 2 * colours[usize::from(*number - 1) / 2] - *number % 2;
        }
    }))
}

fn mirrored(drawer: &mut Drawer<'_, Position>) -> Drawn {
    let flips = drawer.pick(1..=3);
    Ok(edited_goal(|cells| {
        if flips != 1 {
            cells.reverse();
        }
        if flips != 2 {
            let (left, rest) = cells.split_at_mut(9);
            left.swap_with_slice(&mut rest[3..]);
        }
    }))
}

/// A search from here meets a position that looks solved.
fn near_a_false_goal(drawer: &mut Drawer<'_, Position>) -> Drawn {
    let kinds = [two_pieces_swapped, one_wheel_right, recoloured];
    let kind = drawer.choose(&kinds);
    let false_goal = kind(drawer)?;
    Ok(drawer.walk(false_goal, 1..=JUDGE_LIMIT / 2))
}
