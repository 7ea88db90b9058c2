//! Predicts the size of the next IDA* iteration, and warns of a search that is intractable.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::budget::{Meter, Progress};

/// How long a search runs before it is judged hopeless or not.
const WARN_AFTER: Duration = Duration::from_secs(2);
/// How much larger an iteration is than the one before, until that has been measured.
pub(super) const USUAL_GROWTH: f64 = 6.0;
/// A proof that needs more nodes than this would take days.
const HOPELESS_NODES: f64 = 1e12;

#[derive(Clone, Copy, Default)]
pub(super) struct IterationGrowth {
    /// The nodes of the last two whole iterations.
    last: u64,
    before_last: u64,
}

impl IterationGrowth {
    pub fn record(&mut self, nodes: u64) {
        (self.before_last, self.last) = (self.last, nodes);
    }

    /// After a change of tables: they will need fewer nodes, by a factor yet to be seen.
    pub fn restart(&mut self) {
        *self = Self { last: self.last / 4, before_last: 0 };
    }

    fn growth(self) -> f64 {
        match self.before_last {
            ..1000 => USUAL_GROWTH,
            before => (self.last as f64 / before as f64).clamp(1.0, 20.0),
        }
    }

    /// The nodes that the next iteration will take if it finds nothing.
    pub fn expected_nodes(self) -> u64 {
        (self.last as f64 * self.growth()) as u64
    }

    /// How much of the iteration is done after `nodes`, unless it has outrun the estimate.
    pub fn fraction(self, nodes: u64) -> Option<f64> {
        (nodes < self.expected_nodes()).then(|| nodes as f64 / self.expected_nodes() as f64)
    }

    /// Whether an iteration that has taken `nodes` so far is hopelessly far from the last one,
    /// which is likely `moves_to_go` further on.
    fn is_hopeless(self, nodes: u64, moves_to_go: f64) -> bool {
        let size = nodes.max(self.expected_nodes()) as f64;
        size * self.growth().max(USUAL_GROWTH).powi((moves_to_go / 2.0) as i32) > HOPELESS_NODES
    }
}

/// Warns, once, of a search that will not end.
pub(super) struct IntractabilityWarning {
    likely_length: f64,
    given: AtomicBool,
}

impl IntractabilityWarning {
    pub fn new(likely_length: f64) -> Self {
        Self { likely_length, given: AtomicBool::new(false) }
    }

    /// Judges the iteration at `bound`, which has taken `nodes` so far.
    pub fn check(&self, growth: IterationGrowth, nodes: u64, bound: u64, meter: &Meter<'_>) {
        if meter.elapsed() >= WARN_AFTER
            && growth.is_hopeless(nodes, self.likely_length - bound as f64)
            && !self.given.swap(true, Relaxed)
        {
            meter.report(&Progress::Hopeless);
        }
    }
}
