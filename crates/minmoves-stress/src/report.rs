//! A whole test. The `plan` looks for a failure, an `inquiry` runs smaller and easier files, and the
//! `diagnosis` draws the conclusion.

use minmoves_core::Solve;
use minmoves_core::judge::{Answered, Judge};
use minmoves_core::scramble::Scramble;

use crate::diagnosis::{self, Diagnosis};
use crate::error::Error;
use crate::inquiry::{self, Retry};
use crate::plan::{self, Cases, Stage};
use crate::record::Record;
use crate::tester::Tester;
use crate::trial::{FailedTrial, positions};

/// The outcome of a test.
pub struct Report<P> {
    /// `None` for a pass.
    pub failure: Option<Failure<P>>,
    /// The totals of all runs.
    pub record: Record,
}

/// A failure, with all that is known of it.
pub struct Failure<P> {
    /// The run on the smallest and easiest file that was found to fail.
    pub trial: FailedTrial<P>,
    /// What the judge expects for that file.
    pub right_output: String,
    /// False if the file passed when it was run again.
    pub repeats: bool,
    /// Whether the failure has nothing to do with the cases. The file is then the solved position.
    pub is_of_any_input: bool,
    /// That of the case, if one alone is to blame.
    pub distance: Option<usize>,
    /// Whether cases at every nearer distance passed.
    pub nearer_passed: bool,
    /// `None` if the verdict says all that is known.
    pub diagnosis: Option<Diagnosis>,
}

/// Makes all the runs, and tells `progress` of each stage as it begins.
pub fn test<P: Scramble + Judge>(
    mut tester: Tester<'_, P>,
    cases: Cases<P>,
    progress: &dyn Fn(Stage<'_>),
) -> Result<Report<P>, Error> {
    let Some(failed) = plan::search(&mut tester, &cases, progress)? else {
        return Ok(Report { failure: None, record: tester.record });
    };
    progress(Stage::CuttingDown(&failed.verdict));
    let evidence = inquiry::gather(&mut tester, failed)?;

    let positions = positions(&evidence.trial.cases);
    let answered = Answered::new(tester.solver, 1, &positions)?;
    let distance = match positions[..] {
        [position] if !evidence.is_of_any_input => Some(tester.solver.distance(position)?),
        _ => None,
    };
    let failure = Failure {
        right_output: String::from_utf8_lossy(answered.right_lines()).into(),
        repeats: evidence.retry != Retry::Passed,
        is_of_any_input: evidence.is_of_any_input,
        distance,
        nearer_passed: evidence.nearer_passed,
        diagnosis: diagnosis::likeliest(&evidence, &tester.record),
        trial: evidence.trial,
    };
    Ok(Report { failure: Some(failure), record: tester.record })
}
