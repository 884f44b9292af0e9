//! Lining up cases with lines in the fewest edits, by Ukkonen's algorithm for edit distance.
//!
//! A diagonal is a number of lines more than cases. Wave `d` holds, for each diagonal, how many
//! cases `d` edits can get through on it.

use std::ops::RangeInclusive;

use super::line::Pair;

/// The entry of a diagonal that is not reached. It stays negative when edits are added.
const NOWHERE: isize = isize::MIN / 2;

/// The pairs that match in a best alignment, unless finding it takes over `max_entries` in all waves
/// together. Cases and lines are given as hashes, and a case of `None` matches any line.
pub(super) fn align(cases: &[Option<u64>], lines: &[u64], max_entries: usize) -> Option<Vec<Pair>> {
    let mut aligner = Aligner { cases, lines, waves: Vec::new() };
    let end = lines.len() as isize - cases.len() as isize;
    // Edits beyond the difference in length widen the band of diagonals that can reach the end.
    let mut slack = 0;
    loop {
        let edits = end.abs() + slack;
        if (edits * (slack + 1)) as usize > max_entries {
            return None;
        }
        if aligner.reaches_end(end, edits) {
            break;
        }
        slack = 2 * slack + 1;
    }
    if end == 0 {
        // Among runs of equal lines, a shift that explains no more than changed lines do is chance.
        let in_step = Vec::from_iter((0..cases.len()).filter(|&n| aligner.matches(n, n)));
        if cases.len() - in_step.len() == aligner.edits() {
            return Some(in_step.into_iter().map(|n| Pair { case: n, line: n }).collect());
        }
    }
    Some(aligner.trace(end))
}

struct Aligner<'a> {
    cases: &'a [Option<u64>],
    lines: &'a [u64],
    waves: Vec<Wave>,
}

struct Wave {
    first_diagonal: isize,
    reaches: Vec<isize>,
}

impl Wave {
    fn reach(&self, diagonal: isize) -> isize {
        let index = (diagonal - self.first_diagonal) as usize;
        self.reaches.get(index).copied().unwrap_or(NOWHERE)
    }
}

/// A way on to a diagonal.
struct WayIn {
    case: isize,
    from_diagonal: isize,
}

impl Aligner<'_> {
    /// Makes the waves anew, and says whether `edits` are enough to get through on diagonal `end`.
    fn reaches_end(&mut self, end: isize, edits: isize) -> bool {
        self.waves.clear();
        for edits_left in (0..=edits).rev() {
            let wave = self.next_wave(end - edits_left..=end + edits_left);
            let reach = wave.reach(end);
            self.waves.push(wave);
            if reach == self.cases.len() as isize {
                return true;
            }
        }
        false
    }

    fn next_wave(&self, band: RangeInclusive<isize>) -> Wave {
        let edits = self.waves.len() as isize;
        let first_diagonal = (*band.start()).max(-edits);
        let last_diagonal = (*band.end()).min(edits);
        let reaches = (first_diagonal..last_diagonal + 1).map(|diagonal| self.slide(diagonal));
        Wave { first_diagonal, reaches: reaches.collect() }
    }

    /// Enters a diagonal with one more edit, and follows it for as long as lines match.
    fn slide(&self, diagonal: isize) -> isize {
        let mut case = self.enter(self.waves.last(), diagonal).case;
        let cases = 0..self.last_reach(diagonal);
        while cases.contains(&case) && self.matches(case as usize, (case + diagonal) as usize) {
            case += 1;
        }
        case
    }

    /// The way that gets furthest. A changed line wins a tie against an added or a lost one.
    fn enter(&self, before: Option<&Wave>, diagonal: isize) -> WayIn {
        let Some(wave) = before else { return WayIn { case: 0, from_diagonal: 0 } };
        let mut best = WayIn { case: NOWHERE, from_diagonal: diagonal };
        for (from_diagonal, cases_used) in [(diagonal, 1), (diagonal - 1, 0), (diagonal + 1, 1)] {
            let case = wave.reach(from_diagonal) + cases_used;
            if case > best.case && case <= self.last_reach(diagonal) {
                best = WayIn { case, from_diagonal };
            }
        }
        best
    }

    /// Where the cases or the lines run out.
    fn last_reach(&self, diagonal: isize) -> isize {
        (self.cases.len() as isize).min(self.lines.len() as isize - diagonal)
    }

    fn matches(&self, case: usize, line: usize) -> bool {
        self.cases[case].is_none_or(|right| right == self.lines[line])
    }

    fn edits(&self) -> usize {
        self.waves.len() - 1
    }

    fn trace(&self, mut diagonal: isize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (edits, wave) in self.waves.iter().enumerate().rev() {
            let way_in = self.enter(self.waves[..edits].last(), diagonal);
            for case in (way_in.case..wave.reach(diagonal)).rev() {
                pairs.push(Pair { case: case as usize, line: (case + diagonal) as usize });
            }
            diagonal = way_in.from_diagonal;
        }
        pairs.reverse();
        pairs
    }
}
