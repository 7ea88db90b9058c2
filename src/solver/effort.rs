//! Divides a budget between a proof, which may fail, and beams, which always give something.

use std::time::Duration;

use super::Job;
use super::improver::Improver;
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter, Progress};
use crate::engine::Engine;
use crate::engine::short::NANOSECONDS_A_NODE;

/// Under any rules, most boards with at most this many open cells are proven in seconds.
const SMALL: usize = 16;
/// A proof's share of the budget, and its time if neither time nor nodes are limited.
const LIKELY_PROOF: (f64, Duration) = (0.7, Duration::from_secs(20));
const UNLIKELY_PROOF: (f64, Duration) = (0.1, Duration::from_millis(300));

impl<E: Engine> Job<'_, E> {
    /// Does `work` with the share of the budget that a proof of this puzzle deserves.
    pub(super) fn try_proof<T>(self, work: impl FnOnce(Job<'_, E>) -> T) -> T {
        let is_likely = self.puzzle.is_provable() || self.puzzle.start().len() <= SMALL;
        let (share, time) = if is_likely { LIKELY_PROOF } else { UNLIKELY_PROOF };
        self.with_share(share, time, work)
    }

    /// Does `work`, without a fallback, on a share of the time and nodes that are left. If neither
    /// is limited, it gets `time`.
    pub(super) fn with_share<T>(
        self,
        share: f64,
        time: Duration,
        work: impl FnOnce(Job<'_, E>) -> T,
    ) -> T {
        let budget = self.meter.share_of_rest(share).or_time(time).without_fallback();
        // The work is sure to end, so nobody needs to be warned of it.
        let observer = self.solver.observer.clone().map(|observer| {
            move |progress: &Progress| match progress {
                Progress::Hopeless => {}
                _ => observer(progress),
            }
        });
        let meter = &Meter::start(&budget, observer.as_ref().map(|observer| observer as _));
        let outcome = work(Job { meter, ..self });
        self.meter.record(meter.nodes());
        outcome
    }

    /// The best solution that beams find in about this many nodes.
    pub(super) fn by_beams(self, nodes: u64) -> Answer {
        self.improved(self.reply(Status::Solved, None, 0), nodes)
    }

    /// Improves on `answer` by rounds of beams, until the next would pass `nodes` or the budget.
    pub(super) fn improved(self, answer: Answer, nodes: u64) -> Answer {
        let (bound, mut improver) = (answer.lower_bound.unwrap_or(0), Improver::new(answer.moves));
        let mut outcome = Ok(());
        while outcome.is_ok()
            && !improver.is_done(self.meter.time_left().or(Some(Duration::MAX)))
            && improver.length().is_none_or(|length| {
                let next = improver.nanoseconds_with_next(self.puzzle.shape());
                length > bound && next / NANOSECONDS_A_NODE <= nodes
            })
        {
            outcome = improver.advance(self);
        }
        improver.fall_back(self);
        let status = match improver.length() {
            Some(_) => Status::Solved,
            None => Status::Limit(outcome.err().unwrap_or(Limit::Nodes)),
        };
        self.reply(status, improver.into_best(), bound)
    }
}
