//! Finding out more about a failure, by running the program again on fewer and easier cases.

use std::time::Duration;

use minmoves_core::Solve;
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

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
    /// Whether the failure has nothing to do with the cases. The file is then the solved position.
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
    let may_add_cases = first.cases[0].number_in_file.is_none();
    let deadline = pieces::deadline(tester, &first.cases);
    let mut failure = Failure::new(first);
    let done = Inquiry { tester, deadline, may_add_cases }.run(&mut failure);
    failure.diagnosis = match (done, failure.diagnosis) {
        (Err(Error::Start(reason)), _) => Some(Diagnosis::CouldNotRun(reason)),
        (Err(error), _) => return Err(error),
        (_, Some(Diagnosis::SlowOrStuck)) if !tester.record.has_answered_rightly => {
            Some(Diagnosis::NeverAnswers)
        }
        (_, found) => found.or_else(|| likeliest(&failure.trial, &tester.record)),
    };
    if let [case] = failure.trial.cases[..]
        && !failure.is_of_any_input
    {
        failure.distance = Some(tester.solver.distance(case.position)?);
    }
    Ok(failure)
}

struct Inquiry<'a, 'b, P: Judge> {
    tester: &'a mut Tester<'b, P>,
    /// The total running time after which a time-out is not looked into further.
    deadline: Duration,
    /// False if a case that is blamed must be from the user's file.
    may_add_cases: bool,
}

/// The methods improve a failure in place, so that an error loses nothing that was found. They give it a
/// diagnosis only if it does not simply repeat.
impl<P: Scramble + Judge> Inquiry<'_, '_, P> {
    fn run(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        if let Some(trial) = self.failure_of_any_input(&failure.trial.verdict)? {
            *failure = Failure { is_of_any_input: true, ..Failure::new(trial) };
            return Ok(());
        }
        // It has been slow twice already, and a smaller file would only hide that.
        if matches!(failure.trial.verdict, RunVerdict::OverTime { .. }) {
            return Ok(());
        }
        // A user's file has not shown yet whether the program can answer at all, or how long it takes to
        // start.
        let is_in_doubt = failure.trial.verdict.is_time_out() || !self.tester.record.has_printed;
        if !self.may_add_cases && is_in_doubt {
            self.try_one_case(0)?;
            self.deadline = pieces::deadline(self.tester, &failure.trial.cases);
        }

        let max_runs = self.tester.record.runs + MAX_RUNS_BEFORE_EASING;
        let pool = failure.trial.cases.clone();
        self.cut_down(failure)?;
        self.ease(failure, &pool, max_runs)?;
        // A program that has given no right answer may only have overlooked the solved position.
        if !self.tester.record.has_answered_rightly {
            self.try_one_case(1)?;
        }
        Ok(())
    }

    fn has_time(&self) -> bool {
        self.tester.record.total_clock < self.deadline
    }

    fn try_one_case(&mut self, distance: usize) -> Result<Option<FailedTrial<P>>, Error> {
        let opening = TestCases::<P>::new(self.tester.solver, 0)?.draw(distance + 1)?;
        self.tester.test(&[Case::generated(opening[distance])])
    }

    /// The run on the solved position, if that alone gets `verdict`. A position one move away must get it
    /// too, or the fault could be in how the solved one is answered.
    fn failure_of_any_input(
        &mut self,
        verdict: &RunVerdict,
    ) -> Result<Option<FailedTrial<P>>, Error> {
        if verdict.warning_name().is_none() || self.tester.record.has_been_accepted {
            return Ok(None);
        }
        let is_alike = |trial: &FailedTrial<P>| trial.verdict.is_same_fault(verdict);
        if !self.try_one_case(1)?.as_ref().is_some_and(is_alike) {
            return Ok(None);
        }
        Ok(self.try_one_case(0)?.filter(is_alike))
    }

    fn cut_down(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        if failure.trial.verdict.is_time_out() {
            return self.cut_down_time_out(failure);
        }
        shrink(&mut failure.trial, &mut |cases| self.tester.test(cases))?;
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
                    shrink(&mut failure.trial, &mut |cases| match self.has_time() {
                        true => self.tester.test(cases),
                        false => Ok(None),
                    })?;
                    break;
                }
            }
            if !failure.trial.verdict.is_time_out() {
                return self.cut_down(failure);
            }
        }
        // A smaller file means that it has failed twice already.
        if failure.trial.cases.len() == first_len {
            self.run_again(failure)?;
        }
        Ok(())
    }

    fn run_again(&mut self, failure: &mut Failure<P>) -> Result<(), Error> {
        failure.diagnosis = match self.tester.test(&failure.trial.cases)?.map(|again| again.verdict)
        {
            Some(verdict) if verdict.is_like(&failure.trial.verdict) => None,
            Some(verdict) if verdict.ends_search() => {
                Some(Diagnosis::FailedOtherwise(verdict.name()))
            }
            _ if failure.trial.verdict.is_time_out() => Some(Diagnosis::SlowOnce),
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
        if !failed.verdict.is_like(verdict) {
            return Ok(false);
        }
        // Cutting down keeps the first case that fails, and these are in order of distance.
        let mut easier = Failure::new(failed);
        self.cut_down(&mut easier)?;
        let is_alike = easier.trial.verdict.is_like(verdict)
            && easier.trial.cases.len() == 1
            && easier.diagnosis.is_none();
        if is_alike {
            *failure = easier;
        }
        Ok(is_alike)
    }
}
