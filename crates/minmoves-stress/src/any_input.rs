//! Telling a fault in starting or ending from one in the cases.

use minmoves_core::Solve;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use crate::error::Error;
use crate::tester::Tester;
use crate::trial::{Case, FailedTrial};

/// Runs the easiest cases, and says whether they show the fault of `trial` too. If so, `trial` becomes a
/// run on one of them.
pub fn try_easiest_cases<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    trial: &mut FailedTrial<P>,
) -> Result<bool, Error> {
    if trial.verdict.is_runaway() {
        return try_one_other_case(tester, trial);
    }
    if trial.verdict.warning_name().is_none() || tester.record.has_been_accepted {
        return Ok(false);
    }
    // The solved position alone is not enough, since the fault could be in how that one is answered.
    if same_fault_at(1, tester, trial)?.is_none() {
        return Ok(false);
    }
    let Some(on_solved) = same_fault_at(0, tester, trial)? else { return Ok(false) };
    *trial = on_solved;
    Ok(true)
}

/// A runaway's runs are long, so it gets only one more, on a case that its file did not have.
fn try_one_other_case<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    trial: &mut FailedTrial<P>,
) -> Result<bool, Error> {
    // An earlier run has ended by itself.
    if tester.record.runs > 1 {
        return Ok(false);
    }
    let mut has_solved_case = false;
    for case in &trial.cases {
        has_solved_case |= tester.solver.distance(case.position)? == 0;
    }
    let other_distance = if has_solved_case { 1 } else { 0 };
    let Some(other) = same_fault_at(other_distance, tester, trial)? else { return Ok(false) };
    // A first file that we made is one easy case already.
    if trial.cases[0].number_in_file.is_some() {
        *trial = other;
    }
    Ok(true)
}

fn same_fault_at<P: Scramble + Judge>(
    distance: usize,
    tester: &mut Tester<'_, P>,
    trial: &FailedTrial<P>,
) -> Result<Option<FailedTrial<P>>, Error> {
    let failed = try_one_case(distance, tester)?;
    Ok(failed.filter(|failed| failed.verdict.is_same_fault(&trial.verdict)))
}

pub fn try_one_case<P: Scramble + Judge>(
    distance: usize,
    tester: &mut Tester<'_, P>,
) -> Result<Option<FailedTrial<P>>, Error> {
    let opening = TestCases::<P>::new(tester.solver, 0)?.draw(distance + 1)?;
    tester.test(&[Case::generated(opening[distance])])
}
