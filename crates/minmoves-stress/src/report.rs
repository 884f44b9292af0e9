//! A whole test: the `plan` looks for a failure, and an `inquiry` cuts it down and explains it.

use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;

use crate::error::Error;
use crate::inquiry::{self, Failure};
use crate::limits::Limits;
use crate::plan::{self, Cases, Stage};
use crate::record::Record;
use crate::tester::Tester;

/// The outcome of a test.
pub struct Report<P> {
    /// `None` for a pass.
    pub failure: Option<Failure<P>>,
    /// For the language that the failing run showed, or else the last.
    pub limits: Limits,
    /// The totals of all runs.
    pub record: Record,
}

/// Makes all the runs, and tells `progress` of each stage as it begins.
pub fn test<P: Scramble + Judge>(
    mut tester: Tester<'_, P>,
    cases: Cases<P>,
    progress: &dyn Fn(Stage<'_>),
) -> Result<Report<P>, Error> {
    let mut failure = None;
    if let Some(failed) = plan::search(&mut tester, &cases, progress)? {
        progress(Stage::CuttingDown(&failed.verdict));
        failure = Some(inquiry::look_into(&mut tester, failed)?);
    }
    let limits = match &failure {
        Some(failure) => tester.limits.for_language(failure.trial.run.language),
        None => tester.limits,
    };
    Ok(Report { failure, limits, record: tester.record })
}
