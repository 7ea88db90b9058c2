//! Proves a shortest solution: by lookup where a table is exact, and otherwise by IDA\* with ever
//! stronger tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::anytime::Race;
use super::approach::Approach;
use super::growth::{IntractabilityWarning, IterationGrowth};
use super::{Aim, Job};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::{Engine, Interrupt, Pass, Refinement, UNREACHABLE};
use crate::puzzle::Solution;
use crate::tables::GoalState;

/// The time for deciding solvability by search, unless the budget limits time or nodes.
const DECIDING_TIME: Duration = Duration::from_secs(30);
/// A shard's first moves are fixed, and may lead this much further from the goal and back.
const SHARD_DETOUR: u64 = 32;

/// Runs one shard's share of an iteration.
pub(super) type Sharded<'a, E> = dyn Fn(Pass<'_, E>) -> Result<Option<Solution>, Interrupt> + 'a;

impl<'a, E: Engine> Job<'a, E> {
    /// Any solution, or a proof that there is none, where no rule decides which.
    pub(super) fn decide(self) -> Answer {
        let budget = self.meter.budget().clone().or_time(DECIDING_TIME).without_fallback();
        let meter = &Meter::start(&budget, self.solver.observer.as_deref());
        let answer =
            Job { meter, is_undecided: false, ..self }.anytime(Aim::Within(u64::MAX), None);
        self.meter.record(answer.nodes);
        answer
    }

    /// Raises `bound` until it has a shortest solution, it passes `most`, or the `race` stops it.
    /// Without a race, the solution is the alphabetically first.
    pub(super) fn prove(
        self,
        bound: &mut u64,
        most: u64,
        race: Option<&Race<'a, E>>,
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
        self.deepen(bound, most, race, None)
    }

    /// As [`Job::prove`], for the whole search tree or for one `shard` of it.
    pub(super) fn deepen(
        self,
        bound: &mut u64,
        most: u64,
        race: Option<&Race<'a, E>>,
        shard: Option<&Sharded<'_, E>>,
    ) -> Result<Option<Solution>, Limit> {
        let (Job { puzzle, meter, .. }, tables) = (self, &self.solver.tables);
        let goal = &*tables.goal(puzzle);
        let ((mut heuristics, tier), margin) =
            (goal.current(), if shard.is_some() { SHARD_DETOUR } else { 0 });
        let refinement = Refinement {
            margin,
            most,
            tables,
            meter,
            poll: &mut |proven, nanoseconds| {
                *bound = proven.max(*bound);
                meter.report_search(*bound, None);
                if poll(race, *bound, nanoseconds)? { Err(Interrupt::Paused) } else { Ok(()) }
            },
        };
        if Interrupt::unless_paused(puzzle.refine(&mut heuristics, refinement))?.is_none() {
            return Ok(None);
        }
        // Only a search that must end in a proof is warned that it will not.
        let is_warned = shard.is_none() && self.needs_proof;
        let warning = puzzle.likely_length(&heuristics).filter(|_| is_warned);
        let warning = warning.map(IntractabilityWarning::new);
        Proof { job: self, goal, race, shard, warning, most }.deepen(bound, heuristics, tier)
    }
}

/// What stays the same from one iteration to the next.
struct Proof<'a, 'j, E: Engine> {
    job: Job<'j, E>,
    goal: &'a GoalState<E>,
    race: Option<&'a Race<'j, E>>,
    shard: Option<&'a Sharded<'a, E>>,
    warning: Option<IntractabilityWarning>,
    most: u64,
}

