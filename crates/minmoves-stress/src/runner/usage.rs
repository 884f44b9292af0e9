//! What the system says that a run's processes used.

use std::time::Duration;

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
