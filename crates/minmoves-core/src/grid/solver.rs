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
type Contenders = [Option<Mask>; 3];

impl Solver {
    /// `limit` is the most that the caller cares about. For a single board, `SPARING` decodes as few
    /// frames as it can.
    #[inline(always)]
    fn look_up<const SPARING: bool>(&self, mask: Mask, limit: usize) -> Result<usize, TableError> {
        Ok(match SPARING {
            true if mask.missing_cells() > limit => usize::MAX,
            true => self.lookup.distance_sparingly(mask)?.into(),
            false => self.lookup.distance(mask)?.into(),
        })
    }

    fn contenders<const SPARING: bool>(
        &self,
        board: Board,
    ) -> Result<(Contenders, usize), TableError> {
        let (masks, mut distances) = (board.masks(), [0; 3]);
        for (distance, mask) in distances.iter_mut().zip(masks) {
            *distance = self.look_up::<SPARING>(mask, usize::MAX)?;
        }
        let least = distances.into_iter().fold(usize::MAX, usize::min);
        Ok((std::array::from_fn(|n| (distances[n] == least).then_some(masks[n])), least))
    }

    /// Takes each contender to the centre by the first move that helps, and keeps the first path.
    fn first_solution<const SPARING: bool>(
        &self,
        board: Board,
    ) -> Result<Moves<Board>, TableError> {
        let (contenders, distance) = self.contenders::<SPARING>(board)?;
        let mut best = Vec::with_capacity(distance);
        'colours: for mut mask in contenders.into_iter().flatten() {
            for (made, left) in (0..distance).rev().enumerate() {
                let step = self.first_move::<SPARING>(mask, left)?;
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
    fn first_move<const SPARING: bool>(&self, mask: Mask, left: usize) -> Result<Move, TableError> {
        for step in Move::ALL {
            if self.look_up::<SPARING>(mask.apply(step), left)? == left {
                return Ok(step);
            }
        }
        Err(self.lookup.table.inconsistent())
    }

    fn visit_all<E: From<TableError>>(
        &self,
        (contenders, distance): (Contenders, usize),
        path: &mut Moves<Board>,
        visit: &mut impl FnMut(&Moves<Board>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(left) = distance.checked_sub(1) else { return visit(path) };
        let mut is_dead_end = true;
        for step in Move::ALL {
            let mut nearer = contenders;
            for slot in &mut nearer {
                let Some(mask) = slot.map(|mask| mask.apply(step)) else { continue };
                *slot = (self.look_up::<true>(mask, left)? == left).then_some(mask);
            }
            if nearer != [None; 3] {
                is_dead_end = false;
                path.0.push(step);
                self.visit_all((nearer, left), path, visit)?;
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
        self.first_solution::<true>(board)
    }

    fn solve_many(&self, boards: &[Board]) -> Result<Vec<Moves<Board>>, TableError> {
        match boards {
            &[board] => Ok(vec![self.solve(board)?]),
            _ => boards.iter().map(|&board| self.first_solution::<false>(board)).collect(),
        }
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        board: Board,
        mut visit: impl FnMut(&Moves<Board>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit_all(self.contenders::<true>(board)?, &mut Moves(Vec::new()), &mut visit)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("table", &self.lookup.table).finish_non_exhaustive()
    }
}
