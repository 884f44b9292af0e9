//! Marking a whole output, a window at a time.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::align::{Stretch, align};
use super::formats::Judge;
use super::verdict::Verdict;
use crate::notation::Format;
use crate::table_error::TableError;

/// The most cases, lines and bytes of lines in memory.
const WINDOW_CASES: usize = 1 << 16;
const WINDOW_LINES: usize = 2 * WINDOW_CASES;
const WINDOW_BYTES: usize = 16 << 20;
/// After this many extra lines at the end the output is runaway, and the rest is not read.
const MAX_EXTRA_LINES: u64 = 20;
/// Blank lines at the end are forgiven up to here.
const MAX_BLANK_LINES: usize = 1000;

/// A wrong, missing or extra line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake<P> {
    /// The case's number, from 1. An extra line has that of the case after it.
    pub case: u64,
    /// The case, except for an extra line.
    pub position: Option<P>,
    /// What is wrong.
    pub verdict: Verdict,
    /// The line, if there is one.
    pub got: Option<String>,
    /// The right line, except for an extra line.
    pub expected: Option<String>,
}

/// The totals for an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Cases with the right line.
    pub right: u64,
    /// Cases with a wrong line, or none.
    pub wrong: u64,
    /// Cases that are no position.
    pub unjudged: u64,
    /// Lines that belong to no case.
    pub extra: u64,
    /// Whether the output went on after so many extra lines that the rest was not marked.
    pub is_cut_off: bool,
}

impl Score {
    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.right + self.wrong + self.unjudged
    }
}

/// Calls `report` with the fewest mistakes that explain `lines`, in order and in bounded memory.
/// A case of `None` is no position: it takes any one line. `docs/testing.md` has the rules.
pub fn mark<P: Judge, E: From<TableError>>(
    solver: &P::Solver,
    cases: impl IntoIterator<Item = Result<Option<P>, E>>,
    lines: impl IntoIterator<Item = Result<String, E>>,
    mut report: impl FnMut(Mistake<P>) -> Result<(), E>,
) -> Result<Score, E> {
    let (cases, lines) = (&mut cases.into_iter().fuse(), &mut lines.into_iter().fuse());
    let mut marker = Marker {
        cases: VecDeque::new(),
        lines: VecDeque::new(),
        bytes: 0,
        score: Score::default(),
        report: &mut report,
    };
    loop {
        let are_last = marker.fill(solver, cases, lines)?;
        if marker.cases.is_empty() {
            return marker.finish(lines);
        }
        marker.advance(are_last)?;
    }
}

struct Case<P: Judge> {
    position: P,
    answer: P::Answer,
    /// Of the right line.
    hash: u64,
}

type Stream<'a, T, E> = &'a mut dyn Iterator<Item = Result<T, E>>;

struct Marker<'a, P: Judge, E> {
    cases: VecDeque<Option<Case<P>>>,
    /// Each with its hash, which is what the alignment compares.
    lines: VecDeque<(String, u64)>,
    bytes: usize,
    score: Score,
    report: &'a mut dyn FnMut(Mistake<P>) -> Result<(), E>,
}

