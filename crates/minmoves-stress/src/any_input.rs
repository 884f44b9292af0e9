//! Telling a fault in starting or ending from one in the cases.

use minmoves_core::Solve;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use crate::error::Error;
use crate::tester::Tester;
use crate::trial::{Case, FailedTrial};

/// Says whether the fault of `trial` has nothing to do with its cases. If so, `trial` becomes a run on one
/// easy case.
pub fn is_of_any_input<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    trial: &mut FailedTrial<P>,
) -> Result<bool, Error> {
    if trial.verdict.is_runaway() {
        return always_runs_away(tester, trial);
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

/// Such runs are long, so the failure counts as one of the two that it takes.
fn always_runs_away<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    trial: &mut FailedTrial<P>,
) -> Result<bool, Error> {
    if tester.record.runs > 1 {
        return Ok(false);
    }
    let mut has_solved_case = false;
    for case in &trial.cases {
        has_solved_case |= tester.solver.distance(case.position)? == 0;
    }
    let other_distance = if has_solved_case { 1 } else { 0 };
    let Some(other) = same_fault_at(other_distance, tester, trial)? else { return Ok(false) };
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
