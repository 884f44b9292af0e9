//! What the system says that a run's processes use.

use std::path::PathBuf;
use std::time::Duration;

/// One of them, at one look.
pub struct Process {
    /// `None` if it has ended, or is not ours to ask about.
    pub executable: Option<PathBuf>,
    /// Processor time, user and system.
    pub time: Duration,
    /// That of the children that it has waited for.
    pub children_time: Duration,
    /// The bytes that are resident.
    pub memory: u64,
    /// Whether one of its threads has a processor, or waits for one.
    pub is_runnable: bool,
}

/// All of them, once they have ended.
pub struct Usage {
    /// User and system.
    pub processor_time: Duration,
    pub peak: Option<Peak>,
}

/// The most memory that any one of them held.
#[derive(Clone, Copy)]
pub enum Peak {
    Exactly(u64),
    /// On Linux a child's peak starts at what its parent holds, which hides a smaller one.
    #[cfg_attr(windows, allow(dead_code))]
    AtMost(u64),
}
