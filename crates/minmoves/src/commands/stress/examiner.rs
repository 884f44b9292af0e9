//! What `stress` needs of a puzzle, behind one interface so that the rest is compiled only once.

use std::io::Read;

use minmoves_core::input::Lines;
use minmoves_core::judge::{self, Judge, Verdict};

use crate::failure::Failure;

/// A position as the judge's input has it, less the last line end.
pub type Case = String;

/// A wrong, missing or extra line.
pub struct Mistake {
    /// From 1. An extra line has the number of the case after it.
    pub case: usize,
    pub verdict: Verdict,
    pub got: Option<String>,
    /// The right line, except for an extra one.
    pub expected: Option<String>,
}

pub trait Examiner {
    fn right_output(&self, cases: &[Case]) -> Result<String, Failure>;

    fn mark(
        &self,
        cases: &[Case],
        output: &mut dyn Read,
        report: &mut dyn FnMut(Mistake),
    ) -> Result<(), Failure>;
}

pub struct PuzzleExaminer<'a, P: Judge> {
    pub solver: &'a P::Solver,
}

impl<P: Judge> Examiner for PuzzleExaminer<'_, P> {
    fn right_output(&self, cases: &[Case]) -> Result<String, Failure> {
        let positions = cases.iter().map(|case| case.parse()).collect::<Result<Vec<P>, _>>()?;
        let mut output = Vec::new();
        for (number, answer) in (1..).zip(P::answers(self.solver, &positions)?) {
            P::write_line(number, Ok(&answer), &mut output);
        }
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    fn mark(
        &self,
        cases: &[Case],
        output: &mut dyn Read,
        report: &mut dyn FnMut(Mistake),
    ) -> Result<(), Failure> {
        let positions = cases.iter().map(|case| Ok(Some(case.parse::<P>()?)));
        let lines = Lines::new(output).map(|line| line.map_err(Failure::from));
        judge::mark(self.solver, positions, lines, |mistake| {
            let judge::Mistake { case, verdict, got, expected, .. } = mistake;
            report(Mistake { case: case as usize, verdict, got, expected });
            Ok(())
        })?;
        Ok(())
    }
}
