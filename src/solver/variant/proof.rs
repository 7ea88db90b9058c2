//! Proves a variant's shortest solutions, by IDA\* with ever stronger tiers.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::classic::ida::Interrupt;
use crate::engine::general::Iteration;
use crate::puzzle::{Metric, Move, Path, Variant};
use crate::solver::engine::{Poll, Solution, UNREACHABLE};
use crate::solver::growth::IterationGrowth;
use crate::solver::{Aim, Job};

/// The time for deciding solvability by search, unless the budget limits time or nodes.
const DECIDING_TIME: Duration = Duration::from_secs(30);
/// The nodes between two looks at the clock and at the tiers.
const STRIDE: u64 = 2048;

impl Job<'_, Variant> {
    /// Any solution, or a proof that there is none, where no rule decides which.
    pub(in crate::solver) fn decide(self) -> Answer {
        let budget = self.meter.budget().clone().or_time(DECIDING_TIME).without_fallback();
        let meter = &Meter::start(&budget, self.solver.observer.as_deref());
        let labels = &Variant { is_undecided: false, ..self.labels.clone() };
        let answer = Job { labels, meter, ..self }.anytime(Aim::Within(u64::MAX), None);
        self.meter.record(answer.nodes);
        answer
    }

    pub(super) fn prove(
        self,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Solution>, Limit> {
        let Job { solver, labels: Variant { space, start, is_undecided }, meter, .. } = self;
        // Deepening alone would never end on a board that has no solution.
        if *is_undecided && most == u64::MAX && self.needs_proof {
            let decided = self.decide();
            *bound = decided.lower_bound.unwrap_or(UNREACHABLE);
            match decided.status {
                Status::Solved => {}
                Status::Limit(limit) => return Err(limit),
                _ => return Ok(None),
            }
        }
        let (goal, mut growth) = (&*solver.tables.goal(space), IterationGrowth::default());
        let (mut heuristic, mut tier) = goal.current();
        loop {
            *bound = heuristic
                .value(start)
                .map_or(UNREACHABLE, |value| space.round_to_parity(start, value.max(*bound)));
            if *bound == UNREACHABLE || *bound > most || poll(*bound, 0)? {
                return Ok(None);
            }
            let nanoseconds = heuristic.nanoseconds_a_node(space);
            let work = self
                .work_estimate(growth.expected_nodes() as f64 / 2.0 * nanoseconds as f64 * 1e-9);
            let (stronger, new_tier) = solver.tables.upgrade(goal, space, work, meter)?;
            if new_tier != tier {
                (heuristic, tier) = (stronger, new_tier);
                growth.restart();
                continue;
            }
            let (length, mut done, mut unpolled, mut found) = (*bound, 0, 0, None);
            let settle = |nodes: u64, done: u64| {
                goal.record(nodes * nanoseconds);
                meter.spend(nodes)?;
                meter.report_search(length, growth.fraction(done));
                let is_due = || {
                    solver.tables.is_upgrade_due(goal, tier, space, self.work_estimate(0.0), meter)
                };
                if poll(length, nodes * nanoseconds)? || is_due()? {
                    Err(Interrupt::Paused)
                } else {
                    Ok(())
                }
            };
            let spend = |nodes| {
                (done, unpolled) = (done + nodes, unpolled + nodes);
                if unpolled < STRIDE { Ok(()) } else { settle(std::mem::take(&mut unpolled), done) }
            };
            let memory = solver.search_memory(meter)?;
            let iteration =
                Iteration { space, bound: &heuristic, start, length, lists_all: false, memory };
            let ended = iteration.run(spend, |slides| {
                found = Some(space.path(slides));
                ControlFlow::Break(())
            });
            if found.is_some() {
                goal.record(unpolled * nanoseconds);
                meter.record(unpolled);
                return Ok(found);
            }
            *bound += u64::from(ended.is_ok());
            match ended.and_then(|()| settle(unpolled, done)) {
                Ok(()) => growth.record(done),
                Err(Interrupt::Paused) => {}
                Err(Interrupt::Limit(limit)) => return Err(limit),
            }
        }
    }

    /// Gives every shortest solution of at most `most` moves to `receive`, in order.
    pub(in crate::solver) fn all_paths(
        self,
        most: u64,
        mut receive: impl FnMut(Path<'_>) -> ControlFlow<()>,
    ) -> Answer {
        let Job { solver, labels: Variant { space, start, .. }, meter, .. } = self;
        let first = self.shortest(most);
        let Some(length) = first.length() else { return first };
        let (bound, mut is_broken_off) = (&*solver.tables.goal(space).current().0, false);
        let listed = solver.search_memory(meter).and_then(|memory| {
            let iteration = Iteration { space, bound, start, length, lists_all: true, memory };
            iteration.run(
                |nodes| meter.spend(nodes),
                |slides| {
                    let flow = receive(space.path(slides));
                    is_broken_off = flow.is_break();
                    flow
                },
            )
        });
        let limit = listed.err().or(is_broken_off.then_some(Limit::Cancelled));
        self.reply(limit.map_or(Status::Solved, Status::Limit), first.path(), length)
    }

    /// The ways in which a solution of `fewest` moves can start.
    pub(in crate::solver) fn first_moves(self, fewest: u64) -> Result<Vec<Move>, Limit> {
        let (Variant { space, start, .. }, mut ways) = (self.labels, Vec::new());
        if space.blanks() > 1 {
            return Err(Limit::Rules);
        }
        for slide in space.slides(start).into_iter().filter(|_| fewest > 0) {
            let mut child = self.labels.clone();
            space.slide(&mut child.start, slide);
            let is_known = space.metric == Metric::MultiTile && ways.contains(&slide.way);
            ways.extend((!is_known && self.is_within(&child, fewest - 1)?).then_some(slide.way));
        }
        Ok(ways)
    }
}
