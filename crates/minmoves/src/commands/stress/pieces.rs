//! Telling a slow program from a stuck one, by running in pieces the file that timed out.

use std::iter;
use std::time::Duration;

use minmoves_core::judge::Judge;

use super::tester::Tester;
use super::trial::FailedTrial;
use super::verdict::RunVerdict;
use crate::error::Error;

/// Halves would cost seven time-outs to get from a hundred cases to one.
const MAX_PIECES: usize = 10;
/// It takes a few cases in one run to tell their cost from that of starting up.
const MIN_PIECE_LEN: usize = 3;

pub enum Pieces<P> {
    OneFails(Box<FailedTrial<P>>),
    /// Their times explain the time-out.
    AreSlow {
        piece_len: usize,
    },
    AreQuick,
    OutOfTime,
}

/// No run starts once all runs together have taken until `deadline`.
pub fn try_pieces<P: Judge>(
    tester: &mut Tester<'_, P>,
    timed_out: &FailedTrial<P>,
    deadline: Duration,
) -> Result<Pieces<P>, Error> {
    let limit = tester.limits.time_out_for(timed_out.cases.len());
    let piece_len = piece_len(timed_out.cases.len());
    let mut pieces = Vec::from_iter(timed_out.cases.chunks(piece_len));
    // If the program flushes its lines, the first case without one is where it stuck.
    pieces.rotate_left(timed_out.suspect().unwrap_or(0) / piece_len);

    // What the pieces so far would take in one run, which starts up only once.
    let mut time_as_one = Duration::ZERO;
    let time_before = tester.record.total_time;
    for (earlier_pieces, piece) in (0..).zip(pieces) {
        if tester.record.total_time >= deadline {
            return Ok(Pieces::OutOfTime);
        }
        if let Some(failed) = tester.test(piece)?
            && failed.verdict.gravity() >= RunVerdict::TimedOut.gravity()
        {
            return Ok(Pieces::OneFails(Box::new(failed)));
        }
        // A single case may be all that the fastest run spent its time on.
        let start_up = tester.record.fastest.filter(|_| piece_len > 1).unwrap_or_default();
        let start_ups = start_up * earlier_pieces;
        time_as_one = (tester.record.total_time - time_before).saturating_sub(start_ups);
        if time_as_one > limit {
            return Ok(Pieces::AreSlow { piece_len });
        }
    }
    // The start-up is overstated, since even the fastest run had a case to solve.
    Ok(if time_as_one > limit / 2 { Pieces::AreSlow { piece_len } } else { Pieces::AreQuick })
}

/// A deadline with room for the time-outs that split a file of `cases` down to one, and for at least
/// three. An early failure gets more, up to 5.5 time limits in all.
pub fn deadline<P: Judge>(tester: &Tester<'_, P>, cases: usize) -> Duration {
    let limit = tester.limits.time_out_for(cases);
    let lens = iter::successors(Some(cases), |&len| Some(piece_len(len)));
    let splits = lens.take_while(|&len| len > 1).count().max(3);
    let after_splits = tester.record.total_time.saturating_add(limit.saturating_mul(splits as u32));
    after_splits.max(limit.saturating_mul(11) / 2)
}

fn piece_len(cases: usize) -> usize {
    if cases > MIN_PIECE_LEN { cases.div_ceil(MAX_PIECES).max(MIN_PIECE_LEN) } else { 1 }
}
