//! Finding out more about a failure, by running the program again.

use std::time::Duration;

use super::fault::Fault;
use super::shrink::shrink;
use super::trial::{Finding, Tester};
use crate::failure::Failure;

/// A file that timed out is tried in so many pieces. Halves would cost seven time-outs to get from a
/// hundred cases to one, where tenths cost two.
const PIECES: usize = 10;
/// No run starts once a time-out has cost so many time limits, its own included.
const TIME_LIMITS_TO_SPEND: u32 = 4;

pub enum Diagnosis {
    /// The failure showed again.
    Repeats,
    /// The same file passed when it was run again.
    DoesNotRepeat,
    /// It finishes the file in pieces of `piece_len` cases, whose times explain the time-out.
    Slow { piece_len: usize },
    /// Every run takes so long that there was no time to tell slow from stuck.
    SlowOrStuck,
}

/// Gives the smallest failing file found, and what was learnt.
pub fn diagnose(tester: &mut Tester<'_>, found: Finding) -> Result<(Finding, Diagnosis), Failure> {
    if found.fault == Fault::TimedOut {
        return diagnose_time_out(tester, found);
    }
    let found = shrink(found, &mut |cases| tester.test(cases))?;
    run_again(tester, found)
}

fn run_again(tester: &mut Tester<'_>, found: Finding) -> Result<(Finding, Diagnosis), Failure> {
    match tester.test(&found.cases)? {
        Some(_) => Ok((found, Diagnosis::Repeats)),
        None => Ok((found, Diagnosis::DoesNotRepeat)),
    }
}

fn diagnose_time_out(
    tester: &mut Tester<'_>,
    mut found: Finding,
) -> Result<(Finding, Diagnosis), Failure> {
    let allowance = tester.program.time_limit.saturating_mul(TIME_LIMITS_TO_SPEND - 1);
    let deadline = tester.record.total_time.saturating_add(allowance);
    let first_len = found.cases.len();
    while found.cases.len() > 1 {
        let piece_len = found.cases.len().div_ceil(PIECES);
        match try_pieces(tester, &found, piece_len, deadline)? {
            Pieces::OneFails(piece) if piece.fault == Fault::TimedOut => found = *piece,
            Pieces::OneFails(piece) => return diagnose(tester, *piece),
            Pieces::AreSlow => return Ok((found, Diagnosis::Slow { piece_len })),
            Pieces::OutOfTime => return Ok((found, Diagnosis::SlowOrStuck)),
            Pieces::AreQuick => {
                // So it takes several cases together to get it stuck.
                found = shrink(found, &mut |cases| match tester.record.total_time < deadline {
                    true => tester.test(cases),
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

enum Pieces {
    OneFails(Box<Finding>),
    AreSlow,
    AreQuick,
    OutOfTime,
}

fn try_pieces(
    tester: &mut Tester<'_>,
    found: &Finding,
    piece_len: usize,
    deadline: Duration,
) -> Result<Pieces, Failure> {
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
        if let Some(failed) = tester.test(piece)?
            && failed.fault.gravity() >= Fault::TimedOut.gravity()
        {
            return Ok(Pieces::OneFails(Box::new(failed)));
        }
        let start_ups = tester.record.fastest.unwrap_or_default() * earlier_pieces;
        time_as_one = (tester.record.total_time - time_before).saturating_sub(start_ups);
        if time_as_one > tester.program.time_limit {
            return Ok(Pieces::AreSlow);
        }
    }
    // The start-up is overstated, since even the fastest run had a case to solve.
    let is_slow = time_as_one > tester.program.time_limit / 2;
    Ok(if is_slow { Pieces::AreSlow } else { Pieces::AreQuick })
}
