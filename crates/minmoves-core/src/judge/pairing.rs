//! Deciding which line is meant for which case.
//!
//! Lines that say which case they answer are anchors. A wrong one is paired with its case at once,
//! since its text matches none. Between those, the exact alignment decides. Where that is out of
//! reach, the right anchors cut the span into shorter ones. Failing that too, lines are paired in
//! order, and the marks are doubtful.

use std::ops::Range;

use super::align::align;
use super::anchors::{confirmed, longest_chain, named_cases, sole_claims};
use super::line::{Fingerprint, Form, Pair};

/// What the exact alignment may spend on a whole window, which bounds its time and memory.
const MAX_ENTRIES: usize = 1 << 20;
/// What it may spend on a span however small its share, for each case and line.
const MIN_ENTRIES_EACH: usize = 64;
/// With more lines than this for each answer, the other lines are more likely failed answers than
/// chatter between the answers.
const MAX_LINES_PER_ANSWER: usize = 16;

pub(super) struct Pairing {
    /// In order. Cases and lines between them are missing and extra.
    pub(super) pairs: Vec<Pair>,
    /// The first case that may be out of step.
    pub(super) doubtful_from: Option<usize>,
}

/// Pairs lines with cases, which are given by their right lines; `None` takes any line. Unless these
/// `are_last`, it pairs only their start, but always something.
pub(super) fn pair(
    cases: &[Option<Fingerprint>],
    lines: &[Fingerprint],
    has_labels: bool,
    are_last: bool,
) -> Pairing {
    let mut pairer = Pairer { cases, lines, are_last, pairs: Vec::new(), doubtful_from: None };
    let named = named_cases(cases, lines);
    if has_labels && pairer.are_labels_off(&named) {
        pairer.ignore_labels();
    } else {
        let claims = sole_claims(cases.len(), &named);
        // A label is meant, but moves may solve some other case by chance.
        let trusted = if has_labels { claims } else { confirmed(&claims, lines) };
        pairer.follow_anchors(&longest_chain(&trusted));
    }
    pairer.finish()
}

/// Some cases and some lines.
type Span = Range<Pair>;

struct Pairer<'a> {
    cases: &'a [Option<Fingerprint>],
    lines: &'a [Fingerprint],
    /// Whether no cases or lines come after these.
    are_last: bool,
    pairs: Vec<Pair>,
    doubtful_from: Option<usize>,
}

