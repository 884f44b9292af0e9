//! Finding out more about a failure, by running the program again on fewer and easier cases. This
//! gathers the evidence, and `cause` reads it.

use std::time::Duration;

use minmoves_core::judge::Judge;

use super::nearer::NearerCases;
use super::pieces::{self, Pieces, try_pieces};
use super::shrink::shrink;
use super::tester::Tester;
use super::trial::{Case, FailedTrial};
use super::verdict::RunVerdict;
use crate::error::Error;

/// No easier case is looked for after so many runs. One look takes up to 20 more.
const MAX_RUNS_BEFORE_EASING: usize = 40;

/// The smallest and easiest failing file that was found, and what was learnt on the way.
pub struct Evidence<P> {
    pub trial: FailedTrial<P>,
    pub retry: Retry,
    /// Whether the file is one case, and cases at every nearer distance passed.
    pub nearer_passed: bool,
}

impl<P> Evidence<P> {
    fn new(trial: FailedTrial<P>, retry: Retry) -> Self {
        Self { trial, retry, nearer_passed: false }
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
}

/// `may_add_cases` is false if only the cases of `first` are to be tried.
pub fn gather<P: Judge>(
    tester: &mut Tester<'_, P>,
    first: FailedTrial<P>,
    may_add_cases: bool,
) -> Result<Evidence<P>, Error> {
    // It has been slow twice already, and a smaller file would only hide that.
    if matches!(first.verdict, RunVerdict::OverTime { .. }) {
        return Ok(Evidence::new(first, Retry::FailedAlike));
    }
    if first.verdict == RunVerdict::TimedOut {
        tester.limits.drop_large_margin();
    }
    let max_runs = tester.record.runs + MAX_RUNS_BEFORE_EASING;
    let pool = first.cases.clone();
    let mut inquiry = Inquiry { deadline: pieces::deadline(tester, pool.len()), tester };

    let mut evidence = inquiry.cut_down(first)?;
    while let [case] = evidence.trial.cases[..]
        && evidence.retry == Retry::FailedAlike
        && inquiry.tester.record.runs < max_runs
        && (evidence.trial.verdict != RunVerdict::TimedOut || inquiry.has_time())
    {
        let nearer = NearerCases::new(inquiry.tester.solver, case.position, &pool, may_add_cases)?;
        match inquiry.try_nearer(&nearer.cases, &evidence.trial.verdict)? {
            Nearer::OneFailsAlike(easier) => evidence = *easier,
            Nearer::AllPass => {
                evidence.nearer_passed = nearer.has_every_distance;
                break;
            }
            Nearer::Unclear => break,
        }
    }
    Ok(evidence)
}

struct Inquiry<'a, 'b, P: Judge> {
    tester: &'a mut Tester<'b, P>,
    /// The total running time after which a time-out is not looked into further.
    deadline: Duration,
}

enum Nearer<P> {
    OneFailsAlike(Box<Evidence<P>>),
    AllPass,
    Unclear,
}

impl<P: Judge> Inquiry<'_, '_, P> {
    fn has_time(&self) -> bool {
        self.tester.record.total_time < self.deadline
    }

    fn cut_down(&mut self, trial: FailedTrial<P>) -> Result<Evidence<P>, Error> {
        if trial.verdict == RunVerdict::TimedOut {
            return self.cut_down_time_out(trial);
        }
        let smallest = shrink(trial, &mut |cases| self.tester.test(cases))?;
        self.run_again(smallest)
    }

    fn cut_down_time_out(&mut self, mut trial: FailedTrial<P>) -> Result<Evidence<P>, Error> {
        let first_len = trial.cases.len();
        while trial.cases.len() > 1 {
            match try_pieces(self.tester, &trial, self.deadline)? {
                Pieces::OneFails(piece) if piece.verdict == RunVerdict::TimedOut => trial = *piece,
                Pieces::OneFails(piece) => return self.cut_down(*piece),
                Pieces::AreSlow { piece_len } => {
                    return Ok(Evidence::new(trial, Retry::WasSlow { piece_len }));
                }
                Pieces::OutOfTime => return Ok(Evidence::new(trial, Retry::WasCutShort)),
                Pieces::AreQuick => {
                    // So it takes several cases together to get it stuck.
                    trial = shrink(trial, &mut |cases| match self.has_time() {
                        true => self.tester.test(cases),
                        false => Ok(None),
                    })?;
                    break;
                }
            }
        }
        // A smaller file means that it has failed twice already.
        if trial.cases.len() < first_len {
            return Ok(Evidence::new(trial, Retry::FailedAlike));
        }
        self.run_again(trial)
    }

    fn run_again(&mut self, trial: FailedTrial<P>) -> Result<Evidence<P>, Error> {
        let retry = match self.tester.test(&trial.cases)?.map(|again| again.verdict) {
            Some(verdict) if verdict.name() == trial.verdict.name() => Retry::FailedAlike,
            Some(verdict) if verdict.ends_search() => Retry::FailedOtherwise(verdict),
            _ => Retry::Passed,
        };
        Ok(Evidence::new(trial, retry))
    }

    /// Cutting down keeps the first case that fails, and these are in order of distance.
    fn try_nearer(&mut self, cases: &[Case<P>], verdict: &RunVerdict) -> Result<Nearer<P>, Error> {
        if cases.is_empty() {
            return Ok(Nearer::Unclear);
        }
        let Some(failed) = self.tester.test(cases)? else { return Ok(Nearer::AllPass) };
        if failed.verdict.name() != verdict.name() {
            let is_mere_warning = verdict.ends_search() && !failed.verdict.ends_search();
            return Ok(if is_mere_warning { Nearer::AllPass } else { Nearer::Unclear });
        }
        let easier = self.cut_down(failed)?;
        let is_alike = easier.trial.verdict.name() == verdict.name()
            && easier.trial.cases.len() == 1
            && easier.retry == Retry::FailedAlike;
        Ok(if is_alike { Nearer::OneFailsAlike(Box::new(easier)) } else { Nearer::Unclear })
    }
}
