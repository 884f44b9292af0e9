//! Drawing random positions.
//!
//! What a seed gives is part of the interface. So the draws below depend only on the generator and
//! on true distances, and their order must never change.

use minmoves_core::grid::{Board, Colour};
use minmoves_core::hash::Position;
use minmoves_core::{Puzzle, Solve, TableError};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::Rng;

const CLIMB_STEPS: usize = 40;

pub trait Scrambled: Puzzle {
    const MAX_DISTANCE: usize;
    /// Up to this distance, random moves from a goal hit it more often than random positions do.
    const MAX_WALK: usize;
    /// Past this distance, random positions hit it too seldom.
    const MAX_UNIFORM: usize;

    fn uniform(random: &mut Random) -> Self;

    fn goal(random: &mut Random) -> Self;

    /// The positions at `distance`, if they are too rare to find by chance.
    fn listed(_: &Self::Solver, _distance: usize) -> Result<Vec<Self>, TableError> {
        Ok(Vec::new())
    }

    fn judge_text(self) -> String {
        self.to_string()
    }
}

/// Positions at one distance.
pub struct Target<P: Puzzle> {
    pub distance: usize,
    solver: &'static P::Solver,
    listed: Vec<P>,
}

impl<P: Scrambled> Target<P> {
    pub fn new(distance: usize, solver: &'static P::Solver) -> Result<Self, TableError> {
        Ok(Self { distance, listed: P::listed(solver, distance)?, solver })
    }

    pub fn draw(&self, random: &mut Random) -> Result<P, TableError> {
        match self.listed.len() {
            0 => self.find(self.distance, random),
            len => Ok(self.listed[below(random, len)]),
        }
    }

    fn find(&self, distance: usize, random: &mut Random) -> Result<P, TableError> {
        loop {
            let position = match distance {
                _ if distance <= P::MAX_WALK => walk(P::goal(random), distance, random),
                _ if distance <= P::MAX_UNIFORM => P::uniform(random),
                _ => self.climb(distance, random)?,
            };
            if self.solver.distance(position)? == distance {
                return Ok(position);
            }
        }
    }

    /// A position at `distance` or one nearer. Far positions lie close together, so it wanders for a
    /// while among those that are one nearer.
    fn climb(&self, distance: usize, random: &mut Random) -> Result<P, TableError> {
        let mut base = self.find(distance - 1, random)?;
        let mut seen = vec![base];
        for _ in 0..CLIMB_STEPS {
            let position = walk(base, 1, random);
            if !seen.contains(&position) {
                seen.push(position);
                match self.solver.distance(position)? + 1 {
                    found if found > distance => return Ok(position),
                    found if found == distance => base = position,
                    _ => {}
                }
            }
        }
        Ok(base)
    }
}

fn walk<P: Puzzle>(mut position: P, mut steps: usize, random: &mut Random) -> P {
    let mut undo = None;
    while steps > 0 {
        let step = P::MOVES[below(random, P::MOVES.len())];
        if undo != Some(step) {
            (position, undo, steps) = (position.apply(step), Some(P::inverse(step)), steps - 1);
        }
    }
    position
}

impl Scrambled for Board {
    const MAX_DISTANCE: usize = 9;
    const MAX_WALK: usize = 4;
    const MAX_UNIFORM: usize = 9;

    fn uniform(random: &mut Random) -> Self {
        let mut cells = std::array::from_fn(|cell| COLOURS[cell / 8]);
        shuffle(random, &mut cells);
        Self::from_cells(cells).expect("eight cells of each colour")
    }

    fn goal(random: &mut Random) -> Self {
        let mut colours = COLOURS;
        shuffle(random, &mut colours);
        let mut cells = std::array::from_fn(|cell| colours[cell / 8]);
        shuffle(random, &mut cells[..16]);
        // Move the last eight cells to the centre.
        cells[7..].rotate_right(4);
        cells[13..].rotate_right(4);
        Self::from_cells(cells).expect("eight cells of each colour")
    }

    fn judge_text(self) -> String {
        self.to_string().replace(' ', "\n")
    }
}

const COLOURS: [Colour; 3] = [Colour::Black, Colour::White, Colour::Grey];

impl Scrambled for Position {
    const MAX_DISTANCE: usize = 26;
    const MAX_WALK: usize = 20;
    const MAX_UNIFORM: usize = 24;

    fn uniform(random: &mut Random) -> Self {
        let mut numbers = Self::GOAL.numbers();
        for cell in (2..21).rev() {
            // Swapping cells of one parity shuffles separators and triangles apart.
            numbers.swap(cell, cell - 2 * below(random, cell / 2 + 1));
        }
        numbers.copy_within(9..12, 21);
        Self::from_numbers(numbers).expect("the goal's pieces, each in a cell of its shape")
    }

    fn goal(_: &mut Random) -> Self {
        Self::GOAL
    }

    fn listed(solver: &Self::Solver, distance: usize) -> Result<Vec<Self>, TableError> {
        if distance == Self::MAX_DISTANCE { solver.farthest() } else { Ok(Vec::new()) }
    }
}

fn below(random: &mut Random, limit: usize) -> usize {
    ((u128::from(random.next_u64()) * limit as u128) >> 64) as usize
}

fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(random, last + 1));
    }
}
