//! Numbering the cases, and holding them to the count.

use super::event::{BadCase, CaseWords, Cause, Count, EventGroup, Notice, Options};
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::PositionNotation;
use crate::text::quote::Quote;
use crate::text::syntax::{CASE_CELLS, ROW_CELLS, Syntax};
use crate::text::words::is_integer;

/// Cases past the count are counted for the warning, but endless input must not keep a judge alive.
const MAX_SURPLUS: u64 = 100_000;

pub(super) struct Counter<P> {
    pub(super) options: Options,
    pub(super) count: Option<Count>,
    /// Cases found so far, good and bad.
    pub(super) cases: u64,
    pub(super) is_done: bool,
    /// What has not been handed over yet, and how many cases and notices that is.
    groups: Vec<EventGroup<P>>,
    pub(super) held: usize,
    /// The last case to report.
    last_case: u64,
    /// Pieces of text after the counted cases.
    ignored: u64,
    /// Lines with no words after the counted cases.
    skipped: u64,
    /// Whether the case that is still being read has been reported as bad already.
    has_refused: bool,
    departures: Vec<&'static str>,
}

impl<P: PositionNotation> Counter<P> {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            count: None,
            cases: 0,
            is_done: false,
            groups: Vec::new(),
            held: 0,
            last_case: u64::MAX,
            ignored: 0,
            skipped: 0,
            has_refused: false,
            departures: Vec::new(),
        }
    }

    pub(super) fn hand_over(&mut self) -> Vec<EventGroup<P>> {
        self.held = 0;
        std::mem::take(&mut self.groups)
    }

    pub(super) fn set_count(&mut self, count: Count) {
        self.count = Some(count);
        if self.options.stop_at_count && count.is_binding {
            self.last_case = count.value;
        }
    }

    pub(super) fn take(&mut self, case: &CaseWords, parsed: Result<P, PositionError>) {
        if std::mem::take(&mut self.has_refused) {
            return;
        }
        match parsed {
            Ok(position) => {
                if self.options.strict && !is_in_judges_form(case, position) {
                    let kind =
                        "a case is not 4 words of 6 capitals, or 24 plain numbers alone on a line";
                    self.notice(case.line, Cause::Departure(kind));
                }
                self.take_valid(vec![position]);
            }
            Err(error) if self.is_past_count(case) => self.take_surplus(case, error),
            Err(error) => self.refuse(case, error),
        }
    }

    pub(super) fn take_valid(&mut self, mut positions: Vec<P>) {
        let first = self.cases + 1;
        let wanted = self.last_case.saturating_sub(self.cases);
        self.cases += positions.len() as u64;
        positions.truncate(usize::try_from(wanted).unwrap_or(usize::MAX));
        self.held += positions.len();
        match self.groups.last_mut() {
            _ if positions.is_empty() => {}
            Some(EventGroup::Cases { positions: earlier, .. }) => earlier.append(&mut positions),
            _ => self.groups.push(EventGroup::Cases { first, positions }),
        }
        self.stop_if_endless();
    }

    /// Refuses a case as soon as no more words could mend it, so that nobody waits for the rest.
    pub(super) fn take_unfinished(&mut self, case: &CaseWords) {
        if !self.has_refused
            && !self.is_past_count(case)
            && let Some(error) = P::SYNTAX.error(&case.words)
            && !error.is_too_short()
        {
            self.refuse(case, error);
            self.has_refused = true;
        }
    }

    fn refuse(&mut self, case: &CaseWords, error: PositionError) {
        self.cases += 1;
        let error = explain(P::SYNTAX, &case.words, error);
        let out_of_step = !case.is_alone && !matches!(error.0, PositionFault::GridLetter { .. });
        let bad = BadCase { line: case.line, case: self.cases, error, out_of_step };
        self.groups.push(EventGroup::Bad(Box::new(bad)));
        self.held += 1;
    }

    /// A count that limits nothing still shows where text may start an ending.
    fn is_past_count(&self, case: &CaseWords) -> bool {
        match self.count.filter(|_| self.options.stop_at_count) {
            None => false,
            Some(count) if count.is_binding => self.cases >= count.value,
            Some(count) => {
                let is_ending = self.ignored > 0 || !holds_data(P::SYNTAX, case);
                self.cases == count.value && self.cases > 0 && is_ending
            }
        }
    }

    /// Past the count, text and whole cases get a warning. Other data shows that the counted cases
    /// were misread, since a cell too many can leave boards that look valid.
    fn take_surplus(&mut self, case: &CaseWords, error: PositionError) {
        let error = explain(P::SYNTAX, &case.words, error);
        let is_whole = P::SYNTAX.cells(&case.words) == CASE_CELLS && P::SYNTAX.is_data(&case.words);
        if matches!(error.0, PositionFault::Numbered(_)) {
            self.stop(case.line, Cause::BadSurplus(error));
        } else if is_whole && self.cases >= self.last_case {
            self.cases += 1;
        } else if is_whole {
            self.refuse(case, error);
        } else if holds_data(P::SYNTAX, case) && !is_few_numbers(P::SYNTAX, case) {
            self.stop(case.line, Cause::LeftOver(Quote::new(&case.words.join(" "))));
        } else {
            if self.ignored == 0 {
                self.notice(case.line, Cause::TextAfter(Quote::new(&case.words.join(" "))));
            }
            self.ignored += 1;
        }
        self.stop_if_endless();
    }

    /// Takes a line with no words: a blank one, or a comment. `count_so_far` is the count while the top
    /// of the file is still being read, which is as far as a file of no cases gets.
    pub(super) fn skip(&mut self, line: u64, count_so_far: Option<u64>) {
        let count = self.count.map(|count| count.value).or(count_so_far);
        let has_all_cases = count == Some(self.cases) || self.cases > self.last_case;
        if self.is_done || !self.options.stop_at_count || !has_all_cases {
            return;
        }
        self.skipped += 1;
        // Text and whole cases have warnings of their own.
        if self.skipped > MAX_SURPLUS {
            self.notice(line, Cause::EndlessBlanks);
        }
        self.stop_if_endless();
    }

    fn surplus(&self) -> u64 {
        self.cases.saturating_sub(self.last_case)
    }

    /// The cases and lines that have followed the counted cases.
    fn overrun(&self) -> u64 {
        self.surplus() + self.ignored + self.skipped
    }

    fn is_endless(&self) -> bool {
        self.overrun() > MAX_SURPLUS
    }

    fn stop_if_endless(&mut self) {
        if self.is_endless() {
            // However many cases came at once, the warning is the same.
            self.cases -= (self.overrun() - MAX_SURPLUS - 1).min(self.surplus());
            self.finish();
        }
    }

    /// Only strict mode reports departures from the judge's format, and only the first of each kind.
    pub(super) fn notice(&mut self, line: u64, cause: Cause) {
        if let Cause::Departure(kind) = cause {
            if !self.options.strict || self.departures.contains(&kind) {
                return;
            }
            self.departures.push(kind);
        }
        let is_error = self.options.strict || !cause.is_warning();
        self.groups.push(EventGroup::Notice(Box::new(Notice { line, cause, is_error })));
        self.held += 1;
    }

    /// Ends the reading early.
    pub(super) fn stop(&mut self, line: u64, cause: Cause) {
        self.notice(line, cause);
        self.is_done = true;
    }

    /// Ends the reading, and compares the cases with the count.
    pub(super) fn finish(&mut self) {
        if !self.is_done
            && let Some(count) = self.count
            && count.is_binding
            && count.value != self.cases
        {
            let cause = Cause::Miscount {
                count: count.value,
                at_least: if self.is_endless() { "at least " } else { "" },
                cases: self.cases,
                outcome: if self.surplus() > 0 { "; the rest are ignored" } else { "" },
            };
            self.notice(count.line, cause);
        }
        self.is_done = true;
    }
}

