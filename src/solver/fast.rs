//! A short solution of any board, soon: reduction down to 5×5, then beam search with tables.
//!
//! A brief optimal search goes first. It settles easy boards, and proves the lower bound.

use std::time::Duration;

use super::Job;
use super::optimal::without_search;
use super::workshop::{OVERHEAD, nanoseconds_a_node};
use crate::budget::{Budget, Limit, Meter};
use crate::puzzle::Move;
use crate::search::beam::{BYTES_A_BOARD, Beam};
use crate::search::reduction::Reduction;
use crate::search::tuned::Tools;
use crate::search::{Answer, Status};

/// Boards with a longer side are reduced until none is longer than [`REST_SIDE`].
const BEAM_SIDE: usize = 6;
const REST_SIDE: usize = 5;
/// The seconds of work on a board when no time limit says otherwise.
const USUAL_EFFORT: f64 = 0.8;
/// The seconds of work on the solution that stands in when an optimal search hits a limit.
const FALLBACK_EFFORT: f64 = 0.02;

impl Job<'_> {
    pub(super) fn fast(self) -> Answer {
        let time_left = self.meter.time_left();
        let effort = time_left.map_or(USUAL_EFFORT, |left| left.as_secs_f64());
        let mut bound = 0;
        let mut best = without_search(self.labels);
        if best.is_none() {
            let nodes = self.meter.budget().node_limit().unwrap_or(u64::MAX) / 2;
            let brief = self.meter.budget().clone().nodes(nodes.min((effort * 2e6) as u64));
            best = self.apart(&brief, |job| job.deepen(&mut bound, u64::MAX, None)).ok().flatten();
        }
        if let Some(moves) = best {
            let length = moves.len() as u64;
            return Answer::new(Status::Solved, Some(moves), length, self.meter);
        }
        let status = match self.shorten(&mut best, &mut bound, effort, true) {
            // Here the limits only say how long to go on improving.
            Ok(()) | Err(Limit::Time | Limit::Nodes) if best.is_some() => Status::Solved,
            outcome => Status::Limit(outcome.err().unwrap_or(Limit::Memory)),
        };
        Answer::new(status, best, bound, self.meter)
    }

    /// Adds a quick solution to an answer whose search hit a limit. It builds no tables.
    pub(super) fn with_fallback(self, mut answer: Answer) -> Answer {
        if matches!(answer.status, Status::Limit(_)) {
            let memory = self.meter.budget().memory_limit();
            let grace = Budget::new().memory(memory).time(Duration::from_secs(1));
            let job = Job { meter: &Meter::start(&grace, None), ..self };
            let _ = job.shorten(&mut answer.moves, &mut 0, FALLBACK_EFFORT, false);
            answer.elapsed = self.meter.elapsed();
        }
        answer
    }

    /// Does `work` on a budget of its own, and counts its nodes here too.
    fn apart<T>(self, budget: &Budget, work: impl FnOnce(Job<'_>) -> T) -> T {
        let meter = Meter::start(budget, self.solver.observer.as_deref());
        let outcome = work(Job { meter: &meter, ..self });
        self.meter.record(meter.nodes());
        outcome
    }

    /// Puts ever shorter solutions in `best`, for about `effort` seconds.
    fn shorten(
        self,
        best: &mut Option<Vec<Move>>,
        bound: &mut u64,
        effort: f64,
        may_build: bool,
    ) -> Result<(), Limit> {
        let shape = self.labels.shape;
        if shape.cells() == 4 {
            let unlimited = Budget::new();
            *best = self.apart(&unlimited, |job| job.deepen(bound, u64::MAX, None))?;
            return Ok(());
        }
        let is_whole = shape.rows().max(shape.cols()) <= BEAM_SIDE;
        let (mut moves, rest, ending) = self.reduce(effort / if is_whole { 100.0 } else { 2.0 })?;
        let before = moves.len();
        moves.extend(ending);
        let moves = best.insert(moves);

        let (labels, before, effort) =
            if is_whole { (self.labels, 0, effort) } else { (&rest, before, effort / 2.0) };
        let job = Job { labels, ..self };
        let desk = self.solver.workshop.desk(labels);
        let tools = match may_build {
            true => {
                self.solver.workshop.tools(&desk, labels, job.outlook(2.0 * effort), self.meter)?.0
            }
            false => desk.tools(),
        };
        if is_whole {
            *bound = tools.lower_bound(labels).max(*bound);
        }
        if let Some(ending) = job.look_up(&tools) {
            moves.splice(before.., ending);
            return Ok(());
        }
        job.widen(&tools, moves, before, if is_whole { *bound } else { 0 }, effort)
    }

    /// The best of the reductions that `effort` pays for: its moves, the puzzle that they
    /// leave, and a plain solution of that.
    fn reduce(self, effort: f64) -> Result<(Vec<Move>, crate::puzzle::Labels, Vec<Move>), Limit> {
        let (shape, meter) = (self.labels.shape, self.meter);
        let likely_moves = (2 * shape.cells() * (shape.rows() + shape.cols())) as u64;
        if OVERHEAD / 2 + 2 * likely_moves > meter.budget().memory_limit().max(OVERHEAD) {
            return Err(Limit::Memory);
        }
        let seconds_a_try = likely_moves as f64 * 4e-8 + 1e-4;
        let mut best: Option<(Vec<Move>, _, Vec<Move>)> = None;
        for variant in 0..((effort / seconds_a_try) as u64).max(1) {
            let attempt = || {
                let mut reduction =
                    Reduction::new(self.labels, variant.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                reduction.shrink_to(REST_SIDE, meter)?;
                let rest = reduction.rest();
                let ending = Reduction::new(&rest, 0).finish(meter)?;
                Ok((reduction.into_moves(), rest, ending))
            };
            // The beam will about halve the plain ending.
            let length = |(moves, _, ending): &(Vec<_>, _, Vec<_>)| 2 * moves.len() + ending.len();
            match attempt() {
                Ok(next) if best.as_ref().is_none_or(|best| length(&next) < length(best)) => {
                    best = Some(next)
                }
                Ok(_) => {}
                Err(limit) => return best.ok_or(limit),
            }
        }
        Ok(best.expect("there is at least one try"))
    }

    /// Shortens `moves` from move `before` on, with beams as wide as `effort` pays for.
    fn widen(
        self,
        tools: &Tools,
        moves: &mut Vec<Move>,
        before: usize,
        bound: u64,
        effort: f64,
    ) -> Result<(), Limit> {
        let Some((guide, pruner)) = tools.tables() else { return Ok(()) };
        let meter = self.meter;
        let in_use = OVERHEAD + self.solver.workshop.wait_for_store(meter)?.bytes_in_use();
        let room =
            meter.budget().memory_limit().saturating_sub(in_use) / self.solver.threads as u64;
        let seconds_a_node = 4e-9 * nanoseconds_a_node(tools) as f64;
        let (mut width, mut is_last) = (64, false);
        while (moves.len() - before) as u64 > bound && width as u64 * BYTES_A_BOARD <= room {
            let (longest, nodes, started) =
                (moves.len() - before - 1, meter.nodes(), meter.elapsed());
            let beam = Beam { start: &self.labels.start, guide, pruner, width, longest, meter };
            if let Some(ending) = beam.run()? {
                moves.splice(before.., ending);
            }
            // Without a time limit, nodes stand in for the clock, so that runs repeat.
            let growth = match meter.time_left() {
                Some(left) if effort > FALLBACK_EFFORT => {
                    0.8 * left.div_duration_f64(meter.elapsed() - started)
                }
                _ => effort / ((meter.nodes() - nodes).max(1) as f64 * seconds_a_node),
            };
            let widest = (room / BYTES_A_BOARD).min(1 << 28) as f64;
            let wider =
                (width as f64 * if growth > 100.0 { growth / 20.0 } else { growth }).min(widest);
            if is_last || wider < 1.5 * width as f64 {
                break;
            }
            (width, is_last) = (wider as usize, growth <= 100.0);
        }
        Ok(())
    }
}
