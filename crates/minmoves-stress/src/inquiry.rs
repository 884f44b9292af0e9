//! Finding out more about a failure, by running the program again on fewer and easier cases.

use std::time::Duration;

use minmoves_core::Solve;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::Scramble;

use crate::any_input::{try_easiest_cases, try_one_case};
use crate::diagnosis::{Diagnosis, likeliest};
use crate::error::Error;
use crate::nearer::NearerCases;
use crate::pieces::{self, Pieces, try_pieces};
use crate::shrink::shrink;
use crate::tester::Tester;
use crate::trial::{Case, FailedTrial};
use crate::verdict::RunVerdict;

/// No easier case is looked for after so many runs. One look takes up to 20 more.
const MAX_RUNS_BEFORE_EASING: usize = 40;

/// A failure, with all that is known of it.
pub struct Failure<P> {
    /// The run on the smallest and easiest file that was found to fail.
    pub trial: FailedTrial<P>,
    /// Whether the failure has nothing to do with the cases. The file is then one easy case.
    pub is_of_any_input: bool,
    /// That of the case, if one alone is to blame.
    pub distance: Option<usize>,
    /// Whether cases at every nearer distance passed.
    pub nearer_passed: bool,
    /// `None` if the verdict says all that is known.
    pub diagnosis: Option<Diagnosis>,
}

impl<P> Failure<P> {
    fn new(trial: FailedTrial<P>) -> Self {
        Self {
            trial,
            is_of_any_input: false,
            distance: None,
            nearer_passed: false,
            diagnosis: None,
        }
    }
}

pub fn look_into<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    first: FailedTrial<P>,
) -> Result<Failure<P>, Error> {
    let mut failure = Failure::new(first);
    let done = inquire(tester, &mut failure);
    failure.diagnosis = match (done, failure.diagnosis) {
        (Err(Error::Start(reason)), _) => Some(Diagnosis::CouldNotRun(reason)),
        (Err(error), _) => return Err(error),
        (_, found) => found.or_else(|| likeliest(&failure.trial, &tester.record)),
    };
    if let [case] = failure.trial.cases[..]
        && !failure.is_of_any_input
    {
        failure.distance = Some(tester.solver.distance(case.position)?);
    }
    Ok(failure)
}

/// Improves `failure` in place, so that an error loses nothing that was found. It gets a diagnosis here
/// only if it does not simply repeat.
fn inquire<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    failure: &mut Failure<P>,
) -> Result<(), Error> {
    failure.is_of_any_input = try_easiest_cases(tester, &mut failure.trial)?;
    // An `over-time` file has been slow twice already, and a smaller one would only hide that.
    if failure.is_of_any_input || matches!(failure.trial.verdict, RunVerdict::OverTime { .. }) {
        return Ok(());
    }
    let pool = failure.trial.cases.clone();
    let may_add_cases = pool[0].number_in_file.is_none();
    // The diagnosis asks the record whether the program can answer at all, which a user's file may not show.
    if !may_add_cases && !tester.record.has_printed {
        try_one_case(0, tester)?;
    }

    let deadline = pieces::deadline(tester, &pool);
    let max_runs = tester.record.runs + MAX_RUNS_BEFORE_EASING;
    let mut inquiry = Inquiry { tester, deadline, may_add_cases };
    inquiry.cut_down(failure)?;
    inquiry.ease(failure, &pool, max_runs)?;
    // A program that has given no right answer may only have overlooked the solved position.
    if !tester.record.has_answered_rightly {
        try_one_case(1, tester)?;
    }
    Ok(())
}

struct Inquiry<'a, 'b, P: Judge> {
    tester: &'a mut Tester<'b, P>,
    /// The total running time after which a time-out is not looked into further.
    deadline: Duration,
    /// False if a case that is blamed must be from the user's file.
    may_add_cases: bool,
}

impl<P: Judge> Inquiry<'_, '_, P> {
    fn has_time(&self) -> bool {
        self.tester.record.total_time < self.deadline
    }

    fn cut_down(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        if failure.trial.verdict.is_time_out() {
            return self.cut_down_time_out(failure);
        }
        let first_len = failure.trial.cases.len();
        shrink(self.tester, &mut failure.trial, Duration::MAX)?;
        // A smaller file means that it has failed twice already.
        let is_smaller = failure.trial.cases.len() < first_len;
        if is_smaller && self.tester.record.is_long(failure.trial.run.time) {
            return Ok(());
        }
        self.run_again(failure)
    }

    fn cut_down_time_out(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        let first_len = failure.trial.cases.len();
        while failure.trial.cases.len() > 1 {
            match try_pieces(self.tester, &failure.trial, self.deadline)? {
                Pieces::OneFails(piece) => failure.trial = *piece,
                Pieces::Show(diagnosis) => {
                    failure.diagnosis = Some(diagnosis);
                    return Ok(());
                }
                Pieces::AreQuick => {
                    // So it takes several cases together to get it stuck.
                    shrink(self.tester, &mut failure.trial, self.deadline)?;
                    break;
                }
            }
            if !failure.trial.verdict.is_time_out() {
                return self.cut_down(failure);
            }
        }
        if failure.trial.cases.len() == first_len {
            self.run_again(failure)?;
        }
        Ok(())
    }

    fn run_again(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        failure.diagnosis = match self.tester.test(&failure.trial.cases)?.map(|again| again.verdict)
        {
            Some(verdict) if verdict.kind() == failure.trial.verdict.kind() => None,
            Some(verdict) if verdict.ends_search() => {
                Some(Diagnosis::FailedOtherwise(verdict.name()))
            }
            _ => Some(Diagnosis::DidNotRepeat),
        };
        Ok(())
    }

    /// Replaces a single case with nearer ones, for as long as they fail alike.
    fn ease(
        &mut self,
        failure: &mut Failure<P>,
        pool: &[Case<P>],
        max_runs: usize,
    ) -> Result<(), Error> {
        while let [case] = failure.trial.cases[..]
            && failure.diagnosis.is_none()
            && self.tester.record.runs < max_runs
            && (!failure.trial.verdict.is_time_out() || self.has_time())
        {
            let nearer =
                NearerCases::new(self.tester.solver, case.position, pool, self.may_add_cases)?;
            if nearer.cases.is_empty() || !self.try_nearer(failure, &nearer)? {
                break;
            }
        }
        Ok(())
    }

    /// Says whether one of them has become the failure's case.
    fn try_nearer(
        &mut self,
        failure: &mut Failure<P>,
        nearer: &NearerCases<P>,
    ) -> Result<bool, Error> {
        let verdict = &failure.trial.verdict;
        // Beside a verdict that ends the search, a mere warning is a pass.
        let counts =
            |failed: &FailedTrial<P>| failed.verdict.ends_search() || !verdict.ends_search();
        let Some(failed) = self.tester.test(&nearer.cases)?.filter(counts) else {
            failure.nearer_passed = nearer.has_every_distance;
            return Ok(false);
        };
        if failed.verdict.kind() != verdict.kind() {
            return Ok(false);
        }
        // Cutting down keeps the first case that fails, and these are in order of distance.
        let mut easier = Failure::new(failed);
        self.cut_down(&mut easier)?;
        let is_alike = easier.trial.verdict.kind() == verdict.kind()
            && easier.trial.cases.len() == 1
            && easier.diagnosis.is_none();
        if is_alike {
            *failure = easier;
        }
        Ok(is_alike)
    }
}
