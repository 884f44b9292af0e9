//! Marking a program's output, for `check` and `stress`.

use std::io::{self, Read};

use minmoves_core::TableError;
use minmoves_core::input::{Flaw, Lines};
use minmoves_core::judge::{Judge, Marker, Mistake, Score};

use crate::error::Error;

type Report<'a, P> = &'a mut dyn FnMut(Mistake<P>) -> Result<(), Error>;

/// Cases that follow one another, with what the judge expects for them.
pub struct Answered<'a, P: Judge> {
    positions: &'a [P],
    answers: Vec<P::Answer>,
    pub right_lines: Vec<u8>,
}

impl<'a, P: Judge> Answered<'a, P> {
    /// `first` is the number of the first case.
    pub fn new(solver: &P::Solver, first: u64, positions: &'a [P]) -> Result<Self, TableError> {
        let answers = P::answers(solver, positions)?;
        let mut right_lines = Vec::new();
        P::write_lines(first, &answers, &mut right_lines);
        Ok(Self { positions, answers, right_lines })
    }
}

/// An output, and its marks so far.
pub struct Marking<P: Judge, R> {
    output: NamedLines<R>,
    marker: Marker<P>,
}

impl<P: Judge, R: Read> Marking<P, R> {
    /// `name` is for messages.
    pub fn new(name: String, output: R, any_shortest: bool) -> Self {
        let output = NamedLines { name, lines: Lines::new(output) };
        Self { output, marker: Marker::new(any_shortest) }
    }

    /// Takes the next cases. Where their lines are all right, one comparison shows it.
    pub fn add(&mut self, cases: &Answered<'_, P>, report: Report<'_, P>) -> Result<(), Error> {
        if self.marker.is_caught_up() && self.output.skip_exactly(&cases.right_lines)? {
            self.marker.add_right(cases.positions.len() as u64);
            return Ok(());
        }
        for (&position, answer) in cases.positions.iter().zip(&cases.answers) {
            self.marker.add(Some((position, answer.clone())), &mut self.output, report)?;
        }
        Ok(())
    }

    pub fn add_bad_case(&mut self, report: Report<'_, P>) -> Result<(), Error> {
        self.marker.add(None, &mut self.output, report)
    }

    /// Marks all that is left. Lines after the last case are mistakes only if it `has_every_case`.
    pub fn finish(&mut self, has_every_case: bool, report: Report<'_, P>) -> Result<Score, Error> {
        if has_every_case {
            self.marker.finish(&mut self.output, report)?;
        } else {
            self.marker.finish_cases(&mut self.output, report)?;
        }
        Ok(self.marker.score())
    }

    pub fn flaw(&self) -> Option<Flaw> {
        self.output.lines.flaw()
    }
}

struct NamedLines<R> {
    name: String,
    lines: Lines<R>,
}

impl<R: Read> NamedLines<R> {
    fn skip_exactly(&mut self, lines: &[u8]) -> Result<bool, Error> {
        self.lines.skip_exactly(lines).map_err(|error| self.error(error))
    }

    fn error(&self, error: io::Error) -> Error {
        Error::Read { name: self.name.clone(), error }
    }
}

impl<R: Read> Iterator for NamedLines<R> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.next()?;
        Some(line.map_err(|error| self.error(error)))
    }
}

pub fn about_flaw(flaw: Flaw) -> String {
    format!("a judge may reject the output: it has {flaw}")
}
