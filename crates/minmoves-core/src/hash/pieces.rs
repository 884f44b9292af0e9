//! Comparing a position's pieces with a goal's, and naming those that differ.

use std::iter;

use super::key::CELLS;
use crate::text::error::PieceFault;
use crate::text::notation::HASH_LETTERS;

/// The colour of each cell, as a small ASCII letter or a dot.
pub(super) type Letters = [u8; CELLS];

pub(super) const USUAL_GOAL: Letters = *b".ccc.vvv.yyy.ggg.rrr.";

/// By a cell's parity.
pub(super) const SHAPES: [&str; 2] = ["separator", "triangle"];
pub(super) const COLOUR_NAMES: [&str; 6] = ["grey", "yellow", "cyan", "violet", "green", "red"];

/// The cells that hold a piece of this colour and shape.
pub(super) fn cells_with(
    letters: &Letters,
    letter: u8,
    shape: usize,
) -> impl Iterator<Item = usize> {
    (shape..CELLS).step_by(2).filter(move |&cell| letters[cell] == letter)
}

/// The different letters, in order.
pub(super) fn colours(letters: &[u8]) -> Vec<u8> {
    let present = letters.iter().fold(0_u128, |present, letter| present | 1 << letter);
    (b'.'..=b'z').filter(|letter| present >> letter & 1 == 1).collect()
}

/// Whether some letter is not one of the judge's colours.
pub(super) fn has_own_letters(letters: &Letters) -> bool {
    letters.iter().any(|letter| !USUAL_GOAL.contains(letter))
}

/// The letters that occur least often, with their cells. A slip is likely to be among them.
pub(super) fn describe_rarest(letters: &Letters) -> String {
    let cells_of = |letter| (0..CELLS).filter(move |&cell| letters[cell] == letter);
    let fewest = letters.iter().map(|&letter| cells_of(letter).count()).min();
    let mut rarest = Vec::new();
    for letter in colours(letters) {
        let cells = Vec::from_iter(cells_of(letter).map(|cell| cell.to_string()));
        if Some(cells.len()) == fewest {
            let noun = if cells.len() == 1 { "cell" } else { "cells" };
            rarest.push(format!(
                "\"{}\" is only in {noun} {}",
                char::from(letter),
                cells.join(", ")
            ));
        }
    }
    rarest.join(", and ")
}

/// Fails unless `found` has the pieces of `goal`, shape by shape.
pub(super) fn compare(found: &Letters, goal: &Letters) -> Result<(), PieceFault> {
    if tally(found) == tally(goal) {
        return Ok(());
    }
    if is_one_piece_off(found, goal) {
        return Err(PieceFault::OnePieceOff);
    }
    Err(differences(found, goal))
}

/// How many pieces of each shape and letter.
fn tally(letters: &Letters) -> [[u8; 128]; 2] {
    let mut tally = [[0; 128]; 2];
    for (cell, &letter) in letters.iter().enumerate() {
        tally[cell % 2][usize::from(letter)] += 1;
    }
    tally
}

/// Whether the pieces would be right if the left wheel, or the whole toy, were read from the next cell
/// or the one before. Two swapped pieces could do that by chance, so more must be out of place.
#[cold]
fn is_one_piece_off(found: &Letters, goal: &Letters) -> bool {
    let [_, found_triangles] = tally(found);
    let [_, goal_triangles] = tally(goal);
    let extra = iter::zip(found_triangles, goal_triangles).map(|(a, b)| a.saturating_sub(b));
    let fits = |&(len, by): &(usize, usize)| {
        let mut letters = *found;
        letters[..len].rotate_left(by);
        tally(&letters) == tally(goal)
    };
    extra.sum::<u8>() > 1 && [(12, 1), (CELLS, 1), (CELLS, CELLS - 1)].iter().any(fits)
}

#[cold]
fn differences(found: &Letters, goal: &Letters) -> PieceFault {
    let mut extra = Vec::new();
    let mut missing = Vec::new();
    for letter in colours([*found, *goal].as_flattened()) {
        for (shape, shape_name) in SHAPES.into_iter().enumerate() {
            let [held, wanted] =
                [found, goal].map(|cells| cells_with(cells, letter, shape).count());
            let pieces = || {
                // Only the usual goal says which colour a letter stands for.
                let colour = match HASH_LETTERS.find(char::from(letter)) {
                    Some(colour) if *goal == USUAL_GOAL => COLOUR_NAMES[colour].to_owned(),
                    _ => format!("\"{}\"", char::from(letter)),
                };
                let count = held.abs_diff(wanted);
                format!("{count} {colour} {shape_name}{}", if count == 1 { "" } else { "s" })
            };
            if held > wanted {
                let cells = Vec::from_iter(cells_with(found, letter, shape).map(|n| n.to_string()));
                let place = if held == 1 { "cell" } else { "among cells" };
                extra.push(format!("{} ({place} {})", pieces(), cells.join(", ")));
            } else if held < wanted {
                missing.push(pieces());
            }
        }
    }
    let lacks_a_colour = colours(found).len() < colours(goal).len();
    PieceFault::Mismatch { extra: extra.join(", "), missing: missing.join(", "), lacks_a_colour }
}

/// Fails unless cells 21-23, if there are any, repeat cells 9-11.
pub(super) fn check_repeats<T: PartialEq + ToString>(cells: &[T]) -> Result<(), PieceFault> {
    (CELLS..cells.len()).find(|&cell| cells[cell] != cells[cell - 12]).map_or(Ok(()), |cell| {
        let [found, wanted] = [cell, cell - 12].map(|cell| cells[cell].to_string());
        Err(PieceFault::Repeat { cell, found, wanted })
    })
}
