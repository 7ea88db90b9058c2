//! Proves a shortest solution: by lookup where a table is exact, and otherwise by IDA\* with ever
//! stronger tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::growth::{IntractabilityWarning, IterationGrowth};
use super::{Aim, Job};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::{Engine, Interrupt, Pass, Refinement, UNREACHABLE};
use crate::puzzle::Solution;

/// The time for deciding solvability by search, unless the budget limits time or nodes.
const DECIDING_TIME: Duration = Duration::from_secs(30);
/// A shard's first moves are fixed, and may lead this much further from the goal and back.
const SHARD_DETOUR: u64 = 32;

/// Hears of the bound proven so far, and of the nanoseconds of work since the last call. It says
/// whether the proof may stop.
pub(super) type Poll<'a> = dyn Fn(u64, u64) -> Result<bool, Limit> + Sync + 'a;

/// Runs one shard's share of an iteration.
pub(super) type Sharded<'a, E> = dyn Fn(Pass<'_, E>) -> Result<Option<Solution>, Interrupt> + 'a;

impl<E: Engine> Job<'_, E> {
    /// Any solution, or a proof that there is none, where no rule decides which.
    pub(super) fn decide(self) -> Answer {
        let budget = self.meter.budget().clone().or_time(DECIDING_TIME).without_fallback();
        let meter = &Meter::start(&budget, self.solver.observer.as_deref());
        let answer =
            Job { meter, is_undecided: false, ..self }.anytime(Aim::Within(u64::MAX), None);
        self.meter.record(answer.nodes);
        answer
    }

    /// Raises `bound` until it has the first shortest solution, it passes `most`, or `poll` stops it.
    pub(super) fn prove(
        self,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Solution>, Limit> {
        if let Some(moves) = self.puzzle.without_search() {
            return Ok(Some(moves));
        }
        // Deepening alone would never end on a board that has no solution.
        if self.is_undecided && most == u64::MAX && self.needs_proof {
            let decided = self.decide();
            *bound = decided.lower_bound.unwrap_or(UNREACHABLE);
            match decided.status {
                Status::Solved => {}
                Status::Limit(limit) => return Err(limit),
                _ => return Ok(None),
            }
        }
        self.deepen(bound, most, poll, None)
    }

    /// As [`Job::prove`], for the whole search tree or for one `shard` of it.
    pub(super) fn deepen(
        self,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
        shard: Option<&Sharded<'_, E>>,
    ) -> Result<Option<Solution>, Limit> {
        let (Job { puzzle, meter, .. }, tables) = (self, &self.solver.tables);
        let goal = &*tables.goal(puzzle);
        let ((mut heuristics, mut tier), margin) =
            (goal.current(), if shard.is_some() { SHARD_DETOUR } else { 0 });
        let refinement = Refinement {
            margin,
            most,
            tables,
            meter,
            poll: &mut |proven, nanoseconds| {
                *bound = proven.max(*bound);
                meter.report_search(*bound, None);
                if poll(*bound, nanoseconds)? { Err(Interrupt::Paused) } else { Ok(()) }
            },
        };
        if Interrupt::unless_paused(puzzle.refine(&mut heuristics, refinement))?.is_none() {
            return Ok(None);
        }
        // Only a search that must end in a proof is warned that it will not.
        let is_warned = shard.is_none() && self.needs_proof;
        let warning = puzzle.likely_length(&heuristics).filter(|_| is_warned);
        let warning = warning.map(IntractabilityWarning::new);
        let (mut growth, mut is_measured) = (IterationGrowth::default(), false);
        loop {
            if let Some(moves) = puzzle.look_up(&heuristics, meter).filter(|_| shard.is_none()) {
                return Ok(Some(moves));
            }
            if !std::mem::replace(&mut is_measured, true) {
                *bound = puzzle.round_to_parity(puzzle.lower_bound(&heuristics).max(*bound));
            }
            if *bound == UNREACHABLE || *bound > most || poll(*bound, 0)? {
                return Ok(None);
            }
            let (expected_nodes, a_node) =
                (growth.expected_nodes(), puzzle.nanoseconds_a_node(&heuristics));
            let work = self.work_estimate(expected_nodes as f64 / 2.0 * a_node as f64 * 1e-9);
            let (stronger, new_tier) = tables.upgrade(goal, puzzle, work, meter)?;
            if new_tier != tier {
                (heuristics, tier, is_measured) = (stronger, new_tier, false);
                growth.restart();
                continue;
            }

            let (length, done, unpolled) = (*bound, AtomicU64::new(0), AtomicU64::new(0));
            let count = &|nodes| {
                goal.record(nodes * a_node);
                done.fetch_add(nodes, Relaxed);
                unpolled.fetch_add(nodes * a_node, Relaxed);
            };
            // The iteration pauses as soon as a stronger tier is due, or the poll says so.
            let check = &|| {
                let done = done.load(Relaxed);
                meter.report_search(length, growth.fraction(done));
                warning.iter().for_each(|warning| warning.check(growth, done, length, meter));
                let must_pause = poll(length, unpolled.swap(0, Relaxed))?
                    || tables.is_upgrade_due(goal, tier, puzzle, self.work_estimate(0.0), meter)?;
                if must_pause { Err(Interrupt::Paused) } else { Ok(()) }
            };
            let (idle_workers, plain) =
                (self.share.idle_workers, Pass::new(&heuristics, length, tables, meter));
            let pass = Pass { expected_nodes, idle_workers, count, check, ..plain };
            let outcome = match shard {
                Some(share_of) => share_of(pass),
                None => puzzle.first_solution(pass),
            };
            match Interrupt::unless_paused(outcome)? {
                Some(Some(moves)) => return Ok(Some(moves)),
                Some(None) => {
                    growth.record(done.into_inner());
                    *bound = puzzle.round_to_parity(length + 1);
                }
                None => {}
            }
        }
    }
}
