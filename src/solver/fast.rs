//! A short solution of any board, soon: reduction down to 5×5, then beam search with tables.
//!
//! A brief optimal search goes first. It settles easy boards, and proves the lower bound.

use std::time::Duration;

use super::Job;
use super::optimal::without_search;
use super::tables::OVERHEAD;
use crate::budget::{Budget, Limit, Meter};
use crate::puzzle::{Labels, Move};
use crate::search::beam::{BYTES_A_BOARD, Beam};
use crate::search::ida::Heuristics;
use crate::search::reduction::Reduction;
use crate::search::{Answer, Status};

/// Boards with a longer side are reduced until none is longer than [`REST_SIDE`].
const BEAM_SIDE: usize = 6;
const REST_SIDE: usize = 5;
/// A wider beam gains more than further partitions do, in the same time.
const BEAM_PARTITIONS: usize = 2;

// Effort is counted in seconds, but spent by these rough rates, so that runs repeat.
const PROOF_NODES_A_SECOND: f64 = 5e5;
const BEAM_NODES_A_SECOND: f64 = 6e6;
const REDUCTION_MOVES_A_SECOND: f64 = 8e6;

/// How hard to try.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// For the solution that stands in when an optimal search hits a limit.
    Fallback,
    Usual,
    /// Until the time limit, which was this many seconds away.
    Timed(f64),
}

impl Effort {
    fn seconds(self) -> f64 {
        match self {
            Self::Fallback => 0.02,
            Self::Usual => 1.0,
            Self::Timed(seconds) => seconds,
        }
    }
}

/// A solution in two pieces: a reduction, and the best ending so far for the puzzle it leaves.
struct Incumbent {
    opening: Vec<Move>,
    rest: Labels,
    ending: Vec<Move>,
}

