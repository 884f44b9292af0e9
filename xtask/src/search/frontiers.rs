//! Breadth-first search of Colour Hash near the goal, on sorted lists.

use minmoves_core::Puzzle;
use minmoves_core::hash::Position;
use minmoves_core::layout::Mirrors;
use rayon::prelude::*;

use crate::progress::Progress;

/// The positions at one distance. It keeps the least of each set of mirror images, sorted.
pub struct Frontier {
    pub least: Vec<Position>,
}

impl Frontier {
    /// Every position, in no order.
    pub fn positions(&self) -> impl ParallelIterator<Item = Position> {
        self.least.par_iter().flat_map_iter(|&position| {
            let images = Mirrors::of(position).positions();
            // A symmetric position is its own image.
            (0..4).filter(move |&n| !images[..n].contains(&images[n])).map(move |n| images[n])
        })
    }
}

/// The least image of each.
fn neighbours(position: &Position) -> [Position; 4] {
    std::array::from_fn(|step| Mirrors::of(position.apply(Position::MOVES[step])).least())
}

/// The frontiers at distances 0 to `depth`.
pub fn search(depth: usize) -> Vec<Frontier> {
    // Each frontier takes about three times as long as the one before.
    let work = |distance: usize| 3_u64.pow(distance as u32);
    let progress =
        Progress::new(&format!("hash: searching to depth {depth}"), (1..=depth).map(work).sum());
    let mut frontiers = vec![Frontier { least: vec![Position::GOAL] }];
    for distance in 1..=depth {
        let neighbours: Vec<_> = frontiers[distance - 1].least.par_iter().map(neighbours).collect();
        let mut least = neighbours.into_flattened();
        least.par_sort_unstable();
        least.dedup();
        for earlier in frontiers.iter().rev().take(2) {
            let mut earlier = earlier.least.iter().peekable();
            least.retain(|position| {
                while earlier.next_if(|&other| other < position).is_some() {}
                earlier.peek() != Some(&position)
            });
        }
        frontiers.push(Frontier { least });
        progress.advance(work(distance));
    }
    frontiers
}
