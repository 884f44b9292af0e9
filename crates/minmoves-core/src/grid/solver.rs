use std::fmt;

use super::lookup::Lookup;
use super::mask::Mask;
use super::{Board, Move};
use crate::{Moves, Solve, TableError, TableKind, Tables};

/// Solves boards from `grid.zst`. Its methods are those of [`Solve`].
pub struct Solver {
    lookup: Lookup,
}

/// A board's masks, less those of colours that can no longer win in the moves left.
type Contenders = [Option<Mask>; 3];

impl Solver {
    /// Those of `masks` that are exactly `distance` from the centre, if any are.
    fn contenders(
        &self,
        mut masks: Contenders,
        distance: usize,
    ) -> Result<Option<Contenders>, TableError> {
        for slot in &mut masks {
            if let Some(mask) = *slot
                && (mask.missing_cells() > distance
                    || usize::from(self.lookup.distance(mask)?) != distance)
            {
                *slot = None;
            }
        }
        Ok(masks.iter().any(Option::is_some).then_some(masks))
    }

    /// Visits the shortest solutions in order while `visit` asks for more.
    fn search<E: From<TableError>>(
        &self,
        board: Board,
        mut visit: impl FnMut(&Moves<Board>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let distance = self.distance(board)?;
        let masks = self.contenders(board.masks().map(Some), distance)?.unwrap_or_default();
        self.descend(masks, distance, &mut Moves(Vec::new()), &mut visit).map(drop)
    }

    fn descend<E: From<TableError>>(
        &self,
        masks: Contenders,
        distance: usize,
        path: &mut Moves<Board>,
        visit: &mut impl FnMut(&Moves<Board>) -> Result<bool, E>,
    ) -> Result<bool, E> {
        if masks.contains(&Some(Mask::CENTRE)) {
            return visit(path);
        }
        let mut dead_end = true;
        for step in Move::ALL {
            let moved = masks.map(|mask| Some(mask?.apply(step)));
            if let Some(nearer) = self.contenders(moved, distance.wrapping_sub(1))? {
                dead_end = false;
                path.0.push(step);
                if !self.descend(nearer, distance - 1, path, visit)? {
                    return Ok(false);
                }
                path.0.pop();
            }
        }
        if dead_end { Err(self.lookup.table.inconsistent().into()) } else { Ok(true) }
    }
}

impl Solve<Board> for Solver {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { lookup: Lookup::new(tables.open(TableKind::Grid)?) })
    }

    #[inline(always)]
    fn distance(&self, board: Board) -> Result<usize, TableError> {
        let [black, white, grey] = board.masks();
        let distance = |mask| self.lookup.distance(mask);
        Ok(distance(black)?.min(distance(white)?).min(distance(grey)?).into())
    }

    fn solve(&self, board: Board) -> Result<Moves<Board>, TableError> {
        let mut first = Moves(Vec::new());
        self.search::<TableError>(board, |moves| {
            first = moves.clone();
            Ok(false)
        })?;
        Ok(first)
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        board: Board,
        mut visit: impl FnMut(&Moves<Board>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.search(board, |moves| visit(moves).map(|()| true))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("table", &self.lookup.table).finish_non_exhaustive()
    }
}
