//! What a run is held to.

use std::time::Duration;

use crate::runner::Language;

/// No run may hold more, unless its limit on memory is over half of this.
const MIN_CEILING_MEBIBYTES: u32 = 2048;

/// What a program may use in one run. The judge's limits go by language, and the caller's replace them.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    language: Language,
    of_judge: fn(Language) -> JudgeLimits,
    own_time: Option<Duration>,
    own_mebibytes: Option<u32>,
}

struct JudgeLimits {
    seconds: Option<u64>,
    time_out_seconds: u64,
    mebibytes: Option<u32>,
}

const NO_LIMITS: JudgeLimits = JudgeLimits { seconds: None, time_out_seconds: 10, mebibytes: None };

fn of_grid_judge(language: Language) -> JudgeLimits {
    match language {
        Language::Native => JudgeLimits { seconds: Some(3), mebibytes: Some(32), ..NO_LIMITS },
        Language::Java => {
            JudgeLimits { seconds: Some(6), time_out_seconds: 13, mebibytes: Some(32) }
        }
        // Most of the memory is not the program's.
        Language::Sanitised | Language::OtherRuntime => {
            JudgeLimits { seconds: Some(3), ..NO_LIMITS }
        }
        // The judge does not take these.
        Language::Node | Language::Python => NO_LIMITS,
    }
}

impl Limits {
    /// Those of the grid's judge. They are for `language` until a run shows another.
    pub fn of_grid(language: Language) -> Self {
        Self { language, of_judge: of_grid_judge, own_time: None, own_mebibytes: None }
    }

    /// For Colour Hash, whose judge's limits are not known.
    pub fn of_hash(language: Language) -> Self {
        Self { language, of_judge: |_| NO_LIMITS, own_time: None, own_mebibytes: None }
    }

    /// Replaces the limit on time, and with it the time-out.
    pub fn set_time(&mut self, limit: Duration) {
        self.own_time = Some(limit);
    }

    /// Replaces the limit on memory. With 0 there is neither a limit nor a ceiling.
    pub fn set_mebibytes(&mut self, limit: u32) {
        self.own_mebibytes = Some(limit);
    }

    /// The language that they are for.
    pub fn language(self) -> Language {
        self.language
    }

    /// Processor time, above which a run is `over-time`.
    pub fn time(self) -> Option<Duration> {
        self.own_time.or(self.judge().seconds.map(Duration::from_secs))
    }

    /// Processor time and sleep together, at which a run is ended as `timed-out`.
    pub fn time_out(self) -> Duration {
        match self.own_time {
            Some(limit) => limit.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            None => Duration::from_secs(self.judge().time_out_seconds),
        }
    }

    /// The memory of one process, above which a run is `over-memory`. For Java it is the size of the heap.
    pub fn mebibytes(self) -> Option<u32> {
        self.own_mebibytes.or(self.judge().mebibytes).filter(|&limit| limit > 0)
    }

    /// The memory of all its processes, at which a run is ended as `over-memory`.
    pub fn ceiling_mebibytes(self) -> Option<u32> {
        let system_tells = cfg!(any(target_os = "linux", windows));
        if !system_tells || self.own_mebibytes == Some(0) {
            return None;
        }
        let twice_the_limit = self.mebibytes().unwrap_or(0).saturating_mul(2);
        Some(twice_the_limit.max(MIN_CEILING_MEBIBYTES))
    }

    /// For any JVM in a run. One with no limit would let its garbage grow past the ceiling.
    pub(crate) fn heap_mebibytes(self) -> Option<u32> {
        let for_java = self.for_language(Language::Java);
        for_java.mebibytes().or(for_java.ceiling_mebibytes())
    }

    pub(crate) fn for_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    fn judge(self) -> JudgeLimits {
        (self.of_judge)(self.language)
    }
}
