//! The search for a failure: the caller's file, or the list of test cases cut into files that grow.

use std::iter;
use std::time::Duration;

use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scramble, TestCases};

use crate::error::Error;
use crate::tester::{Tester, USUAL_FILE_LEN};
use crate::trial::{Case, FailedTrial, graver};
use crate::verdict::RunVerdict;

/// Every program gets so many cases, unless the caller gives a count.
const MIN_CASES: usize = 1000;
/// Each large file is about three times as long as the one before, so that its time can be foreseen.
/// They go past the sizes that people give to arrays, and past what a byte can count.
const LARGE_FILE_LENS: [usize; 4] = [300, 1100, 3300, MAX_FILE_LEN];
const MAX_FILE_LEN: usize = 10_500;
/// Past the first cases, files are cut to what keeps all runs together within this time.
const TIME_BUDGET: Duration = Duration::from_secs(12);

/// What to run the program on.
pub enum Cases<P> {
    /// Test cases, in one file after another.
    Generated {
        /// The same seed gives the same cases, in one release.
        seed: u64,
        /// How many. `None` is about 1,000, and more if the program is quick.
        count: Option<usize>,
    },
    /// The caller's own, in one file.
    Own(Vec<P>),
}

/// What a test is busy with.
pub enum Stage<'a> {
    /// Looking for a failure, after so many cases have passed.
    Searching(usize),
    /// Looking for a smaller file with this verdict.
    CuttingDown(&'a RunVerdict),
}

/// The first run with the gravest verdict, if any.
pub fn search<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    cases: &Cases<P>,
    progress: &dyn Fn(Stage<'_>),
) -> Result<Option<FailedTrial<P>>, Error> {
    let positions = match *cases {
        Cases::Generated { count: Some(0), .. } => return Err(Error::NoCases),
        Cases::Own(ref positions) if positions.is_empty() => return Err(Error::NoCases),
        Cases::Generated { seed, count } => return search_generated(tester, seed, count, progress),
        Cases::Own(ref positions) => positions,
    };
    progress(Stage::Searching(0));
    let numbered = |(number, &position)| Case { position, number_in_file: Some(number) };
    let failed = tester.test(&Vec::from_iter((1..).zip(positions).map(numbered)))?;
    if !failed.as_ref().is_some_and(|failed| failed.verdict.ends_search()) {
        tester.record.note_pass(positions.len());
    }
    Ok(failed)
}

/// Goes on until a verdict ends the search, or `wanted` cases have passed.
fn search_generated<P: Scramble + Judge>(
    tester: &mut Tester<'_, P>,
    seed: u64,
    wanted: Option<usize>,
    progress: &dyn Fn(Stage<'_>),
) -> Result<Option<FailedTrial<P>>, Error> {
    let mut list = TestCases::<P>::new(tester.solver, seed)?;
    let mut gravest = None;
    for planned_len in file_lens::<P>(wanted) {
        let record = &tester.record;
        let has_had_enough = wanted.is_none() && record.passed_cases >= MIN_CASES;
        let room = record.cases_within(TIME_BUDGET.saturating_sub(record.total_time));
        // If no longer file could follow this one, it takes all the time that is left.
        let is_last = has_had_enough && room < 2 * planned_len;
        let len = if is_last { room.min(MAX_FILE_LEN) } else { planned_len };
        if is_last && len <= record.largest_file {
            break;
        }
        progress(Stage::Searching(record.passed_cases));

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
