//! Colour Hash positions with a tie of every shape. A tie-break goes wrong at some place in a solution,
//! between two moves, and perhaps only at some distance.

use std::collections::BTreeMap;

use super::draw::Drawer;
use super::random::{shuffle, walk};
use super::space::first_two_solutions;
use crate::hash::mirrors::Mirrors;
use crate::hash::{JUDGE_LIMIT, Move, Position, Solver};
use crate::puzzle::{Puzzle, Solve, WithNext};
use crate::tables::error::TableError;

/// A half turn of either wheel can be made both ways, so from here on two pairs of moves can tie.
const HALF_TURN: usize = 3;
/// From here on all six pairs can, in solutions that differ in more than that.
const MIN_REAL_TIE_DISTANCE: usize = 8;
/// About 1 walk in 50 ends at a fork.
const WALKS_AT_ONCE: usize = 50;

/// Where a position's two smallest solutions first differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tie {
    /// The moves that they share before it. A position with none is a fork.
    place: usize,
    /// The moves from there to the goal.
    left: usize,
    /// The smaller first.
    moves: [Move; 2],
    /// Whether they differ only in the direction of a half turn.
    pub(super) is_half_turn: bool,
}

impl Tie {
    pub(super) fn of(solver: &Solver, position: Position) -> Result<Option<Self>, TableError> {
        let [first, second] = &first_two_solutions(solver, position)?[..] else { return Ok(None) };
        let place = first.iter().zip(second).take_while(|(a, b)| a == b).count();
        Ok(Some(Self {
            place,
            left: first.len() - place,
            moves: [first[place], second[place]],
            is_half_turn: second[place..]
                .starts_with(&[Position::inverse(first[place]); HALF_TURN]),
        }))
    }
}

/// A position for each distance, place and pair of moves that a tie can have within the judge's limit.
pub(super) fn every_tie(drawer: &mut Drawer<'_, Position>) -> Result<Vec<Position>, TableError> {
    let mut positions = Vec::new();
    for left in HALF_TURN..=JUDGE_LIMIT {
        positions.extend(ties_with_moves_left(drawer, left)?);
    }
    Ok(positions)
}

fn ties_with_moves_left(
    drawer: &mut Drawer<'_, Position>,
    left: usize,
) -> Result<Vec<Position>, TableError> {
    // A search that never tries `333` passes every half turn, so real ties are taken where there are any.
    let wants_half_turns = left < MIN_REAL_TIE_DISTANCE;
    let pairs = if wants_half_turns { 2 } else { 6 };
    let mut by_pair = BTreeMap::new();
    while by_pair.len() < pairs {
        for fork in forks(drawer, left, wants_half_turns)? {
            if let Some(tie) = Tie::of(drawer.solver, fork)?
                && tie.place == 0
                && tie.is_half_turn == wants_half_turns
                && !by_pair.contains_key(&tie.moves)
                && let Some(positions) = at_every_place(drawer, fork, tie)?
            {
                by_pair.insert(tie.moves, positions);
            }
        }
    }
    Ok(by_pair.into_values().flatten().collect())
}

/// Some positions at `distance` that have several ways to start. They are rare, and each one's mirror
/// images are forks between other moves.
fn forks(
    drawer: &mut Drawer<'_, Position>,
    distance: usize,
    wants_half_turns: bool,
) -> Result<Vec<Position>, TableError> {
    let walks = (0..WALKS_AT_ONCE).map(|_| walk(Position::GOAL, distance, &mut drawer.random));
    let walks = Vec::from_iter(walks);
    let mut forks = Vec::new();
    for (found, position) in drawer.solver.solve_many_with_next(&walks)?.into_iter().zip(walks) {
        if found.solution.len() == distance
            && found.next.len() > 1
            && (wants_half_turns || !forks_only_at_a_half_turn(&found))
        {
            forks.extend(Mirrors::of(position).positions());
        }
    }
    Ok(forks)
}

/// Most forks do, and this spares a search for the tie of each mirror image.
fn forks_only_at_a_half_turn(found: &WithNext<Position>) -> bool {
    found.next.len() == 2 && found.solution.starts_with(&[found.solution[0]; HALF_TURN])
}

/// `fork`, and positions ever farther from the goal, which have its tie ever later. `None` is a dead end.
fn at_every_place(
    drawer: &mut Drawer<'_, Position>,
    fork: Position,
    tie: Tie,
) -> Result<Option<Vec<Position>>, TableError> {
    let mut positions = vec![fork];
    for place in 1..=JUDGE_LIMIT - tie.left {
        match neighbour_with(drawer, positions[place - 1], Tie { place, ..tie })? {
            Some(farther) => positions.push(farther),
            None => return Ok(None),
        }
    }
    Ok(Some(positions))
}

fn neighbour_with(
    drawer: &mut Drawer<'_, Position>,
    position: Position,
    tie: Tie,
) -> Result<Option<Position>, TableError> {
    let mut neighbours = Vec::from_iter(Position::MOVES.iter().map(|&step| position.apply(step)));
    shuffle(&mut drawer.random, &mut neighbours);
    for neighbour in neighbours {
        if Tie::of(drawer.solver, neighbour)? == Some(tie) {
            return Ok(Some(neighbour));
        }
    }
    Ok(None)
}
