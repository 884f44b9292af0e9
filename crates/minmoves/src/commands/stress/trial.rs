//! Running the program on one file, and judging what it did.

use minmoves_core::input::Lines;
use minmoves_core::judge::{self, Judge, Verdict};

use crate::failure::Failure;
use crate::program::{Ending, Program, Run};

pub struct Tester<'a, P: Judge> {
    pub solver: &'a P::Solver,
    pub program: Program<'a>,
    pub any_shortest: bool,
}

/// A file that the program failed on.
pub struct Finding<P> {
    pub cases: Vec<P>,
    /// The index of the first case that did not get its line.
    pub suspect: Option<usize>,
    pub verdict: &'static str,
    pub in_words: String,
    pub input: String,
    pub expected: String,
    pub run: Run,
}

impl<P: Judge> Tester<'_, P> {
    pub fn test(&self, cases: &[P]) -> Result<Option<Finding<P>>, Failure> {
        let lines = String::from_iter(cases.iter().map(|case| case.to_input() + "\n"));
        let input = format!("{}\n{lines}", cases.len());
        let run = self.program.run(input.clone())?;

        let mut first = None;
        let lines = Lines::new(&run.output[..]).map(|line| line.map_err(Failure::from));
        judge::mark(self.solver, cases.iter().map(|&case| Ok(Some(case))), lines, |mistake| {
            if !(self.any_shortest && mistake.verdict == Verdict::NotSmallest) {
                first.get_or_insert((mistake.case, mistake.verdict));
            }
            Ok(())
        })?;
        let flood =
            if matches!(run.ending, Ending::Flooded) { " (stopped for flooding)" } else { "" };
        let wrong = |verdict: Verdict| (verdict.name(), format!("{verdict}{flood}"));
        let (verdict, in_words) = match (&run.ending, first) {
            (Ending::TimedOut, _) => {
                ("timed-out", format!("still running after {:?}", self.program.time_limit))
            }
            (Ending::Exited(status), _) if !status.success() => ("crashed", status.to_string()),
            (_, Some((_, verdict))) => wrong(verdict),
            (Ending::Flooded, None) => wrong(Verdict::ExtraLine),
            (Ending::Exited(_), None) => return Ok(None),
        };

        let mut expected = Vec::new();
        for (number, answer) in (1..).zip(P::answers(self.solver, cases)?) {
            P::write_line(number, Ok(&answer), &mut expected);
        }
        let expected = String::from_utf8_lossy(&expected).into_owned();
        let suspect = first.map(|(case, _)| case as usize - 1).filter(|&index| index < cases.len());
        Ok(Some(Finding {
            cases: cases.to_vec(),
            suspect,
            verdict,
            in_words,
            input,
            expected,
            run,
        }))
    }
}
