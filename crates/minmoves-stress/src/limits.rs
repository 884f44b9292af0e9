//! What a run is held to.

use std::time::Duration;

use crate::runner::Language;

/// What a program may use in one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The language that they are for.
    pub language: Language,
    /// Processor time, above which a run is `over-time`.
    pub time: Option<Duration>,
    /// Time by the clock, after which a run is ended as `timed-out`.
    pub time_out: Duration,
    /// Memory, above which a run is `over-memory`. For Java it is the size of the heap.
    pub mebibytes: Option<u32>,
}

impl Limits {
    /// Those of the grid's judge.
    pub fn of_grid(language: Language) -> Self {
        let (seconds, time_out_seconds, mebibytes) = match language {
            Language::Other => (Some(3), 10, Some(32)),
            Language::Java => (Some(6), 13, Some(32)),
            // Most of its memory is the sanitiser's, which the build for the judge will not have.
            Language::Sanitised => (Some(3), 10, None),
            // The judge does not take these.
            Language::Node | Language::Python => (None, 10, None),
        };
        let time = seconds.map(Duration::from_secs);
        Self { language, time, time_out: Duration::from_secs(time_out_seconds), mebibytes }
    }

    /// For Colour Hash, whose judge's limits are not known.
    pub fn of_hash(language: Language) -> Self {
        Self { language, time: None, time_out: Duration::from_secs(10), mebibytes: None }
    }

    /// Sets the limit on time, and a time-out that leaves room for a busy machine.
    pub fn set_time(&mut self, limit: Duration) {
        self.time = Some(limit);
        self.time_out = limit.saturating_mul(2).saturating_add(Duration::from_secs(1));
    }

    /// The limit that the JVM enforces.
    pub(crate) fn heap_mebibytes(&self) -> Option<u32> {
        self.mebibytes.filter(|_| self.language == Language::Java)
    }

    /// The limit on the size of a process.
    pub(crate) fn process_mebibytes(&self) -> Option<u32> {
        self.mebibytes.filter(|_| self.language != Language::Java)
    }
}
