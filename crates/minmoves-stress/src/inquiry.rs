//! Finding out more about a failure, by running the program again on fewer and easier cases. This
//! gathers the evidence, and `diagnosis` reads it.

use std::time::Duration;

use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use crate::error::Error;
use crate::nearer::NearerCases;
use crate::pieces::{self, Pieces, try_pieces};
use crate::shrink::shrink;
use crate::tester::Tester;
use crate::trial::{Case, FailedTrial};
use crate::verdict::RunVerdict;

/// No easier case is looked for after so many runs. One look takes up to 20 more.
const MAX_RUNS_BEFORE_EASING: usize = 40;

/// The smallest and easiest failing file that was found, and what was learnt on the way.
pub struct Evidence<P> {
    pub trial: FailedTrial<P>,
    pub retry: Retry,
    pub nearer_passed: bool,
    pub is_of_any_input: bool,
}

impl<P> Evidence<P> {
    fn new(trial: FailedTrial<P>) -> Self {
        Self { trial, retry: Retry::FailedAlike, nearer_passed: false, is_of_any_input: false }
    }
}

/// What happened when the failing cases were run again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Retry {
    FailedAlike,
    Passed,
    FailedOtherwise(RunVerdict),
    /// It finished the file in pieces of `piece_len` cases, whose times explain the time-out.
    WasSlow {
        piece_len: usize,
    },
    /// Every run took so long that there was no time to tell slow from stuck.
    WasCutShort,
    /// The program could no longer be started, for this reason.
    CouldNotRun(String),
}

pub fn gather<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    first: FailedTrial<P>,
) -> Result<Evidence<P>, Error> {
    let may_add_cases = first.cases[0].number_in_file.is_none();
    let deadline = pieces::deadline(tester, &first.cases);
    let mut evidence = Evidence::new(first);
    match (Inquiry { tester, deadline, may_add_cases }).look_into(&mut evidence) {
        Err(Error::Start(reason)) => evidence.retry = Retry::CouldNotRun(reason),
        done => done?,
    }
    Ok(evidence)
}

struct Inquiry<'a, 'b, P: Judge> {
    tester: &'a mut Tester<'b, P>,
    /// The total running time after which a time-out is not looked into further.
    deadline: Duration,
    /// False if a case that is blamed must be from the user's file.
    may_add_cases: bool,
}

enum Nearer<P> {
    OneFailsAlike(Box<Evidence<P>>),
    AllPass,
    Unclear,
}

/// The methods improve the evidence in place, so that an error loses nothing that was found.
impl<P: Scramble + Judge> Inquiry<'_, '_, P> {
    fn look_into(&mut self, evidence: &mut Evidence<P>) -> Result<(), Error> {
        if let Some(trial) = self.failure_of_any_input(&evidence.trial.verdict)? {
            *evidence = Evidence { is_of_any_input: true, ..Evidence::new(trial) };
            return Ok(());
        }
        // It has been slow twice already, and a smaller file would only hide that.
        if matches!(evidence.trial.verdict, RunVerdict::OverTime { .. }) {
            return Ok(());
        }
        // A user's file has not shown yet whether the program can answer at all, or how long it takes to
        // start.
        let is_in_doubt = evidence.trial.verdict.is_time_out() || !self.tester.record.has_printed;
        if !self.may_add_cases && is_in_doubt {
            self.try_one_case(0)?;
            self.deadline = pieces::deadline(self.tester, &evidence.trial.cases);
        }

        let max_runs = self.tester.record.runs + MAX_RUNS_BEFORE_EASING;
        let pool = evidence.trial.cases.clone();
        self.cut_down(evidence)?;
        self.ease(evidence, &pool, max_runs)?;
        // That may be only because the program overlooks the solved position.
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
        let is_alike = |trial: &FailedTrial<P>| trial.verdict.is_like(verdict);
        if verdict.warning_name().is_none() || !self.try_one_case(1)?.as_ref().is_some_and(is_alike)
        {
            return Ok(None);
        }
        Ok(self.try_one_case(0)?.filter(is_alike))
    }