fn is_in_judges_form<P: PositionNotation>(case: &CaseWords, position: P) -> bool {
    position.to_string() == case.words.join(" ") && (case.is_alone || !P::SYNTAX.needs_own_lines())
}

/// Words that are not a line of their own are tested one by one, since they may join data to text.
fn holds_data(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    syntax.is_data(&case.words) || (!case.is_alone && data_words(syntax, case).next().is_some())
}

/// Such as a closing `0`, or an answer from the sample output. A number too many hides nothing, since
/// it spoils its own case.
fn is_few_numbers(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    let numbers = data_words(syntax, case).filter(|word| is_integer(word)).count();
    (1..ROW_CELLS).contains(&numbers) && numbers == data_words(syntax, case).count()
}

fn data_words<'a>(syntax: &'a dyn Syntax, case: &'a CaseWords) -> impl Iterator<Item = &'a String> {
    case.words.iter().filter(|word| syntax.is_data(std::slice::from_ref(word)))
}

/// Replaces a parser's error where the cause lies outside the position.
fn explain(syntax: &dyn Syntax, words: &[String], error: PositionError) -> PositionError {
    if words.iter().any(|word| word.contains(char::REPLACEMENT_CHARACTER)) {
        return PositionFault::Encoding(Quote::new(&words.join(" "))).into();
    }
    if let [first, rest @ ..] = words
        && is_integer(first.trim_end_matches(['.', ':']))
        && syntax.starts_with_valid_case(rest)
    {
        return PositionFault::Numbered(Quote::new(first)).into();
    }
    error
}