impl Pairer<'_> {
    /// Pairs in order, which is sure only if there is a line for each case.
    fn ignore_labels(&mut self) {
        self.pair_in_order(Pair::START..self.end());
        let answers = self.answers(0..self.lines.len()).len();
        let is_one_to_one = [answers, self.lines.len()].contains(&self.cases.len());
        if !(self.are_last && is_one_to_one) {
            self.doubtful_from = Some(0);
        }
    }

    /// What lies after the last anchor waits for the next window, if there is one.
    fn follow_anchors(&mut self, anchors: &[Pair]) {
        let end = match anchors.last() {
            Some(last) if !self.are_last => last.next(),
            _ => self.end(),
        };
        self.line_up_around(anchors, end);
    }

    fn finish(self) -> Pairing {
        let mut pairs = self.pairs;
        if !self.are_last {
            // The last pairs have had little to confirm them, so they are decided again later.
            pairs.truncate(pairs.len() - pairs.len() / 8);
        }
        let is_kept = |&case: &usize| pairs.last().is_some_and(|last| case <= last.case);
        Pairing { doubtful_from: self.doubtful_from.filter(is_kept), pairs }
    }

    /// The indexes of the lines in the judge's form.
    fn answers(&self, lines: Range<usize>) -> Vec<usize> {
        lines.filter(|&line| self.lines[line].is_answer()).collect()
    }

    /// Where to stop pairing. A window that is not the last ends at an arbitrary place, where spare cases
    /// or lines would look like mistakes. So it is cut to as many answers as cases or, if hardly any line
    /// is an answer, to as many lines.
    fn end(&self) -> Pair {
        if self.are_last {
            return Pair { case: self.cases.len(), line: self.lines.len() };
        }
        let answers = self.answers(0..self.lines.len());
        let has_enough_answers = answers.len() >= self.cases.len();
        let are_answers_common = answers.len() * MAX_LINES_PER_ANSWER >= self.lines.len();
        if has_enough_answers || are_answers_common {
            let cases = self.cases.len().min(answers.len());
            return Pair { case: cases, line: answers[cases - 1] + 1 };
        }
        let len = self.cases.len().min(self.lines.len());
        Pair { case: len, line: len }
    }

    /// A label that is off may mean that lines were lost, or that the program counts wrongly, as from 0.
    /// The distances tell which: in the second case, more of them are right in order than by label.
    fn are_labels_off(&self, named: &[Option<usize>]) -> bool {
        let mut answers = self.answers(0..self.lines.len());
        if !self.are_last {
            // Labels near the end of a window may rightly name cases after it.
            answers.truncate(self.cases.len() / 2);
        }
        let mut off = 0;
        let mut right_in_order = 0;
        let mut right_by_label = 0;
        for (case_in_order, &line) in answers.iter().enumerate() {
            off += usize::from(named[line] != Some(case_in_order));
            right_in_order += usize::from(self.has_distance_of(line, case_in_order));
            if let Some(case_by_label) = named[line] {
                right_by_label += usize::from(self.has_distance_of(line, case_by_label));
            }
        }
        2 * off > answers.len() && right_in_order > right_by_label
    }

    fn has_distance_of(&self, line: usize, case: usize) -> bool {
        let right_line = self.cases.get(case).copied().flatten();
        right_line.is_some_and(|right| right.last_byte == self.lines[line].last_byte)
    }

    /// Lines up everything before `end`.
    fn line_up_around(&mut self, anchors: &[Pair], end: Pair) {
        let mut start = Pair::START;
        let mut right_anchors = Vec::new();
        for &anchor in anchors {
            let hash = self.lines[anchor.line].hash;
            if self.cases[anchor.case].is_some_and(|right| right.hash == hash) {
                right_anchors.push(anchor);
            } else {
                self.line_up(start..anchor, &right_anchors);
                self.pairs.push(anchor);
                right_anchors.clear();
                start = anchor.next();
            }
        }
        self.line_up(start..end, &right_anchors);
    }

    fn line_up(&mut self, span: Span, anchors: &[Pair]) {
        if span.start.case == span.end.case || span.start.line == span.end.line {
            return;
        }
        if let Some(matches) = self.exact_matches(&span) {
            self.cut(span, &matches, Self::pair_in_order);
        } else if !anchors.is_empty() {
            self.cut(span, anchors, |pairer, gap| pairer.line_up(gap, &[]));
        } else {
            self.doubtful_from.get_or_insert(span.start.case);
            self.pair_in_order(span);
        }
    }

    /// Takes `pairs`, and has `fill` pair what lies in each gap around them.
    fn cut(&mut self, span: Span, pairs: &[Pair], fill: fn(&mut Self, Span)) {
        let mut start = span.start;
        for &pair in pairs {
            fill(self, start..pair);
            self.pairs.push(pair);
            start = pair.next();
        }
        fill(self, start..span.end);
    }

    /// If all lines together are out of reach, those that are no answer are set aside.
    fn exact_matches(&self, span: &Span) -> Option<Vec<Pair>> {
        let cases = span.start.case..span.end.case;
        let lines = span.start.line..span.end.line;
        self.align(cases.clone(), &Vec::from_iter(lines.clone())).or_else(|| {
            let answers = self.answers(lines.clone());
            let is_worth_trying = !answers.is_empty() && answers.len() < lines.len();
            is_worth_trying.then(|| self.align(cases, &answers)).flatten()
        })
    }

    fn align(&self, cases: Range<usize>, lines: &[usize]) -> Option<Vec<Pair>> {
        let share = MAX_ENTRIES / (self.cases.len() + self.lines.len());
        let max_entries = share.max(MIN_ENTRIES_EACH) * (cases.len() + lines.len());
        let right_lines = self.cases[cases.clone()].iter();
        let right_hashes = Vec::from_iter(right_lines.map(|right| right.map(|line| line.hash)));
        let hashes = Vec::from_iter(lines.iter().map(|&line| self.lines[line].hash));
        let mut matches = align(&right_hashes, &hashes, max_entries.min(MAX_ENTRIES))?;
        for pair in &mut matches {
            *pair = Pair { case: cases.start + pair.case, line: lines[pair.line] };
        }
        Some(matches)
    }

    /// Makes as many pairs as it can. Spare lines are those least like an answer.
    fn pair_in_order(&mut self, span: Span) {
        let lines = span.start.line..span.end.line;
        let last_answer = lines.clone().rfind(|&line| self.lines[line].is_answer());
        let last_text = lines.clone().rfind(|&line| self.lines[line].form != Form::Blank);
        let mut case = span.start.case;
        for line in lines {
            let better_follows = match self.lines[line].form {
                Form::Answer { .. } => false,
                Form::Junk => Some(line) < last_answer,
                Form::Blank => Some(line) < last_text,
            };
            let cases_left = span.end.case - case;
            let is_spare = span.end.line - line > cases_left;
            if cases_left > 0 && !(is_spare && better_follows) {
                self.pairs.push(Pair { case, line });
                case += 1;
            }
        }
    }
}
