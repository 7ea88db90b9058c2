//! Holds one search to its budget.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::{Budget, Limit, Observer, Progress};

/// The shortest time between two reports of a running search.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// What one search has spent so far. Its threads share one meter.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    observer: Option<&'a Observer>,
    started: Instant,
    nodes: AtomicU64,
    last_report_ms: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn start(budget: &'a Budget, observer: Option<&'a Observer>) -> Self {
        Self {
            budget,
            observer,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            last_report_ms: AtomicU64::new(0),
        }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.budget.time?.saturating_sub(self.elapsed()))
    }

    /// The budget, with only this share of the time and the nodes that are left.
    pub fn share_of_rest(&self, share: f64) -> Budget {
        let part = |left: Duration| Duration::try_from_secs_f64(left.as_secs_f64() * share);
        let time = self.time_left().map(|left| part(left).unwrap_or(left));
        let nodes =
            self.budget.nodes.map(|limit| limit.saturating_sub(self.nodes()) as f64 * share);
        Budget { time, nodes: nodes.map(|nodes| nodes as u64), ..self.budget.clone() }
    }

    /// How many nodes a search may generate before it calls [`Meter::spend`] again.
    pub fn stride(&self) -> u64 {
        let left = self.budget.nodes.map(|limit| limit.saturating_sub(self.nodes()));
        left.unwrap_or(u64::MAX).min(4096)
    }

    /// Counts `nodes` more, and fails if no more may follow.
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        let spent = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.check()?;
        match self.budget.nodes {
            Some(limit) if spent >= limit => Err(Limit::Nodes),
            _ => Ok(()),
        }
    }

    /// Counts `nodes` more, for a search that has already ended.
    pub fn record(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Fails if the work is cancelled or out of time.
    pub fn check(&self) -> Result<(), Limit> {
        if self.budget.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub fn report(&self, progress: &Progress) {
        if let Some(observer) = self.observer {
            observer(progress);
        }
    }

    /// Reports that some work needs a memory limit of `bytes`, and gives the error to fail with.
    pub fn refuse_memory(&self, bytes: u64) -> Limit {
        self.report(&Progress::MemoryNeeded { bytes });
        Limit::Memory
    }

    /// Reports a running search, unless the last such report is recent.
    pub fn report_search(&self, lower_bound: u64, fraction: Option<f64>) {
        if self.observer.is_none() {
            return;
        }
        let elapsed = self.elapsed();
        if elapsed >= Duration::from_millis(self.last_report_ms.load(Relaxed)) + REPORT_EVERY {
            self.last_report_ms.store(elapsed.as_millis() as u64, Relaxed);
            let nodes = self.nodes();
            self.report(&Progress::Searching { lower_bound, nodes, elapsed, fraction });
        }
    }
}
