//! Lining up cases with lines in the fewest edits, by Ukkonen's algorithm for edit distance.
//!
//! A diagonal is a number of lines more than cases. Wave `d` holds, for each diagonal, how many
//! cases `d` edits can get through on it.

use std::ops::RangeInclusive;

/// The most entries in all waves together, which bounds memory.
const MAX_ENTRIES: usize = 1 << 20;
/// The edits to look ahead by when the end is unknown or out of reach.
const LOOKAHEAD: usize = 512;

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
    let mut table = Waves { cases, lines, matches, waves: Vec::new() };
    let last_diagonal = lines as isize - cases as isize;
    // Edits beyond the difference in length widen the band of diagonals that can reach the end.
    let slacks = std::iter::successors(are_last.then_some(0), |slack| Some(2 * slack + 1));
    let bounds = slacks.map(|slack| (cases.abs_diff(lines) + slack, slack));
    for (bound, _) in bounds.take_while(|(bound, slack)| bound * (slack + 1) <= MAX_ENTRIES) {
        table.waves.clear();
        for left in (0..=bound as isize).rev() {
            table.extend(last_diagonal - left..=last_diagonal + left);
            if table.reach(table.waves.len(), last_diagonal) == Some(cases) {
                return table.trace(last_diagonal);
            }
        }
    }

    table.waves.clear();
    loop {
        table.extend(isize::MIN..=isize::MAX);
        let edits = table.waves.len() as isize - 1;
        let ends = (-edits..=edits).filter_map(|k| Some((k, table.reach(table.waves.len(), k)?)));
        // Progress is counted in the shorter of the two, so that skipping alone earns nothing.
        let progress = |&(k, case): &(isize, usize)| (case as isize + k.min(0), -k.abs());
        let (diagonal, case) = ends.max_by_key(progress).unwrap_or_default();
        if case == cases
            || case.wrapping_add_signed(diagonal) == lines
            || table.waves.len() > LOOKAHEAD
        {
            let mut stretches = table.trace(diagonal);
            let changed = (0..case.min(lines)).filter(|&n| !(table.matches)(n, n)).count();
            // The later edits have had little to confirm them.
            stretches.truncate(stretches.len() / 2 + 1);
            return match stretches.last() {
                Some(last) if diagonal == 0 && changed <= edits as usize => {
                    vec![Stretch { case: 0, line: 0, len: (last.case + last.len).max(1) }]
                }
                _ => stretches,
            };
        }
    }
}

struct Waves<F> {
    cases: usize,
    lines: usize,
    matches: F,
    /// Each with its first diagonal.
    waves: Vec<(isize, Vec<Option<u32>>)>,
}

impl<F: Fn(usize, usize) -> bool> Waves<F> {
    /// How far the last of the first `waves` waves gets on a diagonal.
    fn reach(&self, waves: usize, diagonal: isize) -> Option<usize> {
        let (first, wave) = &self.waves[waves.checked_sub(1)?];
        wave.get(usize::try_from(diagonal - first).ok()?)?.map(|case| case as usize)
    }

    /// The best way on to a diagonal with one more edit: the case it leads to, and the diagonal it
    /// comes from. A changed line wins a tie against an added or a lost one.
    fn enter(&self, waves: usize, diagonal: isize) -> Option<(usize, isize)> {
        if waves == 0 {
            return Some((0, 0));
        }
        let way = |(from, cases): (isize, usize)| {
            let case = self.reach(waves, from)? + cases;
            let fits = case <= self.cases && case.checked_add_signed(diagonal)? <= self.lines;
            fits.then_some((case, from))
        };
        let ways = [(diagonal + 1, 1), (diagonal - 1, 0), (diagonal, 1)];
        ways.into_iter().filter_map(way).max_by_key(|&(case, _)| case)
    }

    fn extend(&mut self, band: RangeInclusive<isize>) {
        let edits = self.waves.len() as isize;
        let (first, last) = (*band.start().max(&-edits), *band.end().min(&edits));
        let slide = |diagonal: isize| {
            let (start, _) = self.enter(self.waves.len(), diagonal)?;
            let pairs = (start..self.cases).zip(start.wrapping_add_signed(diagonal)..self.lines);
            Some(
                (start + pairs.take_while(|&(case, line)| (self.matches)(case, line)).count())
                    as u32,
            )
        };
        self.waves.push((first, (first..=last).map(slide).collect()));
    }

    fn trace(&self, mut diagonal: isize) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for edits in (0..self.waves.len()).rev() {
            let way = self.enter(edits, diagonal).zip(self.reach(edits + 1, diagonal));
            let ((case, from), end) = way.expect("each entry came from an earlier one");
            stretches.push(Stretch {
                case,
                line: case.wrapping_add_signed(diagonal),
                len: end - case,
            });
            diagonal = from;
        }
        stretches.reverse();
        stretches
    }
}
