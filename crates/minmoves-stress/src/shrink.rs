//! Cutting a failing file down to the cases that matter.

use std::ops::Range;
use std::time::Duration;

use minmoves_core::judge::Judge;

use crate::error::Error;
use crate::tester::{Tester, USUAL_FILE_LEN};
use crate::trial::{Case, FailedTrial};

/// A failure that needs more cases than this is about their number, and each costs a search.
pub const MAX_NEEDED: usize = 3;

/// The exact number of cases that it takes to fail is worth only so many long runs.
const MAX_LONG_RUNS: usize = 2;

/// Replaces `best` with each smaller file that it finds to fail at least as gravely. No run starts once
/// all runs together have taken until `deadline`.
///
/// It looks for the shortest failing start of the file, whose last case is therefore needed. It
/// then keeps that case at the end, and does the same among the cases before it.
pub fn shrink<P: Judge>(
    tester: &mut Tester<'_, P>,
    best: &mut FailedTrial<P>,
    deadline: Duration,
) -> Result<(), Error> {
    Search { tester, best, deadline, long_runs: 0 }.run()
}

struct Search<'a, 'b, P: Judge> {
    tester: &'a mut Tester<'b, P>,
    best: &'a mut FailedTrial<P>,
    deadline: Duration,
    long_runs: usize,
}

impl<P: Judge> Search<'_, '_, P> {
    fn run(&mut self) -> Result<(), Error> {
        let cases = self.best.cases.clone();
        if cases.len() == 1 {
            return Ok(());
        }
        // The first wrong line usually tells, which spares the bisection.
        let mut passing = 0;
        if let Some(index) = self.best.suspect() {
            if self.fails(&cases[index..=index])? {
                return Ok(());
            }
            let start = &cases[..=index];
            if index > 0 && (start.len() == cases.len() || self.fails(start)?) {
                return self.keep_what_the_last_needs(start);
            }
            passing = start.len();
        }

        let max_long_runs = if cases.len() > USUAL_FILE_LEN { MAX_LONG_RUNS } else { usize::MAX };
        let window = self.bisect(&cases, passing, &[], max_long_runs)?;
        if window.start > 0 && self.fails(&cases[window.clone()])? {
            self.long_runs = 0;
            return self.run();
        }
        if window.len() == 1 && window.start > 0 {
            return self.keep_what_the_last_needs(&cases[..window.end]);
        }
        Ok(())
    }

    /// `cases` fail, and pass without their last. That one passes alone.
    fn keep_what_the_last_needs(&mut self, cases: &[Case<P>]) -> Result<(), Error> {
        let mut pool = cases.to_vec();
        let mut needed = pool.split_off(cases.len() - 1);
        if cases.len() > USUAL_FILE_LEN {
            if self.fails(&[pool[0], needed[0]])? {
                return Ok(());
            }
            // So the first case does not set up the last. If the file passes without it, its length matters.
            if !self.fails(&cases[1..])? {
                return Ok(());
            }
        }
        while needed.len() < MAX_NEEDED {
            let window = self.bisect(&pool, 0, &needed, usize::MAX)?;
            needed.insert(0, pool[window.start]);
            pool.truncate(window.start);
            if pool.is_empty() || self.fails(&needed)? {
                break;
            }
        }
        Ok(())
    }

    /// The part of `pool` in which its shortest failing start ends, with `needed` after that. The first
    /// `passing` cases are known to be too few.
    fn bisect(
        &mut self,
        pool: &[Case<P>],
        passing: usize,
        needed: &[Case<P>],
        max_long_runs: usize,
    ) -> Result<Range<usize>, Error> {
        let mut window = passing..pool.len();
        // Until a start has passed, each run halves the file, which is always worth it.
        while window.len() > 1 && (window.start == 0 || self.long_runs < max_long_runs) {
            let len = window.start.midpoint(window.end);
            if self.fails(&[&pool[..len], needed].concat())? {
                window.end = len;
            } else {
                window.start = len;
            }
        }
        Ok(window)
    }

    /// Tries a smaller file, which becomes the best if it fails at least as gravely.
    fn fails(&mut self, cases: &[Case<P>]) -> Result<bool, Error> {
        if self.tester.record.total_time >= self.deadline {
            return Ok(false);
        }
        let failed = self.tester.test(cases)?;
        if self.tester.record.is_long(self.tester.record.last_time) {
            self.long_runs += 1;
        }
        match failed {
            Some(found) if found.verdict.kind() >= self.best.verdict.kind() => {
                *self.best = found;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
