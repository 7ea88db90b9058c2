//! IDA* (Korf, 1985) as the default solver runs it: pruned, shared between threads, and alphabetical.
//!
//! This module runs one iteration. It cuts the tree into subtrees, in alphabetical order, and
//! threads take them in that order. A solution stops only the subtrees after its own, so the
//! answer is the one that a single thread would find.

mod batched;
mod expander;
mod heuristics;
mod in_place;
mod prefixes;
mod shard;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::{Limit, Meter};
use crate::engine::classic::heuristic::PdbHeuristic;
use crate::puzzle::{Labels, Move};

pub(crate) use heuristics::Heuristics;
use in_place::InPlace;
pub use shard::Shard;
pub(crate) use workers::IdleWorkers;

/// Why an iteration did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interrupt {
    Limit(Limit),
    /// The caller asked for it, to come back with stronger tables or to stop.
    Paused,
}

impl From<Limit> for Interrupt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A search of all move sequences that may reach the goal within `bound`.
pub(crate) struct Iteration<'a> {
    pub labels: &'a Labels,
    pub heuristics: &'a Heuristics,
    pub bound: u64,
    pub shard: Option<Shard>,
    /// A guess at its nodes, which decides how finely it is cut.
    pub expected_nodes: u64,
    /// The memory that each thread may spend on a lookup cache, if any.
    pub cache_bytes: u64,
    pub idle_workers: &'a IdleWorkers,
    pub meter: &'a Meter<'a>,
    /// Hears of the nodes generated, a few thousand at a time.
    pub count: &'a (dyn Fn(u64) + Sync),
    /// Is then asked whether the search is to go on.
    pub check: &'a (dyn Fn() -> Result<(), Interrupt> + Sync),
}

/// What a subtree gave: a whole solution, or none, unless it was stopped.
type SubtreeResult = Result<Option<Vec<Move>>, Interrupt>;

/// Searches subtrees for their alphabetically first solution within the iteration's bound.
trait SubtreeSearch {
    fn search_subtree(&mut self, prefix: &[Move], counter: &mut NodeCounter<'_>) -> SubtreeResult;
}

impl Iteration<'_> {
    /// The alphabetically first solution within the bound, provided that none is shorter.
    pub fn run(&self) -> SubtreeResult {
        let subtrees = Subtrees {
            prefixes: prefixes::for_iteration(self),
            next: AtomicUsize::new(0),
            first_end: AtomicUsize::new(usize::MAX),
            outcome: Mutex::new(Ok(None)),
        };
        if subtrees.prefixes.len() <= 1 {
            self.work(&subtrees, &|_| {});
        } else {
            self.idle_workers.share(|recruit| self.work(&subtrees, recruit));
        }
        subtrees.outcome.into_inner().expect("no thread panics")
    }

    /// Takes subtrees until none is left, and before each tells `recruit` how many still wait.
    fn work(&self, subtrees: &Subtrees, recruit: &dyn Fn(usize)) {
        let Heuristics { transport, collection, sparse, .. } = self.heuristics;
        let exact = collection.clone().filter(|collection| collection.exact().is_some());
        let exact = exact.map(|table| PdbHeuristic::new(self.labels, Some(table)));
        let batched =
            self.heuristics.tables().and_then(|tables| batched::subtree_search(self, tables));
        let mut subtree_search = batched.unwrap_or_else(|| match (&exact, sparse) {
            (Some(exact), _) => Box::new(InPlace::new(self, exact)),
            (_, Some(sparse)) => Box::new(InPlace::new(self, &**sparse)),
            _ => Box::new(InPlace::new(self, &**transport)),
        });
        let mut counter = NodeCounter {
            iteration: self,
            subtrees,
            index: 0,
            nodes: 0,
            stride: self.meter.stride(),
        };
        let mut moves = Vec::new();
        loop {
            counter.index = subtrees.next.fetch_add(1, Relaxed);
            let prefix = subtrees.prefixes.get(counter.index).filter(|_| !counter.is_overtaken());
            let Some(prefix) = prefix else { break };
            recruit(subtrees.prefixes.len().saturating_sub(subtrees.next.load(Relaxed)));
            moves.clear();
            moves.extend(prefix.moves());
            match subtree_search.search_subtree(&moves, &mut counter) {
                Ok(None) => {}
                outcome => subtrees.end(counter.index, outcome),
            }
        }
        self.meter.record(counter.nodes);
        (self.count)(counter.nodes);
    }
}

struct Subtrees {
    prefixes: Vec<prefixes::Prefix>,
    next: AtomicUsize,
    /// The first subtree that ended in a solution or an interrupt. Those after it no longer matter.
    first_end: AtomicUsize,
    /// How that subtree ended.
    outcome: Mutex<SubtreeResult>,
}

impl Subtrees {
    fn end(&self, index: usize, outcome: SubtreeResult) {
        let mut first = self.outcome.lock().expect("no thread panics");
        if index < self.first_end.fetch_min(index, Relaxed) {
            *first = outcome;
        }
    }
}

/// Counts one thread's nodes, and now and then checks whether it should stop.
struct NodeCounter<'a> {
    iteration: &'a Iteration<'a>,
    subtrees: &'a Subtrees,
    index: usize,
    nodes: u64,
    stride: u64,
}

impl NodeCounter<'_> {
    #[inline]
    fn count(&mut self, nodes: u64) -> Result<(), Interrupt> {
        self.nodes += nodes;
        if self.nodes < self.stride { Ok(()) } else { self.flush() }
    }

    /// How many more nodes may be generated before the next check.
    fn room(&self) -> u64 {
        self.stride.saturating_sub(self.nodes)
    }

    #[cold]
    fn flush(&mut self) -> Result<(), Interrupt> {
        let (nodes, meter) = (std::mem::take(&mut self.nodes), self.iteration.meter);
        meter.spend(nodes)?;
        self.stride = meter.stride();
        (self.iteration.count)(nodes);
        (self.iteration.check)()?;
        // Any interrupt will do: `Subtrees::end` keeps only the first subtree's.
        if self.is_overtaken() { Err(Interrupt::Paused) } else { Ok(()) }
    }

    fn is_overtaken(&self) -> bool {
        self.subtrees.first_end.load(Relaxed) < self.index
    }
}
