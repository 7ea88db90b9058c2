//! Proves a shortest solution: by lookup where a table is exact, and otherwise by deepening.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Job;
use super::growth::{IntractabilityWarning, IterationGrowth};
use super::tables::{GoalState, OVERHEAD, Reserved, TableSpec, WorkEstimate, nanoseconds_a_node};
use crate::binary::{self, State};
use crate::budget::Limit;
use crate::pdb::{LookupCache, MAX_CELLS, PdbCollection};
use crate::pruning::Pruner;
use crate::puzzle::{Label, Labels, Move, blank_of};
use crate::search::ida::{Heuristics, Interrupt, Iteration};
use crate::search::{Algorithm, Answer, Shard, Status};

/// A smaller iteration meets too few entries twice for a lookup cache to pay.
const CACHE_NODES: u64 = 300_000;
/// One thread's lookup cache misses too often below this size, and gains little above it.
const CACHE_BYTES: RangeInclusive<u64> = 2 << 20..=32 << 20;

impl Job<'_> {
    /// The alphabetically first shortest solution, if it has at most `most` moves.
    pub(super) fn shortest(self, most: u64) -> Answer {
        let mut bound = 0;
        let found = match without_search(self.labels) {
            Some(moves) => Ok(Some(moves)),
            None if has_few_states(self.labels) => return self.breadth_first(most),
            None => self.deepen(&mut bound, most, None),
        };
        match found {
            Ok(Some(moves)) => {
                let length = moves.len() as u64;
                let status = if length <= most { Status::Solved } else { Status::TooFar };
                Answer::new(status, (length <= most).then_some(moves), length, self.meter)
            }
            Ok(None) => Answer::new(Status::TooFar, None, bound, self.meter),
            Err(limit) => Answer::new(Status::Limit(limit), None, bound, self.meter),
        }
    }

    fn breadth_first(self, most: u64) -> Answer {
        match self.solver.problem(self.labels, Some(most), self.meter) {
            Ok(problem) => problem.blind(Algorithm::Bfs).answer,
            Err(limit) => Answer::new(Status::Limit(limit), None, 0, self.meter),
        }
    }

    /// The best solution in one shard. What a shard proves of its share bounds nothing else.
    pub(super) fn in_shard(self, most: u64, shard: Shard) -> Answer {
        let shape = self.labels.shape;
        // No shortest solution is this long, and a share of a tiny board may hold no solution.
        let longest = 6 * (shape.cells() * (shape.rows() + shape.cols())) as u64;
        let (status, moves) = match self.deepen(&mut 0, most.min(longest), Some(shard)) {
            Ok(None) => (Status::NotInShard, None),
            Ok(moves) => (Status::Solved, moves),
            Err(limit) => (Status::Limit(limit), None),
        };
        Answer::new(
            status,
            moves,
            Heuristics::without_tables(self.labels).conflict_bound(self.labels),
            self.meter,
        )
    }

    /// Raises `bound` until it has a solution or passes `most`, with ever stronger tiers.
    pub(super) fn deepen(
        self,
        bound: &mut u64,
        most: u64,
        shard: Option<Shard>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Job { solver, labels, meter, .. } = self;
        let goal = solver.tables.goal(labels);
        let (mut heuristics, mut tier) = goal.current();
        let (mut growth, mut is_measured) = (IterationGrowth::default(), false);
        let warning = IntractabilityWarning::new(labels, &heuristics);
        let fixed_pruner = shard.map(|_| self.shard_pruner()).transpose()?.flatten();
        loop {
            if let Some(moves) = self.look_up(&heuristics).filter(|_| shard.is_none()) {
                return Ok(Some(moves));
            }
            if !std::mem::replace(&mut is_measured, true) {
                *bound = heuristics.lower_bound(labels).max(*bound);
            }
            if *bound > most {
                return Ok(None);
            }
            let work_estimate = self.work_estimate(
                growth.expected_nodes() as f64 / 2.0
                    * nanoseconds_a_node(&heuristics) as f64
                    * 1e-9,
            );
            let (better, new_tier) = solver.tables.upgrade(&goal, labels, work_estimate, meter)?;
            if new_tier != tier {
                (heuristics, tier) = (better, new_tier);
                *bound = heuristics.lower_bound(labels).max(*bound);
                growth.restart();
                continue;
            }
            if shard.is_some() {
                heuristics.pruner.clone_from(&fixed_pruner);
            }
            let before = meter.nodes();
            match self.iterate(&goal, (&heuristics, tier), *bound, shard, growth, &warning) {
                Ok(None) => {
                    growth.record(meter.nodes() - before);
                    *bound += 2;
                }
                Ok(moves) => return Ok(moves),
                Err(Interrupt::Paused) => {}
                Err(Interrupt::Limit(limit)) => return Err(limit),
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

    /// One iteration, which pauses as soon as a stronger tier is due.
    fn iterate(
        self,
        goal: &GoalState,
        (heuristics, tier): (&Heuristics, usize),
        bound: u64,
        shard: Option<Shard>,
        growth: IterationGrowth,
        warning: &IntractabilityWarning,
    ) -> Result<Option<Vec<Move>>, Interrupt> {
        let Job { solver, labels, meter, idle_workers, .. } = self;
        let before = meter.nodes();
        let on_work = |nodes| {
            goal.record(nodes, heuristics);
            let done = meter.nodes() - before;
            meter.report_search(bound, growth.fraction(done));
            if shard.is_none() {
                warning.check(growth, done, bound, meter);
            }
            match solver.tables.is_upgrade_due(
                goal,
                tier,
                labels,
                self.work_estimate(0.0),
                meter,
            )? {
                true => Err(Interrupt::Paused),
                false => Ok(()),
            }
        };
        let expected_nodes = growth.expected_nodes();
        let reserved = self.reserve_lookup_caches(heuristics, expected_nodes)?;
        let cache_bytes = reserved.as_deref().map_or(0, |all| all / solver.thread_count() as u64);
        let on_work = &on_work;
        Iteration {
            labels,
            heuristics,
            bound,
            shard,
            expected_nodes,
            cache_bytes,
            idle_workers,
            meter,
            on_work,
        }
        .run()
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

    pub(super) fn work_estimate(self, seconds: f64) -> WorkEstimate {
        WorkEstimate { seconds, boards_ahead: self.boards_ahead }
    }

    /// The solution from an exact table, if `heuristics` have one.
    pub(super) fn look_up(self, heuristics: &Heuristics) -> Option<Vec<Move>> {
        let (moves, reads) = heuristics.collection.as_ref()?.descend(&self.labels.start)?;
        self.meter.record(reads);
        Some(moves)
    }
}

/// Whether a board too large for tables has so few arrangements that a search can list them.
/// With nearly all tiles equal, bounds say little and IDA* would meet each board endlessly often.
fn has_few_states(labels: &Labels) -> bool {
    const MOST_CELLS_STORED: f64 = 1e9;
    let cells = labels.shape.cells();
    if cells <= MAX_CELLS {
        return false;
    }
    let (mut seen, mut states) = (vec![0.0; labels.kinds()], 1.0);
    for (placed, &label) in (1..).map(f64::from).zip(&labels.goal) {
        seen[usize::from(label)] += 1.0;
        states *= placed / seen[usize::from(label)];
    }
    states * cells as f64 <= MOST_CELLS_STORED
}

/// The solution, where the built-in table has it or a single line leaves no choice.
pub(super) fn without_search(labels: &Labels) -> Option<Vec<Move>> {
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
