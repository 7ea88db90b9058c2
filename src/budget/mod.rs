//! Limits on time, nodes and memory, cancelling, and reports of progress.
//!
//! A [`Budget`] states the limits; a [`Meter`] holds one search to them.

#[cfg(all(feature = "native", target_os = "linux"))]
mod cgroup;
mod machine;
mod meter;
mod progress;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use machine::{available_threads, on_threads};
pub(crate) use meter::Meter;
pub(crate) use progress::Observer;
pub use progress::Progress;

/// What one search may spend. By default only memory is limited.
///
/// ```
/// use std::time::Duration;
///
/// let budget = slidetab::Budget::new().time(Duration::from_secs(5)).memory(512 << 20);
/// assert_eq!(budget.memory_limit(), 512 << 20);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: Option<u64>,
    cancel: Cancel,
    declines_fallback: bool,
}

impl Budget {
    /// No limit on time or nodes, and the default limit on memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time for each puzzle, table building included.
    #[must_use]
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Limits the nodes generated for each puzzle.
    #[must_use]
    pub fn nodes(mut self, limit: u64) -> Self {
        self.nodes = Some(limit);
        self
    }

    /// Limits the bytes held in tables and stored nodes.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Lets `cancel` stop the work from another thread.
    #[must_use]
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Gives up at a limit with the best solution found, if any. Otherwise one is then found by
    /// construction, past the limit, which takes seconds on the largest boards.
    #[must_use]
    pub fn without_fallback(mut self) -> Self {
        self.declines_fallback = true;
        self
    }

    /// Limits the time to `limit`, unless time or nodes are limited already.
    pub(crate) fn or_time(self, limit: Duration) -> Self {
        if self.time.is_none() && self.nodes.is_none() { self.time(limit) } else { self }
    }

    /// Removes the limit on time, and gives it.
    #[cfg(feature = "native")]
    pub(crate) fn take_time(&mut self) -> Option<Duration> {
        self.time.take()
    }

    pub(crate) fn has_fallback(&self) -> bool {
        !self.declines_fallback
    }

    /// The limit on time, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on nodes, if there is one.
    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on memory: unless set, 2 GiB or half of what the process may use.
    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(machine::default_memory)
    }
}

/// A switch that stops every search whose [`Budget`] holds a clone of it. It cannot be
/// turned off again, so give each call its own with [`Solver::with_cancel`](crate::Solver::with_cancel).
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the searches; each answers with the bound that it has proven.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[error("the time limit was reached")]
    Time,
    /// The node limit.
    #[error("the node limit was reached")]
    Nodes,
    /// The memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// The work was cancelled.
    #[error("the work was interrupted")]
    Cancelled,
}
