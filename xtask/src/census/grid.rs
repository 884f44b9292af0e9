//! Every three-colour board, by the least of its three masks' distances.

use minmoves_core::grid::Colour::{Black, Grey, White};
use minmoves_core::grid::{Board, Colour};
use minmoves_core::hash::Metric;
use minmoves_core::layout::Mask;
use rayon::prelude::*;

use crate::progress::Progress;
use crate::search::masks::{MaskDistances, eight_cell_masks};

/// Renaming the colours keeps a board's distance, so one naming stands for all six: black has the
/// last cell, and grey the first that is not black.
const NAMINGS: [[Colour; 3]; 6] = [
    [Black, White, Grey],
    [Black, Grey, White],
    [White, Black, Grey],
    [White, Grey, Black],
    [Grey, Black, White],
    [Grey, White, Black],
];
const MAX_DISTANCE: usize = 15;

pub struct GridCensus {
    distances: MaskDistances,
    blacks: Vec<Mask>,
    /// The ways to choose the white cells among the 16 that are not black.
    choices: Vec<u16>,
    pub counts: Vec<u64>,
}

impl GridCensus {
    pub fn take(metric: Metric) -> Self {
        let mut census = Self {
            distances: MaskDistances::search(metric),
            blacks: eight_cell_masks().filter(|mask| mask.0 & 1 == 1).collect(),
            // The highest of the 16 is grey.
            choices: (0..1 << 15).filter(|choice: &u16| choice.count_ones() == 8).collect(),
            counts: Vec::new(),
        };
        census.counts = census.count();
        census
    }

    fn count(&self) -> Vec<u64> {
        let progress = Progress::new("grid: counting boards", self.blacks.len() as u64);
        let tally = |blacks: &[Mask]| {
            let mut counts = [0; MAX_DISTANCE + 1];
            for &black in blacks {
                self.whites(black)
                    .for_each(|(_, distance)| counts[distance] += NAMINGS.len() as u64);
            }
            progress.advance(blacks.len() as u64);
            counts
        };
        let add = |a: [u64; MAX_DISTANCE + 1], b: [u64; MAX_DISTANCE + 1]| {
            std::array::from_fn(|n| a[n] + b[n])
        };
        let counts = self.blacks.par_chunks(1024).map(tally).reduce(Default::default, add);
        counts.into_iter().take_while(|&count| count > 0).collect()
    }

    /// Every board at the greatest distance.
    pub fn farthest(&self) -> impl Iterator<Item = Board> {
        self.blacks.iter().flat_map(|&black| {
            self.farthest_whites(black)
                .flat_map(move |white| NAMINGS.map(|naming| board(black, white, naming)))
        })
    }

    /// Some of those, each with other black cells.
    pub fn examples(&self) -> impl Iterator<Item = Board> {
        self.blacks.iter().filter_map(|&black| {
            let white = self.farthest_whites(black).next()?;
            Some(board(black, white, NAMINGS[0]))
        })
    }

    fn farthest_whites(&self, black: Mask) -> impl Iterator<Item = Mask> {
        let greatest = self.counts.len() - 1;
        let is_far_enough = usize::from(self.distances.of(black)) >= greatest;
        let whites = is_far_enough.then(|| self.whites(black)).into_iter().flatten();
        whites.filter_map(move |(white, distance)| (distance == greatest).then_some(white))
    }

    /// The white mask and the distance of each board with these black cells.
    fn whites(&self, black: Mask) -> impl Iterator<Item = (Mask, usize)> {
        let distances = &self.distances;
        let free = Mask::FULL.0 ^ black.0;
        let high = (0..8).fold(free, |cells, _| cells & (cells - 1));
        let low_subsets = subsets(free ^ high);
        let high_subsets = subsets(high);
        let black_distance = distances.of(black);
        self.choices.iter().map(move |choice| {
            let [low_choice, high_choice] = choice.to_le_bytes().map(usize::from);
            let white = Mask(low_subsets[low_choice] | high_subsets[high_choice]);
            let grey = Mask(free ^ white.0);
            let distance = black_distance.min(distances.of(white)).min(distances.of(grey));
            (white, usize::from(distance))
        })
    }
}

/// The subsets of eight cells, in numeric order.
fn subsets(cells: u32) -> [u32; 256] {
    let mut subset = cells;
    std::array::from_fn(|_| {
        subset = subset.wrapping_sub(cells) & cells;
        subset
    })
}

fn board(black: Mask, white: Mask, naming: [Colour; 3]) -> Board {
    let cells = std::array::from_fn(|cell| match 1 << (23 - cell) {
        bit if black.0 & bit != 0 => naming[0],
        bit if white.0 & bit != 0 => naming[1],
        _ => naming[2],
    });
    Board::from_cells(cells).expect("eight cells of each colour")
}
