//! Proves a shortest solution: by lookup where a table is exact, and otherwise by deepening.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Job;
use super::pace::{Omen, Pace};
use super::workshop::{Desk, OVERHEAD, Outlook, nanoseconds_a_node, spare_memory};
use crate::binary::{self, State};
use crate::budget::Limit;
use crate::puzzle::{Label, Labels, Move, blank_of};
use crate::search::tuned::{Halt, Iteration, Tools};
use crate::search::{Algorithm, Answer, Shard, Status};
use crate::table::{Guide, MAX_CELLS, Need, Pruner, Recall};

/// A smaller iteration meets too few entries twice for a recall to pay.
const RECALL_NODES: u64 = 300_000;
/// One thread's recall misses too often below this size, and gains little above it.
const RECALL_BYTES: RangeInclusive<u64> = 2 << 20..=32 << 20;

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
        Answer::new(status, moves, Tools::free(self.labels).free_bound(self.labels), self.meter)
    }

    /// Raises `bound` until it has a solution or passes `most`, with ever better tools.
    pub(super) fn deepen(
        self,
        bound: &mut u64,
        most: u64,
        shard: Option<Shard>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Job { solver, labels, meter, .. } = self;
        let desk = solver.workshop.desk(labels);
        let (mut tools, mut height) = desk.fitted();
        let (mut pace, mut is_measured) = (Pace::default(), false);
        let omen = Omen::new(labels, &tools);
        let fixed_pruner = shard.map(|_| self.shard_pruner()).transpose()?.flatten();
        loop {
            if let Some(moves) = self.look_up(&tools).filter(|_| shard.is_none()) {
                return Ok(Some(moves));
            }
            if !std::mem::replace(&mut is_measured, true) {
                *bound = tools.lower_bound(labels).max(*bound);
            }
            if *bound > most {
                return Ok(None);
            }
            let outlook = self.outlook(
                pace.expected_nodes() as f64 / 2.0 * nanoseconds_a_node(&tools) as f64 * 1e-9,
            );
            let (better, new_height) = solver.workshop.tools(&desk, labels, outlook, meter)?;
            if new_height != height {
                (tools, height) = (better, new_height);
                *bound = tools.lower_bound(labels).max(*bound);
                pace.restart();
                continue;
            }
            if shard.is_some() {
                tools.pruner.clone_from(&fixed_pruner);
            }
            let before = meter.nodes();
            match self.iterate(&desk, (&tools, height), *bound, shard, pace, &omen) {
                Ok(None) => {
                    pace.record(meter.nodes() - before);
                    *bound += 2;
                }
                Ok(moves) => return Ok(moves),
                Err(Halt::Paused) => {}
                Err(Halt::Limit(limit)) => return Err(limit),
            }
        }
    }

    fn shard_pruner(self) -> Result<Option<Arc<Pruner>>, Limit> {
        let shape = self.labels.shape;
        let Some(depth) = Shard::pruning(shape) else { return Ok(None) };
        let mut store = self.solver.workshop.wait_for_store(self.meter)?;
        let needed =
            store.price([Need::Pruner(shape, depth)].into_iter()).bytes + store.bytes_in_use();
        if needed > self.meter.budget().memory_limit().max(OVERHEAD) {
            return Err(Limit::Memory);
        }
        store.pruner(shape, depth, self.meter).map(Some)
    }

    /// One iteration, which pauses as soon as better tools have been earned.
    fn iterate(
        self,
        desk: &Desk,
        (tools, height): (&Tools, usize),
        bound: u64,
        shard: Option<Shard>,
        pace: Pace,
        omen: &Omen,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let Job { solver, labels, meter, crew, .. } = self;
        let before = meter.nodes();
        let on_work = |nodes| {
            desk.record(nodes, tools);
            let done = meter.nodes() - before;
            meter.report_search(bound, pace.fraction(done));
            if shard.is_none() {
                omen.consult(pace, done, bound, meter);
            }
            match solver.workshop.earned(desk, height, labels, self.outlook(0.0), meter)? {
                Some(_) => Err(Halt::Paused),
                None => Ok(()),
            }
        };
        let expected_nodes = pace.expected_nodes();
        let reserved = self.reserve_for_recall(tools, expected_nodes)?;
        let recall_bytes = reserved.as_deref().map_or(0, |all| all / solver.threads as u64);
        let on_work = &on_work;
        Iteration {
            labels,
            tools,
            bound,
            shard,
            expected_nodes,
            recall_bytes,
            crew,
            meter,
            on_work,
        }
        .run()
    }

    /// Sets memory aside for every thread's recall, if the iteration will be the faster for it.
    fn reserve_for_recall(self, tools: &Tools, nodes: u64) -> Result<Option<Arc<u64>>, Limit> {
        // With two lookups a move, the tables themselves are as quick.
        let pays = |(guide, _): (&Guide, _)| guide.layers() > 2 && Recall::suits(guide);
        if nodes < RECALL_NODES || !tools.tables().is_some_and(pays) {
            return Ok(None);
        }
        let mut store = self.solver.workshop.wait_for_store(self.meter)?;
        let room = spare_memory(&store, self.meter);
        let threads = self.solver.threads as u64;
        let each = (room / threads).min(8 * nodes).min(*RECALL_BYTES.end());
        Ok(RECALL_BYTES.contains(&each).then(|| store.reserve(each * threads)))
    }

    pub(super) fn outlook(self, seconds: f64) -> Outlook {
        Outlook { seconds, boards_ahead: self.boards_ahead, threads: self.solver.threads }
    }

    /// The solution from an exact table, if `tools` have one.
    pub(super) fn look_up(self, tools: &Tools) -> Option<Vec<Move>> {
        let (moves, reads) = tools.guide.as_ref()?.descend(&self.labels.start)?;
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
