//! Marking a whole output, in bounded memory. `docs/architecture.md` has the rules.

use std::fmt;
use std::io::{self, Read};

use super::formats::Judge;
use super::tally::{Mistake, Score, Tally};
use crate::input::Lines;
use crate::tables::error::TableError;

/// The cases that [`mark`] answers at once.
const BATCH_LEN: usize = 1024;

/// Cases that follow one another, with their right answers. Threads can make these side by side.
#[derive(Debug)]
pub struct Answered<'a, P: Judge> {
    positions: &'a [P],
    answers: Vec<P::Answer>,
    right_lines: Vec<u8>,
}

impl<'a, P: Judge> Answered<'a, P> {
    /// `first` is the number of the first case.
    pub fn new(solver: &P::Solver, first: u64, positions: &'a [P]) -> Result<Self, TableError> {
        let answers = P::answers(solver, positions)?;
        let mut right_lines = Vec::new();
        P::write_lines(first, &answers, &mut right_lines);
        Ok(Self { positions, answers, right_lines })
    }

    /// What the judge expects for them.
    pub fn right_lines(&self) -> &[u8] {
        &self.right_lines
    }
}

/// Marks the bytes of an output, as the cases are handed to it. A mistake may be reported many cases
/// later, when it is clear which line answers which case. Its errors are those of reading the output,
/// and any that `report` gives.
pub struct Marker<P: Judge, R> {
    output: Lines<R>,
    tally: Tally<P>,
}

type Report<'a, P> = &'a mut dyn FnMut(Mistake<P>) -> io::Result<()>;

impl<P: Judge, R: Read> Marker<P, R> {
    /// With `any_shortest`, a line that is [not the smallest](super::Verdict::NotSmallest) is right.
    pub fn new(output: R, any_shortest: bool) -> Self {
        Self { output: Lines::new(output), tally: Tally::new(any_shortest) }
    }

    /// Takes the next cases. Where their lines are all right, one comparison shows it.
    pub fn add(&mut self, cases: &Answered<'_, P>, report: Report<'_, P>) -> io::Result<()> {
        if self.tally.is_caught_up() && self.output.skip_exactly(&cases.right_lines)? {
            self.tally.add_right(cases.positions.len() as u64);
            return Ok(());
        }
        for (&position, answer) in cases.positions.iter().zip(&cases.answers) {
            self.tally.add(Some((position, answer.clone())), &mut self.output, report)?;
        }
        Ok(())
    }

    /// Takes a case that is no position. Any one line will do for it.
    pub fn add_bad_case(&mut self, report: Report<'_, P>) -> io::Result<()> {
        self.tally.add(None, &mut self.output, report)
    }

    /// Marks all that is left. Lines after the last case are mistakes only if it `has_every_case`.
    pub fn finish(mut self, has_every_case: bool, report: Report<'_, P>) -> io::Result<Score> {
        self.tally.finish_cases(&mut self.output, report)?;
        if has_every_case {
            self.tally.finish_lines(&mut self.output, report)?;
        }
        Ok(Score { flaw: self.output.flaw(), ..self.tally.score })
    }
}

impl<P: Judge, R> fmt::Debug for Marker<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Marker").field("score", &self.tally.score).finish_non_exhaustive()
    }
}

/// Calls `report` with the mistakes that explain `lines`, in order, for a caller that has lines and not
/// bytes. A case of `None` is no position: it takes any one line.
pub fn mark<P: Judge, E: From<TableError>>(
    solver: &P::Solver,
    cases: impl IntoIterator<Item = Result<Option<P>, E>>,
    lines: impl IntoIterator<Item = Result<String, E>>,
    mut report: impl FnMut(Mistake<P>) -> Result<(), E>,
) -> Result<Score, E> {
    let mut cases = cases.into_iter().fuse().peekable();
    let lines = &mut lines.into_iter().fuse();
    let mut tally = Tally::new(false);
    while cases.peek().is_some() {
        let batch: Vec<Option<P>> = cases.by_ref().take(BATCH_LEN).collect::<Result<_, _>>()?;
        let positions = Vec::from_iter(batch.iter().flatten().copied());
        let mut answered = positions.iter().copied().zip(P::answers(solver, &positions)?);
        for case in batch {
            tally.add(case.and_then(|_| answered.next()), lines, &mut report)?;
        }
    }
    tally.finish_cases(lines, &mut report)?;
    tally.finish_lines(lines, &mut report)?;
    Ok(tally.score)
}