    fn cut_down(&mut self, evidence: &mut Evidence<P>) -> Result<(), Error> {
        if evidence.trial.verdict.is_time_out() {
            return self.cut_down_time_out(evidence);
        }
        shrink(&mut evidence.trial, &mut |cases| self.tester.test(cases))?;
        self.run_again(evidence)
    }

    fn cut_down_time_out(&mut self, evidence: &mut Evidence<P>) -> Result<(), Error> {
        let first_len = evidence.trial.cases.len();
        while evidence.trial.cases.len() > 1 {
            match try_pieces(self.tester, &evidence.trial, self.deadline)? {
                Pieces::OneFails(piece) => evidence.trial = *piece,
                Pieces::AreSlow { piece_len } => {
                    evidence.retry = Retry::WasSlow { piece_len };
                    return Ok(());
                }
                Pieces::OutOfTime => {
                    evidence.retry = Retry::WasCutShort;
                    return Ok(());
                }
                Pieces::AreQuick => {
                    // So it takes several cases together to get it stuck.
                    shrink(&mut evidence.trial, &mut |cases| match self.has_time() {
                        true => self.tester.test(cases),
                        false => Ok(None),
                    })?;
                    break;
                }
            }
            if !evidence.trial.verdict.is_time_out() {
                return self.cut_down(evidence);
            }
        }
        // A smaller file means that it has failed twice already.
        if evidence.trial.cases.len() == first_len {
            self.run_again(evidence)?;
        }
        Ok(())
    }

    fn run_again(&mut self, evidence: &mut Evidence<P>) -> Result<(), Error> {
        evidence.retry = match self.tester.test(&evidence.trial.cases)?.map(|again| again.verdict) {
            Some(verdict) if verdict.is_like(&evidence.trial.verdict) => Retry::FailedAlike,
            Some(verdict) if verdict.ends_search() => Retry::FailedOtherwise(verdict),
            _ => Retry::Passed,
        };
        Ok(())
    }

    /// Replaces a single case with nearer ones, for as long as they fail alike.
    fn ease(
        &mut self,
        evidence: &mut Evidence<P>,
        pool: &[Case<P>],
        max_runs: usize,
    ) -> Result<(), Error> {
        while let [case] = evidence.trial.cases[..]
            && evidence.retry == Retry::FailedAlike
            && self.tester.record.runs < max_runs
            && (!evidence.trial.verdict.is_time_out() || self.has_time())
        {
            let nearer =
                NearerCases::new(self.tester.solver, case.position, pool, self.may_add_cases)?;
            match self.try_nearer(&nearer.cases, &evidence.trial.verdict)? {
                Nearer::OneFailsAlike(easier) => *evidence = *easier,
                Nearer::AllPass => {
                    evidence.nearer_passed = nearer.has_every_distance;
                    break;
                }
                Nearer::Unclear => break,
            }
        }
        Ok(())
    }

    /// Cutting down keeps the first case that fails, and these are in order of distance.
    fn try_nearer(&mut self, cases: &[Case<P>], verdict: &RunVerdict) -> Result<Nearer<P>, Error> {
        if cases.is_empty() {
            return Ok(Nearer::Unclear);
        }
        let Some(failed) = self.tester.test(cases)? else { return Ok(Nearer::AllPass) };
        if !failed.verdict.is_like(verdict) {
            let is_mere_warning = verdict.ends_search() && !failed.verdict.ends_search();
            return Ok(if is_mere_warning { Nearer::AllPass } else { Nearer::Unclear });
        }
        let mut easier = Evidence::new(failed);
        self.cut_down(&mut easier)?;
        let is_alike = easier.trial.verdict.is_like(verdict)
            && easier.trial.cases.len() == 1
            && easier.retry == Retry::FailedAlike;
        Ok(if is_alike { Nearer::OneFailsAlike(Box::new(easier)) } else { Nearer::Unclear })
    }
}