impl Job<'_> {
    pub(super) fn fast(self) -> Answer {
        let timed = |left: Duration| Effort::Timed(left.as_secs_f64());
        let effort = self.meter.time_left().map_or(Effort::Usual, timed);
        let mut bound = 0;
        let shortest = without_search(self.labels).or_else(|| {
            let nodes = (effort.seconds() * PROOF_NODES_A_SECOND) as u64;
            let nodes = nodes.min(self.meter.budget().node_limit().unwrap_or(u64::MAX) / 2);
            // So brief a search pays for few tables, however many boards are to come.
            let job = Job { boards_ahead: 0, ..self };
            job.prove_within(&self.meter.budget().clone().nodes(nodes), &mut bound)
        });
        if let Some(moves) = shortest {
            let length = moves.len() as u64;
            return Answer::new(Status::Solved, Some(moves), length, self.meter);
        }
        let (moves, stopped) = self.short_solution(&mut bound, effort);
        let status = stopped.map_or(Status::Solved, Status::Limit);
        let mut answer = self.with_fallback(Answer::new(status, moves, bound, self.meter));
        // Here the limits only say how long to go on improving.
        if answer.moves.is_some() && stopped != Some(Limit::Cancelled) {
            answer.status = Status::Solved;
        }
        answer
    }

    /// Adds a quick solution to an answer whose search hit a limit. It builds no tables.
    pub(super) fn with_fallback(self, mut answer: Answer) -> Answer {
        if matches!(answer.status, Status::Limit(_)) && answer.moves.is_none() {
            let grace = Budget::new().memory(self.meter.budget().memory_limit());
            let job = Job { meter: &Meter::start(&grace, None), ..self };
            answer.moves = job.short_solution(&mut 0, Effort::Fallback).0;
            answer.elapsed = self.meter.elapsed();
        }
        answer
    }

    /// An optimal search on a budget of its own, whose nodes count here too.
    fn prove_within(self, budget: &Budget, bound: &mut u64) -> Option<Vec<Move>> {
        let meter = Meter::start(budget, self.solver.observer.as_deref());
        let moves = Job { meter: &meter, ..self }.deepen(bound, u64::MAX, None);
        self.meter.record(meter.nodes());
        moves.ok().flatten()
    }

    /// The best solution that `effort` finds, and the limit that cut the work short, if any.
    fn short_solution(self, bound: &mut u64, effort: Effort) -> (Option<Vec<Move>>, Option<Limit>) {
        let shape = self.labels.shape;
        if shape.cells() == 4 {
            return (self.prove_within(&Budget::new(), bound), None);
        }
        let is_whole = shape.rows().max(shape.cols()) <= BEAM_SIDE;
        let seconds = effort.seconds() / if is_whole { 1.0 } else { 3.0 };
        let mut incumbent = match self.reduce(if is_whole { 0.0 } else { seconds }) {
            Ok(incumbent) => incumbent,
            Err(limit) => return (None, Some(limit)),
        };
        if is_whole {
            incumbent.opening.append(&mut incumbent.ending);
            incumbent = Incumbent {
                opening: Vec::new(),
                rest: self.labels.clone(),
                ending: incumbent.opening,
            };
        }
        let job = Job { labels: &incumbent.rest, ..self };
        let mut bound_of_rest = 0;
        let bound = if is_whole { bound } else { &mut bound_of_rest };
        let stopped = job.shorten(&mut incumbent.ending, bound, effort, seconds).err();
        incumbent.opening.extend(incumbent.ending);
        (Some(incumbent.opening), stopped)
    }

    /// The best of the reductions that `seconds` pay for, and at least one.
    fn reduce(self, seconds: f64) -> Result<Incumbent, Limit> {
        let (shape, meter) = (self.labels.shape, self.meter);
        let likely_moves = (3 * shape.cells() * (shape.rows() + shape.cols()) / 2) as u64;
        if OVERHEAD / 2 + 2 * likely_moves > meter.budget().memory_limit().max(OVERHEAD) {
            return Err(meter.refuse_memory(OVERHEAD / 2 + 2 * likely_moves));
        }
        let attempt = |variant: u64| -> Result<Incumbent, Limit> {
            let mut reduction =
                Reduction::new(self.labels, variant.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            reduction.shrink_to(REST_SIDE, meter)?;
            let rest = reduction.rest();
            let ending = Reduction::new(&rest, 0).finish(meter)?;
            Ok(Incumbent { opening: reduction.into_moves(), rest, ending })
        };
        // The beam will about halve the plain ending.
        let promise = |incumbent: &Incumbent| 2 * incumbent.opening.len() + incumbent.ending.len();
        let tries = (seconds * REDUCTION_MOVES_A_SECOND) as u64 / (likely_moves + 3000);
        let others = (1..tries).map_while(|variant| attempt(variant).ok());
        let first = attempt(0)?;
        Ok(others.fold(first, |best, next| std::cmp::min_by_key(best, next, promise)))
    }

    /// Replaces `moves` by ever shorter solutions, from beams as wide as `seconds` pay for.
    fn shorten(
        self,
        moves: &mut Vec<Move>,
        bound: &mut u64,
        effort: Effort,
        seconds: f64,
    ) -> Result<(), Limit> {
        let (meter, start) = (self.meter, &self.labels.start);
        let heuristics = self.beam_heuristics(effort, seconds)?;
        if let Some(shortest) = self.look_up(&heuristics) {
            (*bound, *moves) = (shortest.len() as u64, shortest);
        }
        *bound = heuristics.lower_bound(self.labels).max(*bound);
        let Some((collection, pruner)) = heuristics.tables() else { return Ok(()) };
        let widest = self.room(effort)? / BYTES_A_BOARD;
        let (mut width, mut is_last) = (64, false);
        while moves.len() as u64 > *bound && width <= widest {
            let (longest, nodes, started) = (moves.len() - 1, meter.nodes(), meter.elapsed());
            if let Some(shorter) =
                (Beam { start, collection, pruner, width: width as usize, longest, meter }).run()?
            {
                *moves = shorter;
            }
            meter.report_search(*bound, None);
            // How many times as much work as that beam's is still to be had.
            let ample = match meter.time_left() {
                Some(left) => 0.6 * left.div_duration_f64(meter.elapsed() - started),
                None => seconds * BEAM_NODES_A_SECOND / (meter.nodes() - nodes).max(1) as f64,
            };
            // A long way off, a trial at a twentieth measures the rate and tightens `longest`.
            let wider = ((width as f64 * if ample > 100.0 { ample / 20.0 } else { ample }) as u64)
                .min(widest);
            if is_last || 2 * wider < 3 * width {
                break;
            }
            (width, is_last) = (wider, ample <= 100.0);
        }
        Ok(())
    }

    /// The best tables for a beam that the batch's effort pays for.
    fn beam_heuristics(self, effort: Effort, seconds: f64) -> Result<Heuristics, Limit> {
        let Job { solver, labels, meter, .. } = self;
        if effort == Effort::Fallback {
            return Ok(solver.tables.goal(labels).current().0);
        }
        let time_left = meter.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
        let affordable = (1.5 * seconds * (1 + self.boards_ahead) as f64).min(time_left / 3.0);
        let strongest = solver.tables.strongest(labels, meter, |tier, cost| {
            tier.partitions() <= BEAM_PARTITIONS && cost.seconds <= affordable
        })?;
        Ok(strongest.map_or_else(|| Heuristics::without_tables(labels), |(found, _)| found))
    }

    /// The memory for one beam, while each thread may have one.
    fn room(self, effort: Effort) -> Result<u64, Limit> {
        // A fallback must not wait for another thread's build, and its beam is narrow.
        if effort == Effort::Fallback {
            return Ok(OVERHEAD / 4);
        }
        let store = self.solver.tables.store(self.meter)?;
        Ok(store.spare_memory() / self.solver.thread_count() as u64)
    }
}
