//! Every three-colour board, by the least of its three masks' distances.

use minmoves_core::grid::{Board, Colour};
use minmoves_core::layout::Mask;
use rayon::prelude::*;

use crate::progress::Progress;
use crate::search::masks::{MaskDistances, eight_cell_masks};
use crate::search::metric::Metric;

/// Renaming the colours keeps a board's distance, so one naming stands for all six: black has the
/// last cell, and grey the first that is not black.
const NAMINGS: u64 = 6;
const MAX_DISTANCE: usize = 15;

/// The counts by distance, and the first few boards at the greatest.
pub fn count(metric: Metric, examples: usize) -> (Vec<u64>, Vec<Board>) {
    let distances = MaskDistances::search(metric);
    let blacks: Vec<Mask> = eight_cell_masks().filter(|mask| mask.0 & 1 == 1).collect();
    // Which of the other 16 cells are white. The highest never is.
    let choices: Vec<u16> = (0..1 << 15).filter(|choice: &u16| choice.count_ones() == 8).collect();

    let progress = Progress::new("grid: counting boards", blacks.len() as u64);
    let tally = |blacks: &[Mask]| {
        let mut counts = [0; MAX_DISTANCE + 1];
        for &black in blacks {
            boards(&distances, black, &choices)
                .for_each(|(_, distance)| counts[distance] += NAMINGS);
        }
        progress.advance(blacks.len() as u64);
        counts
    };
    let add = |a: [u64; MAX_DISTANCE + 1], b: [u64; MAX_DISTANCE + 1]| {
        std::array::from_fn(|n| a[n] + b[n])
    };
    let counts = blacks.par_chunks(1024).map(tally).reduce(Default::default, add);
    let counts: Vec<u64> = counts.into_iter().take_while(|&count| count > 0).collect();

    let greatest = counts.len() - 1;
    let farthest = (blacks.iter().filter(|&&black| usize::from(distances.of(black)) >= greatest))
        .filter_map(|&black| {
            let (white, _) =
                boards(&distances, black, &choices).find(|&(_, distance)| distance == greatest)?;
            Some(board(black, white))
        })
        .take(examples)
        .collect();
    (counts, farthest)
}

/// The white mask and the distance of each board with these black cells.
fn boards(
    distances: &MaskDistances,
    black: Mask,
    choices: &[u16],
) -> impl Iterator<Item = (Mask, usize)> {
    let free = Mask::FULL.0 ^ black.0;
    let high = (0..8).fold(free, |cells, _| cells & (cells - 1));
    let (low, high) = (subsets(free ^ high), subsets(high));
    let black_distance = distances.of(black);
    choices.iter().map(move |choice| {
        let [low_choice, high_choice] = choice.to_le_bytes().map(usize::from);
        let white = Mask(low[low_choice] | high[high_choice]);
        let distance =
            black_distance.min(distances.of(white)).min(distances.of(Mask(free ^ white.0)));
        (white, usize::from(distance))
    })
}

/// The subsets of eight cells, in numeric order.
fn subsets(cells: u32) -> [u32; 256] {
    let mut subset = cells;
    std::array::from_fn(|_| {
        subset = subset.wrapping_sub(cells) & cells;
        subset
    })
}

fn board(black: Mask, white: Mask) -> Board {
    let cells = std::array::from_fn(|cell| match 1 << (23 - cell) {
        bit if black.0 & bit != 0 => Colour::Black,
        bit if white.0 & bit != 0 => Colour::White,
        _ => Colour::Grey,
    });
    Board::from_cells(cells).expect("eight cells of each colour")
}
