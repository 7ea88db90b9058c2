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
mod tailor;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::Limit;
use crate::engine::classic::heuristic::PdbHeuristic;
use crate::engine::classic::pdb::{LookupCache, PdbCollection};
use crate::engine::{Interrupt, Pass, Receiver};
use crate::puzzle::{Direction, Labels, Solution};
use crate::tables::Reserved;

pub(crate) use heuristics::Heuristics;
use in_place::InPlace;
pub use shard::Shard;
pub(crate) use tailor::tailored;

/// A smaller iteration meets too few entries twice for a lookup cache to pay.
const CACHE_NODES: u64 = 300_000;
/// One thread's lookup cache misses too often below this size, and gains little above it.
const CACHE_BYTES: RangeInclusive<u64> = 2 << 20..=32 << 20;

/// The alphabetically first solution within the bound, of all or of those in one `shard`.
pub(crate) fn first_solution(
    labels: &Labels,
    pass: Pass<'_, Labels>,
    shard: Option<Shard>,
) -> Result<Option<Solution>, Interrupt> {
    let reserved = reserve_lookup_caches(&pass)?;
    let cache_bytes =
        reserved.as_deref().map_or(0, |all| all / pass.tables.settings.threads as u64);
    Ok(Iteration { labels, pass, shard, cache_bytes }.run()?.map(Solution::from))
}

/// Gives every solution within the bound to `receive`, in alphabetical order, until it breaks.
pub(crate) fn all_solutions(
    labels: &Labels,
    pass: Pass<'_, Labels>,
    receive: &mut Receiver<'_>,
) -> Result<(), Interrupt> {
    // The pruner lets only one of any two equivalent sequences through.
    let heuristics = &Heuristics { pruner: None, ..pass.heuristics.clone() };
    let (pass, subtrees) = (Pass { heuristics, ..pass }, &Subtrees::new(Vec::new()));
    let iteration = &Iteration { labels, pass, shard: None, cache_bytes: 0 };
    let (pdbs, mut counter) = (iteration.pdbs(|_| true), NodeCounter::new(iteration, subtrees));
    let mut search = iteration.in_place(pdbs.as_ref());
    let mut found = search.search_subtree(&[], &mut counter)?;
    while found.is_some_and(|moves| receive(moves.into()).is_continue()) {
        found = search.search_on(&mut counter)?;
    }
    iteration.pass.meter.record(counter.nodes);
    Ok(())
}

/// Sets memory aside for every thread's lookup cache, if the iteration will be the faster for it.
fn reserve_lookup_caches(pass: &Pass<'_, Labels>) -> Result<Option<Reserved>, Limit> {
    // With two lookups a move, the tables themselves are as quick.
    let pays = |(pdbs, _): (&PdbCollection, _)| pdbs.layers() > 2 && LookupCache::suits(pdbs);
    if pass.expected_nodes < CACHE_NODES || !pass.heuristics.tables().is_some_and(pays) {
        return Ok(None);
    }
    let (mut store, threads) =
        (pass.tables.store(pass.meter)?, pass.tables.settings.threads as u64);
    let each =
        (store.spare_memory() / threads).min(8 * pass.expected_nodes).min(*CACHE_BYTES.end());
    Ok(CACHE_BYTES.contains(&each).then(|| store.reserve(each * threads)))
}

/// A search of all move sequences that may reach the goal within the bound.
struct Iteration<'a> {
    labels: &'a Labels,
    pass: Pass<'a, Labels>,
    shard: Option<Shard>,
    /// The memory that each thread may spend on a lookup cache, if any.
    cache_bytes: u64,
}

/// What a subtree gave: a whole solution, or none, unless it was stopped.
type SubtreeResult = Result<Option<Vec<Direction>>, Interrupt>;

/// Searches subtrees for their alphabetically first solution within the iteration's bound.
trait SubtreeSearch {
    fn search_subtree(
        &mut self,
        prefix: &[Direction],
        counter: &mut NodeCounter<'_>,
    ) -> SubtreeResult;
}

/// A search that can go on past a solution.
trait ResumableSearch: SubtreeSearch {
    /// The next solution in the whole tree, after the one that was found last.
    fn search_on(&mut self, counter: &mut NodeCounter<'_>) -> SubtreeResult;
}

impl Iteration<'_> {
    /// The alphabetically first solution within the bound, provided that none is shorter.
    fn run(&self) -> SubtreeResult {
        let subtrees = Subtrees::new(prefixes::for_iteration(self));
        if subtrees.prefixes.len() <= 1 {
            self.work(&subtrees, &|_| {});
        } else {
            self.pass.idle_workers.share(|recruit| self.work(&subtrees, recruit));
        }
        subtrees.outcome.into_inner().expect("no thread panics")
    }

    /// The plain evaluator of the tables, if they are `wanted`.
    fn pdbs(&self, wanted: impl Fn(&PdbCollection) -> bool) -> Option<PdbHeuristic> {
        let pdbs = self.pass.heuristics.collection.clone().filter(|pdbs| wanted(pdbs))?;
        PdbHeuristic::new(self.labels, pdbs)
    }

    /// The plain search, with the strongest heuristic at hand.
    fn in_place<'a>(&'a self, pdbs: Option<&'a PdbHeuristic>) -> Box<dyn ResumableSearch + 'a> {
        let Heuristics { transport, sparse, .. } = self.pass.heuristics;
        match (pdbs, sparse) {
            (Some(pdbs), _) => Box::new(InPlace::new(self, pdbs)),
            (_, Some(sparse)) => Box::new(InPlace::new(self, &**sparse)),
            _ => Box::new(InPlace::new(self, &**transport)),
        }
    }

    /// Takes subtrees until none is left, and before each tells `recruit` how many still wait.
    fn work(&self, subtrees: &Subtrees, recruit: &dyn Fn(usize)) {
        let exact = self.pdbs(|pdbs| pdbs.exact().is_some());
        let batched =
            self.pass.heuristics.tables().and_then(|it| batched::subtree_search(self, it));
        let mut subtree_search = batched.unwrap_or_else(|| self.in_place(exact.as_ref()));
        let mut counter = NodeCounter::new(self, subtrees);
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
        self.pass.meter.record(counter.nodes);
        (self.pass.count)(counter.nodes);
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
    fn new(prefixes: Vec<prefixes::Prefix>) -> Self {
        Self { prefixes, next: 0.into(), first_end: usize::MAX.into(), outcome: Ok(None).into() }
    }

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

impl<'a> NodeCounter<'a> {
    fn new(iteration: &'a Iteration<'a>, subtrees: &'a Subtrees) -> Self {
        Self { iteration, subtrees, index: 0, nodes: 0, stride: iteration.pass.meter.stride() }
    }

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
        let (nodes, meter) = (std::mem::take(&mut self.nodes), self.iteration.pass.meter);
        meter.spend(nodes)?;
        self.stride = meter.stride();
        (self.iteration.pass.count)(nodes);
        (self.iteration.pass.check)()?;
        // Any interrupt will do: `Subtrees::end` keeps only the first subtree's.
        if self.is_overtaken() { Err(Interrupt::Paused) } else { Ok(()) }
    }

    fn is_overtaken(&self) -> bool {
        self.subtrees.first_end.load(Relaxed) < self.index
    }
}
