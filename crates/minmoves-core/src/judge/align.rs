//! Lining up cases with lines in the fewest edits, by Ukkonen's algorithm for edit distance.
//!
//! A diagonal is a number of lines more than cases. Wave `d` holds, for each diagonal, how many
//! cases `d` edits can get through on it.

use std::ops::RangeInclusive;

/// The most entries in all waves together, which bounds memory.
const MAX_ENTRIES: isize = 1 << 20;
/// The edits to look ahead by when the end is unknown or out of reach.
const LOOKAHEAD: isize = 512;
/// The entry of a diagonal that is not reached. It stays negative when edits are added.
const NOWHERE: isize = isize::MIN / 2;

/// A stretch of cases that pair off with as many lines. It may be empty.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) case: usize,
    pub(super) line: usize,
    pub(super) len: usize,
}

/// The stretch after each edit of a best alignment. Unless these cases and lines are the last and
/// the edits few enough, it covers only their start.
pub(super) fn align(
    (cases, lines): (usize, usize),
    are_last: bool,
    matches: impl Fn(usize, usize) -> bool,
) -> Vec<Stretch> {
    let (cases, lines) = (cases as isize, lines as isize);
    let mut table = Table { cases, lines, matches, waves: Vec::new() };
    are_last.then(|| table.align_all()).flatten().unwrap_or_else(|| table.align_start())
}

struct Table<F> {
    cases: isize,
    lines: isize,
    matches: F,
    waves: Vec<Wave>,
}

struct Wave {
    first_diagonal: isize,
    reaches: Vec<isize>,
}

impl Wave {
    #[inline]
    fn reach(&self, diagonal: isize) -> isize {
        self.reaches.get((diagonal - self.first_diagonal) as usize).copied().unwrap_or(NOWHERE)
    }
}

impl<F: Fn(usize, usize) -> bool> Table<F> {
    /// Edits beyond the difference in length widen the band of diagonals that can reach the end.
    fn align_all(&mut self) -> Option<Vec<Stretch>> {
        let (end, mut slack) = (self.lines - self.cases, 0);
        while (end.abs() + slack) * (slack + 1) <= MAX_ENTRIES {
            self.waves.clear();
            for left in (0..=end.abs() + slack).rev() {
                if self.extend(end - left..=end + left).reach(end) == self.cases {
                    return Some(self.trace(end));
                }
            }
            slack = 2 * slack + 1;
        }
        None
    }

    fn align_start(&mut self) -> Vec<Stretch> {
        self.waves.clear();
        let (mut diagonal, mut case) = (0, 0);
        while self.waves.len() as isize <= LOOKAHEAD
            && case < self.cases
            && case + diagonal < self.lines
        {
            let wave = self.extend(-LOOKAHEAD..=LOOKAHEAD);
            // Progress is counted in the shorter of the two, so that skipping alone earns nothing.
            let progress = |k: isize| (wave.reach(k) + k.min(0)) * 2 * LOOKAHEAD - k.abs();
            let reached =
                (wave.first_diagonal..=-wave.first_diagonal).filter(|&k| wave.reach(k) >= 0);
            diagonal = reached.max_by_key(|&k| progress(k)).unwrap_or(0);
            case = wave.reach(diagonal);
        }
        let mut stretches = self.trace(diagonal);
        let changed = (0..case.min(self.lines) as usize).filter(|&n| !(self.matches)(n, n)).count();
        let is_in_step = diagonal == 0 && changed < stretches.len();
        // The last edits have had little to confirm them.
        stretches.truncate(stretches.len() - stretches.len() / 8);
        match stretches.last() {
            Some(last) if is_in_step => {
                vec![Stretch { case: 0, line: 0, len: (last.case + last.len).max(1) }]
            }
            _ => stretches,
        }
    }

    /// The best way on to a diagonal with one more edit: the case it leads to, and the diagonal it
    /// comes from. A changed line wins a tie against an added or a lost one.
    #[inline]
    fn enter(&self, before: Option<&Wave>, diagonal: isize) -> (isize, isize) {
        let Some(wave) = before else { return (0, 0) };
        let way = |from: isize, cases: isize| {
            let case = wave.reach(from) + cases;
            (if case <= self.cases.min(self.lines - diagonal) { case } else { NOWHERE }, from)
        };
        let better = |a: (isize, isize), b: (isize, isize)| if b.0 > a.0 { b } else { a };
        better(better(way(diagonal, 1), way(diagonal - 1, 0)), way(diagonal + 1, 1))
    }

    fn extend(&mut self, band: RangeInclusive<isize>) -> &Wave {
        let (edits, before) = (self.waves.len() as isize, self.waves.last());
        let (first_diagonal, last) = (*band.start().max(&-edits), *band.end().min(&edits));
        let slide = |diagonal: isize| {
            let (mut case, _) = self.enter(before, diagonal);
            let end = self.cases.min(self.lines - diagonal);
            while (0..end).contains(&case)
                && (self.matches)(case as usize, (case + diagonal) as usize)
            {
                case += 1;
            }
            case
        };
        let reaches = (first_diagonal..last + 1).map(slide).collect();
        self.waves.push(Wave { first_diagonal, reaches });
        &self.waves[edits as usize]
    }

    fn trace(&self, mut diagonal: isize) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for (edits, wave) in self.waves.iter().enumerate().rev() {
            let (case, from) = self.enter(self.waves[..edits].last(), diagonal);
            let [case, line, len] =
                [case, case + diagonal, wave.reach(diagonal) - case].map(|n| n as usize);
            stretches.push(Stretch { case, line, len });
            diagonal = from;
        }
        stretches.reverse();
        stretches
    }
}
