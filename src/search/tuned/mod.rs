//! IDA* as the default solver runs it: pruned, shared between threads, and alphabetical.
//!
//! This module runs one iteration. It cuts the tree into subtrees, in alphabetical order, and
//! threads take them in that order. A solution stops only the subtrees after its own, so the
//! answer is the one that a single thread would find.

mod batched;
mod crew;
mod in_place;
mod prefixes;
mod shard;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::budget::{Limit, Meter};
use crate::heuristic::{Estimator, LinearConflict};
use crate::puzzle::{Labels, Move};
use crate::table::{Guide, Pruner};

pub(crate) use crew::Crew;
pub use shard::Shard;

/// What a search for one goal has to work with.
#[derive(Clone)]
pub(crate) struct Tools {
    pub conflicts: Arc<LinearConflict>,
    pub guide: Option<Arc<Guide>>,
    pub pruner: Option<Arc<Pruner>>,
}

impl Tools {
    /// The tools that cost nothing.
    pub fn free(labels: &Labels) -> Self {
        Self { conflicts: Arc::new(LinearConflict::new(labels)), guide: None, pruner: None }
    }

    /// The pattern tables and their pruner, if there are any.
    pub fn tables(&self) -> Option<(&Guide, &Pruner)> {
        let guide = self.guide.as_deref().filter(|guide| guide.exact().is_none());
        guide.zip(self.pruner.as_deref())
    }

    /// The lower bound for the start that needs no tables.
    pub fn free_bound(&self, labels: &Labels) -> u64 {
        labels.round_to_parity(self.conflicts.start(&labels.start).into())
    }

    /// The best lower bound that they give for the start.
    pub fn lower_bound(&self, labels: &Labels) -> u64 {
        let measured = self.guide.as_ref().and_then(|guide| guide.measure(&labels.start));
        let by_tables = measured.and_then(|(_, bounds)| bounds.into_iter().max()).unwrap_or(0);
        labels.round_to_parity(by_tables.into()).max(self.free_bound(labels))
    }
}

/// Why an iteration did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt {
    Limit(Limit),
    /// The caller asked for it, to come back with better tools.
    Paused,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A search of all move sequences that may reach the goal within `bound`.
pub(crate) struct Iteration<'a> {
    pub labels: &'a Labels,
    pub tools: &'a Tools,
    pub bound: u64,
    pub shard: Option<Shard>,
    /// A guess at its nodes, which decides how finely it is cut.
    pub expected_nodes: u64,
    /// The memory that each thread may spend on recalling entries, if any.
    pub recall_bytes: u64,
    pub crew: &'a Crew,
    pub meter: &'a Meter<'a>,
    /// Hears of the nodes generated, a few thousand at a time.
    pub on_work: &'a (dyn Fn(u64) -> Result<(), Halt> + Sync),
}

/// What a subtree gave: a whole solution, or none, unless it was stopped.
type Explored = Result<Option<Vec<Move>>, Halt>;

/// Searches subtrees for their alphabetically first solution within the iteration's bound.
trait Explorer {
    fn explore(&mut self, prefix: &[Move], watch: &mut Watch<'_>) -> Explored;
}

impl Iteration<'_> {
    /// The alphabetically first solution within the bound, provided that none is shorter.
    pub fn run(&self) -> Explored {
        let subtrees = Subtrees {
            prefixes: prefixes::for_iteration(self),
            next: AtomicUsize::new(0),
            first_end: AtomicUsize::new(usize::MAX),
            outcome: Mutex::new(Ok(None)),
        };
        if subtrees.prefixes.len() <= 1 {
            self.work(&subtrees, &|_| {});
        } else {
            self.crew.share(|recruit| self.work(&subtrees, recruit));
        }
        subtrees.outcome.into_inner().expect("no thread panics")
    }

    /// Takes subtrees until none is left, and before each tells `recruit` how many still wait.
    fn work(&self, subtrees: &Subtrees, recruit: &dyn Fn(usize)) {
        let batched = self.tools.tables().and_then(|tables| batched::explorer(self, tables));
        let mut explorer = batched.unwrap_or_else(|| Box::new(in_place::InPlace::new(self)));
        let mut watch =
            Watch { iteration: self, subtrees, index: 0, nodes: 0, stride: self.meter.stride() };
        let mut moves = Vec::new();
        loop {
            watch.index = subtrees.next.fetch_add(1, Relaxed);
            let prefix = subtrees.prefixes.get(watch.index).filter(|_| !watch.is_overtaken());
            let Some(prefix) = prefix else { break };
            recruit(subtrees.prefixes.len().saturating_sub(subtrees.next.load(Relaxed)));
            moves.clear();
            moves.extend(prefix.moves());
            match explorer.explore(&moves, &mut watch) {
                Ok(None) => {}
                outcome => subtrees.end(watch.index, outcome),
            }
        }
        self.meter.record(watch.nodes);
        let _ = (self.on_work)(watch.nodes);
    }
}

struct Subtrees {
    prefixes: Vec<prefixes::Prefix>,
    next: AtomicUsize,
    /// The first subtree that ended in a solution or a halt. Those after it no longer matter.
    first_end: AtomicUsize,
    /// How that subtree ended.
    outcome: Mutex<Explored>,
}

impl Subtrees {
    fn end(&self, index: usize, outcome: Explored) {
        let mut first = self.outcome.lock().expect("no thread panics");
        if index < self.first_end.fetch_min(index, Relaxed) {
            *first = outcome;
        }
    }
}

/// Counts one thread's nodes, and now and then looks whether it should stop.
struct Watch<'a> {
    iteration: &'a Iteration<'a>,
    subtrees: &'a Subtrees,
    index: usize,
    nodes: u64,
    stride: u64,
}

impl Watch<'_> {
    #[inline]
    fn count(&mut self, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes < self.stride { Ok(()) } else { self.settle() }
    }

    /// How many more nodes may be generated before the next look.
    fn room(&self) -> u64 {
        self.stride.saturating_sub(self.nodes)
    }

    #[cold]
    fn settle(&mut self) -> Result<(), Halt> {
        let (nodes, meter) = (std::mem::take(&mut self.nodes), self.iteration.meter);
        meter.spend(nodes)?;
        self.stride = meter.stride();
        (self.iteration.on_work)(nodes)?;
        // Any halt will do: `Subtrees::end` keeps only the first subtree's.
        if self.is_overtaken() { Err(Halt::Paused) } else { Ok(()) }
    }

    fn is_overtaken(&self) -> bool {
        self.subtrees.first_end.load(Relaxed) < self.index
    }
}
