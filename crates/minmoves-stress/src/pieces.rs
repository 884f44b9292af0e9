//! Telling a slow program from a stuck one, by running in pieces the file that timed out.

use std::time::Duration;

use minmoves_core::judge::Judge;

use crate::diagnosis::Diagnosis;
use crate::error::Error;
use crate::tester::Tester;
use crate::trial::{Case, FailedTrial};

/// Halves would cost seven time-outs to get from a hundred cases to one.
const MAX_PIECES: usize = 10;
/// It takes a few cases in one run to tell their cost from that of starting up.
const MIN_PIECE_LEN: usize = 3;

pub enum Pieces<P> {
    OneFails(Box<FailedTrial<P>>),
    /// That the program is slow, or that there was no time to tell.
    Show(Diagnosis),
    AreQuick,
}

/// No run starts once all runs together have taken until `deadline`.
pub fn try_pieces<P: Judge>(
    tester: &mut Tester<'_, P>,
    timed_out: &FailedTrial<P>,
    deadline: Duration,
) -> Result<Pieces<P>, Error> {
    let piece_len = piece_len(timed_out.cases.len());
    let mut pieces = Vec::from_iter(timed_out.cases.chunks(piece_len));
    // If the program flushes its lines, the first case without one is where it stuck.
    pieces.rotate_left(timed_out.suspect().unwrap_or(0) / piece_len);

    let time_out = tester.time_out(&timed_out.cases);
    let time_before = tester.record.total_time;
    let mut time_as_one = Duration::ZERO;
    for (runs, piece) in (1..).zip(pieces) {
        if tester.record.total_time >= deadline {
            return Ok(Pieces::Show(Diagnosis::SlowOrStuck));
        }
        if let Some(failed) = tester.test(piece)?
            && failed.verdict.kind() >= timed_out.verdict.kind()
        {
            return Ok(Pieces::OneFails(Box::new(failed)));
        }
        time_as_one = tester.record.total_time - time_before;
        // One run would start up only once. With single cases, starting cannot be told from solving.
        if piece_len > 1 {
            time_as_one = time_as_one.saturating_sub(tester.record.start_up * (runs - 1));
        }
        if time_as_one > time_out {
            break;
        }
    }
    // The pieces look quicker than they are, since the start-up that was taken off holds a case too.
    if time_as_one <= time_out / 2 {
        return Ok(Pieces::AreQuick);
    }
    if timed_out.run.has_mostly_waited() {
        return Ok(Pieces::Show(Diagnosis::Waits));
    }
    Ok(Pieces::Show(Diagnosis::TooSlow { cases: timed_out.cases.len(), piece_len }))
}

/// When to stop looking. Each split of `cases` may cost a time-out, so there is room for that many, and for
/// at least three. A test that is still short may go on until it has taken 5.5 time-outs in all.
pub fn deadline<P: Judge>(tester: &Tester<'_, P>, cases: &[Case<P>]) -> Duration {
    let mut splits = 0;
    let mut len = cases.len();
    while len > 1 {
        len = piece_len(len);
        splits += 1;
    }
    let time_out = tester.time_out(cases);
    let for_splits = time_out.saturating_mul(splits.max(3));
    tester.record.total_time.saturating_add(for_splits).max(time_out.saturating_mul(11) / 2)
}

fn piece_len(cases: usize) -> usize {
    if cases > MIN_PIECE_LEN { cases.div_ceil(MAX_PIECES).max(MIN_PIECE_LEN) } else { 1 }
}