impl<E: Engine> Proof<'_, '_, E> {
    fn deepen(
        &self,
        bound: &mut u64,
        mut heuristics: E::Heuristics,
        mut tier: usize,
    ) -> Result<Option<Solution>, Limit> {
        let Self { job: job @ Job { puzzle, meter, solver, .. }, race, shard, .. } = *self;
        let (mut growth, mut is_measured, mut has_choice) =
            (IterationGrowth::default(), false, false);
        loop {
            if let Some(moves) = puzzle.look_up(&heuristics, meter).filter(|_| shard.is_none()) {
                return Ok(Some(moves));
            }
            if !std::mem::replace(&mut is_measured, true) {
                *bound = puzzle.round_to_parity(puzzle.lower_bound(&heuristics).max(*bound));
            }
            if *bound == UNREACHABLE || *bound > self.most || poll(race, *bound, 0)? {
                return Ok(None);
            }
            has_choice |= shard.is_none() && job.has_choice(growth.expected_nodes());
            let (mut length, mut pace) = (*bound, growth);
            if has_choice && self.is_next_to_last(length) {
                length = puzzle.round_to_parity(length + 1);
                pace.record(growth.expected_nodes());
            }
            let nodes = pace.expected_nodes();
            let seconds = nodes as f64 * puzzle.nanoseconds_a_node(&heuristics) as f64 * 1e-9;
            let work = job.work_estimate(seconds / 2.0);
            let (stronger, new_tier) = solver.tables.upgrade(self.goal, puzzle, work, meter)?;
            if new_tier != tier {
                (heuristics, tier, is_measured) = (stronger, new_tier, false);
                growth.restart();
                continue;
            }
            let mut approach = Approach::forward(heuristics.clone());
            if has_choice {
                approach = job.cheapest_approach(approach, length, nodes, race.is_some())?;
            }
            let outcome = self.iterate(&approach, tier, (*bound, length), pace);
            match (Interrupt::unless_paused(outcome)?, race) {
                // The iteration that was skipped may have a shorter solution.
                (Some((Some(moves), _)), Some(race)) if moves.len() as u64 > *bound => {
                    race.offer(moves);
                }
                (Some((Some(moves), _)), _) => return Ok(Some(moves)),
                (Some((None, nodes)), _) => {
                    // Iterations with different approaches say nothing about growth.
                    if has_choice {
                        growth = IterationGrowth::default();
                    }
                    growth.record(nodes);
                    *bound = puzzle.round_to_parity(length + 1);
                }
                (None, _) => {}
            }
        }
    }

    /// Whether the race is likely to need just one iteration after that at `bound`, which will
    /// prove all that this one would.
    fn is_next_to_last(&self, bound: u64) -> bool {
        let Some(race) = self.race else { return false };
        let last = race.likely_optimum().map_or(self.most, |length| self.most.min(length - 1));
        let next = self.job.puzzle.round_to_parity(bound + 1);
        (next..next + 2).contains(&last) && next < race.length()
    }

    /// Runs the iteration at `length`, when `bound` is proven, and gives its nodes too. It pauses
    /// as soon as a tier above `tier` is due, or the race makes it needless.
    fn iterate(
        &self,
        approach: &Approach<E>,
        tier: usize,
        (bound, length): (u64, u64),
        pace: IterationGrowth,
    ) -> Result<(Option<Solution>, u64), Interrupt> {
        let Self { job: job @ Job { puzzle, meter, .. }, goal, race, ref warning, .. } = *self;
        let (tables, a_node) =
            (&job.solver.tables, puzzle.nanoseconds_a_node(&approach.heuristics));
        let (done, unpolled) = (AtomicU64::new(0), AtomicU64::new(0));
        let count = &|nodes| {
            goal.record(nodes * a_node);
            done.fetch_add(nodes, Relaxed);
            unpolled.fetch_add(nodes * a_node, Relaxed);
        };
        let check = &|| {
            let done = done.load(Relaxed);
            meter.report_search(bound, pace.fraction(done));
            warning.iter().for_each(|warning| warning.check(pace, done, length, meter));
            let must_pause = poll(race, bound, unpolled.swap(0, Relaxed))?
                || race.is_some_and(|race| race.length() <= length)
                || tables.is_upgrade_due(goal, tier, puzzle, job.work_estimate(0.0), meter)?;
            if must_pause { Err(Interrupt::Paused) } else { Ok(()) }
        };
        let pass = Pass {
            expected_nodes: pace.expected_nodes(),
            idle_workers: job.share.idle_workers,
            count,
            check,
            ..Pass::new(&approach.heuristics, length, tables, meter)
        };
        let found = match self.shard {
            Some(share_of) => share_of(pass)?,
            None => approach.search(puzzle, pass)?,
        };
        Ok((found, done.into_inner()))
    }
}

fn poll<E: Engine>(
    race: Option<&Race<'_, E>>,
    bound: u64,
    nanoseconds: u64,
) -> Result<bool, Limit> {
    race.map_or(Ok(false), |race| race.poll(bound, nanoseconds))
}
