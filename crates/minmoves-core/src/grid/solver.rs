use std::cmp::Ordering;
use std::fmt;

use super::board::Board;
use super::layout;
use super::lookup::Lookup;
use super::mask::Mask;
use super::shift::Move;
use crate::puzzle::{Moves, Solve};
use crate::table_error::TableError;
use crate::table_kind::TableKind;
use crate::tables::Tables;

/// Solves boards from `grid.zst`. Its methods are those of [`Solve`].
pub struct Solver {
    lookup: Lookup,
}

/// A board's masks, less those of colours that cannot win in the moves left.
#[derive(Clone, Copy)]
struct Contenders {
    masks: [Option<Mask>; 3],
    distance: usize,
}

impl Solver {
    fn contenders(&self, board: Board) -> Result<Contenders, TableError> {
        let mut distances = [0; 3];
        for (distance, mask) in distances.iter_mut().zip(board.masks()) {
            *distance = self.lookup.distance_sparingly(mask)?;
        }
        let least = distances.into_iter().fold(u8::MAX, u8::min);
        let masks = std::array::from_fn(|n| (distances[n] == least).then(|| board.masks()[n]));
        Ok(Contenders { masks, distance: least.into() })
    }

    /// The contenders after `step`, if it brings any of them nearer.
    fn nearer(&self, from: Contenders, step: Move) -> Result<Option<Contenders>, TableError> {
        let (mut masks, distance) = (from.masks, from.distance - 1);
        for slot in &mut masks {
            let Some(mask) = slot.map(|mask| mask.apply(step)) else { continue };
            // The bound is tried first, since it needs no frame.
            let is_nearer = mask.missing_cells() <= distance
                && usize::from(self.lookup.distance_sparingly(mask)?) == distance;
            *slot = is_nearer.then_some(mask);
        }
        Ok(masks.iter().any(Option::is_some).then_some(Contenders { masks, distance }))
    }

    /// Takes each colour that can win to the centre on its own, and keeps the first path. That is
    /// twice as quick as moving them together, but reads more frames.
    fn solve_in_batch(&self, board: Board) -> Result<Moves<Board>, TableError> {
        let distance = self.distance(board)?;
        let mut best = Vec::with_capacity(distance);
        'colours: for mut mask in board.masks() {
            if usize::from(self.lookup.distance(mask)?) > distance {
                continue;
            }
            for (made, left) in (0..distance as u8).rev().enumerate() {
                let step = self.first_move(mask, left)?;
                match best.get(made).map(|best| step.cmp(best)) {
                    Some(Ordering::Greater) => continue 'colours,
                    Some(Ordering::Equal) => {}
                    _ => {
                        best.truncate(made);
                        best.push(step);
                    }
                }
                mask = mask.apply(step);
            }
        }
        Ok(Moves(best))
    }

    #[inline(always)]
    fn first_move(&self, mask: Mask, left: u8) -> Result<Move, TableError> {
        // Not a loop, so that each move's shifts are constants.
        macro_rules! try_each {
            ($($index:literal)*) => {$(
                if self.lookup.distance(mask.apply(Move::ALL[$index]))? == left {
                    return Ok(Move::ALL[$index]);
                }
            )*};
        }
        try_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
        Err(self.lookup.table.inconsistent())
    }

    fn visit_all<E: From<TableError>>(
        &self,
        from: Contenders,
        path: &mut Moves<Board>,
        visit: &mut impl FnMut(&Moves<Board>) -> Result<(), E>,
    ) -> Result<(), E> {
        if from.distance == 0 {
            return visit(path);
        }
        let mut is_dead_end = true;
        for step in Move::ALL {
            if let Some(nearer) = self.nearer(from, step)? {
                is_dead_end = false;
                path.0.push(step);
                self.visit_all(nearer, path, visit)?;
                path.0.pop();
            }
        }
        if is_dead_end { Err(self.lookup.table.inconsistent().into()) } else { Ok(()) }
    }
}

impl Solve<Board> for Solver {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { lookup: Lookup::new(tables.open(TableKind::Grid, layout::fits)?) })
    }

    #[inline(always)]
    fn distance(&self, board: Board) -> Result<usize, TableError> {
        let [black, white, grey] = board.masks();
        let distance = |mask| self.lookup.distance(mask);
        Ok(distance(black)?.min(distance(white)?).min(distance(grey)?).into())
    }

    fn solve(&self, board: Board) -> Result<Moves<Board>, TableError> {
        let (mut here, mut path) = (self.contenders(board)?, Vec::<Move>::new());
        'walk: while here.distance > 0 {
            for step in Move::ALL {
                // A smaller move that could have come before the last one would have.
                let was_ruled_out =
                    path.last().is_some_and(|&last| step < last && step.commutes_with(last));
                if !was_ruled_out && let Some(nearer) = self.nearer(here, step)? {
                    here = nearer;
                    path.push(step);
                    continue 'walk;
                }
            }
            return Err(self.lookup.table.inconsistent());
        }
        Ok(Moves(path))
    }

    fn solve_many(&self, boards: &[Board]) -> Result<Vec<Moves<Board>>, TableError> {
        let solve = if boards.len() == 1 { Self::solve } else { Self::solve_in_batch };
        boards.iter().map(|&board| solve(self, board)).collect()
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        board: Board,
        mut visit: impl FnMut(&Moves<Board>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit_all(self.contenders(board)?, &mut Moves(Vec::new()), &mut visit)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("table", &self.lookup.table).finish_non_exhaustive()
    }
}
