//! Proves a shortest solution: by lookup where a table is exact, and otherwise by deepening.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::engine::Poll;
use super::growth::{IntractabilityWarning, IterationGrowth};
use super::{Job, to_the_end};
use crate::answer::{Answer, Status};
use crate::binary::{self, State};
use crate::budget::Limit;
use crate::engine::classic::heuristic::{IncrementalHeuristic, SparseDistances};
use crate::engine::classic::ida::Shard;
use crate::engine::classic::ida::{Heuristics, Interrupt, Iteration};
use crate::engine::classic::pdb::{LookupCache, PdbCollection};
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::{Label, Labels, Move, blank_of};
use crate::tables::{GoalState, OVERHEAD, Reserved, TableSpec, nanoseconds_a_node};

/// A smaller iteration meets too few entries twice for a lookup cache to pay.
const CACHE_NODES: u64 = 300_000;
/// One thread's lookup cache misses too often below this size, and gains little above it.
const CACHE_BYTES: RangeInclusive<u64> = 2 << 20..=32 << 20;

/// A shard's first moves are fixed, and may lead this much further from the goal and back.
const SHARD_DETOUR: u64 = 32;
/// Roughly what a node of [`SparseDistances`] takes.
const SPARSE_NANOSECONDS: u64 = 40;

/// What stays the same over the iterations of one proof.
struct Deepening<'a> {
    goal: &'a GoalState,
    shard: Option<Shard>,
    /// Only a search that must end in a proof is warned that it will not.
    warning: Option<IntractabilityWarning>,
    poll: &'a Poll<'a>,
}

