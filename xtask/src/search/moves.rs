//! The moves of a metric, each as a sequence of steps.

use minmoves_core::hash::Metric;
use minmoves_core::{Puzzle, grid, hash};

pub fn of_hash(metric: Metric) -> Vec<Vec<hash::Move>> {
    moves::<hash::Position>(metric, |_| 6)
}

/// A spin of the grid is any number of steps of one row or column.
pub fn of_grid(metric: Metric) -> Vec<Vec<grid::Move>> {
    moves::<grid::Board>(metric, |step| match step.direction() {
        grid::Direction::Left | grid::Direction::Right => 6,
        grid::Direction::Up | grid::Direction::Down => 4,
    })
}

/// `full_turn` says how many of a step bring the pieces back to where they were.
fn moves<P: Puzzle>(metric: Metric, full_turn: fn(P::Move) -> usize) -> Vec<Vec<P::Move>> {
    let mut moves = Vec::new();
    for &step in P::MOVES {
        if metric == Metric::Step {
            moves.push(vec![step]);
        } else if step < P::inverse(step) {
            moves.extend((1..full_turn(step)).map(|times| vec![step; times]));
        }
    }
    moves
}
