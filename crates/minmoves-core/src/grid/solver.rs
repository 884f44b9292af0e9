use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::batch::FirstMoves;
use super::board::Board;
use super::layout;
use super::lookup::{Lookup, MAX_DISTANCE};
use super::mask::Mask;
use super::moves::Move;
use crate::puzzle::{Moves, Solve, Visit, WithNext};
use crate::tables::Tables;
use crate::tables::error::TableError;
use crate::tables::kind::TableKind;

/// From this many boards, remembering first moves repays the pages that it touches.
const MIN_BATCH: u64 = 5_000;

/// Solves boards from `grid.zst`. Its other methods are those of [`Solve`].
pub struct Solver {
    lookup: Lookup,
    /// Only once a long batch is expected.
    first_moves: OnceLock<FirstMoves>,
}

/// The masks of the colours that can reach the centre in `distance` moves, which is the fewest.
#[derive(Clone, Copy)]
struct Contenders {
    masks: [Mask; 3],
    len: usize,
    distance: u8,
}

impl Contenders {
    fn none_at(distance: u8) -> Self {
        Self { masks: [Mask(0); 3], len: 0, distance }
    }

    /// Takes no branch, since `is_wanted` cannot be predicted.
    fn push_if(&mut self, is_wanted: bool, mask: Mask) {
        self.masks[self.len] = mask;
        self.len += usize::from(is_wanted);
    }
}

impl Solver {
    /// This is cheap: most of the bytes of the tables are read only when needed.
    pub fn open(tables: &Tables) -> Result<Self, TableError> {
        let lookup = Lookup::new(tables.open(TableKind::Grid, layout::fits)?);
        Ok(Self { lookup, first_moves: OnceLock::new() })
    }

    /// The distance of each board, in less time than one by one.
    pub(crate) fn distances(&self, boards: &[Board]) -> Result<Vec<usize>, TableError> {
        self.lookup.least_distances(boards)
    }

    /// How many moves black, white and grey would each need to fill the centre.
    pub(crate) fn colour_distances(&self, board: Board) -> Result<[usize; 3], TableError> {
        let [black, white, grey] = board.masks().map(|mask| self.lookup.distance(mask, u8::MAX));
        Ok([black?, white?, grey?].map(usize::from))
    }

    #[inline(always)]
    fn contenders(&self, board: Board) -> Result<Contenders, TableError> {
        let mut contenders = Contenders::none_at(self.distance(board)? as u8);
        for mask in board.masks() {
            contenders.push_if(self.lookup.is_at(mask, contenders.distance)?, mask);
        }
        Ok(contenders)
    }

    /// The first move from index `first` on that brings a contender nearer. It leaves the contenders
    /// after that move in `nearer`, since returning them would cost a tenth of a solve.
    #[inline(always)]
    fn next_nearer(
        &self,
        from: &Contenders,
        first: usize,
        nearer: &mut Contenders,
    ) -> Result<Option<usize>, TableError> {
        let Some(distance) = from.distance.checked_sub(1) else { return Ok(None) };
        *nearer = Contenders::none_at(distance);
        let mut best = Move::ALL.len();
        for &mask in &from.masks[..from.len] {
            let Some((index, moved)) = self.lookup.next_move_to(distance, mask, first)? else {
                continue;
            };
            if index < best {
                best = index;
                nearer.len = 0;
            }
            nearer.push_if(index == best, moved);
        }
        Ok((nearer.len > 0).then_some(best))
    }

    /// Visits, in order, the shortest solutions that start with `path` and go on from `from`.
    fn descend(
        &self,
        from: &Contenders,
        path: &mut Moves<Board>,
        visit: Visit<'_, Board>,
    ) -> Result<ControlFlow<()>, TableError> {
        if from.distance == 0 {
            return Ok(visit(path));
        }
        let mut first = 0;
        let mut nearer = Contenders::none_at(0);
        while let Some(index) = self.next_nearer(from, first, &mut nearer)? {
            path.0.push(Move::ALL[index]);
            if self.descend(&nearer, path, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            path.0.pop();
            first = index + 1;
        }
        // A true table has no dead end.
        if first == 0 {
            Err(self.lookup.table.inconsistent())
        } else {
            Ok(ControlFlow::Continue(()))
        }
    }
}

impl Solve<Board> for Solver {
    type Error = TableError;

    #[inline(always)]
    fn distance(&self, board: Board) -> Result<usize, TableError> {
        Ok(self.lookup.least_distance(board)?.into())
    }

    fn solve(&self, board: Board) -> Result<Moves<Board>, TableError> {
        let mut path = Moves(Vec::with_capacity(MAX_DISTANCE.into()));
        // Stopping at the first solution leaves it in `path`.
        let _ =
            self.descend(&self.contenders(board)?, &mut path, &mut |_| ControlFlow::Break(()))?;
        Ok(path)
    }

    fn next_moves(&self, board: Board) -> Result<Vec<Moves<Board>>, TableError> {
        let contenders = self.contenders(board)?;
        let mut next = Vec::new();
        let mut first = 0;
        let mut nearer = Contenders::none_at(0);
        while let Some(index) = self.next_nearer(&contenders, first, &mut nearer)? {
            next.push(Moves(vec![Move::ALL[index]]));
            first = index + 1;
        }
        Ok(next)
    }

    fn solve_many(&self, boards: &[Board]) -> Result<Vec<Moves<Board>>, TableError> {
        match self.first_moves.get() {
            Some(first_moves) => first_moves.solve(&self.lookup, boards),
            None => boards.iter().map(|&board| self.solve(board)).collect(),
        }
    }

    fn solve_many_with_next(&self, boards: &[Board]) -> Result<Vec<WithNext<Board>>, TableError> {
        let mut answers = Vec::with_capacity(boards.len());
        for (&board, solution) in boards.iter().zip(self.solve_many(boards)?) {
            answers.push(WithNext { solution, next: self.next_moves(board)? });
        }
        Ok(answers)
    }

    fn for_each_solution(&self, board: Board, visit: Visit<'_, Board>) -> Result<(), TableError> {
        self.descend(&self.contenders(board)?, &mut Moves::default(), visit).map(drop)
    }

    fn expect_batch(&self, boards: u64) {
        if boards >= MIN_BATCH {
            self.first_moves.get_or_init(FirstMoves::new);
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("table", &self.lookup.table).finish_non_exhaustive()
    }
}
