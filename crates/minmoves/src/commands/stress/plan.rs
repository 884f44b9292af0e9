//! The search for a failure: the list of test cases, cut into files that grow.

use std::iter;
use std::time::Duration;

use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use super::limits::USUAL_FILE_LEN;
use super::progress::Progress;
use super::tester::Tester;
use super::trial::{Case, FailedTrial};
use crate::error::Error;

/// Every program gets so many cases, unless `--cases` says otherwise.
const MIN_CASES: usize = 1000;
/// Each large file is about three times as long as the one before, so that its time can be foreseen.
/// They go past the sizes that people give to arrays, and past what a byte can count.
const LARGE_FILE_LENS: [usize; 4] = [300, 1100, 3300, 10_500];
/// No more cases are tried if the runs would then take longer than this in all.
const TIME_BUDGET: Duration = Duration::from_secs(12);

/// Goes on until a verdict ends the search, or `wanted` cases have passed. Gives the first run with the
/// gravest verdict, if any.
pub fn search<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    seed: u64,
    wanted: Option<usize>,
) -> Result<Option<FailedTrial<P>>, Error> {
    let mut list = TestCases::<P>::new(tester.solver, seed)?;
    let progress = Progress::new();
    let mut gravest: Option<FailedTrial<P>> = None;
    let mut last_run = LastRun { cases: 1, time: Duration::ZERO };
    for len in file_lens::<P>(wanted) {
        let record = &tester.record;
        let expected_time = last_run.scaled_to(len, record.fastest.unwrap_or_default());
        let time_before = record.total_time;
        let has_had_enough = wanted.is_none() && record.passed_cases >= MIN_CASES;
        if has_had_enough && time_before + expected_time > TIME_BUDGET {
            break;
        }
        progress.show(format_args!("{} cases passed (seed {seed})", record.passed_cases));
        if len > USUAL_FILE_LEN {
            tester.limits.allow_for_large_file(expected_time);
        }

        let cases = Vec::from_iter(list.draw(len)?.into_iter().map(Case::generated));
        if let Some(failed) = tester.test(&cases)? {
            if failed.verdict.ends_search() {
                return Ok(Some(failed));
            }
            if gravest
                .as_ref()
                .is_none_or(|known| failed.verdict.gravity() > known.verdict.gravity())
            {
                gravest = Some(failed);
            }
        }
        tester.record.note_pass(len);
        last_run = LastRun { cases: len, time: tester.record.total_time - time_before };
    }
    Ok(gravest)
}

/// The solved position, the rest of the opening, seven files of the usual length, and the large ones.
/// The last of those repeats until there are `wanted` cases.
fn file_lens<P: Scramble>(wanted: Option<usize>) -> impl Iterator<Item = usize> {
    let mut lens = vec![1, TestCases::<P>::OPENING_LEN - 1];
    lens.extend([USUAL_FILE_LEN; 7]);
    lens.extend(LARGE_FILE_LENS);
    let mut left = wanted.unwrap_or(lens.iter().sum());
    let [.., largest] = LARGE_FILE_LENS;
    lens.into_iter().chain(iter::repeat(largest)).map_while(move |len| {
        let len = len.min(left);
        left -= len;
        (len > 0).then_some(len)
    })
}

struct LastRun {
    cases: usize,
    time: Duration,
}

impl LastRun {
    /// What `cases` would take at the same pace.
    fn scaled_to(&self, cases: usize, start_up: Duration) -> Duration {
        start_up + self.time.saturating_sub(start_up).mul_f64(cases as f64 / self.cases as f64)
    }
}