impl Job<'_> {
    /// Raises `bound` until it has the alphabetically first shortest solution, it passes `most`,
    /// or `poll` stops it.
    pub(super) fn prove(
        self,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        if let Some(moves) = without_search(self.labels) {
            return Ok(Some(moves));
        }
        if !SparseDistances::suit(self.labels) {
            return self.deepen(bound, most, None, poll);
        }
        match self.sparse_distances(bound, (0, most), poll) {
            Ok(distances) => Ok(distances.descend(self.labels)),
            Err(Interrupt::Paused) => Ok(None),
            Err(Interrupt::Limit(limit)) => Err(limit),
        }
    }

    /// Lists the boards up to `depths.0` moves past the start, or `depths.1` from the goal.
    fn sparse_distances(
        self,
        bound: &mut u64,
        depths: (u64, u64),
        poll: &Poll<'_>,
    ) -> Result<SparseDistances, Interrupt> {
        let Job { labels, meter, .. } = self;
        *bound = Heuristics::without_tables(labels).lower_bound(labels);
        let memory = self.solver.search_memory(meter)?;
        let distances = SparseDistances::new(labels, depths, memory, |proven, nodes| {
            *bound = labels.round_to_parity(proven).max(*bound);
            meter.spend(nodes)?;
            meter.report_search(*bound, None);
            if poll(*bound, nodes * SPARSE_NANOSECONDS)? { Err(Interrupt::Paused) } else { Ok(()) }
        })?;
        *bound = labels.round_to_parity(distances.value(&labels.start).into()).max(*bound);
        Ok(distances)
    }

    /// True distances, to `margin` moves past the start, if the goal has few enough arrangements.
    pub(super) fn sparse(
        self,
        margin: u64,
        most: u64,
    ) -> Result<Option<Arc<SparseDistances>>, Limit> {
        if !SparseDistances::suit(self.labels) {
            return Ok(None);
        }
        match self.sparse_distances(&mut 0, (margin, most), &to_the_end) {
            Err(Interrupt::Limit(limit)) => Err(limit),
            listed => Ok(listed.ok().map(Arc::new)),
        }
    }

    pub(super) fn in_shard(self, most: u64, shard: Shard) -> Answer {
        let shape = self.labels.shape;
        // No shortest solution is this long, and a share of a tiny board may hold no solution.
        let longest = shape.diameter_bound();
        let (status, moves) = match self.deepen(&mut 0, most.min(longest), Some(shard), &to_the_end)
        {
            Ok(None) => (Status::NotInShard, None),
            Ok(moves) => (Status::Solved, moves),
            Err(limit) => (Status::Limit(limit), None),
        };
        let bound = Heuristics::without_tables(self.labels).lower_bound(self.labels);
        Answer::new(status, moves, bound, self.meter)
    }

    /// As [`Job::prove`], by IDA* with ever stronger tiers.
    fn deepen(
        self,
        bound: &mut u64,
        most: u64,
        shard: Option<Shard>,
        poll: &Poll<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Job { solver, labels, meter, .. } = self;
        let goal = &*solver.tables.goal(labels);
        let (mut heuristics, mut tier) = goal.current();
        let fixed_pruner = shard.map(|_| self.shard_pruner()).transpose()?.flatten();
        heuristics.sparse = self.sparse(SHARD_DETOUR, most)?;
        let warning = (shard.is_none() && self.needs_proof)
            .then(|| IntractabilityWarning::new(labels, &heuristics));
        let deepening = Deepening { goal, shard, warning, poll };
        let (mut growth, mut is_measured) = (IterationGrowth::default(), false);
        loop {
            if let Some(moves) = self.look_up(&heuristics).filter(|_| shard.is_none()) {
                return Ok(Some(moves));
            }
            if !std::mem::replace(&mut is_measured, true) {
                *bound = heuristics.lower_bound(labels).max(*bound);
            }
            if *bound > most || poll(*bound, 0)? {
                return Ok(None);
            }
            let nanoseconds =
                growth.expected_nodes() as f64 / 2.0 * nanoseconds_a_node(&heuristics) as f64;
            let work = self.work_estimate(nanoseconds * 1e-9);
            let (stronger, new_tier) = solver.tables.upgrade(goal, labels, work, meter)?;
            if new_tier != tier {
                (heuristics, tier, is_measured) = (stronger, new_tier, false);
                growth.restart();
                continue;
            }
            if shard.is_some() {
                heuristics.pruner.clone_from(&fixed_pruner);
            }
            match self.iterate(&deepening, (&heuristics, tier), *bound, growth) {
                (Ok(None), nodes) => {
                    growth.record(nodes);
                    *bound += 2;
                }
                (Ok(moves), _) => return Ok(moves),
                (Err(Interrupt::Paused), _) => {}
                (Err(Interrupt::Limit(limit)), _) => return Err(limit),
            }
        }
    }

    fn shard_pruner(self) -> Result<Option<Arc<Pruner>>, Limit> {
        let shape = self.labels.shape;
        let Some(depth) = Shard::pruning(shape) else { return Ok(None) };
        let mut store = self.solver.tables.store(self.meter)?;
        let needed =
            store.cost([TableSpec::Pruner(shape, depth)].into_iter()).bytes + store.bytes_in_use();
        if needed > self.meter.budget().memory_limit().max(OVERHEAD) {
            return Err(self.meter.refuse_memory(needed));
        }
        store.pruner(shape, depth).map(Some)
    }

    /// One iteration and its nodes. It pauses as soon as a stronger tier is due, or the poll says.
    fn iterate(
        self,
        &Deepening { goal, shard, ref warning, poll }: &Deepening<'_>,
        (heuristics, tier): (&Heuristics, usize),
        bound: u64,
        growth: IterationGrowth,
    ) -> (Result<Option<Vec<Move>>, Interrupt>, u64) {
        let Job { solver, labels, meter, idle_workers, .. } = self;
        let (done, unpolled) = (AtomicU64::new(0), AtomicU64::new(0));
        let count = &|nodes| {
            let nanoseconds = nodes * nanoseconds_a_node(heuristics);
            goal.record(nanoseconds);
            done.fetch_add(nodes, Relaxed);
            unpolled.fetch_add(nanoseconds, Relaxed);
        };
        let check = &|| {
            let done = done.load(Relaxed);
            meter.report_search(bound, growth.fraction(done));
            warning.iter().for_each(|warning| warning.check(growth, done, bound, meter));
            let must_pause = poll(bound, unpolled.swap(0, Relaxed))?
                || solver.tables.is_upgrade_due(
                    goal,
                    tier,
                    labels,
                    self.work_estimate(0.0),
                    meter,
                )?;
            if must_pause { Err(Interrupt::Paused) } else { Ok(()) }
        };
        let expected_nodes = growth.expected_nodes();
        let run = |reserved: Option<Reserved>| {
            let cache_bytes =
                reserved.as_deref().map_or(0, |all| all / solver.thread_count() as u64);
            let iteration = Iteration {
                labels,
                heuristics,
                bound,
                shard,
                expected_nodes,
                cache_bytes,
                idle_workers,
                meter,
                count,
                check,
            };
            iteration.run()
        };
        let reserved = self.reserve_lookup_caches(heuristics, expected_nodes);
        (reserved.map_err(Interrupt::from).and_then(run), done.into_inner())
    }

    /// Sets memory aside for every thread's lookup cache, if the iteration will be the faster for it.
    fn reserve_lookup_caches(
        self,
        heuristics: &Heuristics,
        nodes: u64,
    ) -> Result<Option<Reserved>, Limit> {
        // With two lookups a move, the tables themselves are as quick.
        let pays = |(collection, _): (&PdbCollection, _)| {
            collection.layers() > 2 && LookupCache::suits(collection)
        };
        if nodes < CACHE_NODES || !heuristics.tables().is_some_and(pays) {
            return Ok(None);
        }
        let mut store = self.solver.tables.store(self.meter)?;
        let room = store.spare_memory();
        let threads = self.solver.thread_count() as u64;
        let each = (room / threads).min(8 * nodes).min(*CACHE_BYTES.end());
        Ok(CACHE_BYTES.contains(&each).then(|| store.reserve(each * threads)))
    }

    /// The solution from an exact table, if `heuristics` have one.
    fn look_up(self, heuristics: &Heuristics) -> Option<Vec<Move>> {
        let (moves, reads) = heuristics.collection.as_ref()?.descend(&self.labels.start)?;
        self.meter.record(reads);
        Some(moves)
    }
}

/// The solution, where the built-in table has it or a single line leaves no choice.
fn without_search(labels: &Labels) -> Option<Vec<Move>> {
    let shape = labels.shape;
    if shape.is_line() {
        let (from, to) = (labels.start_blank(), labels.goal_blank());
        let [back, on] =
            if shape.rows() == 1 { [Move::Left, Move::Right] } else { [Move::Up, Move::Down] };
        return Some(vec![if to < from { back } else { on }; from.abs_diff(to)]);
    }
    if shape.rows() != 3 || shape.cols() != 3 || labels.kinds() > 3 {
        return None;
    }
    let state = |cells: &[Label]| {
        let ones = (0..).zip(cells).map(|(cell, &label)| u32::from(label == 2) << cell).sum();
        State::new(blank_of(cells) as u32, ones)
    };
    binary::moves(state(&labels.start), state(&labels.goal))
}
