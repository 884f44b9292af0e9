//! Finding out more about a failure, by running the program again.

use std::iter;
use std::time::Duration;

use minmoves_core::judge::Judge;

use super::fault::Fault;
use super::shrink::shrink;
use super::trial::{Finding, Tester};
use crate::failure::Failure;

/// A file that timed out is tried in up to so many pieces. Halves would cost seven time-outs to get
/// from a hundred cases to one.
const MAX_PIECES: usize = 10;
/// It takes a few cases in one run to tell their cost from that of starting up.
const MIN_PIECE_LEN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagnosis {
    /// The failure showed again.
    Repeats,
    /// The same file passed when it was run again.
    DoesNotRepeat,
    /// The same file got another verdict when it was run again.
    FailsOtherwise(Fault),
    /// It finishes the file in pieces of `piece_len` cases, whose times explain the time-out.
    Slow { piece_len: usize },
    /// Every run takes so long that there was no time to tell slow from stuck.
    SlowOrStuck,
}

/// Gives the smallest failing file found, and what was learnt.
pub fn diagnose<P: Judge>(
    tester: &mut Tester<'_, P>,
    found: Finding<P>,
) -> Result<(Finding<P>, Diagnosis), Failure> {
    if found.fault == Fault::TimedOut {
        return diagnose_time_out(tester, found);
    }
    let found = shrink(found, &mut |cases| tester.retest(cases))?;
    run_again(tester, found)
}

fn run_again<P: Judge>(
    tester: &mut Tester<'_, P>,
    found: Finding<P>,
) -> Result<(Finding<P>, Diagnosis), Failure> {
    let diagnosis = match tester.retest(&found.cases)? {
        Some(again) if again.fault.name() == found.fault.name() => Diagnosis::Repeats,
        Some(again) => Diagnosis::FailsOtherwise(again.fault),
        None => Diagnosis::DoesNotRepeat,
    };
    Ok((found, diagnosis))
}

fn diagnose_time_out<P: Judge>(
    tester: &mut Tester<'_, P>,
    mut found: Finding<P>,
) -> Result<(Finding<P>, Diagnosis), Failure> {
    let first_len = found.cases.len();
    let deadline = deadline(tester, first_len);
    while found.cases.len() > 1 {
        let piece_len = piece_len(found.cases.len());
        match try_pieces(tester, &found, piece_len, deadline)? {
            Pieces::OneFails(piece) if piece.fault == Fault::TimedOut => found = *piece,
            Pieces::OneFails(piece) => return diagnose(tester, *piece),
            Pieces::AreSlow => return Ok((found, Diagnosis::Slow { piece_len })),
            Pieces::OutOfTime => return Ok((found, Diagnosis::SlowOrStuck)),
            Pieces::AreQuick => {
                // So it takes several cases together to get it stuck.
                found = shrink(found, &mut |cases| match tester.record.total_time < deadline {
                    true => tester.retest(cases),
                    false => Ok(None),
                })?;
                break;
            }
        }
    }
    // A smaller file means that it has failed twice already.
    if found.cases.len() < first_len {
        return Ok((found, Diagnosis::Repeats));
    }
    run_again(tester, found)
}

/// The total running time after which no run starts. It leaves room for the time-outs that split the
/// file down to one case, and for at least three. An early failure gets more, up to 5.5 time limits in all.
fn deadline<P: Judge>(tester: &Tester<'_, P>, cases: usize) -> Duration {
    let limit = tester.program.time_limit;
    let lens = iter::successors(Some(cases), |&len| Some(piece_len(len)));
    let splits = lens.take_while(|&len| len > 1).count().max(3);
    let after_splits = tester.record.total_time.saturating_add(limit.saturating_mul(splits as u32));
    after_splits.max(limit.saturating_mul(11) / 2)
}

fn piece_len(cases: usize) -> usize {
    if cases > MIN_PIECE_LEN { cases.div_ceil(MAX_PIECES).max(MIN_PIECE_LEN) } else { 1 }
}

enum Pieces<P> {
    OneFails(Box<Finding<P>>),
    AreSlow,
    AreQuick,
    OutOfTime,
}

fn try_pieces<P: Judge>(
    tester: &mut Tester<'_, P>,
    found: &Finding<P>,
    piece_len: usize,
    deadline: Duration,
) -> Result<Pieces<P>, Failure> {
    let mut pieces = Vec::from_iter(found.cases.chunks(piece_len));
    // If the program flushes its lines, the first case without one is where it stuck.
    pieces.rotate_left(found.suspect().unwrap_or(0) / piece_len);

    // What the pieces so far would take in one run, which starts up only once.
    let mut time_as_one = Duration::ZERO;
    let time_before = tester.record.total_time;
    for (earlier_pieces, piece) in (0..).zip(pieces) {
        if tester.record.total_time >= deadline {
            return Ok(Pieces::OutOfTime);
        }
        if let Some(failed) = tester.retest(piece)?
            && failed.fault.gravity() >= Fault::TimedOut.gravity()
        {
            return Ok(Pieces::OneFails(Box::new(failed)));
        }
        // A single case may be all that the fastest run spent its time on.
        let start_up = tester.record.fastest.filter(|_| piece_len > 1).unwrap_or_default();
        let start_ups = start_up * earlier_pieces;
        time_as_one = (tester.record.total_time - time_before).saturating_sub(start_ups);
        if time_as_one > tester.program.time_limit {
            return Ok(Pieces::AreSlow);
        }
    }
    // The start-up is overstated, since even the fastest run had a case to solve.
    let is_slow = time_as_one > tester.program.time_limit / 2;
    Ok(if is_slow { Pieces::AreSlow } else { Pieces::AreQuick })
}