impl<P: Judge, E: From<TableError>> Marker<'_, P, E> {
    /// Fills the window, and says whether it now holds all that is left. Cases and lines are read in
    /// turn, since both may be pipes from one source.
    fn fill(
        &mut self,
        solver: &P::Solver,
        cases: Stream<'_, Option<P>, E>,
        lines: Stream<'_, String, E>,
    ) -> Result<bool, E> {
        let (mut new, mut cases_ended, mut lines_ended) = (Vec::new(), false, false);
        loop {
            let wants_case = !cases_ended && self.cases.len() + new.len() < WINDOW_CASES;
            let max_lines = if cases_ended { WINDOW_LINES } else { WINDOW_CASES };
            let wants_line =
                !lines_ended && self.lines.len() < max_lines && self.bytes < WINDOW_BYTES;
            if wants_case {
                cases_ended = cases.next().transpose()?.map(|case| new.push(case)).is_none();
            }
            if wants_line {
                lines_ended = lines.next().transpose()?.map(|line| self.push_line(line)).is_none();
            } else if !wants_case {
                break;
            }
        }

        let mut answers =
            P::answers(solver, &Vec::from_iter(new.iter().flatten().copied()))?.into_iter();
        for position in new {
            let number = self.number(self.cases.len());
            self.cases.push_back(position.and_then(|position| {
                let answer = answers.next()?;
                Some(Case { position, hash: hash(&right_line::<P>(number, &answer)), answer })
            }));
        }
        let blanks = self.lines.iter().rev().take_while(|line| line.0.is_empty()).count();
        if lines_ended && blanks <= MAX_BLANK_LINES {
            self.lines.truncate(self.lines.len() - blanks);
        }
        Ok(cases_ended && lines_ended)
    }

    fn push_line(&mut self, line: String) {
        let hash = hash(&line);
        self.bytes += line.len();
        self.lines.push_back((line, hash));
    }

    /// Marks at least one case or line.
    fn advance(&mut self, are_last: bool) -> Result<(), E> {
        let (cases, lines) = (self.cases.len(), self.lines.len());
        let matches = |case: usize, line: usize| {
            self.cases[case].as_ref().is_none_or(|case| case.hash == self.lines[line].1)
        };
        let agreed = (0..cases.min(lines)).take_while(|&n| matches(n, n)).count();
        let stretches = match agreed {
            _ if lines == 0 => vec![Stretch { case: cases, line: 0, len: 0 }],
            _ if are_last && cases == lines && self.is_one_to_one() => {
                vec![Stretch { case: 0, line: 0, len: cases }]
            }
            0 => align((cases, lines), are_last, matches),
            len => vec![Stretch { case: 0, line: 0, len }],
        };
        let last = stretches.len() - 1;
        for (_, stretch) in stretches.iter().enumerate().filter(|&(n, s)| s.len > 0 || n == last) {
            let gap_cases = stretch.case - (cases - self.cases.len());
            self.mark_gap(gap_cases, stretch.line - (lines - self.lines.len()))?;
            (0..stretch.len).try_for_each(|_| self.mark_case(true))?;
        }
        Ok(())
    }

    /// With as many lines as cases, a shift is chance among Colour Hash's runs of equal lines. So it
    /// is for the grid if each distance is in its place, and only labels are wrong.
    fn is_one_to_one(&self) -> bool {
        let has_answer = |(case, (line, _)): (&Option<Case<P>>, &(String, u64))| {
            case.as_ref().is_none_or(|case| {
                right_line::<P>(0, &case.answer).chars().last() == line.chars().last()
            })
        };
        P::FORMAT == Format::Hash || self.cases.iter().zip(&self.lines).all(has_answer)
    }

    /// Marks cases and lines of which none match. Where there are more of one, each pair is the first
    /// in which the line looks meant for the case.
    fn mark_gap(&mut self, mut cases: usize, mut lines: usize) -> Result<(), E> {
        while cases > 0 && lines > 0 {
            let (spare_cases, spare_lines) =
                (cases.saturating_sub(lines), lines.saturating_sub(cases));
            let mut pairs =
                (0..=spare_cases).flat_map(|case| (0..=spare_lines).map(move |line| (case, line)));
            let (case, line) =
                pairs.find(|&(case, line)| self.is_attempt(case, line)).unwrap_or((0, 0));
            self.skip(case, line)?;
            self.mark_case(true)?;
            (cases, lines) = (cases - case - 1, lines - line - 1);
        }
        // Lines after the last case are left to `finish`.
        self.skip(cases, if self.cases.is_empty() { 0 } else { lines })
    }

    fn is_attempt(&self, index: usize, line: usize) -> bool {
        self.cases[index].as_ref().is_some_and(|case| {
            let verdict =
                case.position.verdict(self.number(index), &case.answer, &self.lines[line].0);
            !matches!(verdict, Some(Verdict::Unreadable | Verdict::WrongLabel))
        })
    }

    fn skip(&mut self, cases: usize, lines: usize) -> Result<(), E> {
        (0..cases).try_for_each(|_| self.mark_case(false))?;
        for _ in 0..lines {
            let line = self.next_line();
            self.mark_extra(line)?;
        }
        Ok(())
    }

    fn mark_case(&mut self, has_line: bool) -> Result<(), E> {
        let (case, got) = (self.number(0), if has_line { self.next_line() } else { None });
        let Some(Case { position, answer, .. }) = self.cases.pop_front().flatten() else {
            self.score.unjudged += 1;
            return Ok(());
        };
        let verdict = match got.as_deref() {
            None | Some("") => Some(Verdict::MissingLine),
            Some(line) => position.verdict(case, &answer, line),
        };
        let Some(verdict) = verdict else {
            self.score.right += 1;
            return Ok(());
        };
        self.score.wrong += 1;
        let expected = Some(right_line::<P>(case, &answer));
        (self.report)(Mistake { case, position: Some(position), verdict, got, expected })
    }

    fn mark_extra(&mut self, got: Option<String>) -> Result<(), E> {
        self.score.extra += 1;
        let (case, verdict) = (self.number(0), Verdict::ExtraLine);
        (self.report)(Mistake { case, position: None, verdict, got, expected: None })
    }

    fn finish(mut self, rest: Stream<'_, String, E>) -> Result<Score, E> {
        let (lines, before) = (std::mem::take(&mut self.lines), self.score.extra);
        for (index, line) in lines.into_iter().map(|line| Ok(line.0)).chain(rest).enumerate() {
            let line = line?;
            if self.score.extra - before == MAX_EXTRA_LINES {
                return Ok(Score { is_cut_off: true, ..self.score });
            } else if !line.is_empty() || index >= MAX_BLANK_LINES {
                self.mark_extra(Some(line))?;
            }
        }
        Ok(self.score)
    }

    fn next_line(&mut self) -> Option<String> {
        let (line, _) = self.lines.pop_front()?;
        self.bytes -= line.len();
        Some(line)
    }

    /// The number of the case at `index` in the window.
    fn number(&self, index: usize) -> u64 {
        self.score.cases() + index as u64 + 1
    }
}

fn right_line<P: Judge>(case: u64, answer: &P::Answer) -> String {
    let mut line = Vec::new();
    P::write_line(case, Ok(answer), &mut line);
    String::from_utf8_lossy(&line).trim_end().to_owned()
}

fn hash(line: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(line)
}
