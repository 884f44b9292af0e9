//! Cutting a failing file down to the cases that matter.

use crate::error::Error;
use crate::trial::{Case, FailedTrial};

/// A failure that needs more cases than this is about their number, and each costs a search.
pub const MAX_NEEDED: usize = 3;

/// A longer pool is first tried without its last case. If all are needed, that spares the bisection.
const LONG_POOL: usize = 100;

/// Runs the program on a file.
type Test<'a, P> = &'a mut dyn FnMut(&[Case<P>]) -> Result<Option<FailedTrial<P>>, Error>;

/// Replaces `best` with each smaller file that it finds to fail at least as gravely.
///
/// It bisects for the shortest failing start of the file, whose last case is therefore needed. It
/// then keeps that case at the end, and does the same among the cases before it.
pub fn shrink<P: Copy>(best: &mut FailedTrial<P>, test: Test<'_, P>) -> Result<(), Error> {
    let mut pool = best.cases.clone();
    let mut search = Search { best, test };
    if pool.len() == 1 {
        return Ok(());
    }
    // The wrong line usually tells, which spares the bisection.
    if let Some(index) = search.best.suspect()
        && search.fails(&pool[index..=index])?
    {
        return Ok(());
    }

    let mut needed = Vec::new();
    while needed.len() < MAX_NEEDED {
        let len = search.shortest_failing_start(&pool, &needed)?;
        pool.truncate(len);
        needed.insert(0, pool.remove(len - 1));
        if pool.is_empty() || search.fails(&needed)? {
            break;
        }
    }
    Ok(())
}

struct Search<'a, P> {
    best: &'a mut FailedTrial<P>,
    test: Test<'a, P>,
}

impl<P: Copy> Search<'_, P> {
    /// How many cases of `pool` it takes to fail, with `needed` after them.
    fn shortest_failing_start(
        &mut self,
        pool: &[Case<P>],
        needed: &[Case<P>],
    ) -> Result<usize, Error> {
        let mut passing = 0;
        let mut failing = pool.len();
        while failing - passing > 1 {
            let is_first_of_many = pool.len() > LONG_POOL && failing == pool.len();
            let len = if is_first_of_many { failing - 1 } else { passing.midpoint(failing) };
            if self.fails(&[&pool[..len], needed].concat())? {
                failing = len;
            } else {
                passing = len;
            }
        }
        Ok(failing)
    }

    /// Tries a smaller file, which becomes the best if it fails at least as gravely.
    fn fails(&mut self, cases: &[Case<P>]) -> Result<bool, Error> {
        match (self.test)(cases)? {
            Some(found) if found.verdict.gravity() >= self.best.verdict.gravity() => {
                *self.best = found;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
