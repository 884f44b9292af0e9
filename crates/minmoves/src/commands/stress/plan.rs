//! The search for a failure: the list of test cases, cut into files that grow.

use std::iter;
use std::time::Duration;

use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use super::progress::Progress;
use super::tester::{Tester, USUAL_FILE_LEN};
use super::trial::{Case, FailedTrial, graver};
use crate::error::Error;

/// Every program gets so many cases, unless `--cases` says otherwise.
const MIN_CASES: usize = 1000;
/// Each large file is about three times as long as the one before, so that its time can be foreseen.
/// They go past the sizes that people give to arrays, and past what a byte can count.
const LARGE_FILE_LENS: [usize; 4] = [300, 1100, 3300, MAX_FILE_LEN];
const MAX_FILE_LEN: usize = 10_500;
/// Past the first cases, files are cut to what keeps all runs together within this time.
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
    let mut gravest = None;
    for planned_len in file_lens::<P>(wanted) {
        let record = &tester.record;
        let has_had_enough = wanted.is_none() && record.passed_cases >= MIN_CASES;
        let room = record.cases_within(TIME_BUDGET.saturating_sub(record.total_clock));
        // If no longer file could follow this one, it takes all the time that is left.
        let is_last = has_had_enough && room < 2 * planned_len;
        let len = if is_last { room.min(MAX_FILE_LEN) } else { planned_len };
        if is_last && len <= record.largest_file {
            break;
        }
        progress.show(format_args!("{} cases passed (seed {seed})", record.passed_cases));

        let cases = Vec::from_iter(list.draw(len)?.into_iter().map(Case::generated));
        gravest = match tester.test(&cases) {
            // The failure that is known is worth more to the user than this error.
            Err(Error::Start(_)) if gravest.is_some() => break,
            failed => graver(gravest, failed?),
        };
        if gravest.as_ref().is_some_and(|failed| failed.verdict.ends_search()) {
            break;
        }
        tester.record.note_pass(len);
        if is_last {
            break;
        }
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
    lens.into_iter().chain(iter::repeat(MAX_FILE_LEN)).map_while(move |len| {
        let len = len.min(left);
        left -= len;
        (len > 0).then_some(len)
    })
}
