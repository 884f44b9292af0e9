//! Cutting a failing file down to the cases that matter.

use super::trial::Finding;
use crate::failure::Failure;

/// A failure that needs more cases than this is about their number, and each costs a search.
const MAX_NEEDED: usize = 3;

/// Gives the smallest failing file found, and whether it failed twice.
///
/// It bisects for the shortest failing start of the file, whose last case is therefore needed. It
/// then keeps that case at the end, and does the same among the cases before it.
pub fn shrink<P: Copy>(
    mut best: Finding<P>,
    test: impl Fn(&[P]) -> Result<Option<Finding<P>>, Failure>,
) -> Result<(Finding<P>, bool), Failure> {
    let (mut pool, mut needed) = (best.cases.clone(), Vec::new());
    if pool.len() > 1 {
        // The first wrong line usually tells, which spares the bisection.
        if let Some(found) = best.suspect.map_or(Ok(None), |index| test(&pool[index..=index]))? {
            (best, pool) = (found, Vec::new());
        }
    }
    while pool.len() > usize::from(needed.is_empty()) && needed.len() < MAX_NEEDED {
        let (mut passing, mut failing) = (0, pool.len());
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            match test(&[&pool[..middle], &needed].concat())? {
                Some(found) => (best, failing) = (found, middle),
                None => passing = middle,
            }
        }
        needed.insert(0, pool[failing - 1]);
        pool.truncate(failing - 1);
        if !pool.is_empty()
            && let Some(found) = test(&needed)?
        {
            (best, pool) = (found, Vec::new());
        }
    }
    let repeats = test(&best.cases)?.is_some();
    Ok((best, repeats))
}
