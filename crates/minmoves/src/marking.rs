//! Marking a program's output, for `check` and `stress`.

use std::io::Read;

use minmoves_core::input::{Flaw, Lines};
use minmoves_core::judge::{Judge, Marker, Mistake, Score};

use crate::error::Error;

type Report<'a, P> = &'a mut dyn FnMut(Mistake<P>) -> Result<(), Error>;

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

    /// Takes the next cases, with their right answers.
    pub fn add(
        &mut self,
        positions: &[P],
        answers: &[P::Answer],
        report: Report<'_, P>,
    ) -> Result<(), Error> {
        for (&position, answer) in positions.iter().zip(answers) {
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

impl<R: Read> Iterator for NamedLines<R> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.next()?;
        Some(line.map_err(|error| Error::Read { name: self.name.clone(), error }))
    }
}

pub fn about_flaw(flaw: Flaw) -> String {
    format!("a judge may reject the output: it has {flaw}")
}
