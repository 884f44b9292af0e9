//! Finding the lines that say which case they answer, as in patience diff.

use std::collections::HashMap;

use super::line::{Fingerprint, Pair};

/// For each line, the case with the same subject, if there is exactly one.
pub(super) fn named_cases(
    cases: &[Option<Fingerprint>],
    lines: &[Fingerprint],
) -> Vec<Option<usize>> {
    let mut by_subject = HashMap::with_capacity(cases.len());
    for (index, right_line) in cases.iter().enumerate() {
        if let Some(subject) = right_line.and_then(|line| line.subject()) {
            by_subject.entry(subject).and_modify(|case| *case = None).or_insert(Some(index));
        }
    }
    lines.iter().map(|line| *by_subject.get(&line.subject()?)?).collect()
}

/// Each line that is alone in naming its case.
pub(super) fn sole_claims(cases: usize, named: &[Option<usize>]) -> Vec<Pair> {
    let mut claims = vec![0_usize; cases];
    for &case in named.iter().flatten() {
        claims[case] += 1;
    }
    let claim = |(line, &case): (usize, &Option<usize>)| Some(Pair { case: case?, line });
    named.iter().enumerate().filter_map(claim).filter(|pair| claims[pair.case] == 1).collect()
}

/// The claims that are in step with the one before or after. Wrong moves can solve some other case
/// by chance, but hardly twice in step.
pub(super) fn confirmed(claims: &[Pair], lines: &[Fingerprint]) -> Vec<Pair> {
    let mut confirmed: Vec<Pair> = Vec::new();
    for (&first, &second) in claims.iter().zip(claims.iter().skip(1)) {
        let between = &lines[first.line..second.line];
        let answers = between.iter().filter(|line| line.is_answer()).count();
        // Other lines may or may not stand for a case.
        if (first.case + answers..=first.case + between.len()).contains(&second.case) {
            confirmed.extend([first, second]);
        }
    }
    confirmed.dedup_by_key(|pair| pair.line);
    confirmed
}

/// The most claims whose cases are in order: a longest increasing subsequence.
pub(super) fn longest_chain(claims: &[Pair]) -> Vec<Pair> {
    // For each length, the index of the claim with the least case that ends a chain so long.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(claims.len());
    for (index, claim) in claims.iter().enumerate() {
        let len = ends.partition_point(|&end| claims[end].case < claim.case);
        previous.push(ends[..len].last().copied());
        match ends.get_mut(len) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let indexes = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut chain = Vec::from_iter(indexes.map(|index| claims[index]));
    chain.reverse();
    chain
}
