//! What all runs so far have shown.

use std::time::Duration;

use minmoves_core::judge::Score;

use crate::runner::{Ending, Peak, Run};
use crate::verdict::RunVerdict;

/// A run is long if its cases take more than this.
const LONG_RUN: Duration = Duration::from_millis(500);

/// The totals of all runs.
#[derive(Debug, Default)]
pub struct Record {
    /// The cases in all the files that got right answers.
    pub passed_cases: usize,
    /// The cases in the largest of those files.
    pub largest_file: usize,
    /// The cases that got a right answer in the first run.
    pub right_in_first_run: usize,
    /// The most processor time that a run took.
    pub slowest: Duration,
    /// The most bytes that a process held, if the system tells.
    pub peak_memory: Option<u64>,
    /// The limit on its heap that a JVM last told of.
    pub heap_mebibytes: Option<u32>,
    /// Whether any run is known to have read its standard input.
    pub has_read_input: bool,
    /// The first of each verdict that has a [warning's name](RunVerdict::warning_name), in order of that.
    pub warnings: Vec<RunVerdict>,

    pub(crate) runs: usize,
    /// Like the times below, it is of work and sleep, so no choice depends on the machine's load.
    pub(crate) total_time: Duration,
    /// The shortest run, which is taken for the cost of starting.
    pub(crate) start_up: Duration,
    /// What each further case added to the largest file that passed.
    seconds_a_case: f64,
    pub(crate) last_time: Duration,
    /// The latest runs that were all over the limit on time.
    pub(crate) slow_runs_in_a_row: usize,
    /// Whether a judge would have accepted some run that every limit applied to.
    pub(crate) has_been_accepted: bool,
    pub(crate) has_printed: bool,
    pub(crate) has_answered_rightly: bool,
    pub(crate) has_timed_out: bool,
}

impl Record {
    pub(crate) fn note_run(&mut self, run: &Run, score: Score) {
        if self.runs == 0 {
            self.right_in_first_run = score.right as usize;
            self.start_up = run.time;
        }
        self.runs += 1;
        self.slowest = self.slowest.max(run.processor_time);
        self.total_time += run.time;
        self.start_up = self.start_up.min(run.time);
        self.last_time = run.time;
        self.heap_mebibytes = run.heap_mebibytes.or(self.heap_mebibytes);
        // Some ways of reading leave no trace on some file systems, but nobody guesses most answers.
        self.has_read_input |= run.has_read_input || score.right > score.wrong.max(1);
        self.has_printed |= !run.output.is_empty();
        self.has_answered_rightly |= score.right > 0;
        self.has_timed_out |= matches!(run.ending, Ending::TimedOut { .. });
        self.peak_memory = match run.peak {
            Some(Peak::Exactly(bytes)) => self.peak_memory.max(Some(bytes)),
            // The first bound is the closest, since this process only grows.
            Some(Peak::AtMost(bytes)) => self.peak_memory.or(Some(bytes)),
            None => self.peak_memory,
        };
    }

    /// The last run got right answers for all its `cases`.
    pub(crate) fn note_pass(&mut self, cases: usize) {
        self.passed_cases += cases;
        if cases >= self.largest_file {
            self.largest_file = cases;
            // The start-up holds one case already.
            let further_cases = cases.max(2) - 1;
            self.seconds_a_case =
                (self.last_time - self.start_up).as_secs_f64() / further_cases as f64;
        }
    }

    pub(crate) fn note_verdict(&mut self, verdict: &RunVerdict) {
        let name = verdict.warning_name();
        if name.is_some()
            && let Err(place) = self.warnings.binary_search_by_key(&name, RunVerdict::warning_name)
        {
            self.warnings.insert(place, verdict.clone());
        }
    }

    pub(crate) fn is_long(&self, run_time: Duration) -> bool {
        run_time > self.start_up + LONG_RUN
    }

    /// What a file of `cases` should take, at the pace so far.
    pub(crate) fn time_for(&self, cases: usize) -> Duration {
        self.start_up + Duration::from_secs_f64(self.seconds_a_case * cases as f64)
    }

    /// The converse: the most cases that should fit in `time`.
    pub(crate) fn cases_within(&self, time: Duration) -> usize {
        (time.saturating_sub(self.start_up).as_secs_f64() / self.seconds_a_case) as usize
    }
}
