//! What a run is held to.

use std::time::Duration;

use crate::cli::{PuzzleName, Stress};

/// The limits on time are for a file of up to so many cases.
pub const USUAL_FILE_LEN: usize = 100;

/// What the grid's judge allows. The limits for Colour Hash are not known.
const GRID_TIME: Duration = Duration::from_secs(3);
const GRID_MEBIBYTES: u32 = 32;
const DEFAULT_TIME_OUT: Duration = Duration::from_secs(10);

/// A file that was made large gets this long at least, and so many times as long as was expected. That
/// is enough even if the time grows with the cube of the number of cases, so only a stuck program fails.
const MIN_LARGE_TIME_OUT: Duration = Duration::from_secs(30);
const LARGE_TIME_OUT_FACTOR: u32 = 15;

pub struct Limits {
    /// When a run is ended.
    pub time_out: Duration,
    /// The same, for a file of more than the usual length.
    large_time_out: Duration,
    /// The least that such a file gets, until one has shown the program to be stuck.
    large_margin: Duration,
    /// What a run of the usual length may take, if that is less than the time-out.
    pub over_time_limit: Option<Duration>,
    pub mebibytes: Option<u32>,
}

impl Limits {
    pub fn new(args: &Stress) -> Self {
        let is_grid = args.puzzle == PuzzleName::Grid;
        let time_out = args.time_limit.unwrap_or(DEFAULT_TIME_OUT);
        let mebibytes = args.memory_limit.or(is_grid.then_some(GRID_MEBIBYTES));
        Self {
            time_out,
            large_time_out: time_out,
            large_margin: Duration::ZERO,
            over_time_limit: (is_grid && args.time_limit.is_none()).then_some(GRID_TIME),
            mebibytes: mebibytes.filter(|&limit| limit > 0),
        }
    }

    pub fn allow_for_large_file(&mut self, expected_time: Duration) {
        let ample = expected_time.saturating_mul(LARGE_TIME_OUT_FACTOR);
        self.large_time_out = self.large_time_out.max(ample);
        self.large_margin = MIN_LARGE_TIME_OUT;
    }

    pub fn drop_large_margin(&mut self) {
        self.large_margin = Duration::ZERO;
    }

    pub fn time_out_for(&self, cases: usize) -> Duration {
        if cases > USUAL_FILE_LEN {
            self.large_time_out.max(self.large_margin)
        } else {
            self.time_out
        }
    }
}
